"""The terms that a lesson introduces, and the sentences that define things."""

import re
from collections.abc import Iterable

from foke_core.content.document import Section
from foke_core.content.richtext import plain_text
from foke_core.forest.names import role_of
from foke_core.language.wording import content_stems, stems

LONGEST_DEFINITION = 320  # characters

_ENTRY = re.compile(
    r"<(?:p|li)><strong>([^<]{2,60})</strong>\s*[:–—]\s*(.{10,2000}?)</(?:p|li)>"
    r"|<dt>([^<]{2,60})</dt>\s*<dd>(.{10,2000}?)</dd>",
    re.DOTALL,
)
_STRESSED = re.compile(
    r"(called (?:an? |the )?)?<(?:strong|b)>([^<\d]{3,40})</(?:strong|b)>( is an? | means )?"
)
_CODE_BLOCK = re.compile(r"<(pre|table)>.*?</\1>", re.DOTALL)
_SENTENCE_END = re.compile(r"(?<=[.?!])\s+(?=[A-Z])|\n")
_DEFINING = re.compile(
    r"\b(?:(?:is|are) (?:an?|the|called|used|defined|their|its)|means (?:that|the|an?|to)|refers to"
    r"|we call|consists of|measures|says|tells)\b"
)
_CHATTER = re.compile(
    r"^(?:this|these|that|it|they|so|now|but|then|here|also|suppose|let)\b|^\[|[?:]$"
    r"|\b(?:we will|we’ll|we have|you will|next|previous|following|above|below|example|figure)\b",
    re.IGNORECASE,
)


def glossary(sections: Iterable[Section]) -> dict[str, str]:
    """Terms that are set out with their meaning."""
    entries = (entry for section in sections for entry in _ENTRY.findall(section.html))
    return {
        term: _SENTENCE_END.split(plain_text(entry[1] or entry[3]))[0][:LONGEST_DEFINITION]
        for entry in entries
        if role_of(term := plain_text(entry[0] or entry[2])) == "topic"
    }


def introduced_terms(sections: Iterable[Section], entries: dict[str, str]) -> list[str]:
    """Phrases in bold, as a term is at its first use, that a sentence or the glossary defines."""
    known = {stemmed(term): term for term in entries}
    found = []
    for section in sections:
        for naming, bold, defining in _STRESSED.findall(section.html):
            term = plain_text(bold).strip(".,:")
            if stemmed(term) in known or (
                (naming or defining) and 2 <= len(content_stems(term)) <= 3
            ):
                found.append(known.get(stemmed(term), term))
    return list(dict.fromkeys(found))


def mentions(term: str, stemmed_text: str) -> int:
    return stemmed_text.count(stemmed(term)) if stems(term) else 0


def stemmed(text: str) -> str:
    return "".join(f"<{stem}>" for stem in stems(text))


def definition_of(name: str, sections: Iterable[Section], entries: dict[str, str]) -> str:
    """The glossary's entry for the name, or else the sentence that best says what it is."""
    wanted = set(content_stems(name))
    for term, meaning in entries.items():
        if set(content_stems(term)) == wanted:
            return meaning[:1].upper() + meaning[1:]
    sentences = [
        sentence
        for section in sections
        for sentence in _SENTENCE_END.split(plain_text(_CODE_BLOCK.sub("\n", section.html)))
        if len(stems(sentence)) >= 6 and len(sentence) <= LONGEST_DEFINITION
    ]

    def merit(place: int) -> float:
        sentence = sentences[place]
        share = len(wanted.intersection(stems(sentence))) / max(1, len(wanted))
        symbols = len(re.findall(r"[\d\\=]", sentence)) / len(sentence)
        form = bool(_DEFINING.search(sentence)) - 2 * bool(_CHATTER.search(sentence))
        form += bool(_subject(sentence) & wanted)
        return 2 * share + 0.6 * form + 0.3 * sentence[0].isupper() - 10 * symbols - place**0.5 / 5

    return sentences[max(range(len(sentences)), key=merit)] if sentences else ""


def _subject(sentence: str) -> set[str]:
    """The stem of the first word, after any article."""
    return set(stems(re.sub(r"^(?:An?|The) ", "", sentence))[:1])
