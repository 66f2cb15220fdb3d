"""From matched reports to evidence, so that no result counts twice whichever report brings it."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, replace
from datetime import UTC, datetime, timedelta, tzinfo
from typing import NamedTuple

from django.db import transaction
from django.utils import timezone

from foke_core.assessment.marking import Unanswered, mark
from foke_core.content.question import Question as Content
from foke_core.content.results import Item, Report, Result
from foke_core.content.richtext import from_plain
from foke_core.formats.reports.cells import share
from foke_core.formats.reports.summaries import response_from
from foke_lti.courses.bank import save_questions
from foke_lti.courses.digests import digest
from foke_lti.courses.models import Course, Member, Question, Role
from foke_lti.integration.uploads.items import ItemMatcher, Target, activity_key, remember_items
from foke_lti.integration.uploads.outlines import outline_of
from foke_lti.integration.uploads.students import match_people
from foke_lti.learning import evidence
from foke_lti.learning.models import Evidence

# Ends the key of a result that FOKE marked from its answer. The LMS's own mark replaces it.
_OWN_MARK = ":marked"
_LONGEST_ANSWER = 5000


class _Stored(NamedTuple):
    question_id: int
    score: float
    answered_at: datetime
    given: str


@transaction.atomic
def record_reports(
    course: Course, reports: list[Report], *, hidden: bool, zone: tzinfo
) -> Counter[str]:
    """Record what is matched, exactly or by a teacher, and count what became of each result.

    `zone` is that of any time that names none.
    """
    matcher, outcome = ItemMatcher(course), Counter[str]()
    for report in reports:
        targets = _with_activities(course, report.title, matcher.match(outline_of(report)))
        _remember_places(course, report.title, targets)
        known = matcher.lookup.by_key
        former = {item: known.get(activity_key(report.title, item)) for item in targets}
        recorder = _Recorder(report.title, targets, former, matcher.lookup.by_id, hidden, zone)
        outcome.update(evidence.record(Evidence.Source.UPLOAD, recorder.convert(course, report)))
        outcome.update(recorder.outcome)
    return outcome


def _with_activities(course: Course, title: str, targets: dict[Item, Target]) -> dict[Item, Target]:
    """Make an activity for each item that is kept as one."""
    kept = {
        item: Content(
            key=activity_key(title, item),
            name=(item.text or item.label) if item.is_activity else f"{title}: {item.label}",
            type="essay",
            text=from_plain(item.text or f"{title}: {item.label}"),
        )
        for item, target in targets.items()
        if target.keep and not target.question
    }
    rows = save_questions(course, kept.values(), activities=True) if kept else {}
    return targets | {i: replace(targets[i], question=rows[c.key]) for i, c in kept.items()}


def _remember_places(course: Course, title: str, targets: dict[Item, Target]) -> None:
    """A report with wording tells which question "Q. 3" is in the quiz's reports without any."""
    asked: dict[str, set[Question | None]] = defaultdict(set)
    for item, target in targets.items():
        if item.text and item.label.startswith("Q. "):
            asked[item.label].add(target.question)
    fixed = {label: rows.pop() for label, rows in asked.items() if len(rows) == 1}
    remember_items(course, title, {Item(label): Target(q) for label, q in fixed.items() if q})


@dataclass
class _Recorder:
    title: str
    targets: Mapping[Item, Target]
    former: Mapping[Item, Question | None]  # the activity that an item was once kept as
    questions: Mapping[int, Question]
    hidden: bool
    zone: tzinfo
    outcome: Counter[str] = field(default_factory=Counter)

    def convert(self, course: Course, report: Report) -> Iterator[evidence.Result]:
        identities = match_people(course, report.people)
        by_member: dict[Member, list[Result]] = defaultdict(list)
        for results, counted in ((report.unmarked, 0), (report.results, 1)):
            for result in results:
                member = identities[result.person].member
                if member is None or member.role != Role.STUDENT or member.is_test:
                    self.outcome["no_student"] += counted
                else:
                    by_member[member].append(result)
        unmarked, now = set(map(id, report.unmarked)), timezone.now()
        for member, results in by_member.items():
            rows = member.evidence.filter(source=Evidence.Source.UPLOAD, superseded=False)
            stored = {key: _Stored(*row) for key, *row in rows.values_list("key", *_Stored._fields)}
            minutes = self._minutes(results, stored)
            for order, result in enumerate(results):
                # Results without a time keep the order of the file.
                at = now + timedelta(microseconds=order)
                minute = minutes[_written(result)]
                yield from self._entries(member, result, stored, minute, at, id(result) in unmarked)

    def _minutes(self, results: list[Result], stored: dict[str, _Stored]) -> dict[str, str]:
        """For each minute that the file writes, the one that goes into keys.

        That is the written one, so that a file counts once whichever zone is chosen for it. But a
        colleague's export may write the same moment in another zone, and then keeps the first key.
        """
        times = {_written(result): self._time(result) for result in results}
        moments = {key.split(":")[1]: row.answered_at for key, row in stored.items()}
        elsewhere = {_minute(at): m for m, at in moments.items() if m and m not in times}
        return {m: m if m in moments else elsewhere.get(_minute(at), m) for m, at in times.items()}

    def _time(self, result: Result) -> datetime | None:
        return result.at and result.at.replace(tzinfo=result.at.tzinfo or self.zone)

    def _entries(
        self,
        member: Member,
        result: Result,
        stored: dict[str, _Stored],
        minute: str,
        now: datetime,
        unmarked: bool,
    ) -> Iterator[evidence.Result]:
        item, target = result.item, self.targets[result.item]
        if target.question is None:
            self.outcome["no_question"] += not unmarked
            return
        question, score = target.question, result.score
        key = _key(result, minute, question)
        earlier = [key, key + _OWN_MARK]
        if former := self.former[item]:
            earlier.append(_key(result, minute, former))
        earlier = [k for k in earlier if k in stored]
        old = stored[earlier[0]] if earlier else None
        if old and question.is_activity and result.place and not item.text:
            question = self.questions.get(old.question_id, question)  # a report with wording knew
        if result.mark is not None:
            if not target.out_of:
                self.outcome["no_maximum"] += 1
                return
            score = share(result.mark, target.out_of)
        elif score is None and not unmarked:
            if key in stored:
                score = stored[key].score
            elif (score := _own_mark(question, result.answer)) is not None:
                key += _OWN_MARK
            else:
                self.outcome["not_markable"] += 1
        entry = evidence.Result(
            member_id=member.id,
            question=question,
            key=key,
            score=score,
            answered_at=old.answered_at if old else self._time(result) or now,
            activity=(item.text or item.label) if item.is_activity else self.title,
            given=result.answer[:_LONGEST_ANSWER] or (old.given if old else ""),
            hidden=self.hidden,
        )
        replaced = {k for k in earlier if score is None or k != key}
        yield from (replace(entry, key=k, score=None) for k in replaced)
        if score is not None:
            yield entry
            if replaced and key not in stored:  # one result under a new key, not two changes
                self.outcome.update(added=-1, withdrawn=-1, revised=1)


def _minute(at: datetime | None) -> str:
    return str(int(at.timestamp() // 60)) if at else ""


def _written(result: Result) -> str:
    return _minute(result.at and result.at.replace(tzinfo=result.at.tzinfo or UTC))


def _key(result: Result, minute: str, question: Question) -> str:
    place = f"{result.attempt}:{result.place or f'#{question.id}'}"
    return f"report:{minute}:{place if len(place) < 180 else digest(place)}"


def _own_mark(question: Question, answer: str) -> float | None:
    response = None if question.is_activity else response_from(question.content, answer)
    try:
        return None if response is None else share(mark(question.content, response, 0).score, 1)
    except Unanswered:
        return None
