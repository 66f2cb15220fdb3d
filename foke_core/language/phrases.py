"""The phrases that set a group of texts apart."""

import math
import re
from collections import Counter
from collections.abc import Iterator, Sequence

from foke_core.language.wording import small_words, stem

LONGEST = 3  # words
_WORD = r"[^\W\d_](?:[^\W\d_]|-(?=[^\W\d_]{2}))++(?![\w-])"
_RUN = re.compile(rf"(?<![\\\w-]){_WORD}(?: {_WORD})*")
# How questions ask, as against what they ask about.
_ASKING = (
    "following answer answers question questions true false correct statement statements use "
    "using used given best does choose select example value values let suppose determine round "
    "yes did likely called different make based write randomly selected print prints"
)


def key_phrases(groups: Sequence[Sequence[str]]) -> list[list[str]]:
    """For each group, up to eight phrases that are common in it and rare in the others."""
    spelling: dict[str, Counter[str]] = {}
    counts = []
    for texts in groups:
        count: Counter[str] = Counter()
        for text in texts:
            found = {" ".join(map(stem, phrase.split())): phrase for phrase in _phrases(text)}
            count.update(found.keys())
            for key, phrase in found.items():
                spelling.setdefault(key, Counter())[phrase] += 1
        counts.append(count)
    overall: Counter[str] = Counter()
    for count in counts:
        overall.update(count)

    def best(count: Counter[str]) -> list[str]:
        def merit(key: str) -> float:
            length = len(key.split()) if count[key] > 1 else 1
            return count[key] * math.sqrt(length * count[key] / overall[key])

        return [spelling[key].most_common(1)[0][0] for key in sorted(count, key=merit)[::-1][:8]]

    return [best(count) for count in counts]


def _phrases(text: str) -> Iterator[str]:
    dull = small_words().union(_ASKING.split())
    for run in _RUN.findall(text):
        words = [word if word[1:] != word[1:].lower() else word.lower() for word in run.split()]
        for start in range(len(words)):
            for end in range(start + 1, min(start + LONGEST, len(words)) + 1):
                *opening, last = words[start:end]
                inner_ok = all(word not in dull or word in ("of", "the") for word in opening[1:])
                if inner_ok and words[start] not in dull and last not in dull and len(last) > 2:
                    yield " ".join(words[start:end])
