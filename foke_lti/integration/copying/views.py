from dataclasses import dataclass
from typing import Any

from django.http import Http404, HttpRequest, HttpResponse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from foke_lti.courses.access import go, show, teacher_page
from foke_lti.courses.models import Course, Visit
from foke_lti.courses.views.inputs import ids_in
from foke_lti.integration.copying import consent
from foke_lti.integration.copying.content import make_copy
from foke_lti.integration.models import CourseCopy

State = CourseCopy.State


@dataclass(frozen=True)
class Source:
    course: Course
    # The viewer teaches it. Otherwise not even its title is shown, since any id can be typed.
    own: bool
    suggested: bool
    copy: CourseCopy | None

    @property
    def state(self) -> str:
        return self.copy.state if self.copy else ""

    @property
    def failure(self) -> str:
        owed = make_copy.owed(self.copy.id).first() if self.copy else None
        return owed.error if owed else ""


def sources_for(visit: Visit) -> list[Source]:
    """The suggested one first."""
    copies = {copy.source: copy for copy in visit.course.copies_in.select_related("source")}
    suggested = consent.suggested_for(visit.course)
    own = list(consent.also_taught_by(visit.member))
    begun = [course for course, copy in copies.items() if copy.state != State.DISMISSED]
    courses = dict.fromkeys(filter(None, [suggested, *own, *begun]))
    return [Source(each, each in own, each == suggested, copies.get(each)) for each in courses]


def card_context(visit: Visit, *, setting_up: bool = False) -> dict[str, Any]:
    """For the overview, which shows only what needs the teacher."""
    sources, course = sources_for(visit), visit.course
    copied = any(source.state in (State.APPROVED, State.DONE) for source in sources)
    return {
        "visit": visit,
        "requests": consent.requests_for(visit.member).select_related(
            "source__context", "target__context", "asked_by"
        ),
        "pressing": [
            source
            for source in sources
            if source.state in (State.ASKED, State.APPROVED, State.DECLINED)
            or (source.suggested and not source.copy and not copied)
        ],
        "has_sources": bool(sources),
        "setting_up": setting_up,
        "empty": not (course.lessons.exists() or course.questions.exists()),
    }


@teacher_page
def copies(request: HttpRequest, visit: Visit) -> HttpResponse:
    sources = sources_for(visit)
    if request.method == "GET":
        pending = any(source.state == State.APPROVED for source in sources)
        return show(request, visit, "copying/page.html", sources=sources, pending=pending)
    chosen = ids_in(request.POST, "source")
    if not (source := next((each.course for each in sources if each.course.id in chosen), None)):
        raise Http404
    if "dismiss" in request.POST:
        consent.dismiss(visit.member, source)
        return go(visit.url("overview"))
    consent.ask(visit.member, source, keep_open="keep_open" in request.POST)
    return go(request.path)


@teacher_page
@require_POST
def answer_request(request: HttpRequest, visit: Visit, copy_id: int) -> HttpResponse:
    asked = consent.requests_for(visit.member).filter(id=copy_id)
    if asked.exists():
        approve = "approve" in request.POST
        consent.answer(asked, visit.member, approve=approve)
        visit.tell(_("You allowed the copy.") if approve else _("You declined the copy."))
    else:
        visit.tell(_("That request is no longer waiting for you."))
    return go(visit.url("overview"))
