import csv
import io

import pytest
from django.test import Client
from django.urls import reverse

from foke_lti.privacy.models import Event
from foke_lti.privacy.retention import expire
from tests.admin.conftest import run
from tests.privacy.support import Admin
from tests.support.people import Person, new_course

pytestmark = pytest.mark.django_db


def test_the_command_names_the_admin_or_takes_their_account_on_the_server(monkeypatch):
    monkeypatch.setenv("USER", "root")
    monkeypatch.setenv("SUDO_USER", "kim")
    Client().post(run("admin", "--name", " Ana <b>Ruiz "))
    Client().post(run("admin"))
    monkeypatch.delenv("SUDO_USER")
    monkeypatch.delenv("USER")
    (browser := Client()).post(run("admin"))
    assert [event.admin for event in Event.objects.all()] == ["", "kim", "Ana <b>Ruiz"]
    assert "Ana &lt;b&gt;Ruiz" in browser.get(reverse("admin-audit")).text


def test_each_act_is_logged_under_the_admin_who_did_it():
    course = new_course()
    member, lms = Person(course).member, course.context.registration
    ana, bo = Admin(course, "Ana"), Admin(course, "=Bo")
    ana.about(member, "export")
    bo.erase(member)
    ana.send("ai", to="off")
    bo.send("retention", chats=30)
    ana.send("marks", csv="")
    bo.post(reverse("admin-switch", args=[lms.uuid]), {"to": "off"})
    ana.send("tokens", name="Library", scopes="forest", per_minute=1)
    assert list(Event.objects.order_by("id").values_list("admin", "kind")) == [
        *[("Ana", "sign-in"), ("=Bo", "sign-in"), ("Ana", "export"), ("=Bo", "erasure")],
        *[("Ana", "ai-off"), ("=Bo", "periods"), ("Ana", "marks"), ("=Bo", "lms-off")],
        ("Ana", "token"),
    ]
    assert len(bo.get(reverse("admin-audit"), {"q": "ana"}).context["page"]) == 5
    rows = csv.DictReader(io.StringIO(ana.send("audit", csv="").text))
    assert {row["Admin"] for row in rows} == {"Ana", "'=Bo"}


def test_what_a_worker_logs_is_read_in_the_admins_language():
    admin = Admin(new_course(), headers={"Accept-Language": "es"})
    admin.send("retention", events=90)
    Event.objects.update(at="2001-01-01T00:00Z")
    expire.run(admin.institution.pk)
    assert "<dt>Líneas de la auditoría</dt><dd>2</dd>" in admin.read("audit")


def test_a_teachers_switching_of_ai_is_logged_without_their_name():
    course = new_course()
    teacher = Person(course, "teacher", name="Ada Teacher")
    for to in ("off", "on"):
        teacher.post("ai-use", {"to": to})
    page = Admin(course).get(f"/admin/audit?q={teacher.member.user_id}")
    assert [event.get_kind_display() for event in page.context["page"]] == [
        "A teacher switched AI on",
        "A teacher switched AI off",
    ]
    assert "Ada" not in page.text
