"""Suggested marks, which follow the teacher's own, and the order in which to mark."""

from typing import Any

from django.db import connection, transaction
from django.db.models import Count, Q, QuerySet
from django.utils.translation import gettext_noop

from foke_core.assessment.english import set_in_english
from foke_core.assessment.values import OVERALL, PASS, TRIAL, Pile, Reading, Suggestion, Work
from foke_core.language.current import ENGLISH
from foke_lti.courses.vectors import CourseEncoder
from foke_lti.homework.models import Exemplar, Homework, Mark, Submission
from foke_lti.jobs.owed import job

Kind = Homework.Kind
# A suggestion that was only accepted would teach FOKE its own opinion.
TEACHERS_OWN = (Mark.Way.ALONE, Mark.Way.GROUP)
# Until so many are marked, the work that teaches most comes before the doubtful.
FIRST: dict[str, int] = {Kind.SHORT_ANSWER: 5, Kind.ESSAY: TRIAL}
OTHER_PILES, MARKS_OF_EACH = 5, 100
# Neither may be released from the list, or with a group.
PARTLY_READ = gettext_noop("FOKE could not read all that was handed in.")
MARKED_BEFORE = gettext_noop("It was marked before the rubric changed.")
_FIELDS = ["suggestion", "doubt", "teaches", "group"]


def encoder_for(homework: Homework) -> CourseEncoder:
    """The checks of English work have the English encoder's thresholds, whatever the lessons."""
    language = ENGLISH if set_in_english(homework.assignment) else None
    encoder = CourseEncoder(homework.link.course, language)
    encoder.remember = False
    return encoder


def read_text(homework: Homework, text: str, stored: dict[str, Any] | None) -> Reading:
    from foke_core.assessment.reading import read_work, stamp

    encoder = encoder_for(homework)
    if stored and stored["stamp"] == stamp(homework.assignment, encoder.name):
        return Reading.model_validate(stored)
    return read_work(homework.assignment, [text], encoder)[0]


@job("slow")
def read_again(homework_id: int) -> None:
    """Exemplars, and work that was read by models that have since been replaced."""
    for homework in Homework.objects.filter(pk=homework_id).exclude(kind=Kind.CODE):
        for rows in _unread(homework):
            for id, text in rows.values_list("id", "text"):
                reading = read_text(homework, text, None).model_dump(exclude_defaults=True)
                rows.filter(id=id).update(reading=reading)
        suggest.owe(homework_id)


def _unread(homework: Homework) -> list[QuerySet[Any]]:
    _, stamp = _made_by(homework)
    outdated = Q(reading__isnull=False) & ~Q(reading__stamp=stamp)
    return [
        homework.exemplars.filter(Q(reading__isnull=True) | outdated),
        homework.submissions.filter(outdated, current=True, feedback__isnull=False),
    ]


@job("slow")
def suggest(homework_id: int) -> None:
    if not (homework := Homework.objects.filter(pk=homework_id).first()):
        return
    rows = homework.submissions.filter(current=True, member__in=homework.link.course.students())
    submissions = list(rows.select_related("mark").defer("text", "feedback").order_by("id"))
    before = {work.id: [getattr(work, name) for name in _FIELDS] for work in submissions}
    if homework.kind == Kind.CODE:
        for work in submissions:
            _note(work, _from_tests(homework, work), "Tests", "")
    else:
        _from_marks(homework, submissions)
        if any(rows.exists() for rows in _unread(homework)):
            read_again.owe(homework_id)
    set_aside = set(rows.filter(mark=None, marks__isnull=False).values_list("id", flat=True))
    for work in submissions:
        if reason := PARTLY_READ if work.problem else MARKED_BEFORE * (work.id in set_aside):
            _note(work, Suggestion(scores={}, doubt=1, reasons=[reason]), "", "")
            work.group = None
    changed = [w for w in submissions if before[w.id] != [getattr(w, name) for name in _FIELDS]]
    _store(changed)


@transaction.atomic
def _store(changed: list[Submission]) -> None:
    """Each mark moves every suggestion, and `bulk_update` takes a millisecond for each row."""
    fields = [field for field in Submission._meta.fields if field.name in _FIELDS]
    columns = ", ".join(f'"{field.column}" = %s' for field in fields)
    rows = [
        [
            *(field.get_db_prep_save(getattr(work, field.name), connection) for field in fields),
            work.id,
        ]
        for work in changed
    ]
    with connection.cursor() as cursor:
        cursor.executemany(f"UPDATE {Submission._meta.db_table} SET {columns} WHERE id = %s", rows)


def _note(work: Submission, found: Suggestion | None, model: str, version: str) -> None:
    work.suggestion = found and found.model_dump() | {"model": model, "version": version}
    work.doubt = round(found.doubt, 3) if found else 1


def _from_tests(homework: Homework, work: Submission) -> Suggestion | None:
    if not work.tested or (share := work.tested.score) is None:
        return None
    scores = {OVERALL: round(share * homework.points, 2)}
    shown = [result.outcome == PASS for result in work.tested.results if not result.hidden]
    if shown and all(shown) and share < 1:
        reason = gettext_noop("It passes every visible test and fails a hidden one.")
        return Suggestion(scores=scores, doubt=0.7, reasons=[reason])
    if share == 0:
        reason = gettext_noop(
            "It passes no test. One small slip can do that, so look for partial credit."
        )
        return Suggestion(scores=scores, doubt=0.8, reasons=[reason])
    return Suggestion(scores=scores, doubt=0 if share == 1 else 0.5)


def _from_marks(homework: Homework, submissions: list[Submission]) -> None:
    from foke_core.assessment.grouping import group_answers
    from foke_core.assessment.suggest import mark_first, suggest_marks

    pile, model, stamp = _pile(homework, submissions), *_made_by(homework)
    found = suggest_marks(pile, _other_piles(homework))
    suggested = {id: _if_proven(each) for id, each in found.items()}
    wanted = FIRST[homework.kind] - sum(bool(w.scores) and not w.exemplar for w in pile.work)
    if not any(each.scores for each in suggested.values()):
        wanted = max(wanted, 1)
    first = mark_first(pile, wanted) if wanted > 0 else []
    groups = group_answers(pile) if homework.kind == Kind.SHORT_ANSWER else []
    group_of = {id: number for number, ids in enumerate(groups) if len(ids) > 1 for id in ids}
    for work in submissions:
        id = str(work.id)
        work.teaches, work.group = first.index(id) if id in first else None, group_of.get(id)
        if not work.mark:
            _note(work, suggested.get(id), model, stamp)


def _if_proven(found: Suggestion) -> Suggestion:
    """A number sways a teacher whatever is written beside it, so one without ground is left out."""
    if not found.unproven:
        return found
    reasons = dict.fromkeys([found.unproven, *(found.reasons if found.scores else [])])
    return Suggestion(scores={}, doubt=1, reasons=list(reasons))


def _made_by(homework: Homework) -> tuple[str, str]:
    """The models, and a digest of them with the method's version, the question and its answer."""
    from foke_core.assessment.reading import stamp
    from foke_core.assessment.scorers import model_for

    encoder = encoder_for(homework).name
    return f"{encoder}, {model_for(homework.kind)}", stamp(homework.assignment, encoder)


def _pile(homework: Homework, submissions: list[Submission]) -> Pile:
    """Without what has not been read since the question or the models changed."""
    _, stamp = _made_by(homework)
    listed = [
        (str(work.id), work.reading, work.mark if _is_own(work.mark) else None)
        for work in submissions
        if _is_own(work.mark) or not work.mark
    ]
    exemplars = [(f"exemplar-{each.id}", each.reading, each) for each in homework.exemplars.all()]
    work = [
        Work(
            id=id,
            reading=Reading.model_validate(reading),
            scores=scored.scores_for(homework) if scored else None,
            exemplar=isinstance(scored, Exemplar),
        )
        for id, reading, scored in (*listed, *exemplars)
        if reading and reading["stamp"] == stamp and (not scored or scored.covers(homework))
    ]
    return Pile(assignment=homework.assignment, work=work)


def _is_own(mark: Mark | None) -> bool:
    return mark is not None and mark.way in TEACHERS_OWN


def _other_piles(homework: Homework) -> list[Pile]:
    """How this course's teachers marked like work."""
    own = Q(submissions__current=True, submissions__mark__way__in=TEACHERS_OWN)
    others = (
        Homework.objects.filter(link__course=homework.link.course, kind=homework.kind)
        .exclude(pk=homework.pk)
        .annotate(marked=Count("submissions", filter=own))
        .filter(marked__gt=0)
    )
    alike = [each for each in others.order_by("-pk") if each.rubric == homework.rubric]
    piles = []
    for each in alike[:OTHER_PILES]:
        marked = each.submissions.filter(current=True, mark__way__in=TEACHERS_OWN)
        piles.append(_pile(each, list(marked.select_related("mark")[:MARKS_OF_EACH])))
    return piles
