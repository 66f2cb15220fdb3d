"""Makes the document-keyword graph of a course's readings."""

from collections.abc import Sequence

import numpy as np

from foke_core.forest.terms import stemmed
from foke_core.language.current import in_course_language
from foke_core.language.encoder import Encoder
from foke_core.language.phrases import key_phrases
from foke_core.language.vectors import best_first
from foke_core.planning.sequencer.values import Corpus

BROUGHT = 4  # phrases that each reading adds to the course's keywords, beside its title
MOST = 20  # keywords of one reading; the rarest are kept


@in_course_language
def corpus_of(
    titles: Sequence[str],
    texts: Sequence[str],
    prerequisites: Sequence[tuple[int, int]],
    encoder: Encoder,
) -> Corpus:
    """The readings are in course order."""
    phrases = [each for found in key_phrases([[t] for t in texts]) for each in found[:BROUGHT]]
    keywords = {stemmed(phrase) or phrase: phrase for phrase in [*phrases, *titles]}
    bodies = [f"{stemmed(f'{title} {text}')} " for title, text in zip(titles, texts, strict=True)]
    mentions = np.array([[keyword in body for keyword in keywords] for body in bodies])
    surplus = best_first(mentions / np.maximum(mentions.sum(0), 1))[:, MOST:]
    np.put_along_axis(mentions, surplus, False, axis=1)
    vectors = encoder.encode(list(keywords.values()))
    return Corpus(mentions, vectors, np.arange(len(titles)), prerequisites)
