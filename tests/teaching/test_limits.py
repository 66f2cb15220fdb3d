"""An assistant who is limited to a group, at every address that a teacher has."""

import re
from itertools import product

import pytest
from django.apps import apps
from django.db.models import ForeignKey

from foke_lti.courses.models import Member, Visit
from foke_lti.homework import marking
from foke_lti.homework.assignments import new_homework, save_homework
from foke_lti.homework.models import Appeal, Mark
from foke_lti.lms import outbox
from foke_lti.tutor.tutors import first_tutor
from tests.site.crawl import crawl
from tests.site.test_access import IN_A_VISIT
from tests.support.course import HOMEWORK
from tests.support.people import Person, text_of

pytestmark = pytest.mark.access

FOR_TEACHERS = {r: p for r, p in IN_A_VISIT.items() if "teacher" in p.callback.roles}
TO_READ = {"lessons", "map", "map-concept", "progress", "questions", "question", "grades"}
TO_USE = {
    *("home", "preview", "lesson", "image", "shared-tree", "choose-group", "roster", "column"),
    *("overview", "attention", "inbox", "class", "heat-map", "trends", "class-concept", "assign"),
    *("student", "student-concept", "reported-replies", "homeworks", "homework", "extensions"),
    *("submission", "mark-next", "release-marks", "attachment"),
}


class Busy:
    """A student who has left a trace, with their name in it, wherever one can."""

    def __init__(self, room, homework, name, *, marked):
        self.person = room.student(name, 0, 0, 0, wrong=f"{name}'s guess")
        member = self.member = self.person.member
        self.work = homework.submissions.create(
            member=member, text=f"{name}'s essay", current=True, group=1
        )
        self.file = self.work.attachments.create(name=f"{name}.txt", data=name.encode())
        if marked:
            scores = dict.fromkeys(homework.out_of, 1)
            mark = marking.draft_mark(homework, self.work, room.teacher.member, scores)
            mark.suggested_score = 1
            marking.save_marks(homework, [mark])
            Appeal.objects.create(submission=self.work, reason=f"{name}'s appeal")
        self.extension = homework.extensions.create(member=member)
        talk = member.conversations.create(tutor=first_tutor(room.course))
        self.report = talk.exchanges.create(question=f"{name} asks", report=f"{name} reports")
        column = homework.link.column
        column.deliveries.create(user_id=member.user_id, score=0.5, state="held", reason=name)


@pytest.fixture
def homework(room):
    row = save_homework(new_homework(room.course), **HOMEWORK)
    row.link.column = outbox.column_for(room.course.context, row.link.key, "Essay", 10)
    row.link.save()
    return row


@pytest.fixture
def insider(room, homework):
    return Busy(room, homework, "Insider", marked=False)


@pytest.fixture
def assistant(room, insider):
    person = Person(room.course, "teacher", name="Assistant", listed_as_owner=False)
    group = room.group("Theirs", insider.person)
    room.teacher.post("limit", {"group": group.id}, person.member.id)
    room.settle()
    return person


def outsiders(room, homework):
    found = [Busy(room, homework, f"Outsider {n}", marked=bool(n)) for n in range(2)]
    room.group("Outsiders", *(each.person for each in found))
    room.settle()
    return found


def rows_about(members):
    """Every row that names one of them, or their work."""
    ids = [member.id for member in members]
    found = [list(Mark.objects.filter(submission__member__in=ids).order_by("pk").values())]
    found += [list(member.conversations.values("exchanges__report_read")) for member in members]
    for model in apps.get_models(include_auto_created=True):
        for field in model._meta.fields:
            if isinstance(field, ForeignKey) and field.related_model is Member:
                rows = model._base_manager.filter(**{f"{field.name}__in": ids})
                found.append(list(rows.order_by("pk").values()))
    return found


def test_no_address_shows_or_changes_anyone_else(room, homework, insider, assistant):
    others = outsiders(room, homework)
    before, allowed = rows_about([each.member for each in others]), {"get": set(), "post": set()}
    for other, (route, pattern), method in product(others, FOR_TEACHERS.items(), allowed):
        ids = {
            "visit_id": assistant.visit.id,
            "member_id": other.member.id,
            "attachment_id": other.file.id,
            "link_id": homework.pk,
            "concept_id": room.concepts[0].id,
            "question_id": room.questions[0].id,
            "kind": "stuck",
        }
        address = "/" + re.sub(r"<\w+:(\w+)>", lambda m, ids=ids: str(ids.get(m[1], 1)), route)
        offer = marking.Offer(
            submission=other.work.id, scores=homework.out_of, out_of=homework.out_of
        )
        naming = dict.fromkeys(["member", "resume", "former_staff"], other.member.id)
        forms = [
            naming | {"extra_attempts": 3, "read": other.report.id, "offer": offer.signed},
            {"csv": "", "up_to": 10**9, "remove": other.extension.id, "later": ""},
            {"group": other.member.groups.get().id},
        ]
        for form in forms if method == "post" else [{}]:
            response = getattr(assistant.client, method)(address, form, follow=True)
            assert "Outsider" not in response.text, address
            if response.status_code != 403:
                allowed[method].add(pattern.name)
            if ("<int:member_id>" in route and method == "get") or "attachment" in route:
                assert response.status_code in (403, 404, 405), address
            Visit.objects.update(previewing=False)
    assert allowed == {"get": TO_USE | TO_READ, "post": TO_USE}
    assert rows_about([each.member for each in others]) == before

    own = marking.offer_for(homework, insider.work).signed
    form = {"offer": own, "mark": 5, "similar": others[0].work.id, "release": ""}
    assistant.post("submission", form, homework.pk, insider.member.id)
    assert insider.work.marks.get().released_at
    assert rows_about([each.member for each in others]) == before


def test_no_page_or_count_depends_on_anyone_else(room, homework, assistant):
    addresses, pages = crawl(assistant, limited=True)
    assert pages >= {"overview", "inbox", "submission", "column", "reported-replies", "extensions"}

    def everything():
        return {name: text_of(assistant.open(addresses[name])) for name in pages}

    before = everything()
    assert "Insider reports" in before["inbox"]
    outsiders(room, homework)
    assert everything() == before
    inbox = room.teacher.read("inbox")
    assert all(f"Outsider 1{said}" in inbox for said in ("'s appeal", " reports"))


def test_only_an_owner_limits_and_a_lost_group_opens_nothing(room, insider, assistant):
    free = Person(room.course, "teacher", listed_as_owner=False)
    colleague = Person(room.course, "teacher", listed_as_owner=True)
    assert free.post("limit", {"lift": ""}, assistant.member.id).status_code == 404
    for owner in (room.teacher, colleague):
        assert room.teacher.post("limit", {}, owner.member.id).status_code == 404
    room.teacher.post("group", {"remove": ""}, room.course.groups.get().id)
    assert assistant.status("student", insider.member.id) == 404
    room.teacher.post("limit", {"lift": ""}, assistant.member.id)
    assert assistant.status("student", insider.member.id) == 200


def test_a_group_is_made_by_hand(room):
    one, two = room.student("One"), room.student("Two")
    page = room.teacher.open(room.teacher.post("groups", {"name": "Lab"})["Location"])
    shown = page.xpath("//input[@name='shown']/@value")
    for person in (one, two):
        room.teacher.submit(page, shown=shown, member=[person.member.id, room.teacher.member.id])
        assert [*room.course.groups.get().members.all()] == [person.member]
    assert "Another group has this name" in room.teacher.post("groups", {"name": "lab "}).text
