"""Each question's trained vector, its like questions, and its solution's steps with concepts."""

from collections import defaultdict
from collections.abc import Mapping
from typing import TypedDict

import numpy as np

from foke_core.annotation.steps import steps_of
from foke_core.annotation.values import Analysis, QuestionText
from foke_core.forest.values import Concept
from foke_core.language.encoder import Encoder
from foke_lti.courses.models import Course, Insight, Tag
from foke_lti.courses.vectors import CourseEncoder


class Step(TypedDict):
    text: str
    concepts: list[str]  # keys
    skills: list[str]  # that the LLM named and the map lacks


def current_steps(
    question: QuestionText, analysis: Analysis | None, stored: list[Step]
) -> list[Step]:
    """Those stored may be of an earlier wording or reading, and so by another hand."""
    texts = steps_of(question, analysis)
    if texts == [step["text"] for step in stored]:
        return stored
    return [Step(text=text, concepts=[], skills=[]) for text in texts]


def save_insights(
    course: Course,
    questions: list[QuestionText],
    concepts: list[Concept],
    examples: Mapping[str, list[str]],
    analyses: Mapping[str, Analysis],
) -> None:
    from foke_core.annotation.similar import question_vectors, similar_questions

    encoder = CourseEncoder(course)
    vectors = question_vectors(questions, concepts, encoder, examples=examples, analyses=analyses)
    similar = similar_questions(questions, vectors, encoder)
    steps = _paired_steps(course, questions, concepts, analyses, encoder)
    keys = {str(id): key for id, key in course.questions.values_list("id", "key")}
    Insight.objects.bulk_create(
        [
            Insight(
                question_id=int(question.id),
                vector=vector.astype(np.float32).tobytes(),
                similar=[keys[id] for id in similar[question.id] if id in keys],
                steps=steps[question.id],
            )
            for question, vector in zip(questions, vectors, strict=True)
            if question.id in keys
        ],
        update_conflicts=True,
        unique_fields=["question"],
        update_fields=["vector", "similar", "steps"],
        batch_size=500,
    )


def _paired_steps(
    course: Course,
    questions: list[QuestionText],
    concepts: list[Concept],
    analyses: Mapping[str, Analysis],
    encoder: Encoder,
) -> dict[str, list[Step]]:
    """As the LLM paired them. Until it has, each step takes the nearest of its question's tags."""
    from foke_core.annotation.skills import merge_skills

    skills = merge_skills(analyses, concepts, encoder)
    aligned = {wording: skill.concept for skill in skills for wording in skill.wordings}
    tags = defaultdict(list)
    rows = Tag.objects.filter(question__course=course)
    for id, key, name in rows.values_list("question", "concept__key", "concept__name"):
        tags[str(id)].append((key, name))

    found = {}
    for question in questions:
        analysis, own = analyses.get(question.id), tags[question.id]
        texts = steps_of(question, analysis)
        steps = found[question.id] = [Step(text=text, concepts=[], skills=[]) for text in texts]
        if analysis and analysis.pairs:
            for step, skill in analysis.pairs:
                if concept := aligned.get(name := analysis.skills[skill]):
                    steps[step]["concepts"].append(concept)
                else:
                    steps[step]["skills"].append(name)
        elif texts and own:
            nearest = np.zeros(len(texts), int)
            if len(own) > 1:
                names = encoder.encode([name for _, name in own])
                nearest = (encoder.encode(texts) @ names.T).argmax(axis=1)
            for each, index in zip(steps, nearest, strict=True):
                each["concepts"].append(own[index][0])
    return found
