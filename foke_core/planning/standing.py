"""What a student's record on one topic amounts to, and what to do about it."""

from collections.abc import Callable
from datetime import datetime, timedelta
from functools import wraps
from typing import TypeVar

from foke_core.planning.practice import gap
from foke_core.planning.values import Kind, Topic
from foke_core.tracing.mastery import Level

T = TypeVar("T")

RECENT = 5  # the answers that a reason counts
JUST_BEFORE = timedelta(minutes=20)
READ_AGAIN_AFTER = timedelta(days=1)  # for a reading that was too hard


def _once(judge: Callable[[Topic], T]) -> Callable[[Topic], T]:
    def judged(topic: Topic) -> T:
        if judge not in topic.judged:
            topic.judged[judge] = judge(topic)
        return topic.judged[judge]

    return wraps(judge)(judged)


@_once
def touched_at(topic: Topic) -> datetime | None:
    """When they last studied it."""
    for each in reversed(topic.tries):
        if not each.placing:
            return max(each.at, topic.read_at or each.at)
    return topic.read_at


def said(topic: Topic) -> str:
    """Their verdict on its reading, until an answer tells more."""
    return topic.verdict if topic.read_at and topic.read_at == touched_at(topic) else ""


@_once
def is_shaky(topic: Topic) -> bool:
    if said(topic) == "hard":
        return True
    if all(each.placing for each in topic.tries):
        return False
    recent = [each.right for each in topic.tries[-RECENT:]]
    if topic.mastery is None or topic.mastery.level == Level.STRONG or all(recent):
        return False
    # One slip among right answers calls for practice, and not for going back.
    if recent[-1]:
        return topic.mastery.level == Level.WEAK and 2 * recent.count(False) > len(recent)
    return 2 * recent.count(False) >= len(recent) or not recent[-2]


@_once
def is_solid(topic: Topic) -> bool:
    """Known, as far as anything can show."""
    if is_shaky(topic):
        return False
    if _is_placed(topic) or said(topic) == "easy":
        return True
    if topic.mastery and topic.tries:
        return topic.mastery.level == Level.STRONG
    return bool(topic.read_at and not topic.questions)


@_once
def is_new(topic: Topic) -> bool:
    return touched_at(topic) is None and not _is_placed(topic)


def _is_placed(topic: Topic) -> bool:
    return topic.placed and all(each.right for each in topic.tries[-1:])


def review_overdue(topic: Topic, now: datetime) -> float:
    """1 or more once a topic that was last answered right is due for review."""
    return (
        (now - topic.tries[-1].at) / review_gap(topic)
        if topic.tries and topic.tries[-1].right
        else 0
    )


@_once
def review_gap(topic: Topic) -> timedelta:
    return gap(topic.tries)


@_once
def action_on(topic: Topic) -> Kind | None:
    """None when there is nothing useful to do on it just now."""
    if is_new(topic):
        to_read = not any(each.right for each in topic.tries)
    elif topic.read_long_ago and said(topic) == "hard":
        to_read = True
    elif topic.tries:
        last = topic.tries[-1]
        unread = topic.read_at is None or topic.read_at < last.at - JUST_BEFORE
        to_read = unread and is_shaky(topic) and not (last.right and topic.askable)
    else:
        to_read = False
    if topic.readable and to_read:
        return "read"
    return "practise" if topic.askable else None
