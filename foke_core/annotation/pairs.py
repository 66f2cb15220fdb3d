"""What contrastive training learns from: confirmed tags, and a language model's analyses."""

from collections.abc import Mapping, Sequence

import numpy as np

from foke_core.annotation.contrast import Pairs
from foke_core.annotation.skills import merge_skills
from foke_core.annotation.values import Analysis, QuestionText
from foke_core.forest.values import Concept
from foke_core.language.encoder import Encoder


def confirmed_tags(
    questions: Sequence[QuestionText],
    concepts: Sequence[Concept],
    examples: Mapping[str, list[str]],
) -> np.ndarray:
    """Questions by concepts, boolean. Tags of concepts that have gone are left out."""
    column = {concept.id: i for i, concept in enumerate(concepts)}
    tags = np.zeros((len(questions), len(concepts)), dtype=bool)
    for row, question in enumerate(questions):
        tags[row, [column[key] for key in examples.get(question.id, []) if key in column]] = True
    return tags


def training_pairs(
    questions: Sequence[QuestionText],
    concepts: Sequence[Concept],
    encoder: Encoder,
    confirmed: np.ndarray,
    analyses: Mapping[str, Analysis],
) -> tuple[Pairs, np.ndarray]:
    """The pairs, and the index of the question behind each anchor.

    The first anchors are the questions and the first concepts are the forest's, both in order.
    """
    names = [concept.name for concept in concepts]
    clusters = [concept.id for concept in concepts]
    column = {}
    for skill in merge_skills(analyses, concepts, encoder):
        for wording in skill.wordings:
            column[wording] = len(names)
            names.append(wording)
            clusters.append(skill.concept or f"skill {skill.name}")

    texts, owners = [question.wording for question in questions], list(range(len(questions)))
    links = [(row, int(concept)) for row, concept in np.argwhere(confirmed)]
    for row, question in enumerate(questions):
        if analysis := analyses.get(question.id):
            skills = [column[name] for name in analysis.skills]
            if not confirmed[row].any():  # a teacher's word replaces the model's
                links += [(row, skill) for skill in skills]
            links += [(len(texts) + step, skills[skill]) for step, skill in analysis.pairs]
            texts += analysis.steps
            owners += [row] * len(analysis.steps)

    belongs = np.zeros((len(texts), len(names)), dtype=bool)
    for link in links:
        belongs[link] = True
    labels = np.unique(clusters, return_inverse=True)[1]
    return Pairs(encoder.encode(texts), encoder.encode(names), belongs, labels), np.array(owners)
