"""How much each question resembles the parts of the lessons that teach each concept."""

import re
from collections.abc import Sequence

import numpy as np

from foke_core.annotation.bank import Bank
from foke_core.content.document import Document
from foke_core.forest.headings import role_of, tidy
from foke_core.forest.passages import passages_of
from foke_core.forest.values import Concept
from foke_core.language.cues import Cue
from foke_core.language.encoder import Encoder
from foke_core.language.notation import forms, without_layout
from foke_core.language.scripts import word_count
from foke_core.language.vectors import group_maxima, softmax, unit
from foke_core.language.wording import Wording, spellings

# What a worked example asks, up to its solution.
_EXAMPLE = Cue(
    r"^(?:worked )?example\b(.{1,1200}?)(?:^solution\b|\Z)",
    re.I | re.S | re.M,
    es=r"^(?:ejemplo|ejercicios? resueltos?)\b(.{1,1200}?)(?:^solución\b|\Z)",
    zh=r"^(?:例题|示例|例(?=\s*\d))(.{1,1200}?)(?:^解答?[：:\s]|\Z)",
)


class Material:
    """The course's sections, in order, and each concept's share in them."""

    def __init__(
        self, documents: Sequence[Document], concepts: Sequence[Concept], encoder: Encoder
    ) -> None:
        self._documents, self._encoder = documents, encoder
        self._names = [concept.name for concept in concepts]
        self._sections = [section for document in documents for section in document.sections]
        self._texts = [without_layout(f"{s.heading}\n{s.text}") for s in self._sections]
        self._lesson = np.repeat(range(len(documents)), [len(d.sections) for d in documents])
        keys = [(document.name, i) for document in documents for i in range(len(document.sections))]
        self._place = {key: place for place, key in enumerate(keys)}
        # A summary repeats every topic of its lesson, and so says little about any one.
        summary = np.array([role_of(s.heading) in ("overview", "aside") for s in self._sections])
        summary &= np.array([number > 0 for _, number in keys])
        self._size = np.array([word_count(t) + 1 for t in self._texts]) * np.where(summary, 0.2, 1)

        self.shares = self._shares(concepts)  # concepts by sections; each row sums to 1
        self.lessons = self.shares @ np.eye(len(documents), dtype=np.float32)[self._lesson]
        self.words = (self.shares / (self.shares.sum(axis=0) + 0.05)) @ self._size

    def resemblances(self, bank: Bank) -> dict[str, np.ndarray]:
        """Several measures, each questions by concepts."""
        passages = passages_of(self._documents)
        texts = [passage.headed_text for passage in passages]
        section = np.array([self._place[passage.lesson, passage.section] for passage in passages])
        lesson = self._lesson[section]
        sections, lessons = len(self._sections), len(self._documents)

        vectors, wording = self._encoder.encode(texts), Wording([*map(without_layout, texts)])
        meaning, words = bank.vectors @ vectors.T, wording.likeness(bank.wordings)
        naming = self._encoder.encode(self._names) @ vectors.T + wording.likeness(self._names)
        centres = np.zeros((sections, vectors.shape[1]), dtype=np.float32)
        np.add.at(centres, section, vectors)
        # What the whole bank or course has in common tells no concept from another.
        asked = unit(bank.vectors - bank.vectors.sum(axis=0) / (len(bank) + 5))
        taught = unit(self.shares @ unit(centres) - vectors.mean(axis=0))
        whole = Wording([without_layout(document.text) for document in self._documents])
        return {
            "section meaning": asked @ taught.T,
            "section words": Wording(self._texts).likeness(bank.wordings) @ self.shares.T,
            "section formulas": Wording(self._texts, forms).likeness(bank.stems) @ self.shares.T,
            "worked examples": self._example_likeness(bank) @ self.shares.T,
            "best passage": group_maxima(meaning, section, sections) @ self.shares.T,
            "lesson meaning": group_maxima(meaning, lesson, lessons) @ self.lessons.T,
            "lesson words": whole.likeness(bank.wordings) @ self.lessons.T,
            "passages that name it": words @ softmax(20 * naming).T,
        }

    def _example_likeness(self, bank: Bank) -> np.ndarray:
        found = [
            (i, "".join(one.groups("")))
            for i, text in enumerate(self._texts)
            for one in _EXAMPLE().finditer(text)
        ]
        if not found:
            return np.zeros((len(bank), len(self._sections)), dtype=np.float32)
        likeness = Wording([task for _, task in found], forms).likeness(bank.stems)
        return group_maxima(likeness, np.array([i for i, _ in found]), len(self._sections))

    def _shares(self, concepts: Sequence[Concept]) -> np.ndarray:
        shares = np.zeros((len(concepts), len(self._sections)))
        for row, concept in enumerate(concepts):
            places = (self._place.get((s.lesson, s.section)) for s in concept.sources)
            known = [place for place in places if place is not None]
            shares[row, known] = self._size[known] / self._size[known].sum()
        if len(unplaced := np.flatnonzero(shares.sum(axis=1) == 0)):
            shares[unplaced] = self._by_heading([self._names[row] for row in unplaced])
        return shares.astype(np.float32)

    def _by_heading(self, names: list[str]) -> np.ndarray:
        """For concepts that came without sources: all that is under the headings like the name."""
        headings = [
            tidy(section.heading or self._documents[lesson].title)
            for section, lesson in zip(self._sections, self._lesson, strict=True)
        ]
        meaning = self._encoder.encode(names) @ self._encoder.encode(headings).T
        spelling = Wording(headings, spellings).likeness(names)
        chosen = softmax(10 * (meaning + spelling) + 2 * Wording(self._texts).likeness(names))
        shares = np.zeros_like(chosen)
        for start, section in enumerate(self._sections):
            end = start + 1
            while end < len(headings) and self._lesson[end] == self._lesson[start]:
                if self._sections[end].level <= section.level:
                    break
                end += 1
            sizes = self._size[start:end]
            shares[:, start:end] += np.outer(chosen[:, start], sizes / sizes.sum())
        return shares
