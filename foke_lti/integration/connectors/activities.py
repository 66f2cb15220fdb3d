"""The LMS's activities in the course. Each is tagged through a question that stands for it."""

from collections import defaultdict
from collections.abc import Iterable

from django.db import transaction

from foke_core.content.question import Question as Content
from foke_core.content.richtext import from_plain
from foke_core.formats.reports.summaries import comparable
from foke_lti.courses.bank import save_questions
from foke_lti.courses.models import Course
from foke_lti.courses.signals import course_changed
from foke_lti.integration.connectors.questions import follow_hiding
from foke_lti.integration.models import Feed, PulledActivity, Recheck
from foke_lti.learning.models import Activity
from foke_lti.lms import native
from foke_lti.lms.transport import origin

KEY = "lms-activity:"
MOST_ASKED = 10


def note_activities(course: Course, listed: list[native.Activity], *, in_bulk: bool) -> None:
    """What is not listed is hidden or deleted, which look the same from outside."""
    rows = {row.lms_id: row for row in course.pulled_activities.all()}
    own = {comparable(label) for label in course.context.columns.values_list("label", flat=True)}
    asked, contents, doubted = _asked_in(course), {}, []
    for each in listed:
        is_new = each.id not in rows
        row = rows.pop(each.id, None) or course.pulled_activities.create(lms_id=each.id)
        arrived = is_new or not row.shown
        if (arrived and (in_bulk or each.unwatched)) or (not is_new and row.terms != each.terms):
            doubted.append(row)
        # A column of FOKE's that belongs to no link looks like any other, but for its name.
        named_like_ours = each.plain_column and comparable(each.title) in own
        facts = {
            "shown": True,
            "url": each.url if origin(each.url) else "",
            "restricted": each.restricted,
            "terms": each.terms,
            "takes_work": each.takes_work,
        }
        if any(getattr(row, name) != value for name, value in facts.items()):
            course.pulled_activities.filter(id=row.id).update(**facts)
        if each.by_tool or named_like_ours:
            disown(course, [each.id])
        elif not row.by_tool:
            title = each.title or "Untitled activity"
            text = f"<p>{from_plain(title)}</p>{each.text}{''.join(asked[row.id][:MOST_ASKED])}"
            contents[row] = Content(key=KEY + each.id, name=title, type="essay", text=text)
    questions = save_questions(course, contents.values(), activities=True)
    for row, content in contents.items():
        if row.activity_id is None:
            row.activity, _ = Activity.objects.get_or_create(question=questions[content.key])
            row.save(update_fields=["activity"])
    for row in rows.values():
        if row.shown:
            row.works.update(hidden=True, stamp=native.HIDDEN)
            course.pulled_activities.filter(id=row.id).update(shown=False, outdated=True)
    recheck(doubted)
    follow_hiding(course)
    update_links(course)


def _asked_in(course: Course) -> dict[int, list[str]]:
    """A title such as "Quiz 3" says little, so a quiz is tagged by its questions too."""
    found = defaultdict(list)
    rows = course.pulled_questions.order_by("digest").values_list("activities", "asked__text")
    for activity, text in rows:
        found[activity].append(f"<div>{text}</div>")
    return found


def disown(course: Course, lms_ids: Iterable[str]) -> None:
    """An external tool gives the marks, and that tool may be FOKE."""
    rows = course.pulled_activities.filter(lms_id__in=lms_ids, by_tool=False)
    rows.update(by_tool=True, outdated=True)


def recheck(activities: Iterable[PulledActivity]) -> None:
    Recheck.objects.bulk_create(Recheck(activity=activity) for activity in activities)


@transaction.atomic
def update_links(course: Course) -> None:
    """Paths link only to what the LMS is known to show, so to nothing while the feed is off."""
    is_on = Feed.objects.filter(course=course, is_on=True).exists()
    changed = []
    for row in course.pulled_activities.select_related("activity"):
        url = row.url if is_on and row.shown and row.counts else ""
        offered = row.offered and not row.restricted
        if (link := row.activity) and (link.url, link.offered) != (url, offered):
            link.url, link.offered = url, offered
            changed.append(link)
    if changed:
        Activity.objects.bulk_update(changed, ["url", "offered"])
        course_changed.send(Course, course=course)
