"""The attempts at a Classic Quiz, from a submission's history."""

from functools import cached_property
from urllib.parse import quote

from django.utils import timezone
from pydantic import AwareDatetime, field_validator

from foke_core.content.richtext import from_plain
from foke_core.formats.reports.cells import share
from foke_lti.lms.canvas.client import Client, NotFound
from foke_lti.lms.markup import parse, pictures, rich_text, words
from foke_lti.lms.native import LONGEST_ANSWER, Answer, Asked, Attempt
from foke_lti.lms.wire import Id, Text, Wire

_CHOSEN = ("multiple_choice_question", "multiple_answers_question")
_GAPPED = ("fill_in_multiple_blanks_question", "multiple_dropdowns_question")


class Settings(Wire):
    id: Id
    hide_results: str = ""
    show_correct_answers: bool = True
    show_correct_answers_last_attempt: bool = False
    show_correct_answers_at: AwareDatetime | None = None
    hide_correct_answers_at: AwareDatetime | None = None

    @property
    def shows_key(self) -> bool:
        """To every student who has finished an attempt. The API gives it either way."""
        now = timezone.now()
        due = (self.show_correct_answers_at or now) <= now <= (self.hide_correct_answers_at or now)
        return due and self.show_correct_answers and not self.show_correct_answers_last_attempt


class _Response(Wire):
    question_id: Id
    # Also "partial", "defined" once marked by hand, "undefined" until then, and "no_score".
    correct: bool | str = "undefined"
    points: float = 0
    text: Text = ""
    answer_id: str = ""


class Version(Wire):
    """One saved state of an attempt. An attempt may have several."""

    attempt: int = 0
    submitted_at: AwareDatetime | None = None
    submission_data: list[_Response] = []

    @field_validator("submission_data", mode="before")
    @classmethod
    def _only_once_submitted(cls, data: object) -> object:
        """An attempt that is under way has an object of form fields here."""
        return data if isinstance(data, list) else []


class _Choice(Wire):
    id: str = ""
    text: Text = ""
    html: Text = ""
    left: Text = ""
    blank_id: str = ""
    weight: float = 0

    @property
    def rich(self) -> str:
        return rich_text(self.html) if self.html else from_plain(self.left or self.text)


class _Question(Wire):
    id: Id
    question_type: str = ""
    question_text: Text = ""
    points_possible: float = 0
    quiz_group_id: str = ""
    answers: list[_Choice] = []

    @cached_property
    def asked(self) -> Asked:
        text, kind = rich_text(self.question_text), self.question_type
        for blank in {choice.blank_id for choice in self.answers if kind in _GAPPED}:
            text = text.replace(f"[{blank}]", "_____")
        varies = kind == "calculated_question"
        listed = self.answers if kind in (*_CHOSEN, "matching_question") else []
        right = [choice.rich for choice in listed if choice.weight > 0]
        return Asked(
            # Canvas writes a variable as [x], and banks as {x}.
            text=text.translate(str.maketrans("[]", "{}")) if varies else text,
            choices=sorted(choice.rich for choice in listed),
            right=right[0] if kind == _CHOSEN[0] and len(right) == 1 else "",
            pictures=pictures(parse(self.question_text)),
            varies=varies,
        )


class _Group(Wire):
    question_points: float = 0


class _Taken(Wire):
    id: Id
    user_id: Id


class _Takers(Wire):
    quiz_submissions: list[_Taken]


class Quiz:
    def __init__(self, client: Client, settings: Settings) -> None:
        self.client, self.path = client, f"/quizzes/{settings.id}"
        self.shows_key = settings.shows_key
        self._group_points: dict[str, float] = {}

    @cached_property
    def questions(self) -> dict[str, _Question]:
        return {each.id: each for each in self.client.all(f"{self.path}/questions", _Question)}

    @cached_property
    def _submissions(self) -> dict[str, str]:
        pages = self.client.pages(f"{self.path}/submissions", _Takers)
        return {each.user_id: each.id for page in pages for each in page.quiz_submissions}

    def read(self, user: str, history: list[Version | None]) -> tuple[list[Attempt], list[Asked]]:
        attempts, asked = [], []
        # Canvas lists the newest first, and a regrade adds a version of the same attempt.
        latest = {each.attempt: each for each in reversed(history) if each}
        for number, version in sorted(latest.items()):
            if not (version.submitted_at and version.submission_data):
                continue
            self._learn(user, version)
            answers = []
            for response in version.submission_data:
                question = self.questions.get(response.question_id)
                if question and (answer := self._answer(response, question)):
                    answers.append(answer)
                    seen = {"at": version.submitted_at} | ({} if self.shows_key else {"right": ""})
                    asked.append(question.asked.model_copy(update=seen))
            attempts.append(Attempt(id=str(number), at=version.submitted_at, answers=answers))
        return attempts, asked

    def _learn(self, user: str, version: Version) -> None:
        """Questions drawn from a bank are listed only for an attempt that had them."""
        known = all(each.question_id in self.questions for each in version.submission_data)
        if not known and (submission := self._submissions.get(user)):
            query = {"quiz_submission_id": submission, "quiz_submission_attempt": version.attempt}
            for each in self.client.all(f"{self.path}/questions", _Question, query):
                self.questions.setdefault(each.id, each)

    def _answer(self, response: _Response, question: _Question) -> Answer | None:
        """In a group, it is the group's points that count."""
        if not (group := question.quiz_group_id):
            return _answer(response, question, question.points_possible)
        if group not in self._group_points:
            try:
                found = self.client.get(f"{self.path}/groups/{quote(group, '')}", _Group)
            except NotFound:  # deleted since the attempt
                found = _Group(question_points=question.points_possible)
            self._group_points[group] = found.question_points
        return _answer(response, question, self._group_points[group])


def _answer(response: _Response, question: _Question, most: float) -> Answer | None:
    if response.correct in ("undefined", "no_score") or most <= 0:
        return None
    chosen = next((c.rich for c in question.answers if c.id and c.id == response.answer_id), "")
    given = words(chosen or response.text)[:LONGEST_ANSWER]
    # Other kinds keep their answers in fields of their own, so an empty text says nothing.
    in_text = ("multiple_choice", "true_false", "short_answer", "numerical", "essay", "calculated")
    if not (given or response.answer_id or response.points) and question.question_type.startswith(
        in_text
    ):
        return None
    in_full = question.quiz_group_id and response.correct is True and response.points > 0
    score = 1.0 if in_full else share(response.points, most)
    return Answer(place=question.id, asked=question.asked.digest, score=score, given=given)
