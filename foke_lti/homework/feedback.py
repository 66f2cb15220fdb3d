"""The jobs that read a submission, run its tests and write its feedback."""

from collections.abc import Sequence

from django.conf import settings
from django.db import transaction
from django.db.models import QuerySet
from django.utils import translation
from django.utils.translation import gettext as _

from foke_core.assessment.code.testing import run_tests
from foke_core.assessment.refine import refine, trusted
from foke_core.assessment.values import MAX_TEXT, Feedback
from foke_core.content.errors import BadFile
from foke_core.language.chat import parse_spec
from foke_lti.courses.ai import Purpose, chat_for, may_ask
from foke_lti.courses.models import Course
from foke_lti.courses.search import cite
from foke_lti.homework import files, notes
from foke_lti.homework.criteria import concepts_by_criterion, concepts_of
from foke_lti.homework.models import Homework, Submission
from foke_lti.homework.suggestions import encoder_for, read_text, suggest
from foke_lti.jobs.owed import LONGEST_WAIT, Later, job
from foke_lti.tutor.feedback import word_feedback
from foke_lti.tutor.names import without_names
from foke_lti.tutor.prompts import build_prompt

Kind = Homework.Kind
SUGGEST_EVERY = 30  # seconds, while more work waits to be read
MOST_PLACES = 2


def owe_feedback(submissions: QuerySet[Submission], *, in_bulk: bool = False) -> None:
    write_feedback.owe(*submissions.values_list("id", flat=True), in_bulk=in_bulk)


def _load(submission_id: int) -> Submission | None:
    related = ("homework__activity__version", "homework__link", "member__course")
    return Submission.objects.filter(id=submission_id).select_related(*related).first()


@job("slow")
def write_feedback(submission_id: int) -> None:
    """Not on the fast queue: prose needs a network of its own, and code can run for minutes."""
    if not (work := _load(submission_id)):
        return
    homework, course, row = work.homework, work.member.course, Submission.objects.filter(id=work.id)
    if work.unread:
        with translation.override(work.member.language):
            _read_files(work)
    if not work.text.strip():
        found = []
    elif homework.kind == Kind.CODE:
        found = _test(work)
    else:
        from foke_core.assessment.feedback import write_feedback as write

        reading = read_text(homework, work.text, work.reading)
        row.update(reading=reading.model_dump(exclude_defaults=True))
        found = write(homework.assignment, work.text, reading, encoder_for(homework))
    feedback = notes.dumped(_block(course, work.text, each) for each in found)
    if feedback != work.feedback:
        row.update(feedback=feedback, llm="", wording="", prompt=None)
        if found and not work.mark_id and may_ask(course, work.member):
            fit_to_student.owe(work.id)
    if work.current:
        _owe_suggestions(homework)
    if work.faults:
        raise Later(min(5 * 2 ** min(work.faults, 20), LONGEST_WAIT))


def _owe_suggestions(homework: Homework) -> None:
    if not homework.submissions.filter(current=True, feedback__isnull=True).exists():
        suggest.owe(homework.pk)
    elif not suggest.is_owed(homework.pk):
        suggest.owe(homework.pk, after=SUGGEST_EVERY)


def _read_files(work: Submission) -> None:
    parts, problems = [work.text], [work.problem]
    for each in work.attachments.all():
        try:
            text = files.text_of(each.name, bytes(each.data))
            files.check_length(sum(map(len, parts)) + len(text), MAX_TEXT)
            parts.append(text)
        except BadFile as error:
            said = _("FOKE could not read “{name}”.").format(name=each.name)
            problems.append(f"{said} {error}")
    work.text, work.problem = "\n\n".join(filter(None, parts)), " ".join(filter(None, problems))
    unread = Submission.objects.filter(id=work.id, unread=True)
    with transaction.atomic():
        unread.update(text=work.text, problem=work.problem, unread=False)
        # So that they can revise it here.
        work.homework.drafts.filter(member=work.member_id, text="").update(text=work.text)
        if not work.handed_in:
            work.attachments.all().delete()


def _test(work: Submission) -> list[Feedback]:
    from foke_core.assessment.code.feedback import code_feedback

    whole = work.homework.assignment
    shown = whole.model_copy(update={"tests": [test for test in whole.tests if not test.hidden]})
    run = run_tests(whole if work.handed_in else shown, work.text, settings.FOKE_RUNNER)
    # How the hidden tests went is most of the mark, so the feedback knows nothing of them.
    seen = run.model_copy(update={"results": [each for each in run.results if not each.hidden]})
    # A draft that has been replaced is not worth another try.
    newer = work.homework.submissions.filter(member=work.member_id, id__gt=work.id)
    again = run.state == "fault" and (work.current or not newer.exists())
    work.faults = work.faults + 1 if again else 0
    Submission.objects.filter(id=work.id).update(run=run.model_dump(), faults=work.faults)
    return code_feedback(shown, work.text, seen)


def _true_to(text: str, found: Feedback) -> list[notes.Remark]:
    return [notes.Remark(**note.model_dump()) for note in found.notes if note.quote in text]


def _block(course: Course, text: str, found: Feedback) -> notes.Block:
    places = {
        (each["lesson"], each["section"]): notes.Place.model_validate(each)
        for query in found.study
        for each in cite(course, query, 1)
    }
    said = _true_to(text, found)
    study = list(places.values())[:MOST_PLACES]
    return notes.Block(criterion=found.criterion, notes=said, study=study, by_llm=found.by_llm)


@job("llm")
def fit_to_student(submission_id: int) -> None:
    """Have the LLM say it through the course's prompts, which carry the student's mastery."""
    work = _load(submission_id)
    if not work or work.mark_id:
        return
    homework, blocks = work.homework, notes.blocks_of(work.feedback)
    if homework.submissions.filter(member=work.member_id, id__gt=work.id).exists():
        return
    linked = concepts_by_criterion(homework)
    weak = [
        each for block in blocks if block.needs_work for each in linked.get(block.criterion, [])
    ]
    concept_ids = list(dict.fromkeys(each.id for each in weak or concepts_of(homework)))
    llm, text, prompt = "", "", None
    with translation.override(work.member.language):
        if trusted(settings.FOKE_LLM) and not any(block.by_llm for block in blocks):
            blocks, llm = _refined(work, blocks, concept_ids)
        if homework.early_feedback:
            text, prompt = word_feedback(work.member, concept_ids, notes.lines(blocks))
    unchanged = Submission.objects.filter(id=work.id, feedback=work.feedback, mark=None)
    unchanged.update(
        feedback=notes.dumped(blocks), llm=llm or work.llm, wording=text, prompt=prompt
    )


def _refined(
    work: Submission, blocks: list[notes.Block], concept_ids: Sequence[int]
) -> tuple[list[notes.Block], str]:
    """With the notes that a capable model adds, and that model's name and template."""
    if (chat := chat_for(Purpose.FEEDBACK, work.member.course, work.member)) is None:
        return blocks, ""
    prompt = build_prompt(work.member, "feedback", concept_ids)
    pitch, template = "\n".join(filter(None, dict(prompt.parts).values())), prompt.name
    prompt.delete()
    pitch += (
        f"\nWrite your comments in {translation.get_language_info(work.member.language)['name']}."
    )
    given = [Feedback(criterion=each.criterion, notes=[*each.notes]) for each in blocks]
    (text,) = without_names(work.member, work.text)
    for block, more in zip(
        blocks, refine(work.homework.assignment, text, given, chat, pitch), strict=True
    ):
        block.notes, block.by_llm = _true_to(work.text, more), more.by_llm
    return blocks, f"feedback by {parse_spec(settings.FOKE_LLM)[1]} with the template “{template}”"


@job("slow")
def try_reference(homework_id: int) -> None:
    """Shows whether code can run at all, and any test that the teacher's own solution fails."""
    for homework in Homework.objects.filter(pk=homework_id):
        run = run_tests(homework.assignment, homework.reference, settings.FOKE_RUNNER)
        Homework.objects.filter(pk=homework_id).update(reference_run=run.model_dump())
        if run.state == "fault":
            raise Later(60)
