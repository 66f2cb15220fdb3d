"""A course with a real row for everything that an address or a form can name."""

import re

from django.apps import apps
from django.db.models import Q

from foke_lti.api.models import Scope
from foke_lti.api.tokens import issue
from foke_lti.courses.images import save_images
from foke_lti.courses.models import Course
from foke_lti.homework.models import Homework, Source
from foke_lti.integration.connectors.events import events_url
from foke_lti.integration.models import Connector, CourseCopy
from foke_lti.learning.models import Activity, Evidence
from foke_lti.learning.retries import tries
from foke_lti.lms import tickets
from foke_lti.lms.models import Context, Institution
from foke_lti.privacy.graph import path_to
from foke_lti.tutor.models import Draft, Exchange
from foke_lti.tutor.prompts import templates_of
from tests.support import course as small
from tests.support.people import Person

# Parts of an address that choose a page, and are nobody's.
WORDS = {"kind": "stuck", "action": "rename", "format": "csv", "type": "essay", "purpose": "tutor"}
# What any student of the course may name, and any course of the institution.
THE_CLASS = {"concept_id", "lesson_id", "link_id", "tutor_id", "digest", "tree_id"}
THE_INSTITUTION = {"tree_id"}
PARAMETER = re.compile(r"<(?:\w+:)?(\w+)>")

_PARTS = dict.fromkeys(["goal", "explanation", "feedback"], "Words.")
_RUBRIC = {"name": "R", "criteria": []}


def listening(registration):
    """A connector that takes events. Returns the secret in their address."""
    connector = Connector.objects.create(registration=registration, event_keys_url="unused")
    return events_url(connector).rpartition("/")[2]


class Rows:
    def __init__(self, teacher, student, concept="Area"):
        self.teacher, self.student = teacher, student
        self.course = course = teacher.course
        self.registration = lms = course.context.registration
        self.institution = institution = lms.institution
        member = student.member
        lms.name, lms.product, lms.issuer, lms.client_id = "Their LMS", "canvas", "theirs", "1"
        lms.save()
        Context.objects.filter(course=course).update(title="Their course")

        work = member.submissions.first()
        homework = work.homework
        evidence = next(filter(tries, member.evidence.filter(source=Evidence.Source.PRACTICE)))
        concept = course.concepts.get(name=concept)
        exchange = Exchange.objects.get(conversation__member=member)
        root = course.concepts.filter(parent=None).first()
        practice = course.links.get(key="practice")
        practice.column.deliveries.create(user_id=member.user_id, score=0.5, state="held")
        pulled = self._pulled(homework)
        save_images(course, {"picture": b"<svg/>"})
        tree = institution.shared_trees.create(
            name="Their tree", digest="1", content={"title": "Their tree", "sections": []}
        )
        next_term = Course.objects.create(context=lms.contexts.create(lti_id="next"))
        copy = CourseCopy.objects.create(source=course, target=next_term, state="asked")
        assistant = Person(course, "teacher", listed_as_owner=False).member
        self.token = issue(institution, "Their system", Scope.values, course=course)
        self.ids = {
            "attachment_id": work.attachments.create(name="a", data=b"Student One").id,
            "concept_id": concept.id,
            "conversation_id": exchange.conversation_id,
            "copy_id": copy.id,
            "course": course.id,
            "decision_id": member.support_decisions.first().id,
            "digest": "picture",
            "draft_id": Draft.objects.first().id,
            "evidence_id": evidence.id,
            "exchange_id": exchange.id,
            "group_id": course.groups.first().id,
            "item": "lab",
            "lesson_id": concept.lesson_id,
            "link_id": homework.pk,
            "member_id": member.id,
            "prompt_id": member.prompts.create(name="P", facts={}, filled=_PARTS).id,
            "question_id": evidence.question_id,
            "registration": lms.uuid,
            "secret": listening(lms),
            "student": member.user_id,
            "submission_id": work.id,
            "template_id": templates_of(course)[0].id,
            "tree_id": tree.id,
            "tutor_id": exchange.conversation.tutor_id,
            "upload_id": course.uploads.create(name="Their file", state="broken").id,
            "uuid": lms.uuid,
        }
        # Addresses that take a particular kind of row, by name.
        self.special = {
            "admin-sign-in": {"token": tickets.issue(institution, tickets.Purpose.SIGN_IN)},
            "lti-register": {"token": tickets.issue(institution, tickets.Purpose.REGISTER)},
            "limit": {"member_id": assistant.id},
            "pulled-homework": {"link_id": pulled.pk},
            **{name: {"link_id": practice.id} for name in ("column", "set-practice")},
            **{name: {"concept_id": root.id} for name in ("tree-pacing", "topic-support")},
            "rubric": {"link_id": pulled.pk},
        }
        self.form = self._form(homework, practice, tree)
        self.personal = ["Student One", member.user_id, small.HALF_AN_ANSWER, exchange.question]
        self.of_the_course = ["Teacher One", "Their course", "Their file", homework.link.title]
        self.of_the_institution = ["Their LMS", "Their tree", "Their system", institution.name]

    def _pulled(self, like):
        link = self.course.links.create(key="pulled", kind=like.link.kind, title="Pulled")
        question = self.course.questions.create(key="pulled", is_activity=True)
        question.version = like.activity.version
        question.save()
        homework = Homework.objects.create(link=link, activity=question, points=1, kind="essay")
        Source.objects.create(
            homework=homework, activity=Activity.objects.create(question=question)
        )
        return homework

    def _form(self, homework, practice, tree):
        """Names the course's rows in the fields by which forms and queries name rows."""
        ids, member = self.ids, self.student.member
        named = ["concept", "lesson", "question", "member", "group", "upload"]
        exemplar = homework.exemplars.create(text="E", scores={}, out_of={})
        return {
            **{name: ids[f"{name}_id"] for name in named},
            **dict.fromkeys(["student", "resume", "shown", "also"], member.id),
            **dict.fromkeys(["essay", "last"], ids["question_id"]),
            **dict.fromkeys(["course", "source"], self.course.id),
            **dict.fromkeys(["other", "topic"], ids["concept_id"]),
            "former_staff": self.teacher.member.id,
            "link": practice.id,
            "read": ids["exchange_id"],
            "similar": ids["submission_id"],
            "rubric": self.course.rubrics.create(name="R", content=_RUBRIC).id,
            "token": self.institution.api_tokens.get().id,
            "remove": [exemplar.id, homework.extensions.create(member=member).id, tree.id],
            **{"action": "remove", "approve": "", "to": "off", "report": "Mine", "rating": "no"},
        }

    def ids_for(self, name):
        return self.ids | self.special.get(name, {})

    def stored(self):
        """Every row of the course, and of its institution outside any course."""
        found = {}
        for model in apps.get_models():
            for owner, row in [(Context, self.course.context), (Institution, self.institution)]:
                if lookup := path_to(model, owner):
                    rows = model._base_manager.filter(**{lookup: row.pk}).order_by("pk")
                    if owner is Institution and hasattr(model, "course_id"):
                        rows = rows.filter(Q(course=None) | Q(course=self.course))
                    found[model._meta.label] = list(rows.values_list())
                    break
        return found
