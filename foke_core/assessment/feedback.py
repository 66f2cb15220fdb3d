"""Feedback on an essay or a short answer, with no chat model. It never holds a mark."""

from foke_core.assessment.answers.feedback import answer_feedback
from foke_core.assessment.essays.feedback import essay_feedback
from foke_core.assessment.phrases import Phrases
from foke_core.assessment.phrases import phrase as _
from foke_core.assessment.values import Assignment, Feedback, Note, Padding, Reading
from foke_core.language.encoder import Encoder

NOTICED, LEAST_NOTICED = 0.15, 40  # of the text, and in characters
EMPTY = _("There is no answer in your own words yet.")
SYMBOLS = _("FOKE cannot check symbols alone. Say in words what they mean, and why.")
SET_ASIDE: dict[Padding, Phrases] = {
    "instruction": _("This speaks to the marker, not to the task, so it was left out."),
    "off-topic": _("It is hard to see how this bears on the task. Show the link, or cut it."),
    "prompt": _("These are the task's own words. Say what you make of them, in yours."),
    "repeat": _("You have said this already. Use the space to take the idea a step further."),
    "filler": _(
        "This could be said of any subject. Replace it with something particular to yours."
    ),
}


def write_feedback(
    assignment: Assignment, text: str, reading: Reading, encoder: Encoder
) -> list[Feedback]:
    """One for each criterion, in the rubric's order."""
    if not reading.features:
        empty = Note.saying(EMPTY if reading.sentences or not text.strip() else SYMBOLS)
        found = [
            Feedback(criterion=name, notes=[empty], study=[assignment.prompt])
            for name in assignment.scales
        ]
    elif assignment.kind == "essay":
        found = essay_feedback(assignment, text, reading, encoder)
    else:
        found = [answer_feedback(assignment, text, reading)]
    for kind, comment in SET_ASIDE.items():
        padded = [one for one in reading.sentences if one.padding == kind]
        # A thesis said again at the end, or one aside, is ordinary writing.
        allowed = 0 if kind == "instruction" else max(NOTICED * len(text), LEAST_NOTICED)
        if sum(one.end - one.start for one in padded) > allowed:
            longest = max(padded, key=lambda one: one.end - one.start)
            quote = text[longest.start : longest.end]
            found[0].notes.append(Note.saying(comment, quote=quote))
    return found
