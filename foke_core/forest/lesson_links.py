"""Which earlier lessons each lesson builds on."""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from foke_core.content.document import Document
from foke_core.forest.passages import passages_of
from foke_core.forest.usage import Usage
from foke_core.forest.values import Concept
from foke_core.language.encoder import Encoder
from foke_core.language.notation import forms, without_layout
from foke_core.language.vectors import best_first, group_maxima, unit
from foke_core.language.wording import Wording

MOST = 3  # prerequisites of one lesson
UNRELATED = 0.3  # the cosine below which two lessons share no subject
REACH = 0.35  # neighbours in a book are alike whether or not one needs the other


class LessonLink(NamedTuple):
    before: int
    after: int
    confidence: float
    words: list[str]  # that the later lesson takes from the earlier


def lesson_links(
    documents: Sequence[Document],
    trees: Sequence[list[Concept]],
    encoder: Encoder,
    *,
    ordered: bool,
) -> list[LessonLink]:
    """Links lead forwards through `documents`. `ordered` says that the order is the author's."""
    if len(documents) < 2:
        return []
    texts = [without_layout(document.text) for document in documents]
    usage = Usage(texts)
    subject, closest = _likeness(documents, encoder)
    contents = [". ".join(concept.name for concept in tree) for tree in trees]
    evidence = [  # each a weight, and a table [after, before]
        (0.2, closest),
        (0.3, usage.table()),
        (0.1, Wording(texts).likeness(contents).T),
        (0.2, Wording(texts, forms).likeness(texts)),
        (0.2, _new_notation(texts)),
    ]
    links = []
    for after in range(1, len(documents)):
        scores = np.sum([w * _standardised(table[after, :after]) for w, table in evidence], axis=0)
        reach = ordered * REACH * _standardised(np.log(np.arange(after, 0, -1) + 0.5))
        related = subject[after, :after] >= UNRELATED
        ranked = [i for i in best_first(scores + reach) if related[i] and scores[i] > -0.25]
        for before in ranked[:MOST]:
            confidence = (closest[after, before] + 1 / (1 + np.exp(-scores[before]))) / 2
            words = usage.borrowed(after, before, contents[before])
            links.append(LessonLink(int(before), after, round(float(confidence), 2), words))
    return links


def _likeness(documents: Sequence[Document], encoder: Encoder) -> tuple[np.ndarray, np.ndarray]:
    """Cosines between whole lessons, and between their three closest passages."""
    own = [
        encoder.encode([p.headed_text for p in passages_of([document])] or [document.title])
        for document in documents
    ]
    centres = unit(np.stack([vectors.mean(axis=0) for vectors in own]))
    lesson = np.repeat(range(len(own)), [len(vectors) for vectors in own])
    everything = np.concatenate(own)
    best = (group_maxima(vectors @ everything.T, lesson, len(own)) for vectors in own)
    return centres @ centres.T, np.stack([np.sort(b, axis=0)[-3:].mean(axis=0) for b in best])


def _new_notation(texts: list[str]) -> np.ndarray:
    """[user, owner]: how much a lesson uses the forms of formula that another was first to use."""
    from sklearn.feature_extraction import DictVectorizer

    counts = [Counter(forms(text)) for text in texts]
    lessons = Counter(form for count in counts for form in count)
    shared = [{form: n for form, n in count.items() if lessons[form] > 1} for count in counts]
    table = DictVectorizer(sparse=False, dtype=np.float32).fit_transform(shared)
    use = np.log1p(table) * np.log(len(texts) / (table > 0).sum(axis=0))
    return unit(use) @ unit(use * table / (table.cumsum(axis=0) + 2)).T


def _standardised(rows: np.ndarray) -> np.ndarray:
    return (rows - rows.mean(axis=-1, keepdims=True)) / (rows.std(axis=-1, keepdims=True) + 0.005)
