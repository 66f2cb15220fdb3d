"""Feedback on an essay: each criterion gets the checks that its name and levels call for."""

import re
from collections.abc import Callable, Iterator

from foke_core.assessment.essays import argument, wording
from foke_core.assessment.essays.draft import Draft
from foke_core.assessment.values import OVERALL, Assignment, Feedback, Note, Reading
from foke_core.content.rubric import Criterion
from foke_core.language.encoder import Encoder

Check = Callable[[Draft], Iterator[Note]]
CHECKS: dict[str, tuple[Check, ...]] = {
    r"counter|rebut|opposing|objection": (argument.other_side,),
    r"thesis|claim|focus|position|adherence|purpose": (argument.focus, argument.support),
    r"evidence|support|example|develop|content|ideas|argument|reason|detail|narrativ": (argument.support, argument.focus),
    r"(?<!sentence )structure|organi[sz]|cohe[sr]|flow|transition|paragraph": (argument.organisation,),
    r"synta|sentence|fluency": (wording.sentences,),
    r"vocab|word choice|diction|lexic": (wording.vocabulary,),
    r"phras|idiom|clarity": (wording.phrasing,),
    r"voice|tone|audience|register|style": (wording.voice, wording.vocabulary, wording.sentences),
    r"gramma|usage": (wording.grammar,),
    r"convention|mechanic|spelling|punctuat": (wording.conventions, wording.grammar),
    r"language|writing|expression": (wording.grammar, wording.sentences, wording.conventions, wording.vocabulary),
}  # fmt: skip
GENERAL = (
    argument.focus,
    argument.support,
    argument.organisation,
    wording.sentences,
    wording.grammar,
)
WHOLE = r"overall|holistic|total|quality"
MOST = {"strength": 1, "improve": 2}
RELATED = 0.3  # the cosine from which a sentence bears on a criterion


def essay_feedback(
    assignment: Assignment, text: str, reading: Reading, encoder: Encoder
) -> list[Feedback]:
    draft = Draft(text, assignment.prompt, reading)
    rubric = assignment.rubric or [Criterion(name=OVERALL, levels=[])]
    checks = {one.name: _checks(one) if draft.english else [] for one in rubric}
    given: list[Note] = []
    found = {}
    # The narrowest criteria choose first, and no note is given twice.
    for criterion in sorted(rubric, key=lambda one: len(checks[one.name])):
        offered = [note for check in checks[criterion.name] for note in check(draft)]
        fresh = [note for note in offered if note not in given]
        notes = [
            n for kind, most in MOST.items() for n in [n for n in fresh if n.kind == kind][:most]
        ]
        given += notes
        if not any(note.kind == "improve" for note in notes):
            notes.append(
                _from_rubric(criterion, draft, encoder, checked=bool(checks[criterion.name]))
            )
        study = dict.fromkeys(note.concept for note in notes if note.kind == "improve")
        found[criterion.name] = Feedback(criterion=criterion.name, notes=notes, study=list(study))
    return [found[criterion.name] for criterion in rubric]


def _checks(criterion: Criterion) -> list[Check]:
    """No checks for a criterion about the subject, such as "Causes of the war"."""
    name = criterion.name.replace("_", " ").lower()
    described = " ".join([criterion.description, *(one.description for one in criterion.levels)])
    if re.search(WHOLE, name):
        return list(GENERAL)
    named = [key for key in CHECKS if re.search(key, name)] or [
        key for key in CHECKS if len(re.findall(key, described.lower())) >= 3
    ]
    return list(dict.fromkeys(check for key in named for check in CHECKS[key]))


def _from_rubric(criterion: Criterion, draft: Draft, encoder: Encoder, checked: bool) -> Note:
    """Where no check has advice, the teacher's own words set the aim."""
    name = criterion.name.replace("_", " ")
    top = max(criterion.levels, key=lambda level: level.points, default=None)
    aim = " ".join(((top and top.description) or criterion.description).split()).rstrip(".")
    if len(aim) > 240:
        aim = aim[:240].rpartition(" ")[0] + "…"
    asks = f"The rubric's top level asks for: “{aim}”." if aim else ""
    if checked:
        line = max(draft.lines, key=lambda one: len(one.words))
        text = f"FOKE's checks have no change to suggest here, but they miss things. Reread your work for {name.lower()}, starting with this, your longest sentence. {asks}"
        return draft.note(line, text.strip(), name)
    [wanted] = encoder.encode([f"{name}. {aim}"])
    likeness = encoder.encode([line.text for line in draft.lines]) @ wanted
    if likeness.max() < RELATED:
        text = f"FOKE found no passage that plainly deals with “{name}”. {asks} Which of your sentences shows that?"
        return Note(kind="improve", text=" ".join(text.split()), concept=name)
    text = f"This comes closest to “{name}”. {asks} Which part of that would a reader not yet find here?"
    return draft.note(
        draft.lines[int(likeness.argmax())],
        text if aim else f"This comes closest to “{name}”. Does it say how and why?",
        name,
    )
