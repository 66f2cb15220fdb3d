"""A teacher's marks before release, and which work comes next."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass

from django.core import signing
from django.db import transaction
from django.db.models import F, QuerySet
from pydantic import BaseModel

from foke_core.assessment.values import CLOSE
from foke_lti.courses.models import Member
from foke_lti.homework import notes
from foke_lti.homework.models import Homework, Mark, Submission
from foke_lti.homework.suggestions import suggest

RECENT = 10
ORDER = (F("put_off_at").asc(nulls_first=True), F("teaches").asc(nulls_last=True), "-doubt", "id")


class Offer(BaseModel):
    """A suggestion as a teacher was shown it. It travels in the form, as workers may replace it."""

    submission: int
    scores: dict[str, float] = {}
    out_of: dict[str, float]
    model: str = ""
    version: str = ""

    @property
    def score(self) -> float | None:
        return sum(self.scores.values()) / sum(self.out_of.values()) if self.scores else None

    @property
    def signed(self) -> str:
        return signing.Signer(salt=__name__).sign_object(self.model_dump(), compress=True)

    @classmethod
    def read(cls, signed: str) -> "Offer | None":
        try:
            return cls.model_validate(signing.Signer(salt=__name__).unsign_object(signed))
        except signing.BadSignature:
            return None


def offer_for(homework: Homework, work: Submission) -> Offer:
    """Work that has a mark keeps the suggestion that its teacher first saw."""
    out_of, mark = homework.out_of, work.mark
    if mark:
        made = {"model": mark.model.partition("; ")[0], "version": mark.prompt_version}
        scores = mark.suggested_scores if mark.out_of == out_of else {}
    else:
        made = {name: (work.suggestion or {}).get(name, "") for name in ("model", "version")}
        scores = (work.suggestion or {}).get("scores", {})
    fits = scores.keys() == out_of.keys() and all(scores[n] <= out_of[n] for n in out_of)
    return Offer(submission=work.id, scores=scores if fits else {}, out_of=out_of, **made)


def pile(homework: Homework, students: QuerySet[Member]) -> QuerySet[Submission]:
    """Their work in the order to mark it: what teaches FOKE most, then the doubtful."""
    rows = homework.submissions.filter(current=True, member__in=students)
    return rows.select_related("member", "mark", "appeal").defer("reading").order_by(*ORDER)


def unmarked(homework: Homework, students: QuerySet[Member]) -> QuerySet[Submission]:
    return pile(homework, students).filter(mark=None)


def appealed(homework: Homework, students: QuerySet[Member]) -> QuerySet[Submission]:
    return pile(homework, students).filter(appeal__isnull=False, appeal__answered_at=None)


def similar_to(work: Submission, students: QuerySet[Member]) -> QuerySet[Submission]:
    if work.group is None or work.mark:
        return Submission.objects.none()
    return unmarked(work.homework, students).filter(group=work.group).exclude(id=work.id)


def take_turn(homework: Homework) -> None:
    """Until the transaction ends, nobody else marks or releases in this homework."""
    Homework.objects.filter(pk=homework.pk).update(points=F("points"))


def drafted_for(work: Submission) -> list[dict]:
    """FOKE's feedback, which stays as it was once a teacher has chosen from it."""
    if work.mark and work.mark.drafted_feedback:
        return work.mark.drafted_feedback
    blocks = notes.blocks_of(work.feedback)
    return notes.dumped(notes.keeping(blocks, lambda _block, note: not note.until_marked))


def draft_mark(
    homework: Homework,
    work: Submission,
    teacher: Member,
    scores: Mapping[str, float],
    *,
    way: str = Mark.Way.ALONE,
    offer: Offer | None = None,
    comment: str = "",
    kept: Collection[str] | None = None,
    struck: Collection[str] = (),
) -> Mark:
    """An unsaved one.

    `kept` are the keys of the notes that the teacher read and left in. Where they read none,
    `struck` are the texts that they took out of a similar answer's.
    """
    offer, out_of = offer or offer_for(homework, work), homework.out_of
    drafted = drafted_for(work)

    def keep(block: notes.Block, note: notes.Remark) -> bool:
        if kept is not None:
            return note.key in kept
        # Nobody has read these, so none may contradict the mark.
        name = block.criterion
        share = scores[name] / out_of[name] if name in scores else homework.share_of(scores)
        return note.text not in struck and (share < 1 if note.kind == "improve" else share > 0)

    return Mark(
        submission=work,
        way=way,
        scores=dict(scores),
        out_of=out_of,
        score=homework.share_of(scores),
        comment=comment,
        feedback=notes.dumped(notes.keeping(notes.blocks_of(drafted), keep)),
        model="; ".join(filter(None, [offer.model, work.llm])),
        prompt_version=offer.version,
        suggested_scores=offer.scores,
        suggested_score=offer.score,
        drafted_feedback=drafted,
        language=work.member.launch_language or teacher.course.language,
        marked_by=teacher,
    )


@transaction.atomic
def save_marks(homework: Homework, marks: list[Mark]) -> None:
    """Each replaces its work's unreleased mark. Students see none of it."""
    submissions = [mark.submission for mark in marks]
    Mark.objects.filter(submission__in=submissions, released_at=None).delete()
    for mark in Mark.objects.bulk_create(marks):
        mark.submission.mark = mark
    Submission.objects.bulk_update(submissions, ["mark"])
    suggest.owe(homework.pk)


@dataclass(frozen=True)
class Agreement:
    compared: int
    close: int
    recently_close: int  # of the last RECENT
    gap: float  # the mean difference, in points
    lean: float  # by how many points FOKE is the higher, on average


def agreement(homework: Homework, students: QuerySet[Member]) -> Agreement | None:
    """Over work that a teacher marked on its own, with a suggestion made before that mark."""
    rows = pile(homework, students).filter(
        mark__way=Mark.Way.ALONE, mark__suggested_score__isnull=False
    )
    pairs = rows.order_by("-mark").values_list("mark__suggested_score", "mark__score")
    if not (gaps := [(suggested or 0) - given for suggested, given in pairs]):
        return None
    close = [round(abs(gap), 6) <= CLOSE for gap in gaps]
    scale = homework.points / len(gaps)
    return Agreement(
        len(gaps), sum(close), sum(close[:RECENT]), scale * sum(map(abs, gaps)), scale * sum(gaps)
    )
