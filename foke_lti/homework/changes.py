"""What changed between two versions of a student's work."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from difflib import SequenceMatcher
from itertools import groupby

from django.db.models import QuerySet

from foke_lti.homework import notes
from foke_lti.homework.models import Homework, Submission

MOST_WORDS = 400  # in a changed stretch that is compared word by word
MOST_PIECES = 1500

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
    units = r"[^\n]*\n|[^\n]+" if by_line else r"[^.!?\n]*[.!?\n]+\s*|[^.!?\n]+"
    pieces: list[Piece] = []
    for gone, added in _stretches(re.findall(units, old), re.findall(units, new), MOST_PIECES):
        words = (re.findall(r"\w+|\W", text) for text in (gone, added))
        for was, now in [(gone, added)] if gone == added else _stretches(*words, MOST_WORDS):
            pieces += [("same", was)] if was == now else [("del", was), ("ins", now)]
    joined = groupby((piece for piece in pieces if piece[1]), key=lambda piece: piece[0])
    return [(way, "".join(text for _, text in run)) for way, run in joined]


def _stretches(old: list[str], new: list[str], most: int) -> Iterator[tuple[str, str]]:
    matcher = SequenceMatcher(None, old, new)
    if max(len(old), len(new)) > most or (most == MOST_WORDS and matcher.ratio() < 0.7):
        yield "".join(old), "".join(new)
        return
    for _, start, end, new_start, new_end in matcher.get_opcodes():
        yield "".join(old[start:end]), "".join(new[new_start:new_end])
