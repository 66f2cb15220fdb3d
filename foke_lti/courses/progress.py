"""How far the workers have got with a course."""

from dataclasses import dataclass

from django.db.models import Count, Q

from foke_lti.courses.ai import may_ask
from foke_lti.courses.annotation import analyse_course, tag_course
from foke_lti.courses.forest import build_map
from foke_lti.courses.llm import Budget, budget_of
from foke_lti.courses.models import Course, MapState


@dataclass(frozen=True)
class Progress:
    lessons: int
    open_lessons: int
    concepts: int
    questions: int
    open_questions: int
    tagged: int
    analysed: int
    mapping: bool
    tagging: bool
    analysing: bool
    failure: str  # why the map or the first tags could not be made; they will be tried again
    llm_failure: str
    llm_budget: Budget
    proposals: int  # changes to the map that wait for the teacher

    @property
    def busy(self) -> bool:
        return self.mapping or self.tagging or self.analysing


def progress_of(course: Course) -> Progress:
    mapping, tagging, analysing = (
        job.owed(course.id).first() for job in (build_map, tag_course, analyse_course)
    )
    budget = budget_of(course)
    return Progress(
        **course.lessons.aggregate(
            lessons=Count("id"), open_lessons=Count("id", filter=Q(is_open=True))
        ),
        **course.questions.filter(is_activity=False).aggregate(
            questions=Count("id"),
            open_questions=Count("id", filter=Q(is_open=True)),
            tagged=Count(
                "id", filter=Q(confidence__isnull=False) | Q(confirmed=True) | Q(accepted=True)
            ),
            analysed=Count("id", filter=Q(analysed=True)),
        ),
        concepts=course.concepts.count(),
        mapping=mapping is not None,
        tagging=tagging is not None,
        analysing=analysing is not None and budget.left > 0 and may_ask(course),
        failure=next((owed.error for owed in (mapping, tagging) if owed and owed.error), ""),
        llm_failure=analysing.error if analysing else "",
        llm_budget=budget,
        proposals=sum(MapState.objects.filter(course=course).values_list("proposals", flat=True)),
    )
