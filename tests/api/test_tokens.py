from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta

import lxml.html
import pytest
from django.db import connection
from django.test import Client
from django.utils import timezone

from foke_lti.api.models import Token
from foke_lti.api.tokens import issue
from foke_lti.courses.models import Course
from foke_lti.site.admin.access import sign_in_url
from tests.api.conftest import AT
from tests.support.people import new_course, text_of


def test_an_admin_chooses_scopes_and_a_course(school):
    admin = Client()
    admin.post(sign_in_url(school.institution))
    sibling = Course.objects.create(context=school.course.context.registration.contexts.create())
    form = {"name": "<b>Lab", "course": sibling.id, "scopes": ["forest"], "per_minute": 9}
    for wrong in [{"scopes": []}, {"scopes": ["keys"]}, {"course": new_course().id}]:
        assert "errorlist" in admin.post("/admin/tokens", form | wrong).text
    assert "does nothing alone" in admin.post("/admin/tokens", form | {"secrets": "keys"}).text
    assert not Token.objects.exists()

    page = lxml.html.fromstring(admin.post("/admin/tokens", form | {"secrets": "closed"}).text)
    assert "<b>Lab Your course Read the concept map" in text_of(page)
    token = Token.objects.get()
    assert (token.scopes, token.per_minute) == (["forest", "closed"], 9)
    client = Client(headers={"Authorization": f"Bearer {page.get_element_by_id('secret').value}"})
    assert [row["id"] for row in client.get("/api/v1/courses").json()["results"]] == [sibling.id]
    assert client.get(f"/api/v1/courses/{sibling.id}/forest").status_code == 200
    assert client.get(f"{school.root}/forest").status_code == 404
    assert admin.get("/admin/audit").text.count("forest, closed") == 1

    sibling.delete()
    assert client.get(f"{school.root}/forest").status_code == 401


def test_the_limit_starts_again_each_minute_for_each_token(school, monkeypatch):
    client, other = school.client(per_minute=2), school.client(per_minute=2)

    def ask(client, second):
        monkeypatch.setattr(timezone, "now", lambda: AT + timedelta(seconds=second))
        response = client.get("/api/v1/courses")
        return response.get("Retry-After", response.status_code)

    assert [ask(client, second) for second in (0, 1, 45)] == [200, 200, "15"]
    assert ask(other, 46) == 200
    # The second of these meets a server whose clock is behind.
    assert [ask(client, second) for second in (60, 59, 61)] == [200, 200, "59"]


@pytest.mark.django_db(transaction=True)
def test_the_limit_holds_across_connections(monkeypatch):
    monkeypatch.setattr(timezone, "now", lambda: AT)
    token = issue(new_course().context.registration.institution, "Busy", [], per_minute=15)

    def ask(_):
        response = Client().get("/api/v1/courses", headers={"Authorization": f"Bearer {token}"})
        connection.close()
        return response.status_code

    with ThreadPoolExecutor(6) as pool:
        assert Counter(pool.map(ask, range(30))) == {200: 15, 429: 15}
