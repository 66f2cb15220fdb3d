import pytest

from foke_lti.courses.models import Course
from tests.copying.test_content import copy
from tests.map.support import LESSONS, Mapper, tags_of


@pytest.mark.parametrize("history", ["none", "the same lessons, removed", "edits of its own"])
def test_a_copy_keeps_the_edits_and_the_review(teacher, history):
    question = teacher.question("q", "Tenths", confidence=0.3)
    teacher.send(
        "review", question=question.id, concept=teacher["Adding"].id, offered="x", confidence=0.3
    )
    teacher.question("accepted", "Tenths")
    teacher.send("review", accept="")
    teacher.edit("Halves", "rename", name="Halving")
    teacher.edit("Rounding", "delete")
    teacher.edit("Dividing", "merge", "Adding")
    teacher.edit("Decimals", "link", "Adding", how="related")
    teacher.send("map-unlink", link="prerequisite 1.md/Fractions 2.md/Decimals")

    context = teacher.course.context.registration.contexts.create(lti_id="2")
    later = Mapper(Course.objects.create(context=context))
    if history != "none":
        later.teach(LESSONS)
        later.teach({})
    if history == "edits of its own":
        later.send("map-add", name="Own")
        later.edit("Own", "delete")
    copy(teacher.course, later.course)
    later.teach(LESSONS)
    assert (later.map.nodes, later.map.links) == (teacher.map.nodes, teacher.map.links)
    assert later.proposed == []
    review = [(tags_of(q), q.accepted, q.agreed) for q in later.course.questions.order_by("id")]
    assert review == [(["Adding"], False, False), (["Tenths"], True, None)]
