"""The material's pages for those who read them in another role or language."""

from foke_lti.courses.models import Course
from tests.support.people import Person, text_of


def test_a_limited_assistant_is_told_to_read_and_is_offered_no_change(small_course):
    assistant = Person(small_course, "teacher", limited=True)
    concept, question = small_course.concepts.get(name="Area"), small_course.questions.first()
    pages = [("map",), ("lessons",), ("questions",)]
    for name, *ids in [*pages, ("map-concept", concept.id), ("question", question.id)]:
        page = assistant.get(name, *ids)
        assert "Only its teachers can change it" in text_of(page), name
        assert not page.xpath(
            "//main//form[@method='post']//button | //main//a[@class='button small']"
        )
    assert "Only its teachers" not in Person(small_course, "teacher").read("map")


def test_material_keeps_its_own_language_in_a_spanish_page(small_course):
    Course.objects.update(material_language="fr")
    teacher = Person(small_course, "teacher", launch_language="es")
    lesson, question = small_course.lessons.first(), small_course.questions.first()
    for page in (teacher.get("lesson", lesson.id), teacher.get("question", question.id)):
        assert page.get("lang") == "es"
        assert {each.get("lang") for each in page.xpath("//*[@class='prose']")} == {"fr"}
    concept = small_course.concepts.get(name="Area")
    teacher.post("map-edit", {"name": "Área"}, concept.id, "rename")
    assert "Se renombró «Area» como «Área»." in teacher.read("map")
