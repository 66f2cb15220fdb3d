"""A report without its results: all that matching needs, and small enough to keep for a page."""

from collections import defaultdict
from typing import Any

from pydantic import BaseModel

from foke_core.content.results import Item, Person, Report

_ANSWERS_KEPT = 20


class Outline(BaseModel):
    title: str
    people: list[Person]
    items: list[Item]
    answers: list[list[str]]  # some that were given to each item without wording
    highest: list[float | None]  # the best mark of each item that needs a maximum
    undated: bool
    local_time: str  # an example, if the report's times name no zone


def outline_of(report: Report) -> Outline:
    answers: dict[Item, set[str]] = defaultdict(set)
    highest: dict[Item, float] = {}
    for result in report.results:
        item = result.item
        if result.answer and not item.text and len(answers[item]) < _ANSWERS_KEPT:
            answers[item].add(result.answer[:500])
        if result.mark is not None:
            highest[item] = max(result.mark, highest.get(item, result.mark))
    times = (result.at for result in [*report.results, *report.unmarked])
    latest = max((at for at in times if at and at.tzinfo is None), default=None)
    return Outline(
        title=report.title,
        people=list(report.people),
        items=list(report.items),
        answers=[sorted(answers[item]) for item in report.items],
        highest=[highest.get(item) for item in report.items],
        undated=any(result.at is None for result in report.results),
        local_time=f"{latest:%Y-%m-%d %H:%M}" if latest else "",
    )


def dump_outlines(reports: list[Report]) -> list[dict[str, Any]]:
    return [outline_of(report).model_dump(mode="json") for report in reports]
