"""Finding the passages that answer a query, tree first (FOKE's equation 3)."""

import re
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass

import numpy as np

from foke_core.content.document import Document
from foke_core.content.richtext import plain_text
from foke_core.forest.passages import Passage, passages_of
from foke_core.forest.readiness import Readiness
from foke_core.language.current import in_course_language
from foke_core.language.encoder import MULTILINGUAL_ENCODER, Encoder
from foke_core.language.notation import forms, formula_share
from foke_core.language.relevance import Relevance
from foke_core.language.tokens import keywords
from foke_core.language.vectors import best_first, group_maxima, unit
from foke_core.language.wording import Wording

TREES_SEARCHED = 10
# Beside a weight of 1 each for a passage's meaning and its wording, and for its tree's meaning.
FORMULA_WEIGHT, TERM_WEIGHT, FIRST_MENTION_WEIGHT = 1.3, 0.3, 0.08
UNMET_WEIGHT = 0.5  # against a lesson that comes before the words or notation of a query
COVERED = 0.63  # the least coverage of a query that the course can answer
CHANCE = 0.06  # that the multilingual encoder adds to it, in a course of 150 passages or more

_EMPHASIS = re.compile(r"<(strong|b|em|i|dfn|dt)>([^<]{2,80})</\1>")


@dataclass(frozen=True)
class Found:
    passages: list[tuple[Passage, float]]  # best first; a score means nothing for another query
    coverage: float
    nearest: float  # the cosine of the passage that is nearest in meaning

    @property
    def covered(self) -> bool:
        return self.coverage >= COVERED


class PassageIndex:
    """Each lesson is one tree, whose vector is the mean of its passages'."""

    @in_course_language
    def __init__(self, documents: Sequence[Document], encoder: Encoder) -> None:
        lessons = [(d, passages) for d in documents if (passages := passages_of([d]))]
        self.documents = {document.name: document for document in documents}
        self.passages = [passage for _, passages in lessons for passage in passages]
        self.encoder, self.language = encoder, encoder.language
        if self.passages:
            texts = [passage.headed_text for passage in self.passages]
            self._vectors, self._relevance = encoder.encode(texts), Relevance(texts)
            self._formulas = Wording(texts, forms)
            self._readiness = Readiness(
                ["\n".join(one.headed_text for one in passages) for _, passages in lessons]
            )
            sizes = [len(passages) for _, passages in lessons]
            self._tree = np.repeat(range(len(lessons)), sizes)
            self._centres = unit(np.add.reduceat(self._vectors, np.cumsum([0, *sizes[:-1]])))
            terms = list(self._emphasised())
            self._terms = self._relevance.phrases([term for _, term in terms])
            self._holders = np.array([row for row, _ in terms], dtype=int)

    @in_course_language
    def search(self, query: str, k: int) -> Found:
        """Up to k passages of the nearest trees."""
        if not self.passages or not query.strip():
            return Found([], 0, 0)
        [wanted] = self.encoder.encode([query])
        meaning, wording = self._vectors @ wanted, self._relevance.scores(query)
        likeness = (self._relevance.phrases([query]) @ self._terms.T).toarray()
        [terms] = TERM_WEIGHT * group_maxima(likeness, self._holders, len(self.passages))
        formulas = FORMULA_WEIGHT * formula_share(query) * self._formulas.likeness([query])[0]
        best_words, best_term, best_formula = group_maxima(
            np.stack([wording, terms, formulas]), self._tree, len(self._centres)
        )
        introduced = np.bincount(self._tree, self._relevance.firsts(query))
        trees = self._centres @ wanted + best_term + FIRST_MENTION_WEIGHT * introduced
        trees += 0.75 * best_formula - UNMET_WEIGHT * self._readiness.unmet(query)
        rows = np.flatnonzero(np.isin(self._tree, best_first(trees + best_words)[:TREES_SEARCHED]))
        scores = (meaning + wording + terms + 0.25 * formulas + trees[self._tree])[rows]
        best = [(self.passages[rows[i]], float(scores[i])) for i in best_first(scores)[:k]]
        return Found(best, self._coverage(query, meaning), float(meaning.max()))

    def knows(self, terms: Collection[str]) -> bool:
        """Whether each of these keywords is in some passage."""
        return bool(self.passages) and all(term in self._relevance for term in terms)

    def _coverage(self, query: str, meaning: np.ndarray) -> float:
        # A larger course has more chance likenesses, so more of its passages must agree.
        agreeing = min(10, 1 + len(meaning) // 50)
        best, known = self._relevance.familiarity(query)
        coverage = float(np.sort(meaning)[-agreeing:].mean()) + 0.15 * best + 0.3 * known
        multilingual = self.encoder.name == MULTILINGUAL_ENCODER
        if multilingual:
            coverage -= CHANCE * min(1, len(meaning) / 150)
        # A small point is made in one passage only, and is asked about in the course's own words.
        # The multilingual encoder puts a bare term further from its passage.
        near = 0.2 if multilingual else 0.35
        if best >= 0.3 and meaning.max() >= near and self.knows(keywords(query)):
            return max(coverage, COVERED)
        return coverage

    def _emphasised(self) -> Iterator[tuple[int, str]]:
        """Authors put a term in bold or italics where they define it."""
        for row, passage in enumerate(self.passages):
            section = self.documents[passage.lesson].sections[passage.section]
            terms = {plain_text(term) for _, term in _EMPHASIS.findall(section.html)}
            yield from ((row, term) for term in sorted(terms) if term in passage.text)
