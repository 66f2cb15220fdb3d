"""Feedback on a short answer. It names a gap only in words that the question itself uses."""

import re

from foke_core.assessment.answers.reading import terms
from foke_core.assessment.padding import own, split, tokens
from foke_core.assessment.values import OVERALL, Assignment, Feedback, Note, Point, Reading

# What a question of each form calls for. The first match serves.
MOVES = [
    (r"\b(differ\w*|compare\w*|contrast|each of the two)\b", "Take each side in turn, and say what holds for one but not for the other."),
    (r"\b(advantages?|disadvantages?|benefits?|drawbacks?)\b", "Name what is gained or lost, and compared with what."),
    (r"\bwhy\b", "Give the cause, and the step that leads from it to the result."),
    (r"\b(two|three|four|five|list|which are|what are)\b", "Check that you have named every item that is asked for."),
    (r"\b(role|purpose|used for)\b", "Say what it does, and what could not be done without it."),
    (r"\bhow (?!many|much|long)", "Say what happens, step by step, in the course's own terms."),
    (r"\b(define|what is an?)\b", "Say what kind of thing it is, and what sets it apart from others of that kind."),
    (r"", "Answer exactly what is asked, in the course's own terms."),
]  # fmt: skip


def answer_feedback(assignment: Assignment, text: str, reading: Reading) -> Feedback:
    question = _question(assignment.prompt)
    move = next(move for form, move in MOVES if re.search(form, assignment.prompt, re.IGNORECASE))
    quotes = [text[one.start : one.end] for one in reading.sentences]
    by_verdict = {
        verdict: [point for point in reading.points if point.verdict == verdict]
        for verdict in ("made", "contradicted", "touched", "missing")
    }
    whole = len(by_verdict["made"]) == len(reading.points)
    words = {
        "made": "This gives what the question asks for."
        if whole
        else "This makes one of the points that the question calls for.",
        "contradicted": "Check this against the lesson: it seems to say something different from what the course teaches.",
        "touched": f"This is on the right track, but may not go far enough. {move}",
    }
    notes: dict[int | None, Note] = {}
    for verdict, comment in words.items():
        for point in by_verdict[verdict]:
            if point.sentence is not None and point.sentence not in notes:
                repeated = any(note.text == comment for note in notes.values())
                notes[point.sentence] = Note(
                    kind="strength" if verdict == "made" else "improve",
                    text=("So does this." if verdict == "made" else "The same goes for this.")
                    if repeated
                    else comment,
                    quote=quotes[point.sentence],
                )
    lacking = [point for point in reading.points if point.verdict != "made"]
    if not notes:
        first = own(reading.sentences)[0]
        found = "FOKE could not find the main idea in this. " if reading.points else ""
        notes[None] = Note(
            kind="improve",
            text=f"{found}The question is: “{question}” {move}",
            quote=text[first.start : first.end],
        )
    elif by_verdict["missing"] or (lacking and all(n.kind == "strength" for n in notes.values())):
        gaps = by_verdict["missing"] or lacking
        count = f"{len(gaps)} more points" if len(gaps) > 1 else "one more point"
        hint = "" if by_verdict["touched"] and len(notes) > 1 else f" {move}"
        notes[None] = Note(
            kind="improve",
            text=f"A full answer makes {count}{_cue(gaps, reading, assignment)}.{hint}",
        )
    study = [point.text for point in lacking] if reading.points else [assignment.prompt]
    return Feedback(criterion=OVERALL, notes=list(notes.values()), study=study)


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
