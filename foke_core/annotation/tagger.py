"""Tagging questions with concepts."""

from collections.abc import Mapping, Sequence

from foke_core.annotation.values import Analysis, QuestionText, Tagging
from foke_core.content.document import Document
from foke_core.forest.values import Concept
from foke_core.language.encoder import Encoder
from foke_core.language.vectors import best_first, softmax


def tag_questions(
    questions: Sequence[QuestionText],
    concepts: Sequence[Concept],
    documents: Sequence[Document],
    encoder: Encoder,
    *,
    examples: Mapping[str, list[str]] | None = None,
    analyses: Mapping[str, Analysis] | None = None,
) -> list[Tagging]:
    if not concepts or not questions:
        return [Tagging(id=question.id, concepts=[], confidence=0) for question in questions]
    names = encoder.encode([concept.name for concept in concepts])
    chances = softmax(20 * encoder.encode([question.text for question in questions]) @ names.T)
    return [
        Tagging(
            id=question.id,
            concepts=[concepts[i].id for i in best_first(row)[:5]],
            confidence=float(row.max()),
        )
        for question, row in zip(questions, chances, strict=True)
    ]
