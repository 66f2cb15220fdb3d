"""Gathering a bank, so that each of its items ends up as a question or as skipped."""

import textwrap
from collections.abc import Iterator
from contextlib import contextmanager

from foke_core.content.checks import BadQuestion, check
from foke_core.content.errors import BadFile
from foke_core.content.numbers import BadNumber
from foke_core.content.question import FULL, Question
from foke_core.content.translation import gettext as _
from foke_core.content.translation import gettext_noop
from foke_core.formats import limits
from foke_core.formats.banks.keys import make_unique
from foke_core.formats.contents import Contents, Skipped

MAX_QUESTIONS = 50_000
NOT_A_QUESTION = gettext_noop("It is a piece of text with nothing to answer.")


class Bank:
    def __init__(self) -> None:
        self.contents = Contents()
        self.items = self.letters = 0

    @contextmanager
    def item(self, name: str) -> Iterator[None]:
        """Read one item in this block. If it cannot be used, it is skipped with the reason."""
        self.items += 1
        if self.items > MAX_QUESTIONS:
            raise BadFile(
                _("It holds more than {most:,} questions. Export it in parts.").format(
                    most=MAX_QUESTIONS
                )
            )
        if self.letters > limits.FILE_BYTES:  # many questions can repeat one passage
            size = limits.megabytes(limits.FILE_BYTES)
            raise BadFile(
                _("Its questions come to more than {size} of text. Export it in parts.").format(
                    size=size
                )
            )
        try:
            yield
        except (BadQuestion, BadNumber, BadFile) as error:
            name = short_name(name) or _("Question {number}").format(number=self.items)
            self.contents.skipped.append(Skipped(name, str(error)))

    def add(self, question: Question) -> None:
        self.letters += len(question.text)
        check(question)
        for part in question.parts if question.type != "cloze" else []:
            if part.kind != "many" and (best := max(a.credit for a in part.answers)) < FULL:
                raise BadQuestion(_("Its best answer earns only {best:.0%}.").format(best=best))
        question.name = question.name or short_name(question.stem) or f"Question {self.items}"
        self.contents.questions.append(question)

    def finish(self) -> Contents:
        make_unique(self.contents.questions)
        return self.contents


def short_name(text: str) -> str:
    return textwrap.shorten(text[:400], 80, placeholder="…")


def unsupported(kind: str) -> BadQuestion:
    return BadQuestion(_("FOKE cannot ask questions of the type “{kind}”.").format(kind=kind[:60]))
