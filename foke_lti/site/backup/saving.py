"""Writes a backup while the service runs."""

import shutil
from collections.abc import Iterator
from importlib.metadata import version
from io import BufferedWriter
from pathlib import Path
from zipfile import ZipFile

from django.conf import settings
from django.core.files.storage import default_storage
from django.db.models import FileField
from django.utils import timezone

from foke_lti.site.backup import schema, secret
from foke_lti.site.backup.archive import (
    FORMAT,
    MANIFEST,
    SECRET_KEY,
    Manifest,
    Refused,
    Saved,
    file_entry,
    table_entry,
    writing,
)
from foke_lti.site.backup.engines import engine
from foke_lti.site.backup.schema import Table


def back_up(path: Path) -> Manifest:
    if not (migrations := schema.applied()):
        raise Refused("This database is empty. Use the service's DATABASE_URL and FOKE_DATA_DIR.")
    tables = schema.tables_after(migrations, whose="The database")
    secret.require_right_key()
    with writing(path) as archive:
        copied: set[str] = set()
        missing: set[str] = set()
        while True:
            with engine().snapshot():
                made_at = timezone.now()
                if schema.applied() != migrations:
                    raise Refused("The database is being migrated. Try again when that is done.")
                named = set(_file_names(tables))
                copied |= {name for name in sorted(named - copied) if _copy_file(name, archive)}
                # Files are outside the snapshot. One that was deleted since it began is not named
                # in the next snapshot; one that is named again is lost.
                if named - copied <= missing:
                    saved = {table.name: _copy_table(table, archive) for table in tables}
                    break
                missing = named - copied
        manifest = Manifest(
            format=FORMAT,
            release=version("foke"),
            made_at=made_at,
            url=settings.FOKE_URL,
            migrations=migrations,
            key_check=secret.check_value(),
            has_key=not secret.is_given(),
            tables=saved,
            files=sorted(named & copied),
            missing_files=sorted(named - copied),
        )
        if manifest.has_key:
            archive.writestr(SECRET_KEY, settings.SECRET_KEY)
        archive.writestr(MANIFEST, manifest.model_dump_json(indent=1))
    return manifest


def _file_names(tables: list[Table]) -> Iterator[str]:
    for table in tables:
        for field in table.fields:
            if isinstance(field, FileField):
                yield from filter(
                    None, table.model._base_manager.values_list(field.name, flat=True)
                )


def _copy_file(name: str, archive: ZipFile) -> bool:
    try:
        stored = default_storage.open(name)
    except FileNotFoundError:
        return False
    with stored, archive.open(file_entry(name), "w", force_zip64=True) as entry:
        shutil.copyfileobj(stored, entry)
    return True


def _copy_table(table: Table, archive: ZipFile) -> Saved:
    entry = archive.open(table_entry(table.name), "w", force_zip64=True)
    with BufferedWriter(entry, 1 << 16) as lines:
        rows = engine().dump(table, lines)
    last_id = engine().last_id(table) if table.counts_ids else 0
    return Saved(columns=table.columns, rows=rows, last_id=last_id)
