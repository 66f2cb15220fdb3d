"""What changed between two versions of a student's work."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from difflib import SequenceMatcher
from itertools import groupby

from django.db.models import QuerySet

from foke_core.language.scripts import UNSPACED
from foke_lti.homework import notes
from foke_lti.homework.models import Homework, Submission

MOST_PAIRS = 1_000_000  # beyond which a stretch is shown as replaced whole
# A space goes with the word before it, or every space would be a match. Chinese has none.
_WORDS = rf"[{UNSPACED}]|[^\W{UNSPACED}]+ ?|\W"
_LINES = r"[^\n]*\n|[^\n]+"
_SENTENCES = r"[^.!?。！？\n]*[.!?。！？\n]+\s*|[^.!?。！？\n]+"

Piece = tuple[str, str]  # "same", "del" or "ins", and its text


@dataclass(frozen=True)
class Changes:
    before: Submission
    pieces: list[Piece]
    settled: list[notes.Remark]  # advice that no longer applies


def changes_to(work: Submission, among: QuerySet[Submission]) -> Changes | None:
    """Since the last version that read differently."""
    earlier = among.filter(member=work.member_id, id__lt=work.id)
    before = earlier.exclude(text__in=["", work.text]).defer("reading").first()
    if not (before and work.text):
        return None
    now = {note.text for block in notes.blocks_of(work.feedback) for note in block.notes}
    settled = [
        note
        for block in notes.blocks_of(before.feedback if work.feedback else None)
        for note in block.notes
        if note.kind == "improve" and note.text not in now
    ]
    is_code = work.homework.kind == Homework.Kind.CODE
    return Changes(before, difference(before.text, work.text, by_line=is_code), settled)


def difference(old: str, new: str, *, by_line: bool) -> list[Piece]:
    """Lines or sentences are matched first, which keeps a long essay quick."""
    units = _LINES if by_line else _SENTENCES
    stretches = [
        pair
        for gone, added in _stretches(old, new, units)
        for pair in ([(gone, added)] if gone == added else _stretches(gone, added, _WORDS))
    ]
    pieces: list[Piece] = []
    for same, run in groupby(stretches, key=lambda pair: pair[0] == pair[1]):
        was, now = map("".join, zip(*run, strict=True))
        pieces += [("same", was)] if same else [("del", was), ("ins", now)]
    return [piece for piece in pieces if piece[1]]


def _stretches(old_text: str, new_text: str, unit: str) -> Iterator[tuple[str, str]]:
    old, new = re.findall(unit, old_text), re.findall(unit, new_text)
    if len(old) * len(new) > MOST_PAIRS:
        yield old_text, new_text
        return
    for _, start, end, new_start, new_end in SequenceMatcher(None, old, new).get_opcodes():
        yield "".join(old[start:end]), "".join(new[new_start:new_end])
