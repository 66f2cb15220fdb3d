"""The phrases that set a group of texts apart."""

import math
import re
from collections import Counter
from collections.abc import Iterator, Sequence

from foke_core.language.current import CHINESE, ENGLISH, SPANISH, language
from foke_core.language.scripts import UNSPACED_RUN, simplified
from foke_core.language.wording import small_words, stem

LONGEST = 3  # words
_WORD = r"[^\W\d_](?:[^\W\d_]|-(?=[^\W\d_]{2}))++(?![\w-])"
_RUN = re.compile(rf"(?<![\\\w-]){_WORD}(?: {_WORD})*")
# How questions ask, as against what they ask about.
_ASKING = {
    ENGLISH: "following answer answers question questions true false correct statement "
    "statements use using used given best does choose select example value values let suppose "
    "determine round yes did likely called different make based write randomly selected "
    "print prints",
    SPANISH: "siguientes respuesta respuestas pregunta preguntas falso falsa correcta correcto "
    "afirmación afirmaciones elige selecciona calcula halla indica escribe valor valores cuántos "
    "cuántas ocurre tipo",
    CHINESE: "下列 以下 说法 正确 错误 选项 答案 问题 题目 结果 原因",
}
_WITHIN = {SPANISH: ("de", "del", "la")}  # a phrase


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
    dull = small_words().union(_ASKING[ENGLISH].split(), _ASKING.get(language(), "").split())
    if language() == CHINESE:
        yield from _nouns(text, dull)
        text = UNSPACED_RUN.sub("\n", text)
    within = _WITHIN.get(language(), ("of", "the"))
    for run in _RUN.findall(text):
        words = [word if word[1:] != word[1:].lower() else word.lower() for word in run.split()]
        for start in range(len(words)):
            for end in range(start + 1, min(start + LONGEST, len(words)) + 1):
                *opening, last = words[start:end]
                inner_ok = all(word not in dull or word in within for word in opening[1:])
                if inner_ok and words[start] not in dull and last not in dull and len(last) > 2:
                    yield " ".join(words[start:end])


def _nouns(text: str, dull: frozenset[str]) -> Iterator[str]:
    """Chinese nouns, alone and with the noun before them."""
    import rjieba

    for run in UNSPACED_RUN.findall(text):
        start, before = 0, ""
        for word, kind in rjieba.tag(simplified(run)):
            written = run[start : (start := start + len(word))]
            if not (kind.startswith("n") or kind in ("vn", "l")) or word in dull:
                before = ""
                continue
            yield from (one for one in (written, before and before + written) if len(one) > 1)
            before = written
