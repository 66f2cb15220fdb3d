"""Finding a report's question in the bank."""

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable
from functools import cached_property

from foke_core.content.question import Question as Content
from foke_core.content.results import Item
from foke_core.formats.banks.keys import id_number
from foke_core.formats.reports.summaries import comparable, wording, words_of
from foke_lti.courses.models import Course, Question

Index = dict[str, list[Question]]

_BETWEEN_ANSWERS = re.compile(r"; | -> |part \d+: ")
_NUMBERED = re.compile(r"q(?:uestion)?\W*0*(\d+)\b", re.IGNORECASE)
_OPENING = 40  # letters


class Lookup:
    def __init__(self, course: Course) -> None:
        rows = course.questions.select_related("version").defer("analysis")
        self.by_id = {row.id: row for row in rows}
        self.by_key = {row.key: row for row in self.by_id.values()}
        self.bank = [row for row in self.by_id.values() if not row.is_activity]

    def exact(self, item: Item) -> Question | None:
        """The only question with this id, or else with this wording and these choices."""
        if item.is_activity:
            return None
        if item.key and (found := _only(self._by_id_number.get(item.key, []))):
            return found
        alike = self._by_wording.get(comparable(item.text), []) if item.text else []
        return _only([row for row in alike if _has_choices(row.content, item.choices)])

    def suggest(self, item: Item, answers: list[str]) -> Question | None:
        if item.is_activity:
            return None
        return (
            _only(self._by_name.get(comparable(item.label), []))
            or _only(self._by_opening.get(comparable(item.text)[:_OPENING], []))
            or self._answered_with(answers)
            or _only(self._by_number.get(_number(item.label), []))
        )

    def _answered_with(self, answers: list[str]) -> Question | None:
        """The question that knows the most of the answers that students gave."""
        given = {comparable(p) for answer in answers for p in _BETWEEN_ANSWERS.split(answer)} - {""}
        known = Counter(row for piece in given for row in self._by_answer.get(piece, []))
        best = max(known.values(), default=0)
        return _only([row for row, n in known.items() if n == best and 2 * n >= len(given)])

    @cached_property
    def _by_id_number(self) -> Index:
        return self._index(lambda row: [id_number(row.key), row.key])

    @cached_property
    def _by_wording(self) -> Index:
        return self._index(lambda row: map(comparable, (wording(row.content), row.content.stem)))

    @cached_property
    def _by_opening(self) -> Index:
        return self._index(lambda row: [comparable(wording(row.content))[:_OPENING]])

    @cached_property
    def _by_name(self) -> Index:
        return self._index(lambda row: [comparable(row.name)])

    @cached_property
    def _by_number(self) -> Index:
        return self._index(lambda row: [_number(row.name)])

    @cached_property
    def _by_answer(self) -> Index:
        return self._index(
            lambda row: (comparable(p.written(a)) for p in row.content.parts for a in p.answers)
        )

    def _index(self, keys_of: Callable[[Question], Iterable[str]]) -> Index:
        index: Index = defaultdict(list)
        for row in self.bank:
            for key in set(keys_of(row)) - {""}:
                index[key].append(row)
        return index


def _only(rows: list[Question]) -> Question | None:
    return rows[0] if len(rows) == 1 else None


def _number(name: str) -> str:
    return found[1] if (found := _NUMBERED.match(name)) else ""


def _has_choices(question: Content, shown: tuple[str, ...]) -> bool:
    own = (words_of(answer.text) for part in question.parts for answer in part.answers)
    pieces = sorted(comparable(piece) for choice in own for piece in choice.split("; "))
    return not shown or pieces == sorted(map(comparable, shown))
