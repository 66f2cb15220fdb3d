"""Feedback on an essay: each criterion gets the checks that its name and levels call for."""

import re
from collections.abc import Iterator

from foke_core.assessment.essays import argument, wording
from foke_core.assessment.essays.draft import Draft
from foke_core.assessment.essays.exercises import EXERCISES, Check
from foke_core.assessment.phrases import phrase as _
from foke_core.assessment.phrases import verbatim
from foke_core.assessment.values import OVERALL, Assignment, Feedback, Note, Reading
from foke_core.content.rubric import Criterion
from foke_core.language.encoder import Encoder
from foke_core.language.wording import small_words, stem, stems, words

CHECKS: dict[str, tuple[Check, ...]] = {
    r"counter|rebut|opposing|objection": (argument.other_side,),
    r"thesis|claim|focus|position|adherence|purpose": (argument.focus,),
    r"evidenc|support|example|detail|narrativ": (argument.support,),
    r"reason|logic|analysis": (argument.reasons,),
    r"develop|content|ideas|argument": (argument.reasons, argument.focus, argument.support),
    r"(?<!sentence )structure|organi[sz]|cohe[sr]|flow|transition|paragraph": (
        argument.organisation,
    ),
    r"synta|sentence|fluency": (wording.sentences,),
    r"vocab|word choice|diction|lexic": (wording.vocabulary,),
    r"phras|idiom|clarity": (wording.phrasing,),
    r"voice|tone|audience|register|style": (wording.voice, wording.vocabulary, wording.sentences),
    r"gramma|gramática|usage": (wording.grammar,),
    r"convention|mechanic|spelling|ortograf|punctuat": (wording.conventions, wording.grammar),
    r"language|writing|expression": (
        wording.grammar,
        wording.sentences,
        wording.conventions,
        wording.vocabulary,
    ),
}
GENERAL = (
    argument.focus,
    argument.support,
    argument.reasons,
    argument.organisation,
    wording.sentences,
    wording.grammar,
)
WHOLE = r"overall|holistic|total|quality"
MOST = 2  # pieces of advice for a criterion
LONGEST_AIM = 240  # characters of the rubric
RELATED = 0.3  # the cosine from which a sentence bears on a criterion
UNCHECKED = _(
    "FOKE checks writing only in English, so it has not judged this essay. Use the rubric to "
    "check it yourself."
)


def essay_feedback(
    assignment: Assignment, text: str, reading: Reading, encoder: Encoder
) -> list[Feedback]:
    draft = Draft(text, assignment.prompt, reading)
    rubric = assignment.rubric or [Criterion(name=OVERALL, levels=[])]
    checks = {one.name: _checks(one) if draft.english else [] for one in rubric}
    given: list[Note] = []
    found = {}
    # The narrowest criteria choose first. No note is given twice, and no sentence praised twice.
    for criterion in sorted(rubric, key=lambda one: len(checks[one.name])):
        mine = checks[criterion.name]
        checked = [note for check in mine for note in check(draft)]
        lacking = _unused(criterion, draft) if draft.all_english else ()
        offered = [note for note in [*lacking, *checked] if note not in given]
        praised = {note.quote for note in given if note.kind == "strength"}
        notes = [one for one in offered if one.kind == "strength" and one.quote not in praised][:1]
        advice = [one for one in offered if one.kind == "improve"][:MOST]
        if not advice:
            exercises = (_exercise(check, draft) for check in mine if check in EXERCISES)
            settled = {one.concept for one in notes}
            unused = next(
                (e for e in exercises if e not in given and e.concept not in settled), None
            )
            if unused or not notes:
                advice = [unused or _from_rubric(criterion, draft, encoder)]
        notes += advice
        given += notes
        study = dict.fromkeys(note.concept for note in notes if note.kind == "improve")
        found[criterion.name] = Feedback(criterion=criterion.name, notes=notes, study=list(study))
    if not draft.english:
        found[rubric[0].name].notes.insert(0, Note.saying(UNCHECKED, until_marked=True))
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


def _unused(criterion: Criterion, draft: Draft) -> Iterator[Note]:
    """The subject's terms that both the task and this criterion name, and the essay does not."""
    asked, used = set(stems(draft.prompt)), set(stems(draft.text))
    marked = (
        word if stem(word) in asked and (word == "of" or word not in small_words()) else "|"
        for word in words(criterion.description)
    )
    phrases = [re.sub(r"^of | of$", "", one.strip()) for one in " ".join(marked).split("|")]
    absent = [one for one in phrases if len(one.split()) > 1 and not set(stems(one)) <= used]
    if absent:
        named = list(dict.fromkeys(absent))
        text = _(
            "The task and this criterion both name {named}, which you do not mention yet. "
            "Say what it means, and how it bears on your answer.",
            named=named,
        )
        yield Note.saying(text, verbatim(absent[0]))


def _exercise(check: Check, draft: Draft) -> Note:
    lines = [line for line in draft.lines if len(line.words) <= 40] or draft.lines
    choose, text, concept = EXERCISES[check]
    return draft.note(choose(lines), text, concept)


def _from_rubric(criterion: Criterion, draft: Draft, encoder: Encoder) -> Note:
    """Where no check has advice, the teacher's own words set the aim."""
    name = criterion.name.replace("_", " ")
    top = max(criterion.levels, key=lambda level: level.points, default=None)
    aim = " ".join(f"{criterion.description} {top.description if top else ''}".split())
    if len(aim) > LONGEST_AIM:
        aim = re.sub(r" \S{0,30}$", "", aim[:LONGEST_AIM]) + "…"
    aim = aim.rstrip(".。")
    ask = _("What one change would make it stronger?")
    if aim:
        ask = _(
            "The rubric's top level asks for: “{aim}”. Is any of that still missing?",
            aim=aim,
        )
    if draft.all_english:
        [wanted] = encoder.encode([f"{name}. {aim}"])
        likeness = encoder.encode([line.text for line in draft.lines]) @ wanted
        if likeness.max() >= RELATED:
            closest = _("This comes closest to “{name}”.", name=name)
            return draft.note(draft.lines[int(likeness.argmax())], closest + ask, verbatim(name))
    return Note.saying(
        _("Find the passage that best shows “{name}”.", name=name) + ask, verbatim(name)
    )
