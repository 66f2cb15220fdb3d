"""The demo's homework, one of each kind, and the invented work that is handed in to it."""

import json
import random
from collections.abc import Mapping
from pathlib import Path

from foke_lti.courses.models import Course, Member
from foke_lti.homework.assignments import new_homework, save_homework
from foke_lti.homework.handing_in import hand_in
from foke_lti.homework.models import Homework

TASKS = Path(__file__).parents[1] / "sample" / "homework.json"


def set_homework(course: Course) -> dict[Homework, list[str]]:
    """Each with answers to it, from the poorest to the best."""
    made = {}
    for task in json.loads(TASKS.read_bytes()):
        answers, exemplars = task.pop("answers"), task.pop("exemplars", [])
        homework = save_homework(new_homework(course), **task)
        for each in exemplars:
            each["scores"] = dict(zip(homework.out_of, each["scores"], strict=True))
            homework.exemplars.create(out_of=homework.out_of, **each)
        made[homework] = answers
    return made


def hand_in_answers(tasks: Mapping[Homework, list[str]], abilities: Mapping[Member, float]) -> None:
    chance = random.Random(7)
    for homework, answers in tasks.items():
        authors = sorted(chance.sample(list(abilities), len(answers)), key=lambda s: abilities[s])
        for student, text in chance.sample(list(zip(authors, answers, strict=True)), len(answers)):
            hand_in(homework, student, text)
