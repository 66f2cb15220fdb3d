"""The form on which a teacher matches an upload's students and questions."""

from dataclasses import dataclass
from functools import cache
from zoneinfo import available_timezones

from django.conf import settings
from django.db import transaction
from django.http import QueryDict
from django.utils.translation import gettext as _

from foke_core.content.numbers import BadNumber, read_number, write_number
from foke_core.content.results import Item, Person
from foke_lti.courses.digests import digest
from foke_lti.courses.models import Member, Question, Role
from foke_lti.integration.models import Upload
from foke_lti.integration.uploads import intake
from foke_lti.integration.uploads.items import ItemMatcher, Target, remember_items
from foke_lti.integration.uploads.outlines import Outline
from foke_lti.integration.uploads.students import match_people, remember_people

KEEP = "keep"
MOST_ROWS = 300  # of each kind on the page, which keeps it within Django's limit on fields


@dataclass
class StudentRow:
    field: str
    person: Person
    member: Member | None
    suggestion: Member | None


@dataclass
class ItemRow:
    field: str
    title: str
    item: Item
    target: Target
    highest: float | None
    out_of: str
    error: str = ""


@cache
def time_zones() -> list[str]:
    return sorted(available_timezones() - {"Factory", "localtime"})


class Matching:
    def __init__(self, upload: Upload) -> None:
        self.upload, course = upload, upload.course
        outlines = [Outline.model_validate(outline) for outline in upload.outlines]
        self.members = list(course.members.filter(role=Role.STUDENT).order_by("name", "id"))
        identities = match_people(course, (person for o in outlines for person in o.people))
        self.exact_students = sum(identity.exact for identity in identities.values())
        students = [
            StudentRow(_field("student", person), person, identity.member, identity.suggestion)
            for person, identity in identities.items()
            if not identity.exact
        ]
        # Those still open go first, so that each further upload gets through a long list.
        students.sort(key=lambda row: row.member is not None)
        matcher = ItemMatcher(course)
        self.by_id = matcher.lookup.by_id
        self.questions = sorted(self.by_id.values(), key=lambda q: (q.is_activity, q.name))
        rows = [row for outline in outlines for row in _item_rows(outline, matcher)]
        self.exact_items = sum(bool(row.target.settled and row.target.question) for row in rows)
        self.own_columns = [r.item for r in rows if r.target.settled and not r.target.question]
        items = [row for row in rows if not row.target.settled]
        if len(items) > MOST_ROWS:
            items.sort(key=lambda row: row.target.question is not None)
        self.students, self.more_students = students[:MOST_ROWS], len(students[MOST_ROWS:])
        self.items, self.more_items = items[:MOST_ROWS], len(items[MOST_ROWS:])
        self.undated = any(outline.undated for outline in outlines)
        self.local_time = next((o.local_time for o in outlines if o.local_time), "")
        earlier = course.uploads.exclude(time_zone="").order_by("-id")
        self.chosen_zone = earlier.values_list("time_zone", flat=True).first()
        self.time_zone = self.chosen_zone or settings.TIME_ZONE
        self.time_zones = time_zones()
        self.visibility = self.error = ""

    @property
    def suggests_students(self) -> bool:
        return any(row.suggestion for row in self.students)

    @property
    def suggests_items(self) -> bool:
        return any(row.target.suggestion for row in self.items)

    def submit(self, data: QueryDict) -> bool:
        """Save the choices and have the results added. If not, `error` says why."""
        members = {str(member.id): member for member in self.members}
        for student in self.students:
            if student.field in data:
                student.member = members.get(str(data[student.field]))
        questions = {str(question.id): question for question in self.questions}
        for row in self.items:
            if row.field in data:
                _fill(row, data, questions)
        self.visibility = data.get("visibility", "")
        if (zone := data.get("time_zone", "")) in self.time_zones:
            self.time_zone = self.chosen_zone = zone
        if any(row.error for row in self.items):
            self.error = _("Say what each column is out of, or leave it out.")
        elif self.visibility not in ("shown", "hidden"):
            self.error = _("Say whether students may already see these results.")
        else:
            self._save()
        return not self.error

    @transaction.atomic
    def _save(self) -> None:
        course = self.upload.course
        remember_people(course, {row.person: row.member for row in self.students})
        for title in {row.title for row in self.items}:
            remember_items(
                course, title, {r.item: r.target for r in self.items if r.title == title}
            )
        zone = self.time_zone if self.local_time else ""
        intake.add_results(self.upload, hidden=self.visibility == "hidden", time_zone=zone)


def _item_rows(outline: Outline, matcher: ItemMatcher) -> list[ItemRow]:
    targets = matcher.match(outline).items()
    return [
        ItemRow(
            field=_field("item", (outline.title, item)),
            title=outline.title,
            item=item,
            target=target,
            highest=highest,
            out_of=write_number(target.out_of) if target.out_of else "",
        )
        for (item, target), highest in zip(targets, outline.highest, strict=True)
    ]


def _field(kind: str, subject: object) -> str:
    """Named by what it is about, since the rows may change while the page is open."""
    return f"{kind}-{digest(repr(subject))[:16]}"


def _fill(row: ItemRow, data: QueryDict, questions: dict[str, Question]) -> None:
    choice, row.out_of = data.get(row.field, ""), data.get(f"{row.field}-out-of", "").strip()
    try:
        out_of = max(read_number(row.out_of), 0) or None
    except BadNumber:
        out_of = None
    row.target = Target(
        questions.get(choice), choice == KEEP, out_of, suggestion=row.target.suggestion
    )
    if (row.target.question or row.target.keep) and row.highest is not None and not out_of:
        row.error = _("Enter the most that a student could get, such as 10.")
