"""The terms that a lesson introduces, and the sentences that define things."""

import re
from collections.abc import Iterable

from foke_core.content.document import Section
from foke_core.content.richtext import plain_text
from foke_core.forest.headings import EXERCISES, role_of
from foke_core.language.cues import Cue
from foke_core.language.current import CHINESE, language
from foke_core.language.scripts import HAN
from foke_core.language.tokens import SENTENCE_BREAK
from foke_core.language.wording import content_stems, stems

LONGEST_DEFINITION = 320  # characters

_ENTRY = re.compile(
    r"<(?:p|li)><strong>([^<]{2,60})</strong>\s*[:：–—]\s*(.{10,2000}?)</(?:p|li)>"
    r"|<dt>([^<]{2,60})</dt>\s*<dd>(.{10,2000}?)</dd>",
    re.DOTALL,
)
_STRESSED = Cue(
    r"<(?:strong|b)>[^<\d]{3,40}</(?:strong|b)>", 0, zh=f"<(?:strong|b)>[{HAN}]{{2}}</(?:strong|b)>"
)
_NAMING = Cue(
    r"called (?:an? |the )?$",
    0,
    es=r"(?:llama|denomina)(?:n|mos|d[oa]s?)? $|conoce como $",
    zh=r"(?:叫[作做]?|称[为作]|简称)\s*$",
)
_IS = Cue(
    " is an? | means ",
    0,
    es=" (?:es|son) (?:una?|el|la|los|las) | (?:consiste|se define) ",
    zh=r"\s*[是指]",
)
_CODE_BLOCK = re.compile(r"<(pre|table)>.*?</\1>", re.DOTALL)
_DEFINING = Cue(
    r"\b(?:(?:is|are) (?:an?|the|called|used|defined|their|its)|means (?:that|the|an?|to)|refers to"
    r"|we call|consists of|measures|says|tells)\b",
    0,
    es=r"\b(?:(?:es|son) (?:una?|el|la|lo|los|las|aquel\w*)"
    r"|[Ss]e (?:llama|denomina|define|conoce como)n?|consiste en|se refiere a|significa|mide)\b",
    zh=r"是指|指的是|叫[作做]|称[为作]|定义为|^[^，]{1,12}是",
)
_CHATTER = Cue(
    r"^(?:this|these|that|it|they|so|now|but|then|here|also|suppose|let)\b|^\[|[?:]$"
    r"|\b(?:we will|we’ll|we have|you will|next|previous|following|above|below|example|figure)\b",
    es=r"^(?:est[aeo]s?|es[aeo]s?|así|ahora|pero|entonces|aquí|también|además|supongamos|sea)\b"
    r"|\b(?:veremos|vamos a|hemos visto|aprenderás|sabrás|siguientes?|anterior|ejemplo|figura)\b",
    zh=r"^(?:这|那|它|因此|所以|但|于是|现在|假设)|[？：]$|我们将|你将|下面|如下|上述|例如|如图|[本两][章节讲课]",
)
_ARTICLE = Cue(r"^(?:An?|The) ", 0, es=r"^(?:El|La|Los|Las|Una?) ")


def glossary(sections: Iterable[Section]) -> dict[str, str]:
    """Terms that are set out with their meaning."""
    entries = (entry for section in sections for entry in _ENTRY.findall(section.html))
    return {
        term: SENTENCE_BREAK.split(plain_text(entry[1] or entry[3]))[0][:LONGEST_DEFINITION]
        for entry in entries
        if role_of(term := plain_text(entry[0] or entry[2])) == "topic"
    }


def introduced_terms(sections: Iterable[Section], entries: dict[str, str]) -> list[str]:
    """Phrases in bold, as a term is at its first use, that a sentence or the glossary defines."""
    known = {stemmed(term): term for term in entries}
    shortest = 1 if language() == CHINESE else 2  # its compounds are single words
    found = []
    for section in sections:
        for bold in _STRESSED().finditer(section.html):
            term, (start, end) = plain_text(bold[0]).strip(".,:"), bold.span()
            defined = _NAMING().search(section.html, max(0, start - 20), start) or _IS().match(
                section.html, end
            )
            if stemmed(term) in known or (defined and shortest <= len(content_stems(term)) <= 3):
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
        if not (EXERCISES().search(section.heading) and role_of(section.heading) != "topic")
        for sentence in SENTENCE_BREAK.split(plain_text(_CODE_BLOCK.sub("\n", section.html)))
        if len(stems(sentence)) >= 6 and len(sentence) <= LONGEST_DEFINITION
    ]

    def merit(place: int) -> float:
        sentence = sentences[place]
        share = len(wanted.intersection(stems(sentence))) / max(1, len(wanted))
        symbols = len(re.findall(r"[\d\\=]", sentence)) / len(sentence)
        form = bool(_DEFINING().search(sentence)) - 2 * bool(_CHATTER().search(sentence))
        form += bool(_subject(sentence) & wanted)
        return 2 * share + 0.6 * form + 0.3 * sentence[0].isupper() - 10 * symbols - place**0.5 / 5

    return sentences[max(range(len(sentences)), key=merit)] if sentences else ""


def _subject(sentence: str) -> set[str]:
    """The stem of the first word, after any article."""
    return set(stems(_ARTICLE().sub("", sentence))[:1])
