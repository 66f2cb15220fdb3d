"""From an author's headings to the names of concepts."""

import re
from itertools import dropwhile
from pathlib import PurePosixPath

from foke_core.content.document import Document
from foke_core.forest.headings import HAS_WORD, role_of, tidy
from foke_core.language.cues import Cue
from foke_core.language.current import CHINESE, ENGLISH, SPANISH, language
from foke_core.language.scripts import UNSPACED_RUN, split_run, word_count
from foke_core.language.wording import content_stems, singular

LONG_NAME = 10  # words

_VAGUE = {
    ENGLISH: "construction assumptions methods formatting properties types applications usage "
    "syntax rules uses history background motivation theory steps accessing elements items "
    "adding removing data related causes effects results structure limitations advantages stored "
    "making copies",
    SPANISH: "definición concepto características propiedades tipos clases clasificación métodos "
    "aplicaciones usos sintaxis reglas historia antecedentes origen teoría pasos fases etapas "
    "elementos partes causas consecuencias efectos resultados estructura ventajas desventajas "
    "inconvenientes limitaciones importancia",
    CHINESE: "定义 概念 基本概念 特点 特征 性质 类型 种类 分类 方法 应用 用途 语法 规则 历史 "
    "背景 原理 基本原理 步骤 过程 组成 原因 影响 结果 结构 优点 缺点 优缺点 意义 作用",
}
_ARTICLES = {ENGLISH: {"a", "an", "the"}, SPANISH: {"el", "la", "los", "las", "un", "una"}}
_GLUE = {
    ENGLISH: {"and", "of", "in", "on", "to", "with", "by"},
    SPANISH: {"y", "e", "de", "del", "en", "a", "al", "con", "por"},
    CHINESE: {"的", "和", "与", "與", "及"},
}
_AND = {ENGLISH: " and ", SPANISH: " y ", CHINESE: "与"}
# Between the things that one name lists.
BETWEEN_ITEMS = Cue(
    r",? and |, ",
    0,
    es=r"^(?:El|La|Los|Las) |,? [ye] (?:(?:el|la|los|las) )?",
    zh="(?<=..)[与和及](?=..)|、",
)
_CHATTY = Cue(
    r"\?$|\b(?:we|our|let[’']s|it[’']s|looking|tale|story|friends|pals|puzzles?|fun)\b"
    r"|\bnot (?:to|found)\b",
    es=r"\b(?:vamos|veamos|nuestr[oa]s?)\b",
    zh="？$|我们",
)
_WHAT_IS = Cue(
    r"what (?:is|are) (?!not\b)(?:an? |the )?(.+)\?|what does (.+) mean\?",
    es=r"¿?qué (?:es|son|significa) (?:una? )?(.+)\?",
    zh="什么(?:是|叫做?)(.+?)[？?]?|(.+)是什么[？?]?",
)
_LEAD_IN = re.compile(
    r"^(?:the|an?|note about|introduction to|you can|can|must) (?=\S{2})(?!is |for |in )", re.I
)
_ASSERTS = re.compile(r"\b(?:is|are|has|have|must|can|may|will|and)\b")
_SUBJECT = re.compile(r"(.{3,40}?) (?:is|are) (?:the|an?) ")
_CLAUSE = re.compile(
    r" (?:when|because|so that|using|by|to(?= (?!an? |the |its |their )))\b|, (?:and the|which) |: "
)


def topic_name(heading: str) -> str:
    name = whole = tidy(heading)
    if asked := _WHAT_IS().fullmatch(name):
        name = next(filter(None, asked.groups())).strip('“”"')
    if heading.rstrip().endswith(".") and len(name.split()) > LONG_NAME:
        name = _main_clause(name)
    if not _ASSERTS.search(name) and len(name.split()) <= 6 or name.startswith(("You ", "Can ")):
        name = _LEAD_IN.sub("", name)
    return name if whole.startswith(name) else capitalised(name)


def lesson_name(document: Document) -> str | None:
    """The title or, where that says nothing, the file's name; None if neither does."""
    file = re.sub(r"[-_\s]+", " ", PurePosixPath(document.name).stem).lstrip("0123456789. ")
    for candidate in (document.title, file):
        name = tidy(candidate)
        if role_of(name) != "overview" and HAS_WORD().search(name):
            return capitalised(name)
    return None


def capitalised(name: str) -> str:
    """Leaves alone a first word that is code or has capitals of its own, such as len() or pH."""
    first = name.split(" ")[0].replace("-", "").rstrip(":,")
    return name[0].upper() + name[1:] if first.isalpha() and first.islower() else name


def says_little(name: str) -> bool:
    """Whether a name means nothing away from its lesson."""
    vague = content_stems(_VAGUE.get(language(), _VAGUE[ENGLISH]))
    return set(content_stems(name)) <= set(vague) and word_count(name) <= 3


def name_key(name: str) -> str:
    """Equal for names that differ only in case, plurals or joining words."""
    # Most small words matter in a name: "For loops" are not "While loops".
    spaced = name
    if language() == CHINESE:
        spaced = UNSPACED_RUN.sub(lambda run: f" {' '.join(split_run(run[0]))} ", name)
    first, *rest = re.findall(r"[^\W_]+[+#]*", spaced.lower()) or [name]
    articles, glue = _own(_ARTICLES), _own(_ARTICLES) | _own(_GLUE)
    kept = [first] * (first not in articles or not rest) + [w for w in rest if w not in glue]
    return " ".join(map(singular, kept))


def _own(words: dict[str, set[str]]) -> set[str]:
    return words.get(language(), words[ENGLISH])


def both_names(first: str, second: str) -> str | None:
    """One name for two topics, if it is short and reads well."""
    if (conjunction := _AND.get(language())) is None:
        return None
    if language() == SPANISH:
        article = second.split()[0].lower() in _ARTICLES[SPANISH]
        second = second[0].lower() + second[1:] if article or second[1:].islower() else second
        conjunction = " e " if re.match("h?[ií](?![aeo])", second) else conjunction
    both = f"{first}{conjunction}{second}"
    single = not re.search(" and | y |[与和及與]", f"{first}\n{second}".lower())
    return both if single and word_count(both) <= 6 and not is_chatty(both) else None


def qualified(name: str, lesson: str) -> str:
    """The name, followed by what the lesson's name adds to it."""
    known = {*name_key(name).split(), *map(singular, _own(_ARTICLES) | _own(_GLUE)), "using"}
    added = " ".join(dropwhile(lambda word: singular(word) in known, lesson.split()))
    return f"{name} ({added or lesson})"


def is_chatty(heading: str) -> bool:
    """A remark or a tease, which leads into a topic and does not name one."""
    return bool(_CHATTY().search(heading))


def _main_clause(sentence: str) -> str:
    if subject := _SUBJECT.match(sentence):
        return subject[1]
    sentence = sentence.partition(", and the ")[0]
    cuts = [sentence[: cut.start()] for cut in _CLAUSE.finditer(sentence)]
    return next((cut for cut in reversed(cuts) if _can_stand(cut)), sentence)


def _can_stand(words: str) -> bool:
    return 5 <= len(words.split()) <= LONG_NAME and not words.endswith((" it", "ed", " own"))
