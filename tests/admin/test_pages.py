import pytest
from django.urls import reverse

from foke_lti.lms import outbox
from foke_lti.lms.models import Registration
from foke_lti.sandbox import api
from foke_lti.sandbox.addresses import endpoint_url
from foke_lti.sandbox.dialects import dialect_of
from tests.lms.book import Book, launched
from tests.support.sandbox import School

pytestmark = pytest.mark.urls("tests.lms.urls")


@pytest.mark.parametrize("dialect", ["canvas"])
def test_canvas_by_its_json_configuration(lms_site, signed_in):
    page = signed_in.post(reverse("admin-new"), {"name": "Main", "product": "canvas"}, follow=True)
    assert page.context["form"]["issuer"].value() == dialect_of(lms_site).issuer(lms_site)
    tool = api.install_from_config(lms_site, page.context["config_url"])
    course = api.add_course(lms_site)
    school = School(lms_site, tool, course, api.enrol(course, "Teacher One", "teacher"), None)
    assert "registration-incomplete" in school.launch(school.teacher).page.text
    assert "Not finished" in signed_in.get(reverse("admin-home")).text

    details = {
        "name": "Main",
        "client_id": f" {tool.client_id} ",
        "issuer": dialect_of(lms_site).issuer(lms_site),
        "auth_url": endpoint_url(lms_site, "authorize"),
        "token_url": endpoint_url(lms_site, "token"),
        "jwks_url": endpoint_url(lms_site, "jwks"),
    }
    saved = signed_in.post(page.request["PATH_INFO"], details, follow=True)
    assert "Nobody has opened FOKE" in saved.text
    launch = launched(school, school.teacher)
    assert (launch.person.name, "canvas_course_id" in launch.custom) == ("Teacher One", True)
    assert tool.deployment_id in signed_in.get(saved.request["PATH_INFO"]).text


def test_manual_entry_names_a_bad_address_and_keeps_the_rest(signed_in, settings):
    settings.FOKE_LOOPBACK = False
    url = signed_in.post(reverse("admin-new"), {"name": "Old", "product": ""})["Location"]
    typed = {"client_id": "abc123", "auth_url": "http://lms.example/a", "jwks_url": "lms.example"}
    page = signed_in.post(url, typed)
    for words in ["only over HTTPS", "is not a web address", "abc123", "/launch"]:
        assert words in page.text
    assert Registration.objects.get().client_id == ""


@pytest.mark.parametrize("dialect", ["moodle"])
def test_looking_after_a_registration(lms_site, signed_in, work):
    school = School.around(lms_site, signed_in.post(reverse("admin-invite")).context["url"])
    uuid = Registration.objects.get().uuid

    def press(name, **form):
        return signed_in.post(reverse(f"admin-{name}", args=[uuid]), form, follow=True)

    api.change(lms_site, privacy="anonymous")
    book = Book(school, work)
    book.send(0.5, student=school.teacher)
    assert "1 mark not delivered" in signed_in.get(reverse("admin-home")).text
    page = press("rotate")
    for words in ["withholds names", "withholds email", "Algebra: Essay", "is withdrawn on"]:
        assert words in page.text

    api.change(school.teacher, role="student")
    press("retry")
    work()
    assert not outbox.failing(book.context.registration).exists()

    press("switch", to="off")
    book.send(0.7)
    assert "registration-off" in school.launch(school.student).page.text
    assert book.grade() is None
    press("switch", to="on")
    work()
    assert book.grade().score == 7
