"""Stored replies as a page shows them: only what is still open to the reader."""

from dataclasses import dataclass, replace
from datetime import timedelta
from functools import cached_property

from django.utils import timezone
from django.utils.translation import gettext as _

from foke_core.tutoring.names import SOMEONE
from foke_core.tutoring.values import FEEDBACK, Claim, Finding, Quote
from foke_lti.courses.models import Role, Visit
from foke_lti.tutor.models import Exchange
from foke_lti.tutor.names import Roll
from foke_lti.tutor.tutors import shared_with

LATE = timedelta(seconds=20)


@dataclass(frozen=True)
class Cited:
    quote: Quote
    address: str  # empty for feedback, which is on the page already
    number: int = 0


@dataclass(frozen=True)
class Shown:
    exchange: Exchange
    note: str
    cited: list[Cited]
    claims: list[tuple[str, Cited]]
    writing: bool
    closed: bool = False  # it quoted something that has been closed since

    @property
    def pending(self) -> bool:
        return self.writing or self.exchange.finding is None

    @property
    def late(self) -> bool:
        return self.exchange.finding is None and self.exchange.asked_at < timezone.now() - LATE


class Addresses:
    def __init__(self, visit: Visit) -> None:
        lessons = visit.course.lessons.all()
        if visit.role != Role.TEACHER:
            lessons = lessons.filter(is_open=True)
        self._pages = {name: ("lesson", id) for name, id in lessons.values_list("name", "id")}
        self._pages |= {one.source: ("shared-tree", one.id) for one in shared_with(visit.course)}
        self._visit = visit

    def cite(self, quote: Quote, number: int = 0) -> Cited | None:
        if quote.lesson == FEEDBACK:
            return Cited(quote, "", number)
        if page := self._pages.get(quote.lesson):
            return Cited(quote, f"{self._visit.url(*page)}#section-{quote.section}", number)
        return None

    def show(self, exchange: Exchange) -> Shown:
        if exchange.finding is None:
            return Shown(exchange, "", [], [], writing=False)
        finding = Finding.model_validate(exchange.finding)
        cited = [self.cite(quote, number) for number, quote in enumerate(finding.quotes, 1)]
        claims = map(Claim.model_validate, exchange.claims)
        return Shown(
            exchange,
            finding.note,
            [one for one in cited if one],
            [(claim.text, source) for claim in claims if (source := cited[claim.quote])],
            writing=bool(exchange.writing_until and exchange.writing_until > timezone.now()),
            closed=None in cited,
        )

    @cached_property
    def _roll(self) -> Roll:
        return Roll(self._visit.member)

    def reported(self, exchange: Exchange) -> Shown:
        """For a teacher: without the student's name, or the feedback that would identify them."""
        texts = self._roll.without_names(
            exchange.conversation.member, exchange.question, exchange.report or ""
        )
        exchange.question, exchange.report = (one.replace(SOMEONE, _("[someone]")) for one in texts)
        shown = self.show(exchange)
        cited = [
            one if one.address else replace(one, quote=one.quote.pointer) for one in shown.cited
        ]
        return replace(shown, cited=cited)
