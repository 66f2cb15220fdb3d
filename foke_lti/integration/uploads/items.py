"""What each question or column of a report stands for in the course."""

import json
import re
from collections import defaultdict
from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import cached_property

from django.utils.translation import gettext as _

from foke_core.content.results import Item
from foke_core.formats.reports.summaries import comparable
from foke_lti.courses.digests import digest
from foke_lti.courses.models import Course, Question
from foke_lti.integration.models import ItemMatch
from foke_lti.integration.uploads import kept
from foke_lti.integration.uploads.lookup import Lookup
from foke_lti.integration.uploads.outlines import Outline


@dataclass(frozen=True)
class Target:
    question: Question | None = None
    keep: bool = False  # as an activity of its own, when it is no question
    out_of: float | None = None
    settled: bool = False  # nothing is left for a teacher to choose
    note: str = ""
    suggestion: Question | None = None


class ItemMatcher:
    def __init__(self, course: Course) -> None:
        self.course, self.lookup = course, Lookup(course)
        self.chosen: dict[str, dict[str, ItemMatch]] = defaultdict(dict)
        for match in course.item_matches.order_by("id"):
            self.chosen[match.digest][match.scope] = match
        self.own_columns = {
            comparable(name)
            for names in (
                course.context.columns.values_list("label", flat=True),
                course.links.values_list("title", flat=True),
            )
            for name in names
        }

    def match(self, outline: Outline) -> dict[Item, Target]:
        return {
            item: self._target(outline.title, item, answers)
            for item, answers in zip(outline.items, outline.answers, strict=True)
        }

    def _target(self, title: str, item: Item, answers: list[str]) -> Target:
        if item.is_activity and comparable(item.text or item.label) in self.own_columns:
            return Target(settled=True, note=_("FOKE wrote this column itself, so it is left out."))
        exact = self.lookup.exact(item)
        if exact and not item.needs_maximum:
            return Target(exact, settled=True)
        choices = self.chosen.get(_digest(item), {})
        if choice := choices.get(_scope(title, item)):
            question = self.lookup.by_id.get(choice.question_id or 0)
            target = Target(question, choice.keep, choice.out_of, note=_("As you chose last time."))
        elif exact:
            note = _(
                "The maximum is the question's points in your bank. Check it against the quiz."
            )
            target = Target(exact, out_of=exact.content.points or None, note=note)
        else:
            target = self._default(item)
        if target.question:
            return target
        # The same quiz may have come before, in a file with a longer or shorter name.
        related = (c for scope, c in choices.items() if c != choice and _related(scope, title))
        earlier = next(filter(None, (self._chosen_question(c, item) for c in related)), None)
        return replace(target, suggestion=earlier or self.lookup.suggest(item, answers))

    @cached_property
    def _quizzes(self) -> list[str]:
        return kept.quiz_titles(self.course)

    def _chosen_question(self, choice: ItemMatch, item: Item) -> Question | None:
        activity = self.lookup.by_key.get(activity_key(choice.scope, item)) if choice.keep else None
        return self.lookup.by_id.get(choice.question_id or 0) or activity

    def _default(self, item: Item) -> Target:
        if item.is_tool:
            return Target(
                note=_("An external tool wrote this column. Leave it out if that is FOKE.")
            )
        if item.is_activity and any(
            _related(quiz, item.text or item.label) for quiz in self._quizzes
        ):
            return Target(
                note=_("You seem to have added this quiz's results question by question.")
            )
        # An activity is tagged by its words, and "Q. 3" has none.
        return Target(keep=item.is_activity or bool(item.text))


def remember_items(course: Course, title: str, targets: Mapping[Item, Target]) -> None:
    rows = {(_scope(title, item), _digest(item)): target for item, target in targets.items()}
    ItemMatch.objects.bulk_create(
        [
            ItemMatch(
                course=course,
                scope=scope,
                digest=item,
                question=target.question,
                keep=target.keep,
                out_of=target.out_of,
            )
            for (scope, item), target in rows.items()
        ],
        update_conflicts=True,
        unique_fields=["course", "scope", "digest"],
        update_fields=["question", "keep", "out_of"],
        batch_size=1000,
    )


def activity_key(title: str, item: Item) -> str:
    return f"activity:{digest(_scope(title, item) + _digest(item))}"


def _scope(title: str, item: Item) -> str:
    """Only a bare label, such as "Q. 1", needs the title to say what it is."""
    return "" if item.is_activity or item.text else title.casefold()[:255]


def _digest(item: Item) -> str:
    return digest(json.dumps([item.label.casefold(), comparable(item.text), item.choices]))


def _related(one: str, other: str) -> bool:
    """Whether one title is the other with words before or after it."""
    short, long = sorted((re.findall(r"[^\W_]+", t.casefold()) for t in (one, other)), key=len)
    return bool(short) and short in (long[: len(short)], long[-len(short) :])
