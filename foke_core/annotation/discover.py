"""A first forest from a question bank alone."""

import math
import textwrap
from collections.abc import Mapping, Sequence

import numpy as np

from foke_core.annotation.bank import Bank
from foke_core.annotation.skills import Skill, merge_skills
from foke_core.annotation.values import Analysis, QuestionText
from foke_core.content.translation import gettext as _
from foke_core.forest.names import capitalised, name_key
from foke_core.forest.trees import concept_id
from foke_core.forest.values import Concept
from foke_core.language.current import ENGLISH, in_course_language
from foke_core.language.encoder import Encoder
from foke_core.language.phrases import key_phrases
from foke_core.language.vectors import best_first, unit

MOST_QUESTIONS = 3000  # a larger bank is sampled
SHOWN = 3  # questions, in a concept's definition


@in_course_language
def discover_concepts(
    questions: Sequence[QuestionText],
    encoder: Encoder,
    analyses: Mapping[str, Analysis] | None = None,
) -> list[Concept]:
    """A concept for each group of like questions, defined by its most typical ones.

    Its name is a skill that a language model saw in most of them, or else their key phrase.
    """
    if not questions:
        return []
    questions = questions[:: math.ceil(len(questions) / MOST_QUESTIONS)]
    bank = Bank(questions, encoder)
    likeness = bank.likeness(np.arange(len(bank)))
    groups = _groups(likeness)
    skills = merge_skills(analyses or {}, [], encoder)
    phrases = key_phrases([[bank.wordings[i] for i in group] for group in groups])

    concepts: dict[str, Concept] = {}
    for number, (group, candidates) in enumerate(zip(groups, phrases, strict=True), 1):
        centre = unit(bank.vectors[group].mean(axis=0))
        nearness = encoder.encode(candidates) @ centre - 0.02 * np.arange(len(candidates))
        nearness += [0.08 * (" " in phrase) for phrase in candidates]
        names = [
            *_shared_skills({questions[i].id for i in group}, skills),
            *(candidates[i] for i in best_first(nearness)),
            _("Topic {number}").format(number=number),
        ]
        name = next(name for name in names if name_key(name) not in concepts)
        typical = group[best_first(likeness[np.ix_(group, group)].sum(axis=1))[:SHOWN]]
        shown = " / ".join(_shortened(bank.stems[i]) for i in typical)
        concepts[name_key(name)] = Concept(
            id=concept_id("", name_key(name)),
            name=capitalised(name),
            definition=f"Questions such as: {shown}" if encoder.language == ENGLISH else shown,
        )
    return list(concepts.values())


def _shortened(text: str) -> str:
    whole_words = textwrap.shorten(text, 160, placeholder="…")
    return f"{text[:159]}…" if whole_words == "…" else whole_words  # it has no spaces


def _groups(likeness: np.ndarray) -> list[np.ndarray]:
    """Indices of like questions, in the order of each group's first."""
    from scipy.cluster.hierarchy import fcluster, ward
    from scipy.spatial.distance import squareform

    size = len(likeness)
    if size < 4:
        return [np.arange(size)]
    own = np.diag(likeness)
    distances = squareform(np.sqrt((own + own[:, None] - 2 * likeness).clip(0)), checks=False)
    labels = fcluster(ward(distances), min(size // 3 + 1, round(1.5 * size**0.5)), "maxclust")
    return [np.flatnonzero(labels == label) for label in dict.fromkeys(labels)]


def _shared_skills(group: set[str], skills: list[Skill]) -> list[str]:
    """Skills of at least half the group, the most particular to it first."""
    inside = {skill.name: len(group.intersection(skill.questions)) for skill in skills}
    shared = [skill for skill in skills if 2 * inside[skill.name] >= len(group)]
    shared.sort(key=lambda skill: -(inside[skill.name] ** 2) / len(skill.questions))
    return [skill.name for skill in shared]
