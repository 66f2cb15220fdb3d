"""Words and sentences in any script."""

import re

from foke_core.language.current import CHINESE, SPANISH, language
from foke_core.language.scripts import LETTERS, UNSPACED_RUN, folded, split_run
from foke_core.language.wording import COMMAND, small_words, stem

# How people ask, as against what they ask about. A student may ask in Spanish in any course.
_ASKING = (
    "meant explain does did tell own words say know understand help "
    "a al como con cual cuales cuando de del donde el en es esta este explica la las lo los me "
    "para por que quien se significa son su un una y"
)
_ASKING_TOO = {
    SPANISH: "explicar explicame explicarme entiendo entender duda dudas ayuda ayudame dime hola "
    "favor profe sirve sirven consiste pasa",
    CHINESE: "意思 请问 解释 解释一下 一下 老师 明白 讲讲 为啥 有何 是不是 有没有 "
    "怎么回事 区别 不同",
}
_SKIPPED = frozenset(_ASKING.split())
_SKIPPED_IN = {code: _SKIPPED.union(words.split()) for code, words in _ASKING_TOO.items()}
_ASKING_UNSPACED = re.compile("什么|怎么|怎样|如何|为什么|意思|请问|解释|[的了是吗呢和在]")
_PROTECTED = r"\\\(.*?\\\)|\\\[.*?\\\]|\$\$.*?\$\$|`[^`\n]*`|\b(?:e\.g|i\.e|etc|vs)\."
_SENTENCE_END = re.compile(
    rf"{_PROTECTED}|(?P<end>(?<!^\d)[.?!][\"”»)]?(?=\s+[^\sa-z])|[。？！][”」）]?|\n)", re.MULTILINE
)
# For prose that is known to hold no code.
SENTENCE_BREAK = re.compile(r"(?<=[.?!])\s+(?=[A-ZÁÉÍÓÚÑ¿¡])|(?<=[。？！])(?![”」）])|\n")


def all_words(text: str) -> list[str]:
    """Folded, and with the small ones."""
    found = []
    for token in LETTERS.findall(folded(COMMAND.sub(" ", text))):
        if UNSPACED_RUN.match(token):
            runs = [token] if language() == CHINESE else _ASKING_UNSPACED.split(token)
            found += [word for run in runs for word in split_run(run, parts_too=True)]
        else:
            found.append(token)
    return found


def keywords(text: str) -> list[str]:
    """The stems of the words that say what a text is about, in order."""
    small, skipped = small_words(), _SKIPPED_IN.get(language(), _SKIPPED)
    return [
        stem(word)
        for word in all_words(text)
        if word not in small and word not in skipped and (len(word) > 1 or UNSPACED_RUN.match(word))
    ]


def sentences(text: str) -> list[str]:
    """Lines and sentences. A formula is never cut."""
    ends = [found.end() for found in _SENTENCE_END.finditer(text) if found["end"]]
    pieces = (text[a:b].strip() for a, b in zip([0, *ends], [*ends, len(text)], strict=True))
    return [piece for piece in pieces if piece]
