"""The teacher's tables of the class: by concept, by student and by week."""

from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404
from django.utils.translation import gettext as _

from foke_lti.courses.access import class_page, members_of, show, students_of
from foke_lti.courses.models import Visit
from foke_lti.courses.trees import concept_menu
from foke_lti.courses.views.inputs import ids_in
from foke_lti.courses.views.tables import as_csv, wants_csv
from foke_lti.learning.models import Path
from foke_lti.learning.overall import cells_of, concept_standings, percents_of, trend
from foke_lti.learning.standing import mastery_by_tree
from foke_lti.learning.summaries import catch_up, summarise_class
from foke_lti.learning.templatetags.mastery import WORDS, activity, answer_to, words
from foke_lti.learning.trend_plot import RULES, points

CONCEPTS, STUDENTS, COLUMNS, ANSWERS = 100, 40, 20, 20  # on a page


def is_updating(request: HttpRequest, visit: Visit) -> bool:
    """A poll only waits for the work in hand, or a busy class would keep the page moving."""
    if request.headers.get("HX-Target") == "live":
        return summarise_class.owed(visit.course.id).exists()
    return catch_up(visit.course)


@class_page
def classroom(request: HttpRequest, visit: Visit) -> HttpResponse:
    students = students_of(visit)
    standings = concept_standings(visit.course, students)
    if wants_csv(request):
        header = [
            _("Topic"),
            _("Concept"),
            *map(words, WORDS),
            _("Mean mastery (%)"),
            _("Change in a week"),
        ]
        rows = (
            [r.topic.name, r.concept.name, *(r.levels[each] for each in WORDS), r.mean, r.change]
            for r in standings
        )
        return as_csv("concepts", header, rows)
    return show(
        request,
        visit,
        "learning/class/concepts.html",
        page=Paginator(standings, CONCEPTS).get_page(request.GET.get("page")),
        size=students.count(),
        pending=is_updating(request, visit),
    )


@class_page
def heat_map(request: HttpRequest, visit: Visit) -> HttpResponse:
    students = students_of(visit).order_by("name", "id")
    standings = concept_standings(visit.course, students)
    chosen = ids_in(request.GET, "topic")
    concepts = [row.concept for row in standings if not chosen or row.topic.id in chosen]
    if wants_csv(request):
        rows = (
            [member.label, member.email, *percents]
            for member, percents in percents_of(list(students), concepts)
        )
        return as_csv(
            "mastery", [_("Student"), _("Email"), *(each.name for each in concepts)], rows
        )
    page = Paginator(students, STUDENTS).get_page(request.GET.get("page"))
    columns = Paginator(concepts, COLUMNS).get_page(request.GET.get("columns"))
    return show(
        request,
        visit,
        "learning/class/heat_map.html",
        page=page,
        columns=columns,
        rows=list(cells_of(list(page), list(columns))),
        topics=list(dict.fromkeys(row.topic for row in standings)),
        chosen=chosen,
        pending=is_updating(request, visit),
    )


@class_page
def trends(request: HttpRequest, visit: Visit) -> HttpResponse:
    students = students_of(visit)
    weeks = trend(students)
    if wants_csv(request):
        header = [_("Week to"), _("Students who answered"), _("Answers"), _("Mean mastery (%)")]
        rows = (
            [w.end.date(), w.students, w.answers, round(100 * w.mean), round(w.strong, 1)]
            for w in weeks
        )
        return as_csv("trends", [*header, _("Strong concepts for each student")], rows)
    size = students.count()
    return show(
        request,
        visit,
        "learning/class/trends.html",
        weeks=weeks,
        size=size,
        mastery=points(weeks, [week.mean for week in weeks]),
        activity=points(weeks, [week.students / size for week in weeks]),
        rules=RULES,
        pending=is_updating(request, visit),
    )


@class_page
def student(request: HttpRequest, visit: Visit, member_id: int) -> HttpResponse:
    member = get_object_or_404(members_of(visit), id=member_id)
    evidence = member.evidence.filter(superseded=False).order_by("-answered_at", "-id")
    evidence = evidence.select_related("question", "version")
    if wants_csv(request):
        rows = (
            [
                row.answered_at.isoformat(),
                activity(row),
                row.question.name,
                answer_to(row.given, row.version),
                row.score,
            ]
            for row in evidence
        )
        return as_csv(
            "answers",
            [_("Time"), _("Activity"), _("Question"), _("Answer"), _("Score (0 to 1)")],
            rows,
        )
    trees = mastery_by_tree(member, concept_menu(visit.course))
    return show(
        request,
        visit,
        "learning/student.html",
        student=member,
        path=Path.objects.filter(member=member).first(),
        trees=[(t, begun) for t, rows in trees if (begun := [row for row in rows if row[1]])],
        page=Paginator(evidence, ANSWERS).get_page(request.GET.get("page")),
    )
