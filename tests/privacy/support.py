import io
import json
from pathlib import Path
from zipfile import ZipFile

from django.apps import apps
from django.conf import settings
from django.test import Client
from django.urls import reverse

from foke_lti.courses.models import Course
from foke_lti.site.admin.access import sign_in_url
from tests.support.people import Person


class Admin(Client):
    def __init__(self, course, name="", **options):
        super().__init__(**options)
        self.institution = course.context.registration.institution
        self.post(sign_in_url(self.institution, name))

    def read(self, name, **query):
        return self.get(reverse(f"admin-{name}"), query).text

    def send(self, name, /, **form):
        return self.post(reverse(f"admin-{name}"), form, follow=True)

    def about(self, member, action, **form):
        address = f"{reverse('admin-person')}?member={member.id}"
        return self.post(address, {"action": action, **form}, follow=True)

    def erase(self, member, **form):
        assert "Erased." in self.about(member, "erase", understood="on", **form).text


def sibling_of(course, *, same_lms=True):
    """Another course of the same institution."""
    lms = course.context.registration
    lms = lms if same_lms else lms.institution.registrations.create()
    return Course.objects.create(context=lms.contexts.create(lti_id=f"{lms.contexts.count() + 1}"))


def also_in(course, person):
    """The same user of the LMS, in another course."""
    again = Person(course, name=person.member.name, email=person.member.email)
    again.member.user_id = person.member.user_id
    again.member.save()
    return again


class Zip:
    def __init__(self, response):
        with ZipFile(io.BytesIO(b"".join(response.streaming_content))) as archive:
            self.files = {name: archive.read(name).decode() for name in archive.namelist()}
        self.text = "\n".join(self.files.values())

    def __getitem__(self, label):
        return json.loads(self.files.get(f"{label}.json", "[]"))


def places_with(*words):
    """Every table and stored file that holds one of them, found without the inventory."""
    wanted, found = [word.encode() for word in words], set()
    for model in apps.get_models(include_auto_created=True):
        for row in model._base_manager.values_list() if model._meta.app_label != "sandbox" else []:
            cells = (
                bytes(c) if isinstance(c, bytes | memoryview) else str(c).encode() for c in row
            )
            if any(word in cell for cell in cells for word in wanted):
                found.add(model._meta.label)
    files = (path for path in Path(settings.MEDIA_ROOT).rglob("*") if path.is_file())
    return found | {"a file" for path in files if any(w in path.read_bytes() for w in wanted)}
