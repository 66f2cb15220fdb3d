"""The skills that a language model named, with synonyms merged and aligned with the forest."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import numpy as np

from foke_core.annotation.values import Analysis
from foke_core.forest.values import Concept
from foke_core.language.encoder import Encoder

SYNONYMS = 0.72  # the mean cosine from which two groups of names are one skill
ALIGNED = 0.62  # the cosine from which a skill is a concept of the forest


@dataclass
class Skill:
    name: str  # its commonest wording
    wordings: list[str]
    questions: list[str]  # ids
    concept: str | None  # the id of the forest's concept; None if the forest lacks it


def merge_skills(
    analyses: Mapping[str, Analysis], concepts: Sequence[Concept], encoder: Encoder
) -> list[Skill]:
    """Most used first. No two skills have the same concept."""
    uses = Counter(name for analysis in analyses.values() for name in analysis.skills)
    names = [name for name, _ in uses.most_common()]
    if not names:
        return []
    vectors = encoder.encode(names)
    likeness = vectors @ encoder.encode([concept.name for concept in concepts]).T
    clusters = _cluster(vectors)

    skills: dict[str | int, Skill] = {}
    skill_of = {}
    for name, cluster, own in zip(names, clusters, likeness, strict=True):
        # A name that is too far from every concept may still have synonyms that are near one.
        near = own if own.max(initial=0) >= ALIGNED else likeness[clusters == cluster].mean(axis=0)
        concept = concepts[int(near.argmax())].id if near.max(initial=0) >= ALIGNED else None
        skill_of[name] = skills.setdefault(concept or cluster, Skill(name, [], [], concept))
        skill_of[name].wordings.append(name)
    for question, analysis in analyses.items():
        for name in analysis.skills:
            if skill_of[name].questions[-1:] != [question]:
                skill_of[name].questions.append(question)
    return sorted(skills.values(), key=lambda skill: -len(skill.questions))


def _cluster(vectors: np.ndarray) -> np.ndarray:
    from scipy.cluster.hierarchy import fclusterdata

    if len(vectors) == 1:
        return np.ones(1, dtype=int)
    return fclusterdata(vectors, 1 - SYNONYMS, "distance", metric="cosine", method="average")
