"""All that a student is shown about one version of their work."""

from typing import Any

from foke_core.assessment.values import OVERALL, PASS
from foke_lti.homework import notes
from foke_lti.homework.changes import changes_to
from foke_lti.homework.criteria import concepts_by_criterion, concepts_of
from foke_lti.homework.models import Homework, Submission
from foke_lti.homework.views.showing import test_rows
from foke_lti.learning.outline import visible_concepts

MOST_CONCEPTS = 3


def report_on(homework: Homework, work: Submission) -> dict[str, Any]:
    mark = work.mark if work.mark and work.mark.released_at else None
    early = work.feedback if homework.early_feedback else None
    blocks = notes.blocks_of(mark.feedback if mark else early)
    changes = changes_to(work, among=homework.submissions.all())
    hidden = [each for each in work.tested.results if each.hidden] if mark and work.tested else []
    expected = homework.early_feedback or homework.tests or work.unread
    return {
        "work": work,
        "mark": mark,
        "appeal": getattr(work, "appeal", None),
        "blocks": blocks,
        "sections": _sections(homework, work, blocks, mark.scores if mark else {}),
        # The teacher may have struck out what the LLM's words rest on.
        "wording": work.wording if early and not mark else "",
        "concepts": _to_study(homework, work, blocks),
        "tests": test_rows(homework, work.run, hidden=False),
        "hidden_tests": len(hidden),
        "hidden_passed": sum(each.outcome == PASS for each in hidden),
        "attachments": work.attachments.defer("data"),
        "changes": changes,
        "settled": changes.settled if changes and early and not mark else [],
        "pending": bool(expected) and not mark and (work.feedback is None or work.faults > 0),
    }


def _sections(
    homework: Homework, work: Submission, blocks: list[notes.Block], scores: dict[str, float]
) -> list[dict[str, Any]]:
    """One for each criterion that has a mark or feedback."""
    lessons = work.member.course.lessons.filter(is_open=True).defer("content").in_bulk()
    by_name = {block.criterion: block for block in blocks}
    criteria = {each.name: each for each in homework.criteria}
    sections = []
    for name in dict.fromkeys([*criteria, *(scores.keys() - {OVERALL}), *by_name]):
        if name not in scores and name not in by_name:
            continue
        block = by_name.get(name) or notes.Block(criterion=name, notes=[])
        points = None if name == OVERALL else scores.get(name)
        most = work.mark.out_of.get(name) if work.mark else None
        # On a scale that has since changed, the same points are another level.
        levels = criteria[name].levels if name in criteria and most == homework.out_of[name] else []
        sections.append(
            {
                "block": block,
                "points": points,
                "most": most,
                "level": next((level for level in levels if level.points == points), None),
                "own": name != OVERALL and work.own_level(name),
                "study": [
                    (lessons[place.lesson], place)
                    for place in block.study
                    if place.lesson in lessons and block.needs_work
                ],
            }
        )
    return sections


def _to_study(homework: Homework, work: Submission, blocks: list[notes.Block]) -> list[Any]:
    """The concepts behind what needs work, with this student's mastery, the weakest first."""
    if not (lacking := [block.criterion for block in blocks if block.needs_work]):
        return []
    linked = concepts_by_criterion(homework)
    at_stake = [each for name in lacking for each in linked.get(name, [])]
    ids = [each.id for each in (at_stake if linked else concepts_of(homework))]
    states = {row.concept_id: row for row in work.member.masteries.filter(concept__in=ids)}
    concepts = visible_concepts(work.member.course).filter(id__in=ids)
    rows = [(concept, states.get(concept.id)) for concept in concepts]
    return sorted(rows, key=lambda row: row[1].value if row[1] else 0.5)[:MOST_CONCEPTS]
