"""What a student's record on one topic amounts to, what to do about it, and how to say so."""

from datetime import date, datetime, timedelta

from foke_core.planning.practice import overdue
from foke_core.planning.values import Kind, Topic, Try
from foke_core.tracing.mastery import Level

RECENT = 5  # the answers that a reason counts
JUST_BEFORE = timedelta(minutes=20)
READ_AGAIN_AFTER = timedelta(days=1)  # for a reading that was too hard


def touched_at(topic: Topic) -> datetime | None:
    """When they last studied it."""
    for each in reversed(topic.tries):
        if not each.placing:
            return max(each.at, topic.read_at or each.at)
    return topic.read_at


def said(topic: Topic) -> str:
    """Their verdict on its reading, until an answer tells more."""
    return topic.verdict if topic.read_at and topic.read_at == touched_at(topic) else ""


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


def is_solid(topic: Topic) -> bool:
    """Known, as far as anything can show."""
    if is_shaky(topic):
        return False
    if _is_placed(topic) or said(topic) == "easy":
        return True
    if topic.mastery and topic.tries:
        return topic.mastery.level == Level.STRONG
    return bool(topic.read_at and not topic.questions)


def is_new(topic: Topic) -> bool:
    return touched_at(topic) is None and not _is_placed(topic)


def _is_placed(topic: Topic) -> bool:
    return topic.placed and all(each.right for each in topic.tries[-1:])


def review_overdue(topic: Topic, now: datetime) -> float:
    """1 or more once a topic that was last answered right is due for review."""
    return overdue(topic.tries, now) if topic.tries and topic.tries[-1].right else 0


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


def record(topic: Topic) -> str:
    """The start of a sentence, ending in the topic's name, that the student can check."""
    if verdict := {"hard": "too hard", "easy": "too easy"}.get(said(topic)):
        return f"You answered “{verdict}” after reading about {topic.name}"
    if topic.read_at and all(each.placing for each in topic.tries):
        return f"You have read about {topic.name}"
    if not topic.tries:
        if topic.placed:
            return f"Your opening check suggests that you know {topic.name}"
        return f"You have not started {topic.name}"
    if (last := topic.tries[-1]).whole:
        marks = "got most" if last.right else "lost half or more"
        return f"You {marks} of the marks in “{last.where}”, on {topic.name}"
    if last.placing and len(topic.tries) == 1:
        outcome = "partly got" if last.partly else "got" if last.right else "missed"
        return f"You {outcome} the opening check's question on {topic.name}"
    recent = [each for each in topic.tries if not each.whole][-RECENT:]
    places = {each.where for each in recent}
    opening = f"In “{recent[0].where}”, you" if len(places) == 1 and recent[0].where else "You"
    return f"{opening} {_outcome(recent, is_shaky(topic))} on {topic.name}"


def _outcome(recent: list[Try], shaky: bool) -> str:
    """Partial credit is called neither right nor missed, and a repeat is not another question."""
    count, missed = len(recent), sum(not each.right for each in recent)
    partly = any(each.partly for each in recent)
    if count == 1:
        got = "got your first question partly right" if partly else "got your first question right"
        return "missed your first question" if missed and not partly else got
    asked = [each.question for each in recent if each.question is not None]
    last = f"your last {count} {'questions' if len(set(asked)) == len(asked) else 'attempts'}"
    if missed and (2 * missed >= count or shaky):
        which = last if missed == count else f"{missed} of {last}"
        return f"lost half or more of the marks in {which}" if partly else f"missed {which}"
    which = f"{count - missed} of {last}" if missed else last
    return f"got most of the marks in {which}" if partly else f"got {which} right"


def day(when: date, now: datetime) -> str:
    """Never "tomorrow", since a reason may be read days later in the LMS."""
    if isinstance(when, datetime):
        when = when.astimezone(now.tzinfo)
    return f"{when.day} {when:%B}"
