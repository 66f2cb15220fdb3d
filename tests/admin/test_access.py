import pytest
from django.core.management import CommandError
from django.test import Client
from django.urls import reverse
from django.utils import timezone

from foke_lti.lms import registrations
from foke_lti.lms.models import Institution, Ticket
from foke_lti.site.admin.urls import urlpatterns
from tests.admin.conftest import run

pytestmark = pytest.mark.django_db


def pages(uuid):
    for pattern in urlpatterns:
        if not pattern.name.startswith("admin-sign"):
            yield reverse(pattern.name, args=[uuid] if pattern.pattern.converters else [])


def test_a_sign_in_link_survives_previews_and_works_once():
    link, browser = run("admin"), Client(enforce_csrf_checks=True)
    assert Client().get(link).status_code == Client().head(link).status_code == 200
    assert browser.post(link).status_code == 403
    form = {"csrfmiddlewaretoken": browser.get(link).context["csrf_token"]}
    home = browser.post(link, form, follow=True)
    assert "Your LMSs" in home.text
    assert home["X-Frame-Options"] == "DENY"
    assert "frame-ancestors 'none'" in home["Content-Security-Policy"]
    assert Client().post(link).status_code == 403
    assert browser.post(reverse("admin-invite")).status_code == 403
    assert browser.post(reverse("admin-sign-out"), form, follow=True).status_code == 403


def test_an_invitation_or_an_old_link_signs_nobody_in(client):
    token = run("invite").rpartition("/")[2]
    assert client.post(reverse("admin-sign-in", args=[token])).status_code == 403
    link = run("admin")
    Ticket.objects.update(expires_at=timezone.now())
    assert client.post(link).status_code == 403


@pytest.mark.access
def test_pages_are_for_the_admin_of_one_institution(signed_in, client):
    other = registrations.draft(Institution.objects.create(name="Other"), "Their LMS", "canvas")
    for url in pages(other.uuid):
        assert client.post(url).status_code == 403
        if str(other.uuid) in url:
            assert signed_in.post(url).status_code == 404
    assert "Their LMS" not in signed_in.get(reverse("admin-home")).text


def test_commands_never_guess_between_institutions(settings):
    assert run("invite", "--institution", "North").startswith(f"{settings.FOKE_URL}/lti/register/")
    run("admin")
    run("invite", "--institution", "north ")
    assert Institution.objects.count() == 1
    run("invite", "--institution", "South")
    for arguments in [["admin"], ["invite"], ["rotate_keys", "--institution", "West"]]:
        with pytest.raises(CommandError, match="“North”, “South”"):
            run(*arguments)


def test_rotate_keys():
    north, south = (
        registrations.create(Institution.objects.create(name=name)) for name in ["North", "South"]
    )
    run("rotate_keys", "--institution", "North")
    assert (north.keys.count(), south.keys.count()) == (2, 1)
    old = south.keys.get()
    run("rotate_keys", "--now")
    assert south.keys.get() != old
    assert north.keys.count() == 1
