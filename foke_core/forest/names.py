"""From an author's headings to the names of concepts."""

import re
from itertools import dropwhile
from pathlib import PurePosixPath
from typing import Literal

from foke_core.content.document import Document
from foke_core.language.wording import content_stems, stem

LONG_NAME = 10  # words

# topic: teaches something new. sequel: goes on with the topic before it.
# overview: speaks of the whole lesson. aside: teaches nothing.
Role = Literal["topic", "sequel", "overview", "aside"]

_ASIDE = re.compile(
    r"acknowledg\w+.*|credits|contributions|copyright.*|licen[cs]e|references|bibliography"
    r"|(?:further|suggested|required) readings?|see also|thanks?(?: you)?|(?:any )?questions"
    r"|(?:table of )?contents|agenda|outline|announcements|literatur|bibliograf[ií]a|références",
    re.IGNORECASE,
)
_OVERVIEW = re.compile(
    r"(?:\w+ )?(?:summary|recap|objectives|overview|takeaways|glossary)|about|untitled|home|index"
    r"|(?:chapter|section|lesson|formula|unit) review|review|key \w+|learning (?:outcomes|goals)"
    r"|intro(?:duction)?|conclusions?|terminology|vocabulary|definitions|readme|notes|slides"
    r"|(?:practice |review )?(?:exercises|problems)|practice|homework|quiz|next steps|today"
    r"|(?:powerpoint )?presentation|main|lesson|lecture|what you will learn|before you start"
    r"|resumen|résumé|zusammenfassung|introducci[oó]n|einleitung|ejercicios|exercices|übungen",
    re.IGNORECASE,
)
_SEQUEL = re.compile(
    r"(?:another|even|note|notes|tip|warning|caution|bonus|more on|notation|solution|try it"
    r"|activity|demo|step \d+|slide \d+|page \d+|some cautions|continued)\b.*"
    r"|(?:\w+ )?examples?(?: [\d.]+)?(?::.*)?|.* example:.*|.* examples|examples? of .*"
    r"|.*\(review\)",
    re.IGNORECASE,
)
# Code, output, a bullet point or an address that was the largest text on its slide.
_NOT_WORDS = re.compile(r"@\w+\.|https?:|>>>|[;{}]$|\w ?= ?['\"\[]|(?:\d[^\d]+){4}")
_UNIT = r"(?:chapter|lesson|lecture|week|unit|module|section|part|topic|session|lab|method|day)"
_NUMBERING = re.compile(
    rf"^(?:{_UNIT}\s*\d+[a-z]?(?:\.\d+)*\b[\s:.)–—-]*|\d+(?:\.\d+)+[.:]?\s+|\d{{1,2}}[.:)]\s+"
    r"|\d{1,2}\s+[–—-]\s+|0\d\s+|[IVX]+\.\s+|[•*–-]\s+|but\.\.\.\s*)",
    re.IGNORECASE,
)
_TRAILER = re.compile(
    r"\s*(?:\{#[^}]*\}|\((?:cont\w*\.?'?d?|fixed|part \w+|\d+(?:/\d+)?)\)|[.…!]+|(?<=\S):)\s*$",
    re.I,
)
_VAGUE = (
    "construction assumptions methods formatting properties types applications usage syntax rules "
    "uses history background motivation theory steps accessing elements items adding removing data "
    "related causes effects results structure limitations advantages stored making copies"
)
_ARTICLES = {"a", "an", "the"}
_GLUE = _ARTICLES | {"and", "of", "in", "on", "to", "with", "by"}
_CHATTY = re.compile(
    r"\?$|\b(?:we|our|let[’']s|it[’']s|looking|tale|story|friends|pals|puzzles?|fun)\b"
    r"|\bnot (?:to|found)\b",
    re.IGNORECASE,
)
_WHAT_IS = re.compile(r"what (?:is|are) (?!not\b)(?:an? |the )?(.+)\?|what does (.+) mean\?", re.I)
_LEAD_IN = re.compile(
    r"^(?:the|an?|note about|introduction to|you can|can|must) (?=\S{2})(?!is |for |in )", re.I
)
_ASSERTS = re.compile(r"\b(?:is|are|has|have|must|can|may|will|and)\b")
_SUBJECT = re.compile(r"(.{3,40}?) (?:is|are) (?:the|an?) ")
_CLAUSE = re.compile(
    r" (?:when|because|so that|using|by|to(?= (?!an? |the |its |their )))\b|, (?:and the|which) |: "
)


def role_of(heading: str) -> Role:
    name = tidy(heading)
    if _ASIDE.fullmatch(name.rstrip("?")):
        return "aside"
    if _OVERVIEW.fullmatch(name):
        return "overview"
    shouted = heading.endswith("!") and len(name.split()) == 1
    if shouted or heading.startswith("•") or _SEQUEL.fullmatch(name) or _NOT_WORDS.search(name):
        return "sequel"
    return "topic" if re.search(r"[^\W\d_]{2}", name) else "sequel"


def tidy(heading: str) -> str:
    """Without numbering, shouting or closing marks."""
    name = _NUMBERING.sub("", " ".join(heading.split())[:200])
    while (shorter := _TRAILER.sub("", name)) != name:
        name = shorter
    return name.capitalize() if name.isupper() and " " in name else name


def topic_name(heading: str) -> str:
    name = whole = tidy(heading)
    if asked := _WHAT_IS.fullmatch(name):
        name = (asked[1] or asked[2]).strip('“”"')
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
        if role_of(name) != "overview" and re.search(r"[^\W\d_]{2}", name):
            return capitalised(name)
    return None


def capitalised(name: str) -> str:
    """Leaves alone a first word that is code or has capitals of its own, such as len() or pH."""
    first = name.split(" ")[0].replace("-", "").rstrip(":,")
    return name[0].upper() + name[1:] if first.isalpha() and first.islower() else name


def says_little(name: str) -> bool:
    """Whether a name means nothing away from its lesson."""
    return set(content_stems(name)) <= set(content_stems(_VAGUE)) and len(name.split()) <= 3


def name_key(name: str) -> str:
    """Equal for names that differ only in case, plurals or joining words."""
    # Most small words matter in a name: "For loops" are not "While loops".
    first, *rest = re.findall(r"[^\W_]+[+#]*", name.lower()) or [name]
    kept = [first] * (first not in _ARTICLES or not rest) + [w for w in rest if w not in _GLUE]
    return " ".join(map(stem, kept))


def qualified(name: str, lesson: str) -> str:
    """The name, followed by what the lesson's name adds to it."""
    known = {*name_key(name).split(), *map(stem, _GLUE), "using"}
    added = " ".join(dropwhile(lambda word: stem(word) in known, lesson.split()))
    return f"{name} ({added or lesson})"


def is_chatty(heading: str) -> bool:
    """A remark or a tease, which leads into a topic and does not name one."""
    return bool(_CHATTY.search(heading))


def _main_clause(sentence: str) -> str:
    if subject := _SUBJECT.match(sentence):
        return subject[1]
    sentence = sentence.partition(", and the ")[0]
    cuts = [sentence[: cut.start()] for cut in _CLAUSE.finditer(sentence)]
    return next((cut for cut in reversed(cuts) if _can_stand(cut)), sentence)


def _can_stand(words: str) -> bool:
    return 5 <= len(words.split()) <= LONG_NAME and not words.endswith((" it", "ed", " own"))
