"""Everything comes back, on either database and in a later release."""

import sys
import tracemalloc
from tempfile import TemporaryFile

import pytest
from django.core.files.base import ContentFile
from django.core.management import call_command
from django.db import IntegrityError, connection, transaction

from foke_lti.jobs import migrations as jobs_migrations
from foke_lti.jobs.models import OwedJob
from foke_lti.learning.models import Checkup
from foke_lti.learning.tracing import trace_member
from foke_lti.lms import keys
from foke_lti.lms.models import Institution
from foke_lti.lms.secrets import unseal
from foke_lti.site.backup import saving
from foke_lti.site.backup.engines import engine
from foke_lti.site.backup.restoring import restore
from foke_lti.site.backup.saving import back_up
from foke_lti.site.backup.schema import applied, tables_after
from tests.site.backup.awkward import add_awkward_rows
from tests.site.backup.installations import contents
from tests.support.people import new_course

VENDORS = pytest.mark.parametrize("vendor", ["sqlite", "postgresql"])


def shape():
    """Each table's indexes, keys and checks."""
    with connection.cursor() as cursor:
        names = connection.introspection.table_names()
        return {name: connection.introspection.get_constraints(cursor, name) for name in names}


def found_by_value():
    """SQLite finds a time or a JSON value only if it is spelt as Django spells it."""
    return [
        model.objects.filter(**{name: value}).count()
        for model, name in [(OwedJob, "due_at"), (OwedJob, "ticket"), (Checkup, "doubts")]
        for value in [*model.objects.order_by("pk").values_list(name, flat=True)]
        if not isinstance(value, dict)
    ] + [Checkup.objects.filter(doubts__has_key="é\t").count()]


def test_every_row_and_file_goes_to_postgresql_and_back(install, tmp_path):
    first, second, third = install(), install("postgresql"), install()
    with first.entered():
        add_awkward_rows()
        keys.rotate(lms := new_course().context.registration)
        private_key = unseal(lms.keys.get().sealed_pem)
        gone = Institution.objects.create(name="Gone").pk
        Institution.objects.filter(pk=gone).delete()
        original, findable = contents(), found_by_value()
        call_command("backup", tmp_path / "first.zip")
    assert [name for name, columns in original.items() if not any(columns.values())] == []

    with second.entered():
        unloaded = shape()
        call_command("restore", tmp_path / "first.zip")
        assert shape() == unloaded
    with second.entered():
        assert contents() == original
        connection.cursor().execute(
            "SET TimeZone = 'Asia/Kathmandu'; SET bytea_output = escape;"
            "SET IntervalStyle = sql_standard; SET extra_float_digits = -3"
        )
        back_up(tmp_path / "second.zip")
    with third.entered():
        unloaded = shape()
        restore(tmp_path / "second.zip")
        assert shape() == unloaded
    with third.entered():
        assert contents() == original
        assert found_by_value() == findable

    for restored in (second, third):
        with restored.entered():
            assert unseal(lms.keys.get().sealed_pem) == private_key
            assert Institution.objects.create(name="New").pk == gone + 1
            with pytest.raises(IntegrityError), transaction.atomic():
                lms.contexts.model.objects.create(registration_id=10**6, lti_id="orphan")


@VENDORS
def test_a_backup_is_of_one_moment_and_holds_nobody_up(vendor, install, tmp_path, monkeypatch):
    source, copy_table = install(vendor), saving._copy_table

    def with_a_writer(table, archive):
        if table.name == "courses_course":
            with source.connected():
                trace_member.owe(new_course().members.create(user_id="late").pk, after=1)
        return copy_table(table, archive)

    monkeypatch.setattr(saving, "_copy_table", with_a_writer)
    with source.entered():
        new_course()
        before = contents()
        back_up(tmp_path / "backup.zip")
        assert OwedJob.objects.exists()
    with install().entered():
        restore(tmp_path / "backup.zip")
        assert contents() == before


def test_a_file_that_is_deleted_during_a_backup_is_not_missed(install, tmp_path, monkeypatch):
    source, copy_file = install(), saving._copy_file

    def with_an_import_ending(name, archive):
        with source.connected():
            upload.file.delete()
        return copy_file(name, archive)

    monkeypatch.setattr(saving, "_copy_file", with_an_import_ending)
    with source.entered():
        upload = new_course().uploads.create(name="a", file=ContentFile(b"results", "a"))
        assert back_up(tmp_path / "backup.zip").missing_files == []
        after = contents()
    with install().entered():
        restore(tmp_path / "backup.zip")
        assert contents() == after


LATER = """
from django.db import migrations

class Migration(migrations.Migration):
    dependencies = [("jobs", {latest!r})]
    operations = [
        migrations.RenameField("OwedJob", "error", "trouble"),
        migrations.RunSQL("UPDATE jobs_owedjob SET trouble = upper(trouble)"),
    ]
"""


def test_a_later_release_migrates_what_it_restores(install, tmp_path, settings, monkeypatch):
    source, target = install(), install()
    with source.entered():
        trace_member.owe(1, after=1)
        OwedJob.objects.update(error="kept")
        latest = max(name for app, name in back_up(tmp_path / "a.zip").migrations if app == "jobs")

    package = tmp_path / "later_jobs"
    package.mkdir()
    (package / "__init__.py").write_text(f"__path__ += {list(jobs_migrations.__path__)!r}")
    (package / "9999_later.py").write_text(LATER.format(latest=latest))
    monkeypatch.syspath_prepend(tmp_path)
    monkeypatch.setattr(sys, "dont_write_bytecode", True)
    settings.MIGRATION_MODULES = {"jobs": "later_jobs"}
    with target.entered():
        call_command("migrate", verbosity=0, skip_checks=True)
        restore(tmp_path / "a.zip")
        cursor = connection.cursor().execute("SELECT trouble FROM jobs_owedjob")
        assert cursor.fetchall() == [("KEPT",)]


@VENDORS
def test_rows_are_not_held_in_memory(vendor, install):
    count, error = 400, "x" * 25_000
    with install(vendor).entered(), TemporaryFile() as lines:
        (table,) = [t for t in tables_after(applied(), whose="") if t.name == "jobs_owedjob"]
        trace_member.owe(*range(count), after=1)
        OwedJob.objects.update(error=error)
        tracemalloc.start()
        try:
            engine().dump(table, lines)
            connection.cursor().execute("DELETE FROM jobs_owedjob")
            lines.seek(0)
            assert engine().load(table, lines) == count
            assert tracemalloc.get_traced_memory()[1] < count * len(error) / 5
        finally:
            tracemalloc.stop()
