"""What leaves the server, worked out from the settings and rows that decide it."""

import ipaddress
import os
from collections.abc import Iterator, Sequence
from contextlib import suppress
from typing import TYPE_CHECKING, NamedTuple
from urllib.parse import urlsplit

from django.conf import settings
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from foke_core.language.chat import is_local, parse_spec
from foke_lti.integration.models import Connector, Feed
from foke_lti.lms.models import Institution

if TYPE_CHECKING:
    from django_stubs_ext import StrOrPromise

_TRACING = [f"{a}_{b}" for a in ("LANGSMITH", "LANGCHAIN") for b in ("TRACING_V2", "TRACING")]
PROMPTS = [
    gettext_lazy("To tag questions: their text, choices and answer keys."),
    gettext_lazy("To draft material: passages of lessons, and solved questions."),
    gettext_lazy(
        "For a tutor's reply: the student's question, the passages that were found, and the "
        "teacher's instructions."
    ),
    gettext_lazy(
        "For homework feedback: the task and rubric, the student's text or code, and FOKE's notes."
    ),
    gettext_lazy(
        "With the last two: the student's level on the concept, goal, interests and preferred help."
    ),
    gettext_lazy(
        "Names from the class list, email addresses and LMS ids are removed from what a student "
        "wrote. Anything else that they say about themselves stays in it."
    ),
]


class Outflow(NamedTuple):
    title: str
    hosts: list[str]
    sent: Sequence["StrOrPromise"]
    personal: bool
    control: str  # how to stop it


def outflows(institution: Institution) -> list[Outflow]:
    parts = (_llm(institution), _lmss(institution), _services())
    return [flow for part in parts for flow in part]


def llm_host() -> str:
    """Empty if the model is in a worker. A server on this machine counts: it may be a proxy."""
    provider = parse_spec(settings.FOKE_LLM)[0]
    if provider == "off" or is_local(settings.FOKE_LLM):
        return ""
    if provider != "openai":
        return provider
    address = os.environ.get("OPENAI_BASE_URL") or os.environ.get("OPENAI_API_BASE")
    return urlsplit(address or "https://api.openai.com").hostname or provider


def tracing_host() -> str:
    """LangChain obeys these variables by itself, even with a local model."""
    if not any(os.environ.get(name, "").lower() == "true" for name in _TRACING):
        return ""
    address = os.environ.get("LANGSMITH_ENDPOINT") or os.environ.get("LANGCHAIN_ENDPOINT")
    return _host(address or "https://api.smith.langchain.com")


def prompts_leave() -> bool:
    return bool(llm_host() or tracing_host())


def _host(address: str) -> str:
    """Without the credentials that an address may hold. Empty if it is this machine."""
    host = urlsplit(address).hostname or ""
    return "" if _is_here(host) else host


def _is_here(host: str) -> bool:
    with suppress(ValueError):
        return ipaddress.ip_address(host).is_loopback
    return host == "localhost"


def _llm(institution: Institution) -> Iterator[Outflow]:
    if settings.FOKE_LLM == "off" or institution.ai_off.filter(course=None).exists():
        return
    if host := llm_host():
        control = _("Switch AI off, or set FOKE_LLM to local.")
        yield Outflow(_("The language model"), [host], PROMPTS, True, control)
    if host := tracing_host():
        sent: list[StrOrPromise] = [_("Every prompt and reply of the language model."), *PROMPTS]
        control = _("Remove LangSmith's tracing variables from FOKE's environment.")
        yield Outflow("LangSmith tracing", [host], sent, True, control)


def _lmss(institution: Institution) -> Iterator[Outflow]:
    for lms in institution.registrations.filter(enabled=True).exclude(client_id="").order_by("pk"):
        addresses = [lms.token_url, lms.jwks_url, *lms.origins]
        sent = [
            _("Requests for keys, tokens, class lists and FOKE's own gradebook columns."),
            _(
                "For graded links: each student's LMS id, score and comment. A comment holds "
                "released feedback or their next steps."
            ),
        ]
        connector = Connector.objects.filter(registration=lms).first()
        feeds = Feed.objects.filter(course__context__registration=lms, is_on=True)
        if connector:
            addresses.append(connector.address)
            sent.append(_("The connector's credentials."))
        if connector and feeds.exists():
            sent.append(
                _("The connector's requests for material and results, by student's LMS id.")
            )
        if connector and connector.writes:
            sent.append(_("Released marks and comments, to the LMS's own assignments."))
        hosts = sorted({urlsplit(address).hostname or "" for address in addresses} - {""})
        yield Outflow(
            lms.name, hosts, sent, True, _("Switch this LMS off, or remove its connector.")
        )
    if names := list(institution.api_tokens.order_by("id").values_list("name", flat=True)):
        sent = [
            _("What their tokens let them ask for, such as students' names and email addresses.")
        ]
        yield Outflow(_("Systems with an API token"), names, sent, True, _("Revoke the token."))


def _bucket_host() -> str:
    address = settings.FOKE_S3_ENDPOINT or os.environ.get("AWS_ENDPOINT_URL")
    return _host(address or f"https://{settings.FOKE_S3_BUCKET}.s3.amazonaws.com")


def _services() -> Iterator[Outflow]:
    database = str(settings.DATABASES["default"].get("HOST") or "/")
    if not (database.startswith("/") or _is_here(database)):
        yield Outflow(_("The database"), [database], [_("Everything that FOKE keeps.")], True, "")
    if settings.FOKE_S3_BUCKET and (host := _bucket_host()):
        sent = [
            _("Pictures in course material, and uploads that wait for a teacher, with any results.")
        ]
        yield Outflow(_("File storage"), [host], sent, True, "")
    if host := _host(settings.CELERY_BROKER_URL):
        yield Outflow(
            _("The job broker"), [host], [_("Names of jobs, and row numbers.")], False, ""
        )
    if host := _host(settings.FOKE_RUNNER):
        sent = [_("Students' code and the homework's tests, with no name or id added.")]
        yield Outflow(
            _("The code runner"), [host], sent, True, _("Set FOKE_RUNNER to local or off.")
        )
    offline = os.environ.get("HF_HUB_OFFLINE", "").upper() in ("1", "ON", "YES", "TRUE")
    if not offline and (host := _host(os.environ.get("HF_ENDPOINT") or "https://huggingface.co")):
        sent = [_("The names of the models that a worker loads, and versions of its libraries.")]
        control = _("Once the models are downloaded, set HF_HUB_OFFLINE=1.")
        yield Outflow(_("Model downloads"), [host], sent, False, control)
