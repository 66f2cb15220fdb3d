"""Groups made by hand, an assistant's limit, and the group that tables are narrowed to."""

from django import forms
from django.core.paginator import Paginator
from django.db import transaction
from django.db.models import Count, Q, QuerySet
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from django.views.decorators.http import require_POST

from foke_lti.courses.access import class_page, go, groups_of, show, teacher_page
from foke_lti.courses.models import Group, Member, Role, Visit
from foke_lti.courses.views.inputs import back_to, ids_in

PAGE_SIZE = 150


class NameForm(forms.Form):
    name = forms.CharField(max_length=80, label=gettext_lazy("Name of the group"))

    def __init__(self, request: HttpRequest, group: Group) -> None:
        data = request.POST if request.method == "POST" else None
        super().__init__(data, initial={"name": group.name})
        self.others = group.course.groups.exclude(id=group.id)

    def clean_name(self) -> str:
        if self.others.filter(name__iexact=self.cleaned_data["name"]).exists():
            raise forms.ValidationError(_("Another group has this name."))
        return self.cleaned_data["name"]


@class_page
@require_POST
def choose_group(request: HttpRequest, visit: Visit) -> HttpResponse:
    visit.group = groups_of(visit).filter(id__in=ids_in(request.POST, "group")).first()
    visit.save(update_fields=["group"])
    return go(back_to(request, visit))


def _assistants(visit: Visit) -> QuerySet[Member]:
    """Nobody whom the LMS lists as a full teacher can be limited, so a course keeps an owner."""
    staff = visit.course.members.filter(role=Role.TEACHER).exclude(id=visit.member.id)
    return staff.exclude(listed_as_owner=True).order_by("name", "id")


@teacher_page
def groups(request: HttpRequest, visit: Visit) -> HttpResponse:
    course = visit.course
    form = NameForm(request, Group(course=course))
    if form.is_valid():
        return go(visit.url("group", course.groups.create(**form.cleaned_data).id))
    size = Count("members", filter=Q(members__in=course.students()))
    return show(
        request,
        visit,
        "teaching/groups.html",
        422 if form.errors else 200,
        form=form,
        groups=course.groups.annotate(size=size).order_by("name", "id"),
        assistants=_assistants(visit).prefetch_related("assisted"),
    )


@teacher_page
def group(request: HttpRequest, visit: Visit, group_id: int) -> HttpResponse:
    row = get_object_or_404(visit.course.groups, id=group_id, lms_id=None)
    if "remove" in request.POST:
        row.delete()
        visit.tell(_("Removed the group “{name}”.").format(name=row.name))
        return go(visit.url("groups"))
    students = visit.course.students().order_by("name", "id")
    page = Paginator(students, PAGE_SIZE).get_page(request.GET.get("page"))
    form, ticked = NameForm(request, row), ids_in(request.POST, "member")
    if form.is_valid():
        with transaction.atomic():
            row.name = form.cleaned_data["name"]
            row.save(update_fields=["name"])
            row.members.remove(*set(ids_in(request.POST, "shown")) - set(ticked))
            row.members.add(*students.filter(id__in=ticked))
        visit.tell(_("Saved the group “{name}”.").format(name=row.name))
        more = page.has_next() and f"{request.path}?page={page.next_page_number()}"
        return go(more or visit.url("groups"))
    return show(
        request,
        visit,
        "teaching/group.html",
        422 if form.errors else 200,
        group=row,
        form=form,
        page=page,
        ticked=set(ticked if form.is_bound else row.members.values_list("id", flat=True)),
    )


@teacher_page
@require_POST
def limit(request: HttpRequest, visit: Visit, member_id: int) -> HttpResponse:
    if not visit.member.is_owner:
        raise Http404
    assistant = get_object_or_404(_assistants(visit), id=member_id)
    chosen = visit.course.groups.filter(id__in=ids_in(request.POST, "group"))
    assistant.limited = "lift" not in request.POST
    with transaction.atomic():
        assistant.save(update_fields=["limited"])
        assistant.assisted.set(chosen if assistant.limited else [])
        Visit.objects.filter(member=assistant).update(group=None)
    if not assistant.limited:
        said = _("{name} now sees the whole class.")
    elif chosen:
        said = _("{name} now sees only the students of the ticked groups.")
    else:
        said = _("{name} now sees no students, since no group is ticked.")
    visit.tell(said.format(name=assistant.label))
    return go(visit.url("groups"))
