"""Two textbooks as one course, with their questions repeated under other numbers up to 5,000.

The pages are timed with the map topped up to 500 concepts.
Times are CPU seconds, with the embedded database.
"""

import gzip
import json
import re
import sys
import time
from collections.abc import Callable
from functools import partial
from itertools import cycle, islice
from pathlib import Path
from statistics import median
from typing import Any

from foke_core.commands.files import read_lessons
from foke_core.content.question import Question
from foke_core.content.richtext import from_plain
from foke_core.forest.editing import edits
from foke_lti.courses import bank, material
from foke_lti.courses.annotation import study_course, tag_course
from foke_lti.courses.forest import build_map
from foke_lti.courses.map.changes import editing, last_edit
from foke_lti.courses.models import Course
from foke_lti.courses.review import decisions
from tests.support.people import new_course
from tests.uploads.teacher import Teacher

BOOKS = ("elementary-algebra", "introductory-statistics")
QUESTIONS = 5000
CONCEPTS = 500
CONFIRMED = 30


def fill(data: Path) -> Course:
    course, texts = new_course(), []
    for number, book in enumerate(BOOKS, 1):
        lessons = read_lessons(data / "courses" / book / "lessons")
        named = (each.model_copy(update={"name": f"{number}-{each.name}"}) for each in lessons)
        material.save_lessons(course, named)
        with gzip.open(data / "kc" / book / "questions.jsonl.gz", "rt") as lines:
            texts += [json.loads(line)["text"] for line in lines]

    def question(number: int, text: str) -> Question:
        text = re.sub(r"\d", lambda digit: str(int(digit[0]) + number // len(texts)), text)
        return Question(key=str(number), name=f"Q{number}", type="essay", text=from_plain(text))

    bank.save_questions(course, map(question, range(QUESTIONS), islice(cycle(texts), QUESTIONS)))
    return course


def time_jobs(course: Course) -> dict[str, float]:
    figures = {
        "first_map": _seconds(partial(build_map.function, course.id)),
        "first_tags": _seconds(partial(tag_course.function, course.id)),
    }
    for question in decisions.waiting(course)[:CONFIRMED]:
        decisions.choose_tags(question, [decisions.choices(question)[1].id])
    figures["tags_after_review"] = _seconds(partial(tag_course.function, course.id))
    figures["vectors"] = _seconds(partial(study_course.function, course.id))
    material.remove_lesson(course.lessons.all()[10])
    figures["map_less_a_lesson"] = _seconds(partial(build_map.function, course.id))
    return figures | {"concepts": course.concepts.count(), "questions": course.questions.count()}


def time_pages(course: Course) -> dict[str, float]:
    _top_up(course)
    teacher, topic = Teacher(course), course.concepts.filter(parent=None)[3]
    first, second, *_ = topic.children.all()
    question = decisions.waiting(course)[0]

    def ask(method: str, data: dict[str, Any], *page: Any) -> None:
        response = getattr(teacher.client, method)(teacher.visit.url(*page), data)
        if response.status_code not in (200, 303):
            raise SystemExit(f"{page} answered {response.status_code}")

    def merge_and_undo() -> None:
        ask("post", {"other": second.key}, "map-edit", first.id, "merge")
        edit = last_edit(course)
        ask("post", {"edit": edit.id if edit else 0}, "map-undo")

    choice = {"question": question.id, "concept": first.id}
    pages: dict[str, Callable[[], None]] = {
        "graph_page": partial(ask, "get", {}, "map"),
        "list_page": partial(ask, "get", {"view": "list"}, "map"),
        "search_page": partial(ask, "get", {"words": "fraction"}, "map"),
        "concept_page": partial(ask, "get", {}, "map-concept", topic.id),
        "merge_page": partial(ask, "get", {}, "map-edit", first.id, "merge"),
        "questions_page": partial(ask, "get", {}, "questions"),
        "question_page": partial(ask, "get", {}, "question", question.id),
        "review_page": partial(ask, "get", {}, "review"),
        "confirm": partial(ask, "post", choice, "review"),
        "merge_and_undo": merge_and_undo,
    }
    return {name: median(_seconds(do) for _ in range(3)) for name, do in pages.items()}


def _top_up(course: Course) -> None:
    topics = cycle(course.concepts.filter(parent=None).values_list("key", flat=True))
    with editing(course) as change:
        for number in range(len(change.map.nodes), CONCEPTS):
            change.summary = edits.add(change.map, f"k{number}", f"Part {number}", "", next(topics))


def _seconds(do: Callable[[], None]) -> float:
    start = time.process_time()
    do()
    seconds = round(time.process_time() - start, 3)
    print(f"{seconds} s", file=sys.stderr)
    return seconds
