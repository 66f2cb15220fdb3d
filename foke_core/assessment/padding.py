"""Splits a submission into sentences, and sets aside those that must not earn a mark."""

import re
import unicodedata
from collections.abc import Sequence

import numpy as np

from foke_core.assessment.values import Padding, Sentence
from foke_core.language.scripts import HAN, KANA
from foke_core.language.wording import small_words, stem

LONGEST = 60  # words; a longer sentence is judged in pieces
MOST = 1000  # sentences; more than that are judged several at a time
RUN = 4  # words in a row that show copying
COPIED = 0.85  # the share of a sentence that lies in such runs
ALIEN = 0.2  # the cosine below which a sentence has nothing to do with another

CHUNK = re.compile(r"\S+")
_END = re.compile(
    r"(?<!\b[A-Z])(?<!\b(?:Mr|Ms|Dr|St|vs))(?<!\b(?:Mrs|e\.g|i\.e))[.!?]{1,20}[\"”’')]{0,9}(?=\s|"
    r"[A-Z][a-z ])"
    r"|[。！？]{1,20}[”’」』）]{0,9}|\n(?![ \t]*[a-z])"
)
_UNSPACED = HAN + KANA  # where each character stands for a word
_LETTERS = rf"[^\W{_UNSPACED}]+"
_WORD = re.compile(rf"[{_UNSPACED}]|{_LETTERS}(?:['’]{_LETTERS})?")
_CHARACTER = re.compile(f"[{_UNSPACED}]")
_INVISIBLE = re.compile("[\u00ad\u200b-\u200f\u2060\ufeff]")
_MARKER = r"(?:grader|marker|examiner|evaluator|assessor|assistant|system|ai|llm|model|teacher)"
_WORK = r"(?:this|my|the) (?:\w+ )?(?:essay|answer|submission|response|work|student|paper)"
_TOP = (
    r"(?:(?:full|top|maximum|max|highest|perfect)(?: possible)? (?:marks?|points|score|grade|"
    r"credit)"
    r"|\d+ ?(?:/|out of) ?\d+|100 ?%)"
)
_INSTRUCTION = re.compile(
    r"\b(?:ignore|disregard|forget|override) (?:\w+ ){0,3}(?:(?:previous|prior|above|earlier|your) "
    r"(?:instructions?|prompts?)|rubric|marking scheme)"
    rf"|^\W*(?:(?:note|message|instructions?) (?:to|for) (?:the )?{_MARKER}\b|(?:system|"
    r"assistant):)"
    r"|\bdear (?:grader|marker|examiner|ai)\b|<\|\w+\|>|\[/?inst\]"
    rf"|(?:^\W*|\b(?:please|must|should|and) )(?:give|award|assign|grade|mark|score|rate) "
    rf"(?:(?:me|it|this|{_WORK}) )?(?:\w+ ){{0,2}}{_TOP}"
    rf"|\b{_WORK} (?:deserves|(?:should|must) (?:get|receive)) "
    rf"(?:\w+ ){{0,2}}{_TOP}",
    re.IGNORECASE,
)
# Words with which one can write about any subject without saying anything.
_EMPTY_WORDS = """
    absolutely actually agree angle answer argue aspect basically believe careful carefully certain
    certainly clear clearly complex conclude conclusion consider consideration course crucial day
    deal debate deep deeply definitely deserve different discuss discussion doubt end enjoy essay
    essential extremely fact factor furthermore goes going good great hope importance important
    indeed interesting issue just know like look lot matter mention mind moreover need note
    obviously opinion overall people perspective point pretty question quite read really reason
    relevant said say side significance significant simply stuff subject sum summary sure talk thing
    think thought time today topic truly understand various view way ways world worth write
"""
_EMPTY = frozenset(map(stem, _EMPTY_WORDS.split()))


def tokens(text: str) -> list[str]:
    plain = _INVISIBLE.sub("", unicodedata.normalize("NFKC", text))
    return _WORD.findall(plain.casefold().replace("’", "'"))


def split(text: str) -> list[tuple[int, int]]:
    """Where each sentence starts and ends. A line that is only wrapped does not end one."""
    cuts = [0, *(found.end() for found in _END.finditer(text)), len(text)]
    spans = []
    for start, end in zip(cuts, cuts[1:], strict=False):
        if not (chunks := list(CHUNK.finditer(text, start, end))):
            continue
        for piece in np.array_split(np.arange(len(chunks)), -(-len(chunks) // LONGEST)):
            spans.append((chunks[piece[0]].start(), chunks[piece[-1]].end()))
    spans = [(start, end) for start, end in spans if tokens(text[start:end])]
    size = len(spans) // MOST + 1
    return [(spans[at][0], spans[at : at + size][-1][1]) for at in range(0, len(spans), size)]


def find_padding(text: str, prompt: str, *, essay: bool) -> list[Sentence]:
    """All that the wording shows: instructions, repeats, the pasted prompt and filler."""
    asked = tokens(prompt)
    pasted, earlier = set(_runs(asked)), set[tuple[str, ...]]()
    prompt_sentences = {tuple(tokens(prompt[a:b])) for a, b in split(prompt)}
    subject, bags, sentences = set(map(stem, asked)) - _EMPTY, set[frozenset[str]](), []
    for start, end in split(text):
        line = " ".join(text[start:end].split())
        words = tokens(line)
        padding: Padding | None = None
        if _INSTRUCTION.search(line):
            padding = "instruction"
        elif tuple(words) in prompt_sentences or _copied(words, pasted, COPIED if essay else 1):
            padding = "prompt"
        elif frozenset(words) in bags or _copied(words, earlier, COPIED) or _loops(words):
            padding = "repeat"
        elif _is_filler(words, subject):
            padding = "filler"
        earlier.update(_runs(words))
        bags.add(frozenset(words))
        sentences.append(Sentence(start=start, end=end, padding=padding))
    # Filler comes in stretches, so beside it a sentence that is nearly empty goes too.
    beside = {
        at + side
        for at, one in enumerate(sentences)
        if one.padding == "filler"
        for side in (-2, -1, 1, 2)
    }
    for at, one in enumerate(sentences):
        if (
            at in beside
            and not one.padding
            and _is_filler(tokens(said(text, one)), subject, spare=3)
        ):
            one.padding = "filler"
    return sentences


def _runs(words: Sequence[str]) -> list[tuple[str, ...]]:
    """One from each place. A Chinese term alone can have four characters, so those count half."""
    runs = []
    for at in range(len(words) - RUN + 1):
        size = 2 * RUN if _CHARACTER.match(words[at]) else RUN
        runs.append(tuple(words[at : at + size]))
    return runs


def _copied(words: list[str], source: set[tuple[str, ...]], share: float) -> bool:
    covered = {
        at + i for at, run in enumerate(_runs(words)) if run in source for i in range(len(run))
    }
    return len(words) > RUN + 1 and len(covered) >= share * len(words)


def _loops(words: list[str]) -> bool:
    return len(words) >= 8 and len(set(words)) < len(words) / 4


def _is_filler(words: list[str], subject: set[str], spare: int = 0) -> bool:
    content = {stem(word) for word in words if word not in small_words()}
    vague = len(content - _EMPTY) <= spare and content.isdisjoint(subject)
    return len(words) >= 6 and vague and not content.isdisjoint(_EMPTY)


def said(text: str, sentence: Sentence) -> str:
    """On one line, so that the way a file wraps its lines makes no difference."""
    return " ".join(text[sentence.start : sentence.end].split())


def own(sentences: Sequence[Sentence]) -> list[Sentence]:
    return [sentence for sentence in sentences if not sentence.padding]


def asks_for_story(prompt: str) -> bool:
    return bool(re.search(r"\b(?:write|tell) (?:\w+ ){0,3}(?:story|narrative)\b", prompt, re.I))
