import pytest
from django.conf import global_settings
from django.core.files.base import ContentFile
from django.core.management import CommandError, call_command
from django.test import override_settings

from tests.operations.conftest import in_s3, s3  # noqa: F401
from tests.site.backup.installations import contents
from tests.support.people import new_course

on_disk = override_settings(STORAGES=global_settings.STORAGES)


def test_files_move_into_a_bucket_and_out(install, in_s3, tmp_path):  # noqa: F811
    with install().entered(), on_disk:
        new_course().images.create(digest="1", file=ContentFile(bytes(range(256)), "1"))
        original = contents()
        call_command("backup", tmp_path / "disk.zip")
    with install().entered():
        in_s3.bucket.delete()
        with pytest.raises(CommandError, match="NoSuchBucket"):
            call_command("restore", tmp_path / "disk.zip")
        in_s3.bucket.create()
        call_command("restore", tmp_path / "disk.zip")
        assert [each.key for each in in_s3.bucket.objects.all()] == ["images/1"]
        call_command("backup", tmp_path / "bucket.zip")
        in_s3.bucket.objects.delete()
        with pytest.raises(CommandError, match="lacks files"):
            call_command("backup", tmp_path / "lacking.zip")
    with install().entered(), on_disk:
        call_command("restore", tmp_path / "bucket.zip")
        assert contents() == original
