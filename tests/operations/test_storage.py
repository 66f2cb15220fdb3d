import boto3
import pytest
from django.core.files.base import ContentFile
from django.core.files.storage import default_storage
from django.utils import timezone

from foke_lti.courses.images import save_images
from foke_lti.integration.copying.rows import _afresh
from foke_lti.integration.models import Upload
from foke_lti.integration.uploads import intake
from foke_lti.privacy.outflow import outflows
from foke_lti.site.s3 import Storage
from tests.operations.bank import BANK, PICTURE
from tests.operations.conftest import AWS
from tests.support.people import new_course


def test_each_course_and_copy_has_a_file_of_its_own(db, in_s3):
    courses = [new_course(), new_course()]
    for course in courses:
        save_images(course, {"a": PICTURE})
    first, second = (course.images.get() for course in courses)
    copy = _afresh(courses[0].images.get())
    first.file.delete()
    assert [image.file.read() for image in (second, copy)] == [PICTURE] * 2


def test_an_upload_outlasts_any_outage_of_the_storage(db, in_s3, monkeypatch):
    def down(*_):
        raise ConnectionError

    def state_after_a_try():
        intake.advance_upload.owed(upload.id).update(due_at=timezone.now())
        intake.advance_upload.run(upload.id)
        return Upload.objects.get(id=upload.id).state

    upload = intake.receive(new_course(), ContentFile(BANK, "bank.xml"))
    with monkeypatch.context() as patch:
        patch.setattr(default_storage, "_open", down)
        assert {state_after_a_try() for _ in range(intake.MOST_TRIES + 2)} == {"reading"}
    assert state_after_a_try() == "ready"


def test_the_admin_is_told_that_files_leave_the_server(db, settings):
    settings.FOKE_S3_BUCKET, settings.FOKE_S3_ENDPOINT = "foke", "https://s3.example.edu"
    flows = outflows(new_course().context.registration.institution)
    assert ["s3.example.edu"] in [flow.hosts for flow in flows]


@pytest.mark.parametrize("region", ["us-east-1", "cn-north-1"])
def test_the_lean_client_has_the_addresses_of_the_whole_one(region, monkeypatch):
    for name, value in (AWS | {"AWS_DEFAULT_REGION": region}).items():
        monkeypatch.setenv(name, value)
    sessions = Storage(bucket_name="foke")._create_session(), boto3.Session()
    for service in ("s3", "sts"):
        lean, whole = (session.client(service).meta for session in sessions)
        assert (lean.endpoint_url, lean.partition) == (whole.endpoint_url, whole.partition)
