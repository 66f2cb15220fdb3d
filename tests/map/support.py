"""A small course whose forest is given, so that most tests need no encoder."""

import lxml.html
from django.db import transaction
from django.utils import timezone

from foke_core.content.document import Document, Section
from foke_core.content.question import Question
from foke_core.forest.editing.material import Material
from foke_core.forest.values import Attachment, Concept, Forest, Prerequisite, Related, Source
from foke_lti.courses import bank, forest, material
from foke_lti.courses.map import store
from foke_lti.courses.map.changes import last_edit
from foke_lti.courses.models import Role, Tag
from foke_lti.learning.models import Link, Reading
from tests.support.people import new_course
from tests.uploads.teacher import Teacher

LESSONS = {
    "1.md": ["Fractions", "Halves", "Adding", "Dividing"],
    "2.md": ["Decimals", "Tenths", "Rounding"],
}
MORE = LESSONS | {"3.md": ["Percentages", "Discounts"]}
NEEDS = [("Halves", "Adding"), ("Adding", "Dividing"), ("Fractions", "Decimals")]
NEEDS += [("Dividing", "Tenths"), ("Decimals", "Percentages")]


def material_from(lessons, needs=NEEDS):
    """Each lesson is its headings: the first is its topic, and the others are the parts."""
    concepts = [
        Concept(
            id=f"{lesson}/{name}",
            name=name,
            parent=f"{lesson}/{names[0]}" if section else None,
            definition=f"About {name}.",
            sources=[Source(lesson=lesson, section=section)],
            resources=[Attachment(lesson=lesson, kind="figure", title=name, section=section)],
        )
        for lesson, names in lessons.items()
        for section, name in enumerate(names)
    ]
    ids = {concept.name: concept.id for concept in concepts}
    found = Forest(concepts=concepts)
    for before, after in needs:
        if before in ids and after in ids:
            found.prerequisites.append(
                Prerequisite(
                    before=ids[before], after=ids[after], confidence=0.7, reason="Uses it."
                )
            )
    if "Halves" in ids and "Tenths" in ids:
        found.related = [Related(first=ids["Halves"], second=ids["Tenths"], similarity=0.9)]
    return Material(found, lessons)


class Mapper(Teacher):
    """A teacher on the map's pages, who calls concepts by name."""

    def __init__(self, course=None):
        super().__init__(course or new_course())

    def teach(self, lessons, needs=NEEDS):
        """As if these were the course's lessons and the engine had just read them."""
        self.course.lessons.exclude(name__in=lessons).delete()
        documents = [
            Document(
                name=name,
                title=headings[0],
                sections=[Section(heading=h, level=2, html=f"<p>On {h}.</p>") for h in headings],
            )
            for name, headings in lessons.items()
        ]
        material.save_lessons(self.course, documents)
        with transaction.atomic():
            forest.take_up(forest.Change(self.course), material_from(lessons, needs))

    def __getitem__(self, name):
        return self.course.concepts.get(name=name)

    def send(self, page, *arguments, **data):
        return self.client.post(self.visit.url(page, *arguments), data)

    def edit(self, concept, action, other=None, **data):
        data["other"] = self[other].key if other else ""
        return self.send("map-edit", self[concept].id, action, **data)

    def undo(self):
        return self.send("map-undo", edit=last_edit(self.course).id)

    def decide(self, decision, title=None):
        page = self.get("map-proposed")
        path = f"//li[.//strong[contains(., $title)]]//button[@name='{decision}']/@value"
        value = page.xpath(path, title=title)[0] if title else "all"
        revision = page.xpath("//*[@name='revision']/@value")[0]
        return self.send("map-proposed", revision=revision, **{decision: value})

    @property
    def proposed(self):
        lines = self.get("map-proposed").xpath("//li//p[strong]")
        return [" ".join(line.text_content().split()) for line in lines]

    @property
    def map(self):
        return store.load(store.state_of(self.course))

    @property
    def names(self):
        return [concept.name for concept in self.course.concepts.all()]

    def needs(self, name):
        return sorted(self[name].needs.values_list("before__name", flat=True))

    def question(self, name, *concepts, confirmed=False, confidence=0.5):
        content = Question(key=name, name=name, type="essay", text=f"<p>Explain {name}.</p>")
        row = bank.save_questions(self.course, [content])[name]
        row.confirmed, row.confidence = confirmed, confidence
        row.save()
        source = Tag.Source.TEACHER if confirmed else Tag.Source.ENCODER
        for concept in concepts:
            row.tags.create(concept=self[concept], source=source)
        return row

    def practice(self, title, *concepts):
        link = self.course.links.create(key=title, kind=Link.Kind.PRACTICE, title=title)
        link.concepts.set([self[name] for name in concepts])
        return link

    def reading(self, concept):
        student, _ = self.course.members.get_or_create(user_id="student", role=Role.STUDENT)
        Reading.objects.create(member=student, concept=self[concept], read_at=timezone.now())
        return student


def tags_of(question):
    return [tag.concept.name for tag in question.tags.all()]


def names_in(concepts):
    return sorted(concept.name for concept in concepts.all())


def refusal(response):
    assert response.status_code in (409, 422)
    return lxml.html.fromstring(response.text).xpath("string(//main//*[@role='alert'])")
