"""The pages and buttons that change the map."""

from collections.abc import Callable

from django.core.files.uploadedfile import UploadedFile
from django.core.paginator import Paginator
from django.http import Http404, HttpRequest, HttpResponse, QueryDict
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from foke_core.content.errors import BadFile
from foke_core.forest.editing import edits, exchange
from foke_core.forest.editing.proposals import propose
from foke_core.forest.editing.values import Refused
from foke_core.formats.maps.reading import LARGEST, read_map
from foke_core.formats.maps.table import write_csv
from foke_core.formats.maps.values import MapFile
from foke_lti.courses.access import go, show, teacher_page
from foke_lti.courses.map import actions, changes, store
from foke_lti.courses.map.forms import EDITS, Add
from foke_lti.courses.map.outline import Outline
from foke_lti.courses.models import MapState, Visit
from foke_lti.courses.views.forest import show_map
from foke_lti.courses.views.inputs import ids_in

PROPOSALS_SHOWN = 50


def _sent(request: HttpRequest) -> QueryDict | None:
    return request.POST if request.method == "POST" else None


def _done(visit: Visit, summary: str, address: str) -> HttpResponse:
    visit.tell(f"{summary}.")
    return go(address)


@teacher_page
def edit(request: HttpRequest, visit: Visit, concept_id: int, action: str) -> HttpResponse:
    if action not in EDITS:
        raise Http404
    outline = Outline(visit)
    item = outline.item(concept_id)
    form = EDITS[action](outline, item, _sent(request))
    if form.is_valid():
        try:
            return _done(visit, form.apply(), form.destination)
        except Refused as refusal:
            form.add_error(None, str(refusal))
    status = 422 if form.errors else 200
    return show(request, visit, f"map/{action}.html", status, outline=outline, item=item, form=form)


@teacher_page
def add(request: HttpRequest, visit: Visit) -> HttpResponse:
    form = Add(_sent(request), initial={"other": request.GET.get("to")})
    if form.is_valid():
        key, given = actions.new_key(), form.cleaned_data
        try:
            with changes.editing(visit.course) as change:
                change.summary = edits.add(
                    change.map, key, given["name"], given["definition"], given["other"] or None
                )
        except Refused as refusal:
            form.add_error(None, str(refusal))
        else:
            row = visit.course.concepts.get(key=key)
            return _done(visit, change.summary, visit.url("map-concept", row.id))
    status = 422 if form.errors else 200
    return show(request, visit, "map/add.html", status, outline=Outline(visit), form=form)


def _press(request: HttpRequest, visit: Visit, do: Callable[[], str]) -> HttpResponse:
    """A button that needs no form. It leads back to the concept it was on, if that is there."""
    try:
        summary = do()
    except Refused as refusal:
        return show_map(request, visit, 409, problem=refusal)
    row = visit.course.concepts.filter(id__in=ids_in(request.POST, "concept")).first()
    return _done(visit, summary, visit.url("map-concept", row.id) if row else visit.url("map"))


@teacher_page
@require_POST
def unlink(request: HttpRequest, visit: Visit) -> HttpResponse:
    def do() -> str:
        with changes.editing(visit.course) as change:
            change.summary = edits.unlink(change.map, request.POST.get("link", ""))
        return change.summary

    return _press(request, visit, do)


@teacher_page
@require_POST
def shift(request: HttpRequest, visit: Visit) -> HttpResponse:
    def do() -> str:
        with changes.editing(visit.course) as change:
            key = request.POST.get("key", "")
            change.summary = edits.shift(change.map, key, later="later" in request.POST)
        return change.summary

    return _press(request, visit, do)


@teacher_page
@require_POST
def undo(request: HttpRequest, visit: Visit) -> HttpResponse:
    edit_id = next(iter(ids_in(request.POST, "edit")), 0)
    return _press(request, visit, lambda: changes.undo(visit.course, edit_id))


@teacher_page
def proposed(request: HttpRequest, visit: Visit) -> HttpResponse:
    course, data, problem = visit.course, request.POST, None
    if request.method == "POST":
        accepted = "accept" in data
        chosen = data.get("accept" if accepted else "decline", "")
        try:
            summary = actions.decide(course, chosen, data.get("revision", ""), accepted=accepted)
        except Refused as refusal:
            problem = refusal
        else:
            left = store.state_of(course).proposals
            return _done(visit, summary, request.get_full_path() if left else visit.url("map"))
    state = store.state_of(course)
    forest, suggested = store.material_of(state).forest, store.suggested_in(state)
    waiting = propose(store.load(state), forest, changes.in_use(course), suggested)
    if len(waiting) != state.proposals:  # a concept that was to go has been put to use since
        MapState.objects.filter(id=state.id, revision=state.revision).update(proposals=len(waiting))
    return show(
        request,
        visit,
        "map/proposed.html",
        409 if problem else 200,
        page=Paginator(waiting, PROPOSALS_SHOWN).get_page(request.GET.get("page")),
        revision=state.revision,
        problem=problem,
        last_edit=changes.last_edit(course),
    )


@teacher_page
def files(request: HttpRequest, visit: Visit) -> HttpResponse:
    problem = None
    if request.method == "POST":
        try:
            found = _read(request.FILES.get("file"))
            replace = request.POST.get("mode") == "replace"
            summary = actions.import_map(visit.course, found, replace=replace)
            return _done(visit, summary, visit.url("map"))
        except (BadFile, Refused) as error:
            problem = _("Nothing was imported. {error}").format(error=error)
    status, has_map = 422 if problem else 200, visit.course.concepts.exists()
    return show(request, visit, "map/files.html", status, problem=problem, has_map=has_map)


def _read(file: UploadedFile | None) -> MapFile:
    if file is None:
        raise BadFile(_("Choose a file."))
    return read_map(file.read(LARGEST + 1))


@teacher_page
def export(request: HttpRequest, visit: Visit, format: str) -> HttpResponse:
    map = store.load(store.state_of(visit.course))
    if format == "json":
        text, kind = exchange.write_json(exchange.as_forest(map)), "application/json"
    elif format == "csv":
        text, kind = write_csv(exchange.as_file(map)), "text/csv; charset=utf-8"
    else:
        raise Http404
    headers = {"Content-Disposition": f'attachment; filename="map.{format}"'}
    return HttpResponse(text, kind, headers=headers)
