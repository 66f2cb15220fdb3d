"""Feedback on a short answer. It names a gap only in words that the question itself uses."""

import re

from foke_core.assessment.answers.reading import terms
from foke_core.assessment.padding import own, split, tokens
from foke_core.assessment.phrases import Phrases
from foke_core.assessment.phrases import phrase as _
from foke_core.assessment.values import OVERALL, Assignment, Feedback, Note, Point, Reading

# What a question of each form calls for. The first match serves.
MOVES = [
    (
        r"\b(differ(?:s|ences?)?|compare\w*|contrast|each of the two)\b",
        _("Take each side in turn, and say what holds for one but not for the other."),
    ),
    (
        r"\b(advantages?|disadvantages?|benefits?|drawbacks?)\b",
        _("Name what is gained or lost, and compared with what."),
    ),
    (r"\bwhy\b", _("Give the cause, and the step that leads from it to the result.")),
    (
        r"\b(two|three|four|five|list|which are|what are)\b",
        _("Check that you have named every item that is asked for."),
    ),
    (r"\b(role|purpose|used for)\b", _("Say what it does, and what could not be done without it.")),
    (r"\bhow (?:many|much|long)\b", _("Give the amount, and what it follows from.")),
    (r"\bhow\b", _("Name the method or mechanism itself, then say how it works.")),
    (r"\bwhere\b", _("Name the place, or each of the places if there are several.")),
    (
        r"\b(includ\w+|consists?|parts|elements)\b",
        _("Name every part, each by the course's own term."),
    ),
    (
        r"\b(define|what is (an?|the \w+ of))\b",
        _("Say what kind of thing it is, and what sets it apart from others of that kind."),
    ),
    (r"", _("Look up the term that the lesson uses for this, and build your answer on it.")),
]
# No praise: a sentence that only touches a point may well be wrong about it.
UNJUDGED = _("FOKE checks the points of an answer only in English, so it has not judged this one.")
TOUCHED = _(
    "This is on a point that counts, but may not make it in full. Check that it is exact, "
    "uses the lesson's terms and says why it matters."
)
ORDER = ["contradicted", "made", "touched", "missing"]  # which a sentence is told of first


def answer_feedback(assignment: Assignment, text: str, reading: Reading) -> Feedback:
    if not reading.english:
        said = (
            UNJUDGED
            + _question(assignment.prompt)
            + _("Check that you answer each part of it, in the lesson's terms.")
        )
        return Feedback(
            criterion=OVERALL,
            notes=[Note.saying(said, until_marked=True)],
            study=[assignment.prompt],
        )
    move = next(move for form, move in MOVES if re.search(form, assignment.prompt, re.IGNORECASE))
    lacking = [point for point in reading.points if point.verdict != "made"]
    notes: dict[int, Note] = {}
    gaps: list[Point] = []  # those that no note speaks of
    for point in sorted(reading.points, key=lambda one: ORDER.index(one.verdict)):
        if point.sentence is not None and point.sentence not in notes:
            sentence = reading.sentences[point.sentence]
            quote = text[sentence.start : sentence.end]
            notes[point.sentence] = _comment(point, quote, assignment.prompt, whole=not lacking)
        elif point in lacking:
            gaps.append(point)
    found = [notes[at] for at in sorted(notes)]
    for at in [at for at, note in enumerate(found) if note.phrases == TOUCHED][1:]:
        again = _("Make this more exact: it may stop short of the point.")
        found[at] = Note.saying(again, quote=found[at].quote)
    if not found:
        main = max(own(reading.sentences), key=lambda one: one.end - one.start)
        lead = _(
            "FOKE could not find the main idea in this, though you may have put it another way."
        )
        said = (lead if lacking else ()) + _question(assignment.prompt) + move
        found = [Note.saying(said, quote=text[main.start : main.end])]
    elif gaps:
        found.append(Note.saying(_lacks(gaps, reading, assignment) + move))
    study = [point.text for point in lacking] if reading.points else [assignment.prompt]
    return Feedback(criterion=OVERALL, notes=found, study=study)


def _comment(point: Point, quote: str, prompt: str, whole: bool) -> Note:
    wanted = terms(point.text) - terms(prompt) - {"not"}
    found = {min(terms(word)): word for word in tokens(quote) if terms(word) & wanted}
    apt = sorted(found.values(), key=len, reverse=True)[:3] if len(found) > 1 else []
    if point.verdict == "contradicted":
        text = _("Check this against the lesson: it seems to differ from what the course teaches.")
    elif point.verdict == "touched":
        text = TOUCHED
    else:
        text = (
            _("This gives what the question asks for.")
            if whole
            else _("This makes a point that counts.")
        )
        text += _("You bring in {terms}.", terms=apt) if apt else ()
    return Note.saying(text, kind="strength" if point.verdict == "made" else "improve", quote=quote)


def _question(prompt: str) -> Phrases:
    sentences = [" ".join(prompt[a:b].split()) for a, b in split(prompt)] or [prompt]
    asked = next((one for one in sentences if one.endswith(("?", "？"))), sentences[-1])
    return _("The question is: “{question}”", question=asked)


def _lacks(gaps: list[Point], reading: Reading, assignment: Assignment) -> Phrases:
    """With the question's words that only the missing points have."""
    others = terms(" ".join(point.text for point in reading.points if point not in gaps))
    wanted = terms(" ".join(point.text for point in gaps)) - others - {"not"}
    found = {
        min(terms(w)): w for w in tokens(assignment.prompt) if w.isalpha() and terms(w) & wanted
    }
    said = (
        _("A full answer makes {count} more points.", count=len(gaps))
        if len(gaps) > 1
        else _("A full answer makes one more point.")
    )
    return said + (_("Think about {terms}.", terms=[*found.values()][:2]) if found else ())
