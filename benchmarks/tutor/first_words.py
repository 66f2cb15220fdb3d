"""How long a student waits while the same local model annotates a bank, under `foke serve`."""

import os
import time
from collections.abc import Callable
from statistics import median
from tempfile import TemporaryDirectory
from typing import Any

import django

from benchmarks.content.data import Row
from foke_core.commands.files import progress
from tests.support.service import running
from tests.support.services import wait_for

LONGEST_WAIT = 900
QUESTIONS = [
    "What is a median?",
    "Why are the distances squared in the variance?",
    "What does a for loop do?",
    "When are two events independent?",
    "What is a z-score?",
]


def first_words(llm: str) -> Row:
    with (
        TemporaryDirectory() as folder,
        running(FOKE_DATA_DIR=folder, FOKE_LLM=llm, FOKE_SANDBOX="1") as service,
    ):
        os.environ.update(
            service.environment,
            FOKE_URL=service.url,
            DJANGO_SETTINGS_MODULE="foke_lti.site.settings",
        )
        django.setup()
        return _measure()


def _measure() -> Row:
    from foke_lti.courses.annotation import analyse_course
    from foke_lti.sandbox.demo.arrange import bring_material
    from tests.support.people import Person, new_course

    student = Person(course := new_course())
    bring_material(course)

    def annotating() -> bool:
        return analyse_course.owed(course.id).filter(holder__isnull=False).exists()

    # A batch holds its lease while the model loads, and a reply is given up after a minute.
    progress("Waiting for the model to load and annotate its first batch.")
    wait_for(course.llm_batches.exists, LONGEST_WAIT, "the first annotations")
    progress(f"Loading the tutor's encoder. {_ask(student, 'What is a list?')}")
    waits = []
    for question in QUESTIONS:
        time.sleep(2)
        wait_for(annotating, LONGEST_WAIT, "annotation")
        waits.append(_ask(student, question))
        progress(f"{question} {waits[-1]}")
    passages = [one for one, _ in waits if one is not None]
    words = [one for _, one in waits if one is not None]
    return {
        "first_passage_seconds": [median(passages), max(passages)],
        "first_words_seconds": [median(words), max(words)] if words else None,
        "first_words_replies": [len(words), len(waits)],
    }


def _ask(student: Any, question: str) -> tuple[float | None, float | None]:
    """Seconds from sending it until the page has a passage, and has the model's first sentence."""
    start = time.monotonic()
    student.post("tutor", {"question": question})

    def seen(found: Callable[[Any], Any]) -> float | None:
        while time.monotonic() < start + LONGEST_WAIT:
            [live] = student.get("tutor").xpath("//*[@id='live']")
            if found(live):
                return round(time.monotonic() - start, 1)
            if not live.get("hx-get"):
                return None
            time.sleep(0.3)
        raise TimeoutError(f"No worker answered “{question}”.")

    waits = (
        seen(lambda live: live.xpath(".//blockquote")),
        seen(lambda live: live.xpath(".//a[@aria-label]")),
    )
    seen(lambda _: False)
    return waits
