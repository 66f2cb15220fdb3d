"""What a student can try on one of their own sentences, where a check has found nothing."""

from collections.abc import Callable, Iterator

from foke_core.assessment.essays import argument, wording
from foke_core.assessment.essays.draft import Draft, Line
from foke_core.assessment.phrases import Phrases
from foke_core.assessment.phrases import phrase as _
from foke_core.assessment.values import Note

Check = Callable[[Draft], Iterator[Note]]


def _longest(lines: list[Line]) -> Line:
    return max(lines, key=lambda line: len(line.words))


def _shortest(lines: list[Line]) -> Line:
    return min(lines, key=lambda line: (len(line.words) < 5, len(line.words)))


def _plainest(lines: list[Line]) -> Line:
    return min(lines, key=lambda line: (len(line.words) < 8, len(line.text) / len(line.words)))


def _most_commas(lines: list[Line]) -> Line:
    return max(lines, key=lambda line: line.text.count(","))


# How the sentence is chosen, the exercise, and its concept.
EXERCISES: dict[Check, tuple[Callable[[list[Line]], Line], Phrases, Phrases]] = {
    argument.focus: (
        lambda lines: lines[0],
        _(
            "You open with this. Check that the opening gives your answer and your main reason, "
            "and that the ending gives the same answer."
        ),
        _("thesis statement"),
    ),
    argument.support: (
        _shortest,
        _("This goes by quickly. Would one more fact, name or detail make it convincing?"),
        _("using evidence"),
    ),
    argument.reasons: (
        lambda lines: lines[-1],
        _(
            "Could a classmate who doubts this follow each step that leads to it? Write in any "
            "step that you skipped."
        ),
        _("giving reasons"),
    ),
    argument.organisation: (
        lambda lines: lines[-1],
        _(
            "You end here. Note the point of each paragraph in a few words, and check that the "
            "list leads to this."
        ),
        _("paragraphs"),
    ),
    wording.sentences: (
        _shortest,
        _(
            "For variety, try joining this to a neighbour with “because”, “although” or “when”, "
            "and keep the version that reads better."
        ),
        _("sentence variety"),
    ),
    wording.vocabulary: (
        _plainest,
        _(
            "This has some of your plainest words. Find its main verb or adjective, and try a "
            "more exact one."
        ),
        _("precise words"),
    ),
    wording.phrasing: (
        _longest,
        _("Try saying this in a third fewer words, and keep the phrases that you could not spare."),
        _("concise phrasing"),
    ),
    wording.grammar: (
        _longest,
        _(
            "FOKE finds only some slips. Check this long sentence yourself: match each verb to "
            "its subject, and keep to one tense."
        ),
        _("subject-verb agreement"),
    ),
    wording.conventions: (
        _most_commas,
        _(
            "FOKE finds only some slips. Read this aloud: where the words on both sides of a "
            "pause could stand alone, use a full stop."
        ),
        _("punctuation"),
    ),
}
