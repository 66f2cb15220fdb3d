"""Students and a teacher who send a form again until FOKE confirms it, and note that it did."""

import re
import threading
import time
from collections import Counter
from contextlib import suppress
from dataclasses import dataclass, field
from itertools import cycle
from queue import Empty, Queue
from typing import NamedTuple

import lxml.html

from benchmarks.service.student import Failed, Student
from foke_lti.courses.access import start_visit
from foke_lti.courses.models import Member, Role
from foke_lti.homework.models import Homework

EVERY = 3  # seconds between a student's answers
HAND_IN_EVERY, ASK_EVERY = 4, 7  # answers
# Few kills fall between a commit and its reply, so this share of confirmations is also dropped.
DROPPED = 0.15
REVISED, REGRADED = 0.25, 0.25
PERSISTENCE, TRIES = 120, 10  # seconds of faults, and refusals, after which someone gives up


class Answer(NamedTuple):
    member: int
    evidence: int  # from the address of the page that confirmed it
    given: str


class Work(NamedTuple):
    member: int
    homework: int
    text: str


class Grade(NamedTuple):
    points: int
    comment: str


@dataclass
class Ledger:
    """What FOKE has confirmed. It is kept outside FOKE's database."""

    answers: list[Answer] = field(default_factory=list)
    submissions: list[Work] = field(default_factory=list)
    questions: list[tuple[int, str]] = field(default_factory=list)
    grades: dict[tuple[int, int], Grade] = field(default_factory=dict)  # by member and homework


class Person(Student):
    def __init__(self, port: int, member: Member, ledger: Ledger, pile: Queue[Work]) -> None:
        self.visit = start_visit(member, Role(member.role))
        super().__init__(port, self.visit.root, self.visit.secret, self.visit.root, member.id)
        self.id, self.ledger, self.pile = member.id, ledger, pile
        self.events: Counter[str] = Counter()
        self.is_sending = False

    def request(self, address: str, form: dict[str, str] | None = None) -> tuple[int, str, str]:
        """A page that meets a fault keeps its form, and asks its user to send it again."""
        deadline = time.monotonic() + PERSISTENCE
        while time.monotonic() < deadline:
            self.is_sending = bool(form)
            try:
                reply = super().request(address, form)
            except OSError:
                reply = (502, "", "")
            self.is_sending = False
            if reply[0] >= 500:
                self.events["requests_failed"] += 1
            elif reply[1] and form and self.chance.random() < DROPPED:
                self.events["confirmations_dropped"] += 1
            else:
                return reply
            time.sleep(1)
        self.events["gave_up"] += 1
        raise Failed

    def send(self, address: str, field: str, **values: str) -> bool:
        """Fills in the page's form that has this field. False if FOKE turns it down."""
        page = lxml.html.fromstring(self.open("page", address) or "<p></p>")
        forms = [form for form in page.forms if field in form.fields]
        if not forms:
            return False
        return self.request(address, dict(forms[0].form_values()) | values)[0] == 303


class Learner(Person):
    def __init__(
        self,
        port: int,
        member: Member,
        ledger: Ledger,
        pile: Queue[Work],
        homeworks: list[Homework],
    ) -> None:
        super().__init__(port, member, ledger, pile)
        concepts = list(member.course.concepts.all())
        self.chance.shuffle(concepts)
        self.topics = cycle(concept.name for concept in concepts)
        self.homeworks = [homework.pk for homework in homeworks]
        self.start = self.visit.url("practise", concepts[0].id)

    def work(self, stop: threading.Event) -> None:
        turn = self.chance.randrange(HAND_IN_EVERY * ASK_EVERY)
        while not stop.wait(self.chance.uniform(0.5, 1.5) * EVERY):
            turn += 1
            with suppress(Failed):
                self.find_question()
                self.answer(time.time())
                if turn % HAND_IN_EVERY == 0 and self.homeworks:
                    self._hand_in(self.homeworks.pop(0))
                if turn % ASK_EVERY == 0:
                    self.ask()

    def request(self, address: str, form: dict[str, str] | None = None) -> tuple[int, str, str]:
        status, location, body = super().request(address, form)
        if form and "part-0" in form and (shown := re.search(r"/answers/(\d+)", location)):
            (given,) = re.findall(rf'(?s)value="{form["part-0"]}".*?>(\d+)<', self.page)
            self.ledger.answers.append(Answer(self.id, int(shown[1]), given))
        return status, location, body

    def _hand_in(self, homework: int) -> None:
        for version in range(1 + (self.chance.random() < REVISED)):
            work = Work(self.id, homework, f"I added the readings up, in {version + 2} steps.")
            if not self.send(self.visit.url("my-homework", homework), "text", text=work.text):
                raise Failed
            self.ledger.submissions.append(work)
        self.pile.put(work)

    def ask(self) -> None:
        question = f"What does the {next(self.topics).lower()} describe?"
        if self.send(self.visit.url("tutor"), "question", question=question):
            self.ledger.questions.append((self.id, question))


class Teacher(Person):
    def work(self, stop: threading.Event) -> None:
        while not stop.is_set():
            with suppress(Empty, Failed):
                work = self.pile.get(timeout=0.5)
                self._release(work)
                if self.chance.random() < REGRADED:
                    self.pile.put(work)

    def _release(self, work: Work) -> None:
        grade = Grade(self.chance.randrange(101), f"Note {self.chance.getrandbits(32)}.")
        address = self.visit.url("submission", work.homework, work.member)
        fields = {"mark": str(grade.points), "comment": grade.comment, "release": "on"}
        # If the first sending did arrive, the page says that there is a mark and to send again.
        if any(self.send(address, "offer", **fields) for _ in range(TRIES)):
            self.ledger.grades[work.member, work.homework] = grade
        else:
            self.events["gave_up"] += 1
