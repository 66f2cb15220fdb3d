"""Visiting the sandbox and its tool without a browser: cookies, redirects and forms, no scripts."""

from typing import Any, cast
from urllib.parse import urljoin

import lxml.html
from requests import Response

from foke_lti.sandbox.addresses import page_url
from foke_lti.sandbox.models import Activity, Enrolment, Grade
from foke_lti.sandbox.vocabulary import Json
from foke_lti.sandbox.wire import Problem, direct_session


def find(page: Response, xpath: str) -> list[Any]:
    return cast(list[Any], lxml.html.fromstring(page.text or "<p></p>").xpath(xpath))


def visible_text(page: Response) -> str:
    return " ".join(" ".join(find(page, "//text()[not(ancestor::head)]")).split())


class Visitor:
    """One browser's worth of cookies. `page` is the last response."""

    page: Response

    def __init__(self) -> None:
        self.session = direct_session()

    def request(self, method: str, url: str, **options: Any) -> Response:
        """Follows redirects, and the sandbox's forms that submit themselves."""
        page = self.session.request(method, url, allow_redirects=False, timeout=60, **options)
        self.page = page
        # Browsers count loopback as secure; requests would keep these cookies back.
        for cookie in self.session.cookies:
            cookie.secure = False
        if page.is_redirect:
            return self.get(page.headers["Location"])
        if url.startswith(page_url()) and " data-forward>" in page.text:
            # Without scripts there is no platform storage, so it is not offered to the tool.
            return self.submit("//form[@data-forward]", {"lti_storage_target": None})
        return page

    def get(self, url: str) -> Response:
        return self.request("GET", url if url.startswith("http") else urljoin(self.page.url, url))

    def submit(self, xpath: str = "//form", fields: Json | None = None, **options: Any) -> Response:
        """Sends the page's first matching form. `fields` replace its values; None drops one."""
        forms = find(self.page, xpath)
        if not forms:
            raise Problem(f"No form matches {xpath} in: {visible_text(self.page)}")
        form, changes = forms[0], fields or {}
        values = [pair for pair in form.form_values() if pair[0] not in changes]
        options["data" if form.method == "POST" else "params"] = [*values, *changes.items()]
        return self.request(form.method, urljoin(self.page.url, form.get("action", "")), **options)

    def launch(self, enrolment: Enrolment, activity: Activity | None = None) -> Response:
        """Opens an activity as this person or, with none, the tool's own front page."""
        if activity:
            return self.get(page_url("activity", enrolment.pk, activity.pk, launch=1))
        return self.get(page_url("tool", enrolment.pk, launch=1))

    def review(self, enrolment: Enrolment, grade: Grade) -> Response:
        """Opens the work behind a grade, as from the gradebook."""
        return self.get(page_url("work", enrolment.pk, grade.pk, launch=1))

    def start_deep_linking(self, teacher: Enrolment, placement: str = "") -> Response:
        return self.get(page_url("add", teacher.pk, launch=1, placement=placement))

    def finish_deep_linking(self, *, publish: bool = True) -> list[Activity]:
        """Sends the page's form with the tool's `JWT`, and returns the activities that it made."""
        page = self.submit("//form[.//input[@name='JWT']]")
        if not page.ok:
            raise Problem(visible_text(page))
        added = Activity.objects.filter(pk__in=find(page, "//@data-activity"))
        if publish:
            added.update(published=True)
        return list(added)
