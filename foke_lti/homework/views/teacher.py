from django.db.models import Count, Q
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404

from foke_lti.courses.access import go, show, teacher_page
from foke_lti.courses.answering.essays import homework_from
from foke_lti.courses.models import Visit
from foke_lti.homework.assignments import homeworks_of, new_homework, save_homework
from foke_lti.homework.feedback import draft_comment
from foke_lti.homework.forms import HomeworkForm, MarkForm
from foke_lti.homework.marks import release, standing_submissions
from foke_lti.lms.dialects import dialect_of
from foke_lti.lms.models import Delivery


@teacher_page
def homeworks(request: HttpRequest, visit: Visit) -> HttpResponse:
    in_class = Q(submissions__member__in=visit.course.students())
    released = Q(submissions__released_at__isnull=False)
    rows = homeworks_of(visit.course).annotate(
        handed_in=Count("submissions__member", distinct=True, filter=in_class),
        marked=Count("submissions__member", distinct=True, filter=in_class & released),
    )
    return show(request, visit, "homework/list.html", homeworks=rows)


@teacher_page
def edit_homework(request: HttpRequest, visit: Visit, link_id: int | None = None) -> HttpResponse:
    if link_id is None:
        initial = homework_from(visit.course, request.GET)
        homework = new_homework(visit.course)
    else:
        homework = get_object_or_404(homeworks_of(visit.course), link=link_id)
        initial = {name: getattr(homework, name) for name in ("prompt", "reference", "points")}
        initial |= {"title": homework.link.title, "due_at": homework.link.due_at}
    form = HomeworkForm(request.POST or None, initial=initial)
    if form.is_valid():
        save_homework(homework, **form.cleaned_data)
        return go(visit.url("picker") if visit.deep_link else visit.url("homework", homework.pk))
    status = 422 if form.errors else 200
    in_course = homework.link.is_open or homework.link.opens_at_launch
    context = {"form": form, "is_new": link_id is None, "in_course": in_course}
    return show(request, visit, "homework/edit.html", status, **context)


@teacher_page
def homework(request: HttpRequest, visit: Visit, link_id: int) -> HttpResponse:
    row = get_object_or_404(homeworks_of(visit.course), link=link_id)
    column = row.link.column
    deliveries = {d.user_id: d for d in column.deliveries.all()} if column else {}
    return show(
        request,
        visit,
        "homework/submissions.html",
        homework=row,
        rows=[(s, deliveries.get(s.member.user_id)) for s in standing_submissions(row)],
        size=visit.course.students().count(),
    )


@teacher_page
def submission(request: HttpRequest, visit: Visit, link_id: int, member_id: int) -> HttpResponse:
    row = get_object_or_404(homeworks_of(visit.course), link=link_id)
    if not (work := row.submissions.filter(member=member_id).first()):
        raise Http404
    initial = {
        "mark": work.mark,
        "comment": work.comment if work.released_at else draft_comment(work),
    }
    form = MarkForm(request.POST or None, points=row.points, initial=initial)
    if form.is_valid():
        if form.cleaned_data.pop("submission") == work.id:
            release(work, visit.member, **form.cleaned_data)
            visit.tell(f"Released {work.member.label}'s mark.")
            following = next((s for s in standing_submissions(row) if not s.released_at), None)
            if following:
                return go(visit.url("submission", row.pk, following.member_id))
            return go(visit.url("homework", row.pk))
        form.add_error("mark", "The student has just revised this. Read it again, then release.")
    status = 422 if form.errors else 200
    edited = Delivery.objects.filter(
        column__link=row.link, user_id=work.member.user_id, state=Delivery.State.CHANGED_IN_LMS
    )
    context = {"homework": row, "work": work, "form": form, "edited": edited.exists()}
    context["override_remedy"] = dialect_of(visit.course.context.registration).override_remedy
    return show(request, visit, "homework/mark.html", status, **context)
