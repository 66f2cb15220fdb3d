"""Calls to Canvas's REST API, with the OAuth2 grant of the person who consented."""

import re
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from functools import partial
from typing import Any, TypeVar
from urllib.parse import quote, urljoin

import requests
from django.utils.translation import gettext, gettext_lazy
from requests.utils import parse_header_links

from foke_lti.lms import transport
from foke_lti.lms.errors import Denied, LmsError, Unavailable
from foke_lti.lms.native import TIMEOUT
from foke_lti.lms.service import MOST_PAGES, patiently
from foke_lti.lms.wire import Wire

T = TypeVar("T")

PAGE_SIZE = 100
MOST_REDIRECTS = 5
_SCOPE = "url:GET|/api/v1/courses/:course_id"
PATHS = [
    "/assignments",
    "/files",
    "/modules",
    "/modules/:module_id/items",
    "/pages",
    "/pages/:url_or_id",
    "/quizzes",
    "/quizzes/:quiz_id/groups/:id",
    "/quizzes/:quiz_id/questions",
    "/quizzes/:quiz_id/submissions",
    "/students/submissions",
    "/users/:id",
]
SCOPES = [_SCOPE + path for path in PATHS]
WRITE_SCOPE = "url:PUT|/api/v1/courses/:course_id/assignments/:assignment_id/submissions/:user_id"
AUTHORISE = gettext_lazy("Authorise FOKE again on its admin page for this LMS.")


class NotFound(LmsError):
    pass


class Grant(Wire):
    access_token: str
    refresh_token: str = ""  # given once, with the first access token
    expires_in: int = 3600


@dataclass(frozen=True)
class Key:
    """An API developer key. Canvas's LTI key cannot be used here."""

    root: str
    client_id: str
    secret: str
    redirect_uri: str

    def consent_url(self, state: str, *, writes: bool) -> str:
        query = {
            "client_id": self.client_id,
            "response_type": "code",
            "redirect_uri": self.redirect_uri,
            "scope": " ".join([*SCOPES, WRITE_SCOPE] if writes else SCOPES),
            "state": state,
        }
        return transport.with_query(f"{self.root}/login/oauth2/auth", query)

    def grant(self, grant_type: str, **proof: str) -> Grant:
        form = {
            "grant_type": grant_type,
            "client_id": self.client_id,
            "client_secret": self.secret,
            "redirect_uri": self.redirect_uri,
        }
        try:
            response = transport.call("POST", f"{self.root}/login/oauth2/token", data=form | proof)
        except (Denied, Unavailable):
            raise
        except LmsError as error:
            if "invalid_client" in error.body:
                raise Denied(
                    gettext(
                        "Canvas does not accept the API key. Check under Admin > Developer Keys "
                        "that it is on, and enter its ID and secret again."
                    )
                ) from error
            raise Denied(
                gettext("Canvas has withdrawn FOKE's access. {remedy}").format(remedy=AUTHORISE)
            ) from error
        return transport.read(response, Grant)


class Client:
    """Paths are within one course. `token` renews the token that it is given as refused."""

    def __init__(self, root: str, context_id: str, token: Callable[[str], str]) -> None:
        self.root, self._renew, self._token = root, token, ""
        self._course = f"{root}/api/v1/courses/lti_context_id:{quote(context_id, '')}"

    def get(self, path: str, shape: type[T], query: Mapping[str, Any] | None = None) -> T:
        return transport.read(self._get(self._course + path, query, path), shape)

    def pages(
        self, path: str, shape: type[T], query: Mapping[str, Any] | None = None
    ) -> Iterator[T]:
        url, query = self._course + path, {"per_page": PAGE_SIZE, **(query or {})}
        for _ in range(MOST_PAGES):
            response = self._get(url, query, path)
            yield transport.read(response, shape)
            links = parse_header_links(response.headers.get("Link", ""))
            if not (url := next((link["url"] for link in links if link.get("rel") == "next"), "")):
                return
            if transport.origin(url) != transport.origin(self.root):
                raise Denied(
                    gettext(
                        "Canvas calls itself {site}. Enter that as its address on FOKE's admin "
                        "page for this LMS."
                    ).format(site=transport.origin(url))
                )
            query = None
        raise LmsError(gettext("The LMS sent a list that never ends."))

    def all(self, path: str, shape: type[T], query: Mapping[str, Any] | None = None) -> list[T]:
        pages = self.pages(path, list[shape], query)  # type: ignore[valid-type]
        return [row for page in pages for row in page]

    def put(self, path: str, form: Mapping[str, Any]) -> None:
        """Not repeated after a fault, since Canvas may have added the comment."""
        call = partial(transport.call, "PUT", self._course + path, data=form, timeout=TIMEOUT)
        try:
            self._renewing(lambda: call(headers=self._bearer()))
        except LmsError as error:
            if error.status not in (401, 403):
                raise
            raise Denied(
                gettext(
                    "Canvas refused the mark. FOKE's API key needs {write_scope}, whoever "
                    "authorises it must be allowed to edit grades, and the grading period must be "
                    "open. {remedy}"
                ).format(write_scope=WRITE_SCOPE, remedy=AUTHORISE)
            ) from error

    def download(self, url: str) -> bytes:
        """Canvas sends on to its file store, which must not be given the token."""
        for _ in range(MOST_REDIRECTS):
            try:
                if transport.origin(url) != transport.origin(self.root):
                    return transport.call("GET", url, timeout=TIMEOUT).content
                return self._renewing(partial(self._fetch, url)).content
            except LmsError as error:
                if "Location" not in error.headers:
                    raise
                url = urljoin(url, error.headers["Location"])
        raise LmsError(gettext("Canvas sent FOKE round in circles."))

    def _bearer(self) -> dict[str, str]:
        self._token = self._token or self._renew("")
        return {"Authorization": f"Bearer {self._token}"}

    def _fetch(self, url: str, query: Mapping[str, Any] | None = None) -> requests.Response:
        return transport.call("GET", url, params=query, headers=self._bearer(), timeout=TIMEOUT)

    def _get(self, url: str, query: Mapping[str, Any] | None, path: str) -> requests.Response:
        try:
            return self._renewing(lambda: patiently(partial(self._fetch, url, query)))
        except LmsError as error:
            raise _explained(error, path) from error.__cause__

    def _renewing(self, call: Callable[[], requests.Response]) -> requests.Response:
        try:
            return call()
        except LmsError as error:
            if "WWW-Authenticate" not in error.headers:
                raise
            self._token = self._renew(self._token)
            return call()


def _explained(error: LmsError, path: str) -> LmsError:
    if "WWW-Authenticate" in error.headers:
        return Denied(
            gettext("Canvas does not accept FOKE's token. {remedy}").format(remedy=AUTHORISE)
        )
    if error.status in (401, 403):
        route = next(p for p in PATHS if re.fullmatch(re.sub(r":\w+", "[^/]+", p), path))
        return Denied(
            gettext(
                "Canvas refused {scope}{route}. Add that scope to FOKE's API key, and check that "
                "whoever authorises it may view this course's content and all its grades. "
                "{remedy}"
            ).format(scope=_SCOPE, route=route, remedy=AUTHORISE)
        )
    if error.status == 404:
        return NotFound(
            gettext(
                "Canvas has no such course. Check Canvas's address on FOKE's admin page for this "
                "LMS."
            ),
            status=404,
        )
    return error
