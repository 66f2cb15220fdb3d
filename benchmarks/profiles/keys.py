"""The trust page's doubts, on real answers in which some questions' marks are turned round."""

import random
from collections import Counter

from foke_core.tracing.trust import FEWEST_STUDENTS, FirstTry, doubts

CLASSES, ONE_IN = 10, 20


def measure(rows: list[dict[str, str]], size: int) -> dict[str, float]:
    """The shares of the turned questions, and of the others, that get each kind of doubt."""
    firsts = {(int(r["student"]), int(r["question"])): int(r["correct"]) for r in reversed(rows)}
    students, questions = (sorted(set(each)) for each in zip(*firsts, strict=True))
    judged, doubted = Counter[str](), Counter[tuple[str, str]]()
    for seed in range(CLASSES):
        chance = random.Random(seed)
        present = set(chance.sample(students, size))
        turned = set(chance.sample(questions, len(questions) // ONE_IN))
        group = {question: "turned" if question in turned else "other" for question in questions}
        tries = [
            FirstTry(student, question, right ^ (question in turned))
            for (student, question), right in firsts.items()
            if student in present
        ]
        counts = Counter(each.question for each in tries)
        judged.update(group[q] for q, count in counts.items() if count >= FEWEST_STUDENTS)
        doubted.update((group[each.question], each.kind) for each in doubts(tries)[0])
    return {
        f"{name}_{kind}": round(doubted[name, kind] / judged[name], 3)
        for name in ("turned", "other")
        for kind in ("miskeyed", "flat")
    }
