"""Which lesson is cited first, and what is declined. Neither depends on the LLM, so it is off."""

from collections import defaultdict
from pathlib import Path

from benchmarks.content.data import ALGEBRA, STATISTICS, Row, is_tuning, labelled, lessons, share
from benchmarks.tutor.asking import COURSES, GAPMINDER, held_out, run_ask
from foke_core.tutoring.values import LONGEST_QUESTION

OTHER_SUBJECTS = ["scienceqa", "elearning"]
EXERCISM, SLIDES = "python-exercism", "python-py4e-slides"
MATHS = [ALGEBRA, STATISTICS]
OTHER_COURSES = {ALGEBRA: [GAPMINDER], STATISTICS: [GAPMINDER], GAPMINDER: MATHS}


def _from_bank(data: Path, name: str) -> list[Row]:
    rows = labelled(data, name)[:200]
    return [{"id": row["id"], "question": row["text"][:LONGEST_QUESTION]} for row in rows]


def _unrelated(data: Path, courses: list[str]) -> list[Row]:
    banks = [
        row | {"from": name}
        for name in OTHER_SUBJECTS
        for row in _from_bank(data, name)
        if not is_tuning(row["id"])
    ]
    return banks + [row | {"from": "courses"} for name in courses for row in held_out(data, name)]


def _declined(answers: list[Row]) -> list[bool]:
    return [not answer["sources"] for answer in answers]


def citations(data: Path) -> Row:
    first, own_declined = [], []
    declined = defaultdict(list)
    for course in COURSES:
        own, others = held_out(data, course), _unrelated(data, OTHER_COURSES[course])
        answers = run_ask(lessons(data, course), own + others, "off")
        first.append(
            [
                any(f"lessons/{name}" in row["lessons"] for name in answer["sources"][:1])
                for row, answer in zip(own, answers, strict=False)
            ]
        )
        own_declined += _declined(answers[: len(own)])
        for row, refused in zip(others, _declined(answers[len(own) :]), strict=True):
            declined[row["from"]].append(refused)
    pooled = [one for group in declined.values() for one in group]
    return {
        "cited_first": list(map(share, first)),
        "cited_questions": list(map(len, first)),
        "unrelated_declined": share(pooled),
        "unrelated_questions": len(pooled),
        "unrelated_declined_by_source": {name: share(group) for name, group in declined.items()},
        "own_declined": share(own_declined),
    }


def unseen_courses(data: Path) -> Row:
    """Courses on which no setting was chosen. Both teach Python, so they share their questions."""
    lines = Path(__file__).with_name("python.txt").read_text().splitlines()
    own, others = [{"id": line, "question": line} for line in lines], _unrelated(data, MATHS)
    exercism, slides = (
        _declined(run_ask(lessons(data, name), own + others + puzzles, "off"))
        for name, puzzles in [(EXERCISM, _from_bank(data, EXERCISM)), (SLIDES, [])]
    )
    end = len(own) + len(others)
    return {
        "unseen_unrelated_declined": [share(one[len(own) : end]) for one in (exercism, slides)],
        "unseen_own_declined": [share(one[: len(own)]) for one in (exercism, slides)],
        "unseen_puzzles_declined": share(exercism[end:]),
    }
