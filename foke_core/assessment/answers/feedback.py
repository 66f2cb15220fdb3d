"""Feedback on a short answer. It names a gap only in words that the question itself uses."""

import re

from foke_core.assessment.answers.reading import terms
from foke_core.assessment.padding import own, split, tokens
from foke_core.assessment.values import OVERALL, Assignment, Feedback, Note, Point, Reading

# What a question of each form calls for. The first match serves.
MOVES = [
    (
        r"\b(differ(?:s|ences?)?|compare\w*|contrast|each of the two)\b",
        "Take each side in turn, and say what holds for one but not for the other.",
    ),
    (
        r"\b(advantages?|disadvantages?|benefits?|drawbacks?)\b",
        "Name what is gained or lost, and compared with what.",
    ),
    (r"\bwhy\b", "Give the cause, and the step that leads from it to the result."),
    (
        r"\b(two|three|four|five|list|which are|what are)\b",
        "Check that you have named every item that is asked for.",
    ),
    (r"\b(role|purpose|used for)\b", "Say what it does, and what could not be done without it."),
    (r"\bhow (?:many|much|long)\b", "Give the amount, and what it follows from."),
    (r"\bhow\b", "Name the method or mechanism itself, then say how it works."),
    (r"\bwhere\b", "Name the place, or each of the places if there are several."),
    (
        r"\b(includ\w+|consists?|parts|elements)\b",
        "Name every part, each by the course's own term.",
    ),
    (
        r"\b(define|what is (an?|the \w+ of))\b",
        "Say what kind of thing it is, and what sets it apart from others of that kind.",
    ),
    (r"", "Look up the term that the lesson uses for this, and build your answer on it."),
]
# No praise: a sentence that only touches a point may well be wrong about it.
TOUCHED = (
    "This is on a point that counts, but may not make it in full. Check that it is exact, uses "
    "the lesson's terms and says why it matters."
)
ORDER = ["contradicted", "made", "touched", "missing"]  # which a sentence is told of first


def answer_feedback(assignment: Assignment, text: str, reading: Reading) -> Feedback:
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
    for note in [note for note in found if note.text == TOUCHED][1:]:
        note.text = "Make this more exact: it may stop short of the point."
    if not found:
        main = max(own(reading.sentences), key=lambda one: one.end - one.start)
        lead = "FOKE could not find the main idea in this, though you may have put it another way. "
        comment = f"{lead if lacking else ''}The question is: “{_question(assignment.prompt)}”"
        found = [Note(kind="improve", text=f"{comment} {move}", quote=text[main.start : main.end])]
    elif gaps:
        count = f"{len(gaps)} more points" if len(gaps) > 1 else "one more point"
        comment = f"A full answer makes {count}{_cue(gaps, reading, assignment)}."
        found.append(Note(kind="improve", text=f"{comment} {move}"))
    study = [point.text for point in lacking] if reading.points else [assignment.prompt]
    return Feedback(criterion=OVERALL, notes=found, study=study)


def _comment(point: Point, quote: str, prompt: str, whole: bool) -> Note:
    wanted = terms(point.text) - terms(prompt) - {"not"}
    found = {min(terms(word)): word for word in tokens(quote) if terms(word) & wanted}
    apt = sorted(found.values(), key=len, reverse=True)[:3] if len(found) > 1 else []
    named = "“" + "”, “".join(apt) + "”"
    if point.verdict == "contradicted":
        text = "Check this against the lesson: it seems to differ from what the course teaches."
    elif point.verdict == "touched":
        text = TOUCHED
    else:
        text = (
            "This gives what the question asks for" if whole else "This makes a point that counts"
        )
        text += f": you bring in {named}." if apt else "."
    return Note(kind="strength" if point.verdict == "made" else "improve", text=text, quote=quote)


def _question(prompt: str) -> str:
    sentences = [" ".join(prompt[a:b].split()) for a, b in split(prompt)] or [prompt]
    return next((one for one in sentences if one.endswith("?")), sentences[-1])


def _cue(gaps: list[Point], reading: Reading, assignment: Assignment) -> str:
    """The question's words that only the missing points have."""
    others = terms(" ".join(point.text for point in reading.points if point not in gaps))
    wanted = terms(" ".join(point.text for point in gaps)) - others - {"not"}
    found = {
        min(terms(w)): w for w in tokens(assignment.prompt) if w.isalpha() and terms(w) & wanted
    }
    return f", to do with “{'” and “'.join(list(found.values())[:2])}”" if found else ""
