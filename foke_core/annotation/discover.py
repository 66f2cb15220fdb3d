"""A first forest from a question bank alone."""

from collections.abc import Sequence

from foke_core.annotation.values import QuestionText
from foke_core.forest.values import Concept
from foke_core.language.encoder import Encoder


def discover_concepts(questions: Sequence[QuestionText], encoder: Encoder) -> list[Concept]:
    vectors = encoder.encode([question.text for question in questions])
    leaders: list[int] = []
    for index, vector in enumerate(vectors):
        if not leaders or (vectors[leaders] @ vector).max() < 0.3:
            leaders.append(index)
    return [Concept(id=f"bank-{questions[i].id}", name=questions[i].text[:60]) for i in leaders]
