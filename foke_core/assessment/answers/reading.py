"""Compares a short answer with the model answer, point by point."""

import math
import re

import numpy as np

from foke_core.assessment.answers.signs import reverses, signs
from foke_core.assessment.english import is_english, set_in_english
from foke_core.assessment.padding import ALIEN, find_padding, own, said, split, tokens
from foke_core.assessment.scorers import load_judge
from foke_core.assessment.values import Assignment, Point, Reading
from foke_core.language.encoder import Encoder
from foke_core.language.vectors import unit
from foke_core.language.wording import small_words, stem

MOST_POINTS = 8
ADDRESSED = 0.45  # the cosine from which a sentence speaks to a point
_DENIAL = re.compile(r"not?|never|cannot|\w+n['’]t")


def terms(text: str) -> set[str]:
    words = tokens(text)
    denial = {"not"} if any(map(_DENIAL.fullmatch, words)) else set()
    return {stem(word) for word in words if word not in small_words()} | denial


def read_answer(assignment: Assignment, text: str, encoder: Encoder, blank: Reading) -> Reading:
    references = [one for one in assignment.references if tokens(one)]
    # A question can offer its answer as a choice, and then copying it is no padding.
    offered = any(tokens(one) == tokens(text) for one in references)
    sentences = find_padding(text, "" if offered else assignment.prompt, essay=False)
    task = encoder.encode([assignment.prompt, *references])
    subject = terms(" ".join([assignment.prompt, *references]))
    english = is_english(text) and set_in_english(assignment)
    if english and len(kept := own(sentences)) > 1:
        near = (encoder.encode([said(text, one) for one in kept]) @ task.T).max(axis=1)
        for one, likeness in zip(kept, near, strict=True):
            if likeness < min(ALIEN, near.max()) and len(terms(said(text, one)) & subject) < 2:
                one.padding = "off-topic"
    lines = {at: said(text, one) for at, one in enumerate(sentences) if not one.padding}
    if not lines:
        return blank.model_copy(update={"sentences": sentences, "signs": text.split()})

    answer = " ".join(lines.values())
    [whole], asked = encoder.encode([answer]), terms(assignment.prompt)
    # What an answer shares with the question says nothing about whether it is right.
    vectors = np.vstack([whole, task[1:]])
    vectors = unit(vectors - np.outer(vectors @ task[0], task[0]))
    used = terms(answer) - asked
    features = {"on_question": float(whole @ task[0]), "terms": math.log1p(len(used))}
    points: list[Point] = []
    if references:
        best = int((vectors[1:] @ vectors[0]).argmax())
        features |= {
            "alike": float(task[1 + best] @ whole),
            "adds": float(vectors[1 + best] @ vectors[0]),
            "recall": max(_recall(one, answer, asked) for one in references),
        }
        if english:
            points, features["follows"] = _points(references[best], lines, asked, encoder)
    vector = [round(float(value), 4) for value in vectors[0]]
    return Reading(
        stamp=blank.stamp,
        sentences=sentences,
        english=english,
        features=features,
        vector=vector,
        terms=sorted(used),
        # In another language, any word may be the one that turns an answer round.
        signs=sorted(signs(answer)) + ([] if english else tokens(answer)),
        points=points,
    )


def _recall(reference: str, answer: str, asked: set[str]) -> float:
    """The share of the reference's own words that the answer has, by pieces to forgive spelling."""

    def pieces(stems: set[str]) -> set[str]:
        return {f" {one} "[at : at + 4] for one in stems for at in range(max(1, len(one) - 1))}

    if wanted := terms(reference) - asked:
        return len(pieces(wanted) & pieces(terms(answer) - asked)) / len(pieces(wanted))
    whole = set(tokens(reference))  # such as "no", or one of the question's choices
    return len(whole & set(tokens(answer))) / len(whole)


def _points(
    reference: str, lines: dict[int, str], asked: set[str], encoder: Encoder
) -> tuple[list[Point], float]:
    """With the mean log odds that a point follows from the answer rather than contradicts it."""
    parts = [part for a, b in split(reference) for part in re.split(r";\s", reference[a:b])]
    wanted = [part for part in parts if len(tokens(part)) >= 3][:MOST_POINTS] or [reference]
    likeness = encoder.encode(wanted) @ encoder.encode(list(lines.values())).T
    answer, points, odds = " ".join(lines.values()), [], []
    for part, row in zip(wanted, likeness, strict=True):
        follows, contradicts = load_judge().judge(answer, part)
        odds.append(follows - contradicts)
        nearest, recall = list(lines)[int(row.argmax())], _recall(part, answer, asked)
        point = Point(text=part, verdict="missing")
        turned = reverses(lines[nearest], part) and reverses(answer, part)
        if (turned or math.exp(contradicts) > 0.9) and row.max() >= ADDRESSED:
            point = Point(text=part, verdict="contradicted", sentence=nearest)
        elif recall + math.exp(follows) - math.exp(contradicts) >= 0.7:
            point = Point(text=part, verdict="made", sentence=nearest)
        elif recall >= 0.4 or (row.max() >= ADDRESSED and recall >= 0.15):
            point = Point(text=part, verdict="touched", sentence=nearest)
        points.append(point)
    return points, float(np.mean(odds))
