"""Feedback on homework, put into words for one student through the course's templates."""

from collections.abc import Sequence

from foke_core.tutoring.prompts import messages
from foke_lti.courses.ai import Purpose, chat_for
from foke_lti.courses.models import Member
from foke_lti.tutor.graded import open_work
from foke_lti.tutor.models import Prompt
from foke_lti.tutor.names import without_names
from foke_lti.tutor.prompts import build_prompt, served

REQUEST = "Those are notes on the student's work. Tell the student what they say."


def word_feedback(
    member: Member, concept_ids: Sequence[int], notes: Sequence[str]
) -> tuple[str, Prompt | None]:
    """For a job on the llm queue. Empty if the LLM is off, or says nothing that the notes bear out.

    The notes must be fit for the student to read.
    """
    from foke_core.tutoring.guard import Guard
    from foke_core.tutoring.writing import checked_reply

    if not notes or (chat := chat_for(Purpose.FEEDBACK, member.course, member)) is None:
        return "", None
    prompt = build_prompt(member, "feedback", concept_ids)
    material = without_names(member, *notes)
    asked = messages(prompt.parts, material, REQUEST)
    claims = list(checked_reply(chat, asked, material, Guard(open_work(member))))
    if not claims:
        prompt.delete()
        return "", None
    served(prompt)
    return " ".join(claim.text for claim in claims), prompt
