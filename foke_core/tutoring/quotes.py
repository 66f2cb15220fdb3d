"""A passage as a student is shown it."""

import html
import re

from foke_core.content.document import Document
from foke_core.content.richtext import from_plain
from foke_core.forest.passages import Passage
from foke_core.language.tokens import keywords, sentences
from foke_core.tutoring.values import Quote

LONGEST = 750  # characters
CODE = "    "  # opens a line of code in a quote

_ENTRY = re.compile(r"([^.:。：]{2,60})(?:: |：)\S")
_PRE = re.compile(r"<pre\b.*?</pre>", re.DOTALL)
_CODE_LINES = re.compile(rf"((?:^{CODE}.*\n?)+)", re.MULTILINE)


def quote_of(passage: Passage, document: Document, query: str) -> Quote:
    section = document.sections[passage.section]
    # Plain text has lost the indentation of code, which can be its meaning.
    blocks = (re.sub(r"<[^>]*>", "", block) for block in _PRE.findall(section.html))
    code = {
        " ".join(line.split()): CODE + line.rstrip()
        for block in blocks
        for line in html.unescape(block).splitlines()
    }
    lines = _nearest_part(_without_other_entries(passage.text, query), query).splitlines()
    return Quote(
        lesson=passage.lesson,
        title=document.title,
        section=passage.section,
        heading=passage.heading,
        place=f"{document.page_unit} {section.page}" if section.page else "",
        text="\n".join(code.get(line, line) for line in lines),
    )


def prose_of(text: str) -> str:
    return _CODE_LINES.sub("", text)


def as_rich(text: str) -> str:
    pieces = enumerate(_CODE_LINES.split(text))
    return "".join(_code(one) if odd % 2 else _lines(one) for odd, one in pieces if one.strip())


def ticks_as_code(text: str) -> str:
    return re.sub(r"`([^`]+)`", r"<code>\1</code>", html.escape(text, quote=False))


def _lines(text: str) -> str:
    return f"<p>{from_plain(text)}</p>"


def _code(text: str) -> str:
    lines = "\n".join(line.removeprefix(CODE) for line in text.splitlines())
    return f'<pre><code class="language-text">{html.escape(lines, quote=False)}</code></pre>'


def _without_other_entries(text: str, query: str) -> str:
    """Of a glossary, only the terms that were asked about."""
    wanted, lines = set(keywords(query)), text.splitlines()
    terms = [set(keywords(entry[1])) if (entry := _ENTRY.match(one)) else None for one in lines]
    if sum(map(bool, terms)) < max(2, 0.7 * len(lines)):
        return text
    asked = [line for line, term in zip(lines, terms, strict=True) if term and term <= wanted]
    return "\n".join(asked) or text


def _nearest_part(text: str, query: str) -> str:
    """Of a long passage, the run of whole sentences that has most of the query's words."""
    if len(text) <= LONGEST:
        return text
    spans, end = [], 0
    for sentence in sentences(text):
        start = text.index(sentence, end)
        spans.append((start, end := start + len(sentence)))
    runs = [
        text[start : max([own, *(stop for _, stop in spans if stop <= start + LONGEST)])]
        for start, own in spans
    ]
    wanted = set(keywords(query))
    return max(runs, key=lambda run: len(wanted.intersection(keywords(run))))[: 2 * LONGEST]
