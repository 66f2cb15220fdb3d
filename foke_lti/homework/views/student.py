"""The student's pages: writing, handing in, and what comes back."""

import uuid

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from foke_core.assessment.values import MAX_TEXT
from foke_lti.courses.access import go, show, student_page
from foke_lti.courses.models import Visit
from foke_lti.courses.views.inputs import ids_in
from foke_lti.homework import notes
from foke_lti.homework.assignments import shown_to
from foke_lti.homework.deadlines import position_of, terms_by_member
from foke_lti.homework.forms.answer import AnswerForm, AppealForm
from foke_lti.homework.handing_in import Refused, hand_in, save_draft
from foke_lti.homework.models import Appeal, Draft, Homework, Mark, Submission
from foke_lti.homework.views.report import report_on
from foke_lti.tutor.conversations import discuss

LONGEST_DRAFT = 2 * MAX_TEXT
VERSIONS_LISTED = 10


@student_page
def my_homeworks(request: HttpRequest, visit: Visit) -> HttpResponse:
    member = visit.member
    handed_in = {row.homework_id: row for row in member.submissions.filter(current=True)}
    released = Mark.objects.filter(submission__member=member, released_at__isnull=False)
    scores = dict(released.values_list("submission__homework", "score"))
    begun = set(member.drafts.values_list("homework", flat=True))
    rows = [
        {
            "homework": each,
            "terms": terms_by_member(each)[member.id],
            "handed_in": each.pk in handed_in,
            "score": scores.get(each.pk),
            "begun": each.pk in begun,
        }
        for each in shown_to(member).prefetch_related("extensions")
    ]
    return show(request, visit, "homework/mine.html", rows=rows)


def _form(request: HttpRequest, visit: Visit, homework: Homework) -> tuple[AnswerForm, Draft]:
    if not (draft := homework.drafts.filter(member=visit.member).first()):
        last = homework.submissions.filter(member=visit.member, current=True).first()
        draft = Draft(member=visit.member, text=last.text if last else homework.starter)
    data, uploads = (request.POST, request.FILES) if request.method == "POST" else (None, None)
    return AnswerForm(data, uploads, homework, draft), draft


def _began_from(request: HttpRequest) -> int | None:
    return None if "anyway" in request.POST else [*ids_in(request.POST, "revision"), 0][0]


def _save(
    request: HttpRequest, visit: Visit, homework: Homework, form: AnswerForm, text: str
) -> bool:
    page, revision = form.typed("page", 32), _began_from(request)
    return save_draft(
        homework, visit.member, text, form.self_assessment, page=page, revision=revision
    )


@student_page
def my_homework(request: HttpRequest, visit: Visit, link_id: int) -> HttpResponse:
    homework, member = get_object_or_404(shown_to(visit.member), link=link_id), visit.member
    form, draft = _form(request, visit, homework)
    valid = form.is_valid()
    behind = form.is_bound and not _save(request, visit, homework, form, form.draft(LONGEST_DRAFT))
    if form.is_bound:
        draft = homework.drafts.get(member=member)
    if valid:
        text, attached = form.cleaned_data["text"], form.cleaned_data["file"]
        checking = "check" in request.POST
        try:
            hand_in(
                homework, member, text, attached, form.self_assessment, only_for_feedback=checking
            )
            if checking and attached and not (draft.text and draft.text == form.file_text):
                visit.tell(
                    _("This is feedback on your file. To hand that file in, choose it again.")
                )
            elif behind:
                visit.tell(
                    _(
                        "This page's text was sent. Your draft from another tab or device is "
                        "different, and is kept."
                    )
                )
            return go(request.path)
        except Refused as refused:
            form.add_error(None, " ".join([str(refused), _("Nothing was handed in.")]))
    position = position_of(homework, member)
    versions = homework.submissions.filter(member=member).defer("reading")
    current = versions.filter(current=True).first()
    # Once there is no more to do, what counts is what was handed in.
    work = (position.refusal and current) or versions.first()
    changed = (
        current
        and (draft.saved_at > current.submitted_at or not current.attachments.exists())
        and draft.text.strip() not in ("", current.text.strip())
    )
    return show(
        request,
        visit,
        "homework/answer.html",
        422 if form.errors else 200,
        homework=homework,
        position=position,
        terms=position.terms,
        current=current,
        late=current and position.terms.late(current),
        unsent=changed and not position.refusal,
        form=form,
        draft=draft,
        page_id=uuid.uuid4().hex,
        revision=_began_from(request) if behind else draft.revision,
        would_be_late=current and position.terms.overdue and not position.terms.late(current),
        visible_tests=[test for test in homework.assignment.tests if not test.hidden],
        exemplars=homework.exemplars.filter(shown=True).defer("reading"),
        versions=versions.defer("text", "feedback", "run")[:VERSIONS_LISTED],
        appeal_form=AppealForm(),
        **(report_on(homework, work) if work else {}),
    )


@student_page
@require_POST
def my_draft(request: HttpRequest, visit: Visit, link_id: int) -> HttpResponse:
    homework = get_object_or_404(shown_to(visit.member), link=link_id)
    form = _form(request, visit, homework)[0]
    text = form.typed("text", LONGEST_DRAFT + 1)
    if len(text) > LONGEST_DRAFT:
        state = "long"
    elif _save(request, visit, homework, form, text):
        state = "saved"
    else:
        state = "stale"
    status = 200 if state == "saved" else 409
    return show(request, visit, "homework/parts/saved.html", status, state=state, homework=homework)


def _own(visit: Visit, submission_id: int) -> Submission:
    rows = visit.member.submissions.filter(homework__in=shown_to(visit.member))
    return get_object_or_404(rows, id=submission_id)


@student_page
def my_work(request: HttpRequest, visit: Visit, submission_id: int) -> HttpResponse:
    """One frozen version, with its receipt."""
    work = _own(visit, submission_id)
    homework, report = work.homework, report_on(work.homework, work)
    appeal_form = AppealForm(request.POST if "appeal" in request.POST else None)
    if "revise" in request.POST:
        save_draft(homework, visit.member, work.text, work.self_assessment)
        return go(visit.url("my-homework", homework.pk))
    if "ask" in request.POST:
        mark = report["mark"]
        said = "\n".join(filter(None, [mark and mark.comment, *notes.lines(report["blocks"])]))
        question = request.POST.get("question", "").replace("\0", "")
        return go(discuss(visit, f"submission-{work.id}", homework.link.title, said, question))
    if report["mark"] and work.current and appeal_form.is_valid():
        Appeal.objects.get_or_create(submission=work, defaults=appeal_form.cleaned_data)
        return go(visit.url("my-homework", homework.pk))
    position = position_of(homework, visit.member)
    return show(
        request,
        visit,
        "homework/version.html",
        422 if appeal_form.errors else 200,
        homework=homework,
        position=position,
        late=position.terms.late(work),
        appeal_form=appeal_form,
        **report,
    )
