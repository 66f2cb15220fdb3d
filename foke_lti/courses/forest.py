"""Building a course's concept forest in a worker, and bringing the map into step with it."""

from django.db import transaction
from django.utils import translation

from foke_core.forest.editing.material import Material, Pairing
from foke_core.forest.editing.proposals import follow
from foke_core.forest.editing.values import ConceptMap
from foke_core.forest.values import Concept, Forest
from foke_lti.courses.annotation import analyses_of, question_texts, tag_course
from foke_lti.courses.digests import digest
from foke_lti.courses.map import store
from foke_lti.courses.map.changes import Change, in_use, is_settled
from foke_lti.courses.models import Course, Lesson, MapState
from foke_lti.courses.vectors import CourseEncoder, choose_encoder
from foke_lti.jobs.owed import job

# So many new questions are searched for concepts that a settled map without lessons lacks.
NEW_QUESTIONS = 10
SAMPLED_QUESTIONS = 500  # for the language of a bank


@job("slow")
def build_map(course_id: int) -> None:
    if course := Course.objects.filter(id=course_id).first():
        lessons = list(course.lessons.all())
        choose_encoder(course, _language_of(course, lessons))
        with translation.override(course.language):  # teachers read the reasons for links
            _build_map(course, lessons)


def _language_of(course: Course, lessons: list[Lesson]) -> str:
    from foke_core.language.detection import language_of

    rows = course.questions.filter(is_activity=False).select_related("version").order_by("-id")
    return language_of(
        (lesson.document.text for lesson in lessons),
        (row.content.stem for row in rows[:SAMPLED_QUESTIONS]),
    )


def _build_map(course: Course, lessons: list[Lesson]) -> None:
    from foke_core.forest.build import build_forest

    state = store.state_of(course)
    material = store.material_of(state)
    version = digest(
        "\n".join(
            [course.material_language, course.encoder, *(lesson.digest for lesson in lessons)]
        )
    )
    if not lessons:
        material = Material(_from_questions(course, state, material.forest), {})
    elif version != state.material:
        documents = [lesson.document for lesson in lessons]
        previous = material.forest if state.headings else None
        material = Material(
            build_forest(documents, CourseEncoder(course), previous),
            {d.name: [section.heading for section in d.sections] for d in documents},
        )
    with transaction.atomic():
        change = Change(course)
        change.state.material, change.state.questions_seen = version, state.questions_seen
        take_up(change, material)
        tag_course.owe(course.id)


def _from_questions(course: Course, state: MapState, previous: Forest) -> Forest:
    from foke_core.annotation.discover import discover_concepts

    questions = course.questions.filter(is_activity=False).select_related("version").order_by("id")
    rows, known = list(questions), {}
    count = len(rows)
    # Grouping the whole bank again would propose another map after each edited question.
    if is_settled(course) and not state.headings:
        rows = rows[state.questions_seen :]
        if len(rows) < NEW_QUESTIONS:
            return previous
        known = {concept.id: concept for concept in previous.concepts}
    state.questions_seen = count
    found = discover_concepts(question_texts(rows), CourseEncoder(course), analyses_of(rows))
    return Forest(concepts=[*known.values(), *(c for c in found if c.id not in known)])


def take_up(change: Change, material: Material) -> None:
    built = material.forest.model_dump(mode="json")
    change.state.revision += built != change.state.built
    change.state.built, change.state.headings = built, material.headings
    _recognise_retitled(change.map, change.material.forest, material.forest)
    change.material = material
    if not is_settled(change.course):
        follow(change.map, material.forest, in_use(change.course))
    change.save()


def _recognise_retitled(map: ConceptMap, before: Forest, now: Forest) -> None:
    """What a lesson defines in the same words under a new heading is still the same concept."""

    def by_wording(concepts: list[Concept]) -> dict[tuple[str, str], str]:
        return {
            (concept.sources[0].lesson, concept.definition): concept.id
            for concept in concepts
            if concept.sources and concept.definition
        }

    were, are = Pairing(map, before).nodes, Pairing(map, now).nodes
    found = {node.id for node in are.values()}
    lost = by_wording([c for c in before.concepts if c.id in were and were[c.id].id not in found])
    new = by_wording([concept for concept in now.concepts if concept.id not in are])
    for wording in lost.keys() & new.keys():
        were[lost[wording]].origin = new[wording]
