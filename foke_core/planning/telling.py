"""A student's record on a topic, and dates, in words that they can check."""

from datetime import date, datetime

from foke_core.content.translation import gettext as _
from foke_core.content.translation import gettext_noop
from foke_core.planning.standing import RECENT, is_shaky, said
from foke_core.planning.values import Topic, Try

DAYS = [
    gettext_noop("{day} January"),
    gettext_noop("{day} February"),
    gettext_noop("{day} March"),
    gettext_noop("{day} April"),
    gettext_noop("{day} May"),
    gettext_noop("{day} June"),
    gettext_noop("{day} July"),
    gettext_noop("{day} August"),
    gettext_noop("{day} September"),
    gettext_noop("{day} October"),
    gettext_noop("{day} November"),
    gettext_noop("{day} December"),
]


def record(topic: Topic) -> str:
    """The start of a sentence, ending in the topic's name."""
    where = topic.tries[-1].where if topic.tries else ""
    if simple := _in_one_phrase(topic):
        return simple.format(topic=topic.name, where=where)
    recent = [each for each in topic.tries if not each.whole][-RECENT:]
    told = _outcome(recent, topic.name, shaky=is_shaky(topic))
    if where and all(each.where == where for each in recent):
        return _("In “{where}”, {record}").format(where=where, record=told[0].lower() + told[1:])
    return told


def _in_one_phrase(topic: Topic) -> str:
    # Translators: end these and the phrases below with {topic}. A clause about it may follow.
    if said(topic) == "hard":
        return _("You answered “too hard” after reading about {topic}")
    if said(topic) == "easy":
        return _("You answered “too easy” after reading about {topic}")
    if topic.read_at and all(each.placing for each in topic.tries):
        return _("You have read about {topic}")
    if not topic.tries:
        if topic.placed:
            return _("Your opening check suggests that you know {topic}")
        return _("You have not started {topic}")
    if (last := topic.tries[-1]).whole:
        if last.right:
            return _("You got most of the marks in “{where}”, on {topic}")
        return _("You lost half or more of the marks in “{where}”, on {topic}")
    if not last.placing or len(topic.tries) > 1:
        return ""
    if last.partly:
        return _("You partly got the opening check's question on {topic}")
    if last.right:
        return _("You got the opening check's question on {topic}")
    return _("You missed the opening check's question on {topic}")


def _outcome(recent: list[Try], topic: str, *, shaky: bool) -> str:
    """Partial credit is called neither right nor missed, and a repeat is not another question."""
    count, missed = len(recent), sum(not each.right for each in recent)
    partly = any(each.partly for each in recent)
    if count == 1:
        if partly:
            return _("You got your first question partly right on {topic}").format(topic=topic)
        if missed:
            return _("You missed your first question on {topic}").format(topic=topic)
        return _("You got your first question right on {topic}").format(topic=topic)
    if missed and (2 * missed >= count or shaky):
        some, phrase = missed, _("You missed {which} on {topic}")
        if partly:
            phrase = _("You lost half or more of the marks in {which} on {topic}")
    else:
        some, phrase = count - missed, _("You got {which} right on {topic}")
        if partly:
            phrase = _("You got most of the marks in {which} on {topic}")
    return phrase.format(which=_some_of(recent, some), topic=topic)


def _some_of(recent: list[Try], some: int) -> str:
    asked = [each.question for each in recent if each.question is not None]
    if len(set(asked)) == len(asked):
        every, part = _("your last {count} questions"), _("{some} of your last {count} questions")
    else:
        every, part = _("your last {count} attempts"), _("{some} of your last {count} attempts")
    return (every if some == len(recent) else part).format(some=some, count=len(recent))


def day(when: date, now: datetime) -> str:
    """Never "tomorrow", since a reason may be read days later in the LMS."""
    if isinstance(when, datetime):
        when = when.astimezone(now.tzinfo)
    return _(DAYS[when.month - 1]).format(day=when.day)
