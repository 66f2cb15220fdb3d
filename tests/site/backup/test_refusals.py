"""What stops a backup or a restore says why, and loses nothing."""

import json
import random
import shutil
import uuid
from datetime import timedelta
from zipfile import ZipFile

import pytest
from django.core.files.base import ContentFile
from django.core.files.storage import default_storage
from django.core.management import CommandError, call_command
from django.test import override_settings
from django.utils import timezone

from foke_lti.courses.models import Image
from foke_lti.lms import keys
from foke_lti.lms.models import Context, Institution
from foke_lti.site.backup import archive, saving
from foke_lti.site.operations.models import Heartbeat
from tests.site.backup.installations import contents
from tests.support.people import new_course


@pytest.fixture
def source(install):
    installation = install()
    with installation.entered():
        course = new_course()
        course.images.create(digest="1", file=ContentFile(b"picture", "1"))
    return installation


@pytest.fixture
def backup(source, tmp_path):
    with source.entered():
        call_command("backup", tmp_path / "backup.zip")
    return tmp_path / "backup.zip"


def refused(command, path, words):
    with pytest.raises(CommandError, match=words):
        call_command(command, path)


def untouched(installation, key):
    files = [path for path in installation.folder.glob("files/**/*") if path.is_file()]
    return not (Institution.objects.exists() or files) and installation.key_file.read_text() == key


def rewritten(path, entry, change):
    """A copy with sound checksums, and one entry changed."""
    with ZipFile(path) as old, ZipFile(path.with_name("changed.zip"), "w") as new:
        for name in old.namelist():
            new.writestr(name, change(old.read(name)) if name == entry else old.read(name))
    return new.filename


def test_the_file_is_private_new_and_appears_whole(source, tmp_path, monkeypatch):
    folder, copy_table = tmp_path / "backups", saving._copy_table
    folder.mkdir()
    path, seen = folder / "backup.zip", set()

    def watched(table, archive):
        seen.update((each == path, each.stat().st_mode & 0o777) for each in folder.iterdir())
        return copy_table(table, archive)

    def full(table, archive):
        raise OSError("No space left on device")

    with source.entered():
        monkeypatch.setattr(saving, "_copy_table", full)
        refused("backup", path, "No space left")
        assert list(folder.iterdir()) == []
        monkeypatch.setattr(saving, "_copy_table", watched)
        call_command("backup", path)
        assert seen == {(False, 0o600)}
        assert [(each, each.stat().st_mode & 0o777) for each in folder.iterdir()] == [(path, 0o600)]
        refused("backup", path, "exists already")


def test_a_backup_with_the_wrong_settings_is_not_taken_for_a_good_one(source, install, tmp_path):
    path = tmp_path / "backup.zip"
    with install(bare=True).entered():
        refused("backup", path, "database is empty")
    with source.entered():
        keys.rotate(Context.objects.get().registration)
    with source.entered("another key"):
        refused("backup", path, "not the one that the database was encrypted with")
    assert not path.exists()
    with source.entered():
        default_storage.delete(Image.objects.get().file.name)
        refused("backup", path, "lacks files .* images/1")
    with install().entered():
        call_command("restore", path)
        assert Image.objects.get().file.name == "images/1"


def test_a_database_in_use_is_left_alone(backup, install):
    with install().entered():
        new_course()
        before = contents()
        refused("restore", backup, "in use")
        assert contents() == before


def test_an_installation_that_was_only_started_must_first_stop(backup, install):
    with install().entered():
        later = timezone.now() + timedelta(days=1)
        Heartbeat.objects.create(id=uuid.uuid4(), role="fast", seen_at=later)
        refused("restore", backup, "Stop it")
        Heartbeat.objects.update(seen_at=later - timedelta(days=2))
        call_command("restore", backup)


def test_the_workers_of_the_old_installation_do_not_seem_to_run(source, install, tmp_path):
    with source.entered():
        later = timezone.now() + timedelta(days=1)
        Heartbeat.objects.create(id=uuid.uuid4(), role="fast", seen_at=later)
        call_command("backup", tmp_path / "backup.zip")
    with install().entered():
        call_command("restore", tmp_path / "backup.zip")
        assert not Heartbeat.objects.exists()


def test_files_may_stay_where_they_are_but_are_never_overwritten(source, backup, install):
    target = install()
    shutil.copytree(source.folder / "files", target.folder / "files")
    picture = target.folder / "files/images/1"
    with target.entered():
        picture.write_bytes(b"another")
        refused("restore", backup, "another file named images/1")
        assert picture.read_bytes() == b"another"
        picture.write_bytes(b"picture")
        call_command("restore", backup)
    assert list(picture.parent.iterdir()) == [picture]


def test_at_another_address_it_is_a_copy_that_touches_nothing_of_the_original(
    source, backup, install, settings
):
    settings.FOKE_URL = "https://trial.example.edu"
    with install().entered():
        refused("restore", backup, "Otherwise add --copy")
        shared = override_settings(MEDIA_ROOT=source.folder / "files")
        with shared, pytest.raises(CommandError, match="a copy could delete them"):
            call_command("restore", backup, "--copy")
        call_command("restore", backup, "--copy")
        assert not Context.objects.get().registration.enabled


def test_a_newer_or_altered_backup_is_refused(backup, install):
    def with_manifest(**changes):
        return rewritten(
            backup, archive.MANIFEST, lambda text: json.dumps(json.loads(text) | changes)
        )

    target = install()
    key = target.key_file.read_text()
    with target.entered():
        refused("restore", with_manifest(format=2, release="9.0", tables=1), "Install 9.0")
        refused("restore", with_manifest(migrations=[["lms", "9999_next"]]), "newer FOKE")
        refused("restore", with_manifest(tables={}), "tables are not those")
        shorter = rewritten(backup, "tables/lms_institution.tsv", lambda _: b"")
        refused("restore", shorter, "lms_institution has 0 of 1 rows")
        orphans = rewritten(backup, "tables/lms_institution.tsv", lambda line: b"7" + line)
        refused("restore", orphans, "invalid foreign key")
        refused("restore", backup.with_name("absent.zip"), "No such file")
        refused("restore", target.database["NAME"], "not a file that `foke backup` made")
        assert untouched(target, key)
        call_command("restore", backup)


def test_no_damage_goes_unnoticed(backup):
    def read():
        with archive.reading(backup) as (opened, manifest):
            names = [*map(archive.table_entry, manifest.tables), "files/images/1", "secret-key"]
            return manifest, [opened.read(name) for name in names]

    whole, sound, chance, refusals = backup.read_bytes(), read(), random.Random(0), 0
    for _ in range(60):
        place = chance.randrange(len(whole))
        backup.write_bytes(whole[:place])
        pytest.raises(archive.Refused, read)
        flipped = whole[place] ^ 1 << chance.randrange(8)
        backup.write_bytes(whole[:place] + bytes([flipped]) + whole[place + 1 :])
        try:
            # Some bytes of a ZIP, such as its dates, mean nothing here.
            assert read() == sound
        except archive.Refused:
            refusals += 1
    assert refusals


@pytest.mark.parametrize("name", ["x" * 300, "a\0b"], ids=["too long", "NUL"])
def test_a_row_that_postgresql_cannot_hold_is_named(name, source, install, tmp_path):
    with source.entered():
        odd = Institution.objects.create(pk=41, name=name)
        call_command("backup", tmp_path / "backup.zip")
    target = install("postgresql")
    key = target.key_file.read_text()
    with target.entered():
        refused("restore", tmp_path / "backup.zip", f"lms_institution whose id is {odd.pk}:")
        assert untouched(target, key)
    with install().entered():
        call_command("restore", tmp_path / "backup.zip")
        assert Institution.objects.get(pk=odd.pk).name == name


def test_the_key_that_foke_made_travels(source, backup, install):
    target = install()
    earlier, key = target.key_file.read_text(), source.key_file.read_text()
    with target.entered("another key"):
        refused("restore", backup, "unzip -p FILE secret-key")
        assert untouched(target, earlier)
    with target.entered():
        call_command("restore", backup)
    assert target.key_file.read_text() == key
    assert target.key_file.stat().st_mode & 0o777 == 0o600
    assert [path.read_text() for path in target.folder.glob("secret-key.*")] == [earlier]


def test_an_admins_own_key_stays_out(source, install, tmp_path):
    path = tmp_path / "backup.zip"
    with source.entered("the admin's key"):
        call_command("backup", path)
    with ZipFile(path) as opened:
        assert not any(b"admin's key" in opened.read(name) for name in opened.namelist())
    target = install()
    for given in ("", "another key"):
        with target.entered(given):
            refused("restore", path, "another secret key")
    with target.entered("the admin's key"):
        call_command("restore", path)
    with install().entered("another key"):
        call_command("restore", path, "--new-key")
        assert Institution.objects.exists()
