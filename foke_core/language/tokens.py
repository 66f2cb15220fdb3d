"""Words and sentences in any script."""

import re
import unicodedata

from foke_core.language.wording import small_words, stem

# Chinese, Japanese and Thai are written without spaces.
UNSPACED = "\u0e00-\u0e7f\u3040-\u30ff\u3400-\u9fff"
_TOKEN = re.compile(rf"[{UNSPACED}]+|[^\W\d_{UNSPACED}]+")
_UNSPACED = re.compile(f"[{UNSPACED}]")
_COMMAND = re.compile(r"\\[a-zA-Z]+")
_ACCENT = re.compile("[\u0300-\u036f]")
# How people ask, as against what they ask about.
_ASKING = (
    "meant explain does did tell own words say know understand help "
    "a al como con cual cuales cuando de del donde el en es esta este explica la las lo los me "
    "para por que quien se significa son su un una y"
)
_SKIPPED = frozenset(_ASKING.split())
_ASKING_UNSPACED = re.compile("什么|怎么|怎样|如何|为什么|意思|请问|解释|[的了是吗呢和在]")
_PROTECTED = r"\\\(.*?\\\)|\\\[.*?\\\]|\$\$.*?\$\$|`[^`\n]*`|\b(?:e\.g|i\.e|etc|vs)\."
_SENTENCE_END = re.compile(
    rf"{_PROTECTED}|(?P<end>(?<!^\d)[.?!][\"”)]?(?=\s+[^\sa-z])|[。？！]|\n)", re.MULTILINE
)


def folded(text: str) -> str:
    """In lower case and without accents, which people leave out on a phone."""
    return _ACCENT.sub("", unicodedata.normalize("NFKD", text.lower()))


def all_words(text: str) -> list[str]:
    """Where there are no spaces, each pair of characters stands for a word."""
    found = []
    for token in _TOKEN.findall(folded(_COMMAND.sub(" ", text))):
        if _UNSPACED.match(token):
            for run in _ASKING_UNSPACED.split(token):
                found += [run[i : i + 2] for i in range(max(len(run) - 1, bool(run)))]
        else:
            found.append(token)
    return found


def keywords(text: str) -> list[str]:
    """The stems of the words that say what a text is about, in order."""
    small = small_words()
    return [
        stem(word)
        for word in all_words(text)
        if word not in small and word not in _SKIPPED and (len(word) > 1 or _UNSPACED.match(word))
    ]


def sentences(text: str) -> list[str]:
    """Lines and sentences. A formula is never cut."""
    ends = [found.end() for found in _SENTENCE_END.finditer(text) if found["end"]]
    pieces = (text[a:b].strip() for a, b in zip([0, *ends], [*ends, len(text)], strict=True))
    return [piece for piece in pieces if piece]
