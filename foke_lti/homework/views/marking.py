"""The marking page: one student's work beside the rubric."""

from typing import Any

from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404
from django.utils import timezone
from django.utils.translation import gettext as _

from foke_lti.courses.access import class_page, go, members_of, show, students_of
from foke_lti.courses.models import Visit
from foke_lti.courses.views.inputs import ids_in
from foke_lti.homework import marking, notes
from foke_lti.homework.assignments import homeworks_of
from foke_lti.homework.changes import changes_to
from foke_lti.homework.deadlines import terms_by_member
from foke_lti.homework.forms.marking import MarkForm
from foke_lti.homework.models import Appeal, Homework, Mark, Submission
from foke_lti.homework.releasing import deliveries_of, release
from foke_lti.homework.views.showing import test_rows
from foke_lti.lms.dialects import dialect_of

MOST_SIMILAR = 25


@class_page
def mark_next(request: HttpRequest, visit: Visit, link_id: int) -> HttpResponse:
    return _next(visit, get_object_or_404(homeworks_of(visit.course), link=link_id))


def _next(visit: Visit, homework: Homework) -> HttpResponse:
    piles = (find(homework, students_of(visit)) for find in (marking.unmarked, marking.appealed))
    if work := next(filter(None, (pile.first() for pile in piles)), None):
        return go(visit.url("submission", homework.pk, work.member_id))
    return go(visit.url("homework", homework.pk))


@class_page
def submission(request: HttpRequest, visit: Visit, link_id: int, member_id: int) -> HttpResponse:
    homework = get_object_or_404(homeworks_of(visit.course), link=link_id)
    current = homework.submissions.filter(
        member=member_id, member__in=members_of(visit), current=True
    )
    if request.method != "POST":
        work = get_object_or_404(current)
        # One that went back to the pile with a change of rubric is still the place to start.
        mark = work.mark or work.marks.last()
        scores = mark.scores_for(homework) if mark else marking.offer_for(homework, work).scores
        form = MarkForm(None, homework, scores, comment=mark.comment if mark else "")
        return _page(request, visit, homework, work, form)
    if "later" in request.POST:
        current.update(put_off_at=timezone.now())
        return _next(visit, homework)
    form = MarkForm(request.POST, homework)
    with transaction.atomic():
        marking.take_turn(homework)
        work = get_object_or_404(current)
        if form.is_valid() and (offer := _still_as_shown(request, homework, work, form)):
            _save(request, visit, homework, work, form, offer)
    return _page(request, visit, homework, work, form) if form.errors else _next(visit, homework)


def _open_appeal(work: Submission) -> Appeal | None:
    return Appeal.objects.filter(submission=work, answered_at=None).first()


def _still_as_shown(
    request: HttpRequest, homework: Homework, work: Submission, form: MarkForm
) -> marking.Offer | None:
    offer = marking.Offer.read(request.POST.get("offer", ""))
    if not offer or offer.submission != work.id:
        form.add_error(None, _("The student has just revised this. Read it again first."))
    elif offer.out_of != homework.out_of:
        form.add_error(None, _("The rubric or the points have just changed. Check your marks."))
    elif ids_in(request.POST, "replaces") != ([work.mark_id] if work.mark_id else []):
        form.add_error(None, _("This has just been marked elsewhere. Send again to replace that."))
    elif _open_appeal(work) and not form.cleaned_data["reply"]:
        form.add_error("reply", _("Tell the student what you decided."))
    return None if form.errors else offer


def _save(
    request: HttpRequest,
    visit: Visit,
    homework: Homework,
    work: Submission,
    form: MarkForm,
    offer: marking.Offer,
) -> None:
    sent, teacher, comment = request.POST, visit.member, form.cleaned_data["comment"]
    was_released = bool(work.mark and work.mark.released_at)
    unmarked = marking.unmarked(homework, students_of(visit))
    alike = unmarked.filter(id__in=ids_in(sent, "similar")).exclude(id=work.id)
    kept, drafted = sent.getlist("note"), notes.blocks_of(marking.drafted_for(work))
    struck = {note.text for block in drafted for note in block.notes if note.key not in kept}
    marks = [
        marking.draft_mark(
            homework, work, teacher, form.scores, offer=offer, comment=comment, kept=kept
        ),
        *(
            marking.draft_mark(
                homework,
                other,
                teacher,
                form.scores,
                way=Mark.Way.GROUP,
                comment=comment,
                struck=struck,
            )
            for other in alike
        ),
    ]
    marking.save_marks(homework, marks)
    whose = {"name": work.member.label, "more": len(marks) - 1}
    if was_released or "release" in sent:
        own, others = ([mark.id for mark in part] for part in (marks[:1], marks[1:]))
        release(homework, Mark.objects.filter(id__in=own), teacher, overrule="overrule" in sent)
        release(homework, Mark.objects.filter(id__in=others), teacher)
        unanswered = Appeal.objects.filter(submission=work, answered_at=None)
        unanswered.update(reply=form.cleaned_data["reply"], answered_at=timezone.now())
        one, many = _("Released {name}'s mark."), _("Released {name}'s mark and {more} more.")
        visit.tell((many if whose["more"] else one).format(**whose))
    else:
        one = _("Saved {name}'s mark. Students see nothing until you release.")
        many = _("Saved {name}'s mark and {more} more. Students see nothing until you release.")
        visit.tell((many if whose["more"] else one).format(**whose))


def _page(
    request: HttpRequest, visit: Visit, homework: Homework, work: Submission, form: MarkForm
) -> HttpResponse:
    offer, mark = marking.offer_for(homework, work), work.mark
    set_aside = not mark and work.marks.exists()
    blocks = notes.blocks_of(marking.drafted_for(work))
    kept = {
        n.key for b in notes.blocks_of(mark.feedback if mark else work.feedback) for n in b.notes
    }
    same_work = (shown := marking.Offer.read(request.POST.get("offer", ""))) and (
        shown.submission == work.id
    )
    criteria = {each.name: each for each in homework.criteria}
    rows: list[dict[str, Any]] = [
        {
            "field": field,
            "criterion": criteria.get(name),
            "suggested": offer.scores.get(name),
            "own": work.own_level(name),
            "blocks": [each for each in blocks if each.criterion == name or not criteria],
        }
        for name, field in form.score_fields()
    ]
    rows[0]["field"].field.widget.attrs["autofocus"] = True
    students = students_of(visit)
    pile = marking.pile(homework, students)
    earlier = pile.filter(mark__marked_by=visit.member).exclude(mark__way=Mark.Way.GROUP)
    history = Mark.objects.filter(submission__homework=homework, submission__member=work.member)
    return show(
        request,
        visit,
        "homework/mark.html",
        422 if form.errors else 200,
        homework=homework,
        work=work,
        mark=mark,
        set_aside=set_aside,
        form=form,
        offer=offer,
        rows=rows,
        blocks=blocks,
        kept=request.POST.getlist("note") if same_work else kept,
        tests=test_rows(homework, work.run, hidden=True),
        attachments=work.attachments.defer("data"),
        changes=changes_to(work, among=homework.submissions.filter(handed_in=True)),
        similar=marking.similar_to(work, students)[:MOST_SIMILAR],
        ticked=ids_in(request.POST, "similar") if form.is_bound else None,
        late=terms_by_member(homework)[work.member_id].late(work),
        appeal=getattr(work, "appeal", None),
        left=pile.filter(mark=None).count(),
        handed_in=pile.count(),
        previous=(earlier.filter(mark__lt=mark.id) if mark else earlier).order_by("mark").last(),
        agreement=marking.agreement(homework, students),
        history=history.select_related("marked_by", "released_by").defer("drafted_feedback"),
        delivery=deliveries_of(homework, [work.member]).get(work.member_id),
        override_remedy=dialect_of(visit.course.context.registration).override_remedy,
    )
