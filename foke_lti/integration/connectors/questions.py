"""What each question that the LMS asked stands for in the bank."""

from collections import defaultdict
from collections.abc import Iterable

from django.db import transaction
from django.db.models import Count, Max
from django.utils.text import Truncator

from foke_core.content.question import GAP, Answer, Part
from foke_core.content.question import Question as Content
from foke_core.content.richtext import from_plain, plain_text
from foke_core.formats.reports.summaries import Likeness, likeness
from foke_lti.courses.bank import bank, open_questions, save_questions
from foke_lti.courses.models import Course, Question, QuestionVersion
from foke_lti.integration.models import Feed, PulledQuestion
from foke_lti.lms.native import Asked, stamp_of

State = PulledQuestion.State
MADE = "asked:"  # begins the key of a question that was made from what the LMS showed


class Bank:
    """The teacher's own questions, by their wording."""

    def __init__(self, course: Course) -> None:
        self.by_wording: dict[str, list[tuple[Question, tuple[str, ...]]]] = defaultdict(list)
        own = bank(course).exclude(key__startswith=MADE).select_related("version")
        rows = list(own.defer("analysis").order_by("id"))
        # The LMS goes on asking a question as it was before a teacher edited it here.
        originals = QuestionVersion.objects.filter(
            question__course=course, digest__in={row.content.edited_from for row in rows}
        )
        before = {version.digest: version.question_content for version in originals}
        for row in rows:
            forms = row.content, before.get(row.content.edited_from, row.content)
            for wording, choices in {_likeness(content) for content in forms}:
                self.by_wording[wording].append((row, choices))

    def find(self, asked: Asked) -> tuple[Question | None, list[Question]]:
        """The one that it surely is, or else those that it may be."""
        wording, choices = asked.likeness
        worded = self.by_wording.get(wording, [])
        same = [row for row, own in worded if own == choices]
        if len(same) == 1 and wording:
            return same[0], []
        # Half of the choices in common is more likely an edit than another question.
        near = (
            row for row, own in worded if 2 * len({*own} & {*choices}) >= len(choices) or not own
        )
        return None, same or list(dict.fromkeys(near))


def _likeness(content: Content) -> Likeness:
    choices = []
    if content.type == "matching":
        choices = [part.label for part in content.parts]
    elif content.type in ("single-choice", "multiple-choice"):
        choices = [answer.text for part in content.parts for answer in part.answers]
    text = GAP.sub("", content.text) if content.type == "cloze" else content.text
    return likeness(text, choices, varies=bool(content.variables))


def note_questions(course: Course, asked: Iterable[tuple[int, Asked]]) -> None:
    """Match those not seen before. Each comes with the id of the activity that asked it."""
    ordered = sorted(asked, key=lambda pair: _authority(pair[1]))
    pairs = {(activity, question.digest) for activity, question in ordered}
    latest = {question.digest: question for _, question in ordered}
    rows = {row.digest: row for row in course.pulled_questions.filter(digest__in=latest)}
    for digest, row in rows.items():
        _follow_key(course, row, latest[digest])
    new = {
        digest: PulledQuestion(course=course, digest=digest, asked=question.model_dump(mode="json"))
        for digest, question in latest.items()
        if digest not in rows
    }
    _match(course, PulledQuestion.objects.bulk_create(new.values()))
    rows |= new
    link = PulledQuestion.activities.through
    link.objects.bulk_create(
        [link(pulledquestion=rows[digest], pulledactivity_id=id) for id, digest in pairs],
        ignore_conflicts=True,
    )


def _authority(asked: Asked) -> tuple[bool, float]:
    """An attempt that was not regraded still shows the answer that was right at its time."""
    return bool(asked.right), asked.at.timestamp() if asked.at else 0


def _follow_key(course: Course, row: PulledQuestion, asked: Asked) -> None:
    """The LMS has corrected its right answer, or begun to show it. A teacher's edit stands."""
    before = Asked(**row.asked)
    if not asked.right or asked == before or _authority(asked) < _authority(before):
        return
    row.asked = asked.model_dump(mode="json")
    row.save(update_fields=["asked"])
    made = row.question if asked.right != before.right else None
    if made and made.key.startswith(MADE) and not made.content.edited_from:
        save_questions(course, [_content(made.key, asked)])


def match_again(feed: Feed) -> None:
    """A bank that came after the results takes the place of what was made from them."""
    own = bank(feed.course).exclude(key__startswith=MADE)
    stamp = stamp_of(own.aggregate(Count("id"), Max("version")))
    unsure = feed.course.pulled_questions.exclude(state=State.CHOSEN)
    if stamp != feed.bank_stamp:
        Feed.objects.filter(id=feed.id).update(bank_stamp=stamp)
        unsure = unsure.exclude(state=State.MATCHED, question__isnull=False)
        _match(feed.course, list(unsure.select_related("question")))


def _match(course: Course, rows: list[PulledQuestion]) -> None:
    if not rows:
        return
    own, missing = Bank(course), []
    for row in rows:
        sure, candidates = own.find(Asked(**row.asked))
        if made := row.question:
            # One that a teacher has worked on stays.
            if sure and not (made.confirmed or made.is_open or made.content.edited_from):
                Question.objects.filter(id=made.id).update(is_activity=True, answerable=False)
                _point(row, State.MATCHED, sure)
        elif sure:
            _point(row, State.MATCHED, sure)
        elif candidates:
            _point(row, State.HELD, None)
            row.candidates.set(candidates)
        else:
            missing.append(row)
    for row, question in zip(missing, _make(course, missing), strict=True):
        _point(row, State.CREATED, question)


@transaction.atomic
def choose(row: PulledQuestion, question: Question | None, *, separate: bool = False) -> None:
    """A teacher's word: it is this question, one of its own, or with neither, left out."""
    _point(row, State.CHOSEN, _make(row.course, [row])[0] if separate else question)


def _point(row: PulledQuestion, state: str, question: Question | None) -> None:
    row.state, row.question = state, question
    row.save(update_fields=["state", "question"])
    row.activities.update(outdated=True)


def _make(course: Course, rows: list[PulledQuestion]) -> list[Question]:
    keys = [MADE + row.digest for row in rows]
    # A copied course has them already, perhaps edited.
    found = {question.key: question for question in course.questions.filter(key__in=keys)}
    course.questions.filter(key__in=found).update(is_activity=False)
    pairs = zip(keys, rows, strict=True)
    if new := [_content(key, Asked(**row.asked)) for key, row in pairs if key not in found]:
        found |= save_questions(course, new)
    return [found[key] for key in keys]


def _content(key: str, asked: Asked) -> Content:
    """Students can practise it only if all of it is known, which leaves single choices."""
    words = " ".join(plain_text(asked.text).split()) or ", ".join(asked.pictures) or "Question"
    name, text = Truncator(words).chars(80), asked.text or from_plain(words)
    if asked.right and not asked.pictures:
        answers = [Answer(text=text, credit=float(text == asked.right)) for text in asked.choices]
        part = Part(kind="one", answers=answers, shuffle=True)
        return Content(key=key, name=name, type="single-choice", text=text, parts=[part])
    listed = "".join(f"<li>{choice}</li>" for choice in asked.choices)
    return Content(key=key, name=name, type="essay", text=text + (listed and f"<ul>{listed}</ul>"))


def follow_hiding(course: Course) -> None:
    """Close what was made from quizzes that the LMS now hides, until one of them is back."""
    made = course.pulled_questions.filter(question__key__startswith=MADE)
    hidden = made.exclude(activities__shown=True).filter(question__is_open=True)
    back = made.filter(reopen=True, activities__shown=True)
    for rows, is_open in ((hidden, False), (back, True)):
        if ids := list(rows.values_list("question", flat=True)):
            made.filter(question__in=ids).update(reopen=not is_open)
            open_questions(course, course.questions.filter(id__in=ids), is_open=is_open)
