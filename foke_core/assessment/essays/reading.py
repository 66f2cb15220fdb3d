"""Measures an essay: how much it says, how naturally it reads, and how wide its words range."""

import re

import numpy as np

from foke_core.assessment import padding
from foke_core.assessment.english import is_english
from foke_core.assessment.essays.slips import find_slips
from foke_core.assessment.essays.topic import off_topic
from foke_core.assessment.scorers import Prediction, load_predictor
from foke_core.assessment.values import Assignment, Reading, Sentence, Slip
from foke_core.language.encoder import Encoder

TOKENS = 512  # that the language model reads: about 400 words
WINDOW = 50  # words
# A tokenizer numbers its tokens roughly from common to rare.
UNCOMMON, RARE = 4000, 9000
STUMBLE = -7.0  # the mean log chance of a few common words that do not go together
_SPACED = re.compile(r"[^\s\u3000-\u9fff]+")  # or one digit would rule out a paragraph of Chinese


def read_essay(assignment: Assignment, text: str, encoder: Encoder, blank: Reading) -> Reading:
    sentences = padding.find_padding(text, assignment.prompt, essay=True)
    if not (kept := padding.own(sentences)):
        return blank.model_copy(update={"sentences": sentences})
    prompt = assignment.prompt
    english = is_english(text)
    on_task = _keep_to_task(text, prompt, kept, encoder) if english and is_english(prompt) else {}
    kept = padding.own(kept)

    body = " ".join(padding.said(text, one) for one in kept)
    model = load_predictor()
    seen = model.predict(body, TOKENS)
    whole = _whole_words(body, seen)
    features = _counts(text, kept) | _fluency(body, seen) | on_task
    features["rare"] = (
        len({w for at, w in whole.items() if len(w) > 4 and seen.tokens[at] > UNCOMMON}) ** 0.5
    )
    slips = find_slips(body, set(padding.tokens(prompt)), seen, model) if english else []
    slips += _stumble(seen, whole, slips) if english else []
    apt = {
        w
        for at, w in whole.items()
        if len(w) > 6 and seen.tokens[at] > RARE and seen.chances[at] > -7
    }
    return Reading(
        stamp=blank.stamp,
        sentences=sentences,
        english=english,
        features=features,
        vector=[round(float(value), 3) for value in seen.manner],
        terms=sorted(apt),
        slips=_placed(slips, text, kept),
    )


def _keep_to_task(
    text: str, prompt: str, kept: list[Sentence], encoder: Encoder
) -> dict[str, float]:
    """Sets aside the sentences that are off the topic, and gives the essay's nearness to it."""
    task = encoder.encode([prompt[a:b] for a, b in padding.split(prompt)] or [prompt])
    vectors = encoder.encode([padding.said(text, one) for one in kept])
    for at in np.flatnonzero(off_topic(vectors, task)):
        told = re.search(r"\b(?:I|me|my|we|he|she|said)\b", padding.said(text, kept[at]), re.I)
        if not (told and padding.asks_for_story(prompt)):
            kept[at].padding = "off-topic"
    return {"on_task": float((vectors @ task.T).max())}


def _counts(text: str, kept: list[Sentence]) -> dict[str, float]:
    lines = [padding.tokens(text[one.start : one.end]) for one in kept]
    words, sizes = [word for line in lines for word in line], np.array(list(map(len, lines)))
    windows = [words[at : at + WINDOW] for at in range(0, len(words) - WINDOW + 1, 5)]
    return {
        "words": len(words) ** 0.5,
        "distinct": len(set(words)) ** 0.5,
        "long": len({word for word in words if len(word) > 6}) ** 0.5,
        "word_length": float(np.mean(list(map(len, words)))),
        "variety": float(np.mean([len(set(one)) / WINDOW for one in windows] or [0.75])),
        "sentences": float(np.log(len(lines))),
        "run_on": float(np.log(sizes @ sizes / sizes.sum())),
    }


def _fluency(body: str, seen: Prediction) -> dict[str, float]:
    """Repeating oneself is predictable, and names and numbers are not, so neither counts."""
    pairs = list(zip(np.r_[-1, seen.tokens], seen.tokens, strict=False))
    first = {pair: at for at, pair in reversed(list(enumerate(pairs)))}
    counted = np.isin(np.arange(len(pairs)), list(first.values()))
    for chunk in _SPACED.finditer(body, 0, int(seen.spans.max())):
        if re.search(r"[@_\d]", chunk[0]):
            counted &= (seen.spans[:, 1] <= chunk.start()) | (seen.spans[:, 0] >= chunk.end())
    chances, rarity = seen.chances[counted], np.log(seen.tokens[counted] + 50)
    # Ten imagined tokens steady a very short text. A rare word is forgiven for being unlikely.
    return {
        "likely": float(chances.sum() - 35) / (len(chances) + 10),
        "natural": float((chances + rarity).sum() + 30) / (len(chances) + 10),
    }


def _whole_words(body: str, seen: Prediction) -> dict[int, str]:
    """The tokens that are words by themselves, by their place."""
    words = {found.end(): found[0] for found in re.finditer(r"(?<= )[a-z]+\b", body)}
    return {
        at: words[end]
        for at, (start, end) in enumerate(seen.spans.tolist())
        if words.get(end) == body[start:end].strip()
    }


def _stumble(seen: Prediction, whole: dict[int, str], slips: list[Slip]) -> list[Slip]:
    common = {at for at in whole if seen.tokens[at] < UNCOMMON}
    runs = [at for at in sorted(common) if {at + 1, at + 2, at + 3} <= common]
    for at in sorted(runs, key=lambda at: seen.chances[at : at + 4].mean())[:3]:
        start, end = int(seen.spans[at + 1, 1]) - len(whole[at + 1]), int(seen.spans[at + 2, 1])
        fresh = not any(start - 20 < slip.start < end + 20 for slip in slips)
        if fresh and seen.chances[at : at + 4].mean() < STUMBLE:
            return [Slip(kind="wording", start=start, end=end)]
    return []


def _placed(slips: list[Slip], text: str, kept: list[Sentence]) -> list[Slip]:
    """With offsets in the submission rather than in the text that the model read."""
    chunks = (m for one in kept for m in padding.CHUNK.finditer(text, one.start, one.end))
    places = [at for chunk in chunks for at in range(chunk.start(), chunk.end() + 1)]
    return [s.model_copy(update={"start": places[s.start], "end": places[s.end]}) for s in slips]
