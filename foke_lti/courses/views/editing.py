from uuid import uuid4

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404
from django.utils.translation import gettext as _

from foke_core.content.question import Question as Content
from foke_core.formats.banks.keys import digest_key
from foke_lti.courses import bank
from foke_lti.courses.access import go, show, teacher_page
from foke_lti.courses.answering.editor import Editor, blank_question
from foke_lti.courses.answering.editor_files import PictureForm, export_bank
from foke_lti.courses.answering.editor_words import TYPES
from foke_lti.courses.digests import digest
from foke_lti.courses.models import Visit
from foke_lti.courses.views.inputs import ids_in


@teacher_page
def question_types(request: HttpRequest, visit: Visit) -> HttpResponse:
    return show(request, visit, "answering/types.html", types=TYPES)


@teacher_page
def new_question(request: HttpRequest, visit: Visit, type: str) -> HttpResponse:
    kind = next((kind for kind in TYPES if kind == type), None)
    if kind is None:
        raise Http404
    # The form carries what becomes the key, so that sending it twice makes one question.
    origin = request.POST.get("origin") or uuid4().hex
    question = blank_question(kind, digest_key("written", origin))
    return _edit(request, visit, question, origin, back=visit.url("questions"))


@teacher_page
def edit_question(request: HttpRequest, visit: Visit, question_id: int) -> HttpResponse:
    row = get_object_or_404(bank.bank(visit.course), id=question_id)
    # The form's rows belong to the version that it was opened on, even if there is a newer one.
    version = row.versions.filter(id__in=ids_in(request.POST, "origin")).first() or row.version
    assert version is not None
    back = visit.url("question", row.id)
    return _edit(request, visit, version.question_content, str(version.id), back)


@teacher_page
def export_questions(request: HttpRequest, visit: Visit) -> HttpResponse:
    headers = {"Content-Disposition": 'attachment; filename="questions.xml"'}
    return HttpResponse(export_bank(visit.course), "application/xml", headers=headers)


def _edit(
    request: HttpRequest, visit: Visit, question: Content, origin: str, back: str
) -> HttpResponse:
    status, editor, picture = 200, Editor(question), PictureForm()
    if request.method == "POST":
        data, picture = request.POST.copy(), PictureForm(request.POST, request.FILES)
        data["text"] = picture.added_to(data.get("text", ""), visit.course)
        if "more" in data:
            editor = Editor.with_more_rows(question, data)
        elif (edited := (editor := Editor(question, data)).result()) and picture.is_valid():
            if question.name and edited != question:
                edited.edited_from = question.edited_from or digest(question)
            row = bank.save_questions(visit.course, [edited])[edited.key]
            visit.tell(
                _("Saved.") if row.is_open else _("Saved. Students cannot see this question.")
            )
            return go(visit.url("question", row.id))
        else:
            status = 422
    context = {"editor": editor, "picture": picture, "origin": origin, "back": back}
    return show(request, visit, "answering/editor.html", status, refused=status != 200, **context)
