"""Fills an empty installation from a backup of this release or an earlier one."""

import hashlib
from contextlib import ExitStack
from io import BufferedReader
from pathlib import Path
from zipfile import ZipFile

from django.conf import settings
from django.core.files import File
from django.core.files.storage import default_storage
from django.db import connection
from django.db.migrations.executor import MigrationExecutor
from django.db.migrations.recorder import MigrationRecorder
from django.db.models.functions import Now

from foke_lti.lms.models import Registration
from foke_lti.site.backup import schema, secret
from foke_lti.site.backup.archive import Manifest, Refused, Saved, file_entry, reading, table_entry
from foke_lti.site.backup.engines import engine
from foke_lti.site.backup.schema import Migrations, Table
from foke_lti.site.operations.heartbeats import SILENCE
from foke_lti.site.operations.models import Heartbeat


def restore(path: Path, *, new_key: bool = False, copy: bool = False) -> Manifest:
    """Restores the rows into the tables that they came from, and then migrates those."""
    with reading(path) as (archive, manifest):
        tables = schema.tables_after(manifest.migrations, whose="This backup")
        saved = manifest.tables
        if {one.name: one.columns for one in tables} != {n: saved[n].columns for n in saved}:
            raise Refused(
                "This backup's tables are not those that its migrations make here. "
                f"Restore it with the FOKE that made it, {manifest.release}."
            )
        if not copy and manifest.url not in ("", settings.FOKE_URL):
            raise Refused(
                f"This backup is of {manifest.url}, and FOKE_URL is {settings.FOKE_URL}. To take "
                "that installation's place, set FOKE_URL to its address. Otherwise add --copy."
            )
        key = None if new_key else secret.key_to_adopt(archive, manifest)
        applied = schema.applied()
        present = schema.tables_after(applied, whose="The database")
        _require_empty(present)
        files = [name for name in manifest.files if not _is_stored(name, archive)]
        if copy and files != manifest.files:
            raise Refused(
                "The file storage already has this backup's files, and a copy could delete them. "
                "Give it another FOKE_S3_BUCKET or FOKE_DATA_DIR."
            )

        if not set(applied) <= set(manifest.migrations):
            _drop(present)
        _migrate(manifest.migrations)
        with ExitStack() as undo:
            with engine().loading(tables):
                _require_empty(tables)  # again, now that nobody else can write
                for table in tables:
                    _load(table, saved[table.name], archive)
                    if copy and table.name == Registration._meta.db_table:
                        # It has the keys of the original, and would write to the same gradebooks.
                        table.model._base_manager.update(enabled=False)
                for name in files:
                    undo.callback(default_storage.delete, name)
                    with archive.open(file_entry(name)) as entry:
                        default_storage.save(name, File(entry))
                if key:
                    secret.adopt(key, undo)
            undo.pop_all()
    _migrate(None)
    return manifest


def _require_empty(tables: list[Table]) -> None:
    for table in tables:
        rows = table.model._base_manager
        if table.name == Heartbeat._meta.db_table:
            if rows.filter(seen_at__gt=Now() - SILENCE).exists():
                raise Refused(
                    f"FOKE runs on this database. Stop it, and wait {SILENCE.seconds} seconds."
                )
        elif rows.exists():
            raise Refused(
                f"The database is in use: {table.name} has rows. Restore into a new database, "
                "or for the embedded one a new FOKE_DATA_DIR."
            )


def _is_stored(name: str, archive: ZipFile) -> bool:
    """True when only the database is moving, and the files stay where they are."""
    if not default_storage.exists(name):
        return False
    with default_storage.open(name) as stored, archive.open(file_entry(name)) as entry:
        ours = hashlib.sha256()
        for chunk in stored.chunks():
            ours.update(chunk)
        if ours.digest() != hashlib.file_digest(entry, "sha256").digest():  # type: ignore[call-overload]
            raise Refused(f"The file storage has another file named {name}. Move that away.")
    return True


def _drop(empty: list[Table]) -> None:
    """For a database that was migrated past the backup. Not every migration can be undone."""
    with connection.schema_editor() as editor:
        for table in empty:
            editor.execute(editor.sql_delete_table % {"table": table.sql_name})
        MigrationRecorder(connection).flush()


def _migrate(migrations: Migrations | None) -> None:
    """Applies those of the migrations that are wanting; with None, all that this release has."""
    executor = MigrationExecutor(connection)
    latest = executor.loader.graph.leaf_nodes()
    plan = [
        (migration, backwards)
        for migration, backwards in executor.migration_plan(latest)
        if migrations is None or (migration.app_label, migration.name) in migrations
    ]
    if plan:
        executor.migrate(latest, plan)


def _load(table: Table, saved: Saved, archive: ZipFile) -> None:
    with BufferedReader(archive.open(table_entry(table.name))) as lines:  # type: ignore[type-var]
        rows = engine().load(table, lines)
    if rows != saved.rows:
        raise Refused(f"This backup is damaged: {table.name} has {rows} of {saved.rows} rows.")
    if saved.last_id:
        engine().set_last_id(table, saved.last_id)
