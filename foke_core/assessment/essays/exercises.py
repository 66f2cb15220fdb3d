"""What a student can try on one of their own sentences, where a check has found nothing."""

from collections.abc import Callable, Iterator

from foke_core.assessment.essays import argument, wording
from foke_core.assessment.essays.draft import Draft, Line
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
EXERCISES: dict[Check, tuple[Callable[[list[Line]], Line], str, str]] = {
    argument.focus: (
        lambda lines: lines[0],
        "You open with this. Check that the opening gives your answer and your main reason, and "
        "that the ending gives the same answer.",
        "thesis statement",
    ),
    argument.support: (
        _shortest,
        "This goes by quickly. Would one more fact, name or detail make it convincing?",
        "using evidence",
    ),
    argument.reasons: (
        lambda lines: lines[-1],
        "Could a classmate who doubts this follow each step that leads to it? Write in any step "
        "that you skipped.",
        "giving reasons",
    ),
    argument.organisation: (
        lambda lines: lines[-1],
        "You end here. Note the point of each paragraph in a few words, and check that the list "
        "leads to this.",
        "paragraphs",
    ),
    wording.sentences: (
        _shortest,
        "For variety, try joining this to a neighbour with “because”, “although” or “when”, and "
        "keep the version that reads better.",
        "sentence variety",
    ),
    wording.vocabulary: (
        _plainest,
        "This has some of your plainest words. Find its main verb or adjective, and try a more "
        "exact one.",
        "precise words",
    ),
    wording.phrasing: (
        _longest,
        "Try saying this in a third fewer words, and keep the phrases that you could not spare.",
        "concise phrasing",
    ),
    wording.grammar: (
        _longest,
        "FOKE finds only some slips. Check this long sentence yourself: match each verb to its "
        "subject, and keep to one tense.",
        "subject-verb agreement",
    ),
    wording.conventions: (
        _most_commas,
        "FOKE finds only some slips. Read this aloud: where the words on both sides of a pause "
        "could stand alone, use a full stop.",
        "punctuation",
    ),
}
