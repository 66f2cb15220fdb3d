"""How QTI 1.2 items become parts, with Canvas's ways of giving partial credit."""

from collections import defaultdict
from xml.etree.ElementTree import Element

from foke_core.content.checks import BadQuestion, check_size
from foke_core.content.question import ANYTHING, Answer, Part, Question
from foke_core.content.richtext import plain_text
from foke_core.content.supplied import NO_MATCH
from foke_core.content.translation import gettext
from foke_core.formats.banks import building
from foke_core.formats.banks.building import TYPE_OF_PART, literal, stated
from foke_core.formats.banks.canvas_formula import read_formula_question
from foke_core.formats.banks.collecting import NOT_A_QUESTION, unsupported
from foke_core.formats.banks.qti1_item import Item

_ESSAYS = ("essay_question", "essay", "cc.essay.v0p1")
_TRUE_FALSE = ("true_false_question", "trueFalse", "cc.true_false.v0p1")
_BLANKS = ("fill_in_multiple_blanks_question", "multiple_dropdowns_question", "fillInMultiple")


def read_parts(item: Item, question: Question) -> None:
    if item.kind == "file_upload_question":
        raise BadQuestion(gettext("It asks for a file, which FOKE does not take as an answer."))
    if item.kind in _ESSAYS:
        return
    if item.kind in _BLANKS:
        building.place_gaps(question, _blanks(item))
    elif not item.responses:
        raise BadQuestion(gettext(NOT_A_QUESTION))
    elif item.kind == "calculated_question":
        read_formula_question(item.element, question)
    elif item.kind == "categorization_question":
        _categories(item, question)
    elif item.responses[0].get("rcardinality") == "Ordered":
        labels = item.labels(item.responses[0])
        order = [labels.get(ident, "") for ident in _scores(item, item.responses[0])]
        question.type, question.parts = "matching", building.ordering(order)
        question.all_or_nothing = True
    elif len(item.responses) > 1 or item.kind in ("matching_question", "matching"):
        question.type, question.parts = "matching", _matching(item)
    else:
        _single(item, question, item.responses[0])


def _single(item: Item, question: Question, response: Element) -> None:
    box = response.find(".//render_fib")
    if response.find(".//render_choice") is not None:
        question.text += item.rich(response)
        many = response.get("rcardinality") == "Multiple"
        part = _many(item, question, response) if many else _one(item, response)
    elif box is None:
        raise unsupported(item.kind or response.tag)
    elif not any(rule.tests for rule in item.rules) and not item.kind:
        return  # nothing marks it, so it is an essay
    elif response.tag == "response_num" or box.get("fibtype", "String") != "String":
        part = _number(item)
    else:
        part = _typed(item, response.get("ident", ""))
    question.parts = [part]
    question.type = TYPE_OF_PART[part.kind]
    if item.kind in _TRUE_FALSE and len(part.answers) == 2 and part.kind == "one":
        part.shuffle = False
        if [plain_text(answer.text).lower() for answer in part.answers] == ["true", "false"]:
            true, false = part.answers
            question.type = "true-false"
            question.parts = [building.true_false(true.credit > 0, true.feedback, false.feedback)]
            if not max(true.credit, false.credit):
                raise BadQuestion(gettext("No answer is marked as right."))


def _scores(item: Item, response: Element | str) -> dict[str, tuple[float, str]]:
    """What each value of an input scores, and the feedback that it gets."""
    ident = response if isinstance(response, str) else response.get("ident")
    alone = len(item.responses) == 1
    found: dict[str, tuple[float, str]] = {}
    for rule in item.rules:
        for test in rule.tests:
            if test.tag in ("varequal", "varsubstring") and (
                alone or test.get("respident") == ident
            ):
                value = (test.text or "").strip()
                score, feedback = found.get(value, (0, ""))
                found[value] = (score or rule.score, feedback or rule.feedback)
    return found


def _choices(item: Item, response: Element) -> list[Answer]:
    """With their scores as credits, not yet scaled."""
    scores = _scores(item, response)
    answers = []
    for ident, text in item.labels(response).items():
        score, feedback = scores.get(ident, (0, ""))
        feedback = feedback or item.feedback.get(f"{ident}_fb", "")
        answers.append(Answer(text=text, credit=score, feedback=feedback))
    return [answer for answer in answers if answer.text]


def _scaled(answers: list[Answer], whole: float | None = None) -> list[Answer]:
    whole = whole or max((answer.credit for answer in answers), default=0)
    for answer in answers:
        answer.credit = answer.credit / whole if whole > 0 else 0
    return answers


def _shuffled(item: Item, response: Element) -> bool:
    return item.shuffle or response.find(".//render_choice[@shuffle='Yes']") is not None


def _one(item: Item, response: Element) -> Part:
    answers = _scaled(_choices(item, response))
    return Part(kind="one", answers=answers, shuffle=_shuffled(item, response))


def _many(item: Item, question: Question, response: Element) -> Part:
    answers = _choices(item, response)
    if any(rule.score > 0 and len(rule.tests + rule.denied) > 1 for rule in item.rules):
        # The file says all or nothing. Canvas itself gives a share for each right choice, and
        # takes one for each wrong choice.
        question.all_or_nothing = item.kind != "multiple_answers_question"
        for answer in answers:
            answer.credit = 1 if answer.credit > 0 else -1
    _scaled(answers, sum(answer.credit for answer in answers if answer.credit > 0))
    return Part(kind="many", answers=answers, shuffle=_shuffled(item, response))


def _typed(item: Item, ident: str) -> Part:
    tests = [test for rule in item.rules for test in rule.tests]
    inside = {(test.text or "").strip() for test in tests if test.tag == "varsubstring"}
    answers = [
        Answer(text=f"*{literal(v)}*" if v in inside else literal(v), credit=s, feedback=feedback)
        for v, (s, feedback) in _scores(item, ident).items()
        if v
    ]
    answers.sort(key=lambda answer: -answer.credit)
    minds_case = any(test.get("case", "").lower() == "yes" for test in tests)
    return Part(kind="text", answers=_scaled(answers), case_sensitive=minds_case)


def _number(item: Item) -> Part:
    answers: list[Answer] = []
    for rule in (rule for rule in item.rules if rule.tests):
        exact, lows, highs = (
            [stated(test.text) for test in rule.tests if test.tag.startswith(kind)]
            for kind in ("varequal", "vargt", "varlt")
        )
        if len(lows) != len(highs):
            raise BadQuestion(gettext("Its answer is a range with only one end."))
        ranges = list(zip(lows, highs, strict=True))
        ranges += [(x, x) for x in exact if not any(low <= x <= high for low, high in ranges)]
        check_size(1, len(answers) + len(ranges))
        answers += [
            Answer(text=text, credit=rule.score, feedback=rule.feedback, tolerance=tolerance)
            for text, tolerance in (building.between(*ends) for ends in ranges)
        ]
    return Part(kind="number", answers=_scaled(sorted(answers, key=lambda a: -a.credit)))


def _blanks(item: Item) -> dict[str, Part]:
    if not item.responses:  # Respondus names its blanks only in the rules
        names = {test.get("respident", "") for rule in item.rules for test in rule.tests}
        return {name.strip("[]"): _typed(item, name) for name in sorted(names)[:200]}
    blanks = {}
    for response in item.responses:
        name = response.get("ident", "").removeprefix("response_")
        name = name if f"[{name}]" in item.stem else plain_text(item.rich(response))
        ways = {label.get("answer_type") for label in response.iter("response_label")}
        answers = _scaled(_choices(item, response))
        if item.kind == "multiple_dropdowns_question" or ways & {"dropdown", "wordbank"}:
            blanks[name] = Part(kind="dropdown", answers=answers, shuffle=item.shuffle)
        else:
            blanks[name] = _open_blank(response, answers)
    return blanks


def _open_blank(response: Element, answers: list[Answer]) -> Part:
    ways = {label.get("scoring_algorithm") for label in response.iter("response_label")}
    if ways & {"TextRegex", "TextCloseEnough"}:
        raise BadQuestion(
            gettext("FOKE cannot mark a blank by a regular expression or by near spelling.")
        )
    around = ANYTHING if "TextContainsAnswer" in ways else ""
    # Canvas accepts every text listed for a blank, though its rules name only the first.
    for answer in answers:
        answer.text, answer.credit = around + literal(plain_text(answer.text)) + around, 1.0
    return Part(kind="text", answers=answers, case_sensitive="TextEquivalence" in ways)


def _matching(item: Item) -> list[Part]:
    pairs: list[tuple[str, str]] = []
    others: dict[tuple[str, str], None] = {}
    for response in item.responses:
        answers, label = _choices(item, response), item.rich(response)
        if not answers or not label or response.get("rcardinality") == "Multiple":
            raise BadQuestion(
                gettext("It has several inputs that do not make a matching question.")
            )
        best = max(answers, key=lambda answer: answer.credit)
        pairs.append((label, best.text if best.credit > 0 else ""))
        others |= dict.fromkeys(("", answer.text) for answer in answers)
    parts = building.matching([*pairs, *others], shuffle=False)
    for part, response in zip(parts, item.responses, strict=True):
        for rule in item.rules:
            if any(test.get("respident") == response.get("ident") for test in rule.denied):
                part.feedback += rule.feedback
    return parts


def _categories(item: Item, question: Question) -> None:
    """A row for each thing to be sorted, whose choices are the categories."""
    homes: dict[str, str] = defaultdict(lambda: NO_MATCH)
    things: dict[str, str] = {}
    for response in item.responses:
        things |= item.labels(response)
        scored = (ident for ident, (score, _) in _scores(item, response).items() if score > 0)
        homes |= dict.fromkeys(scored, item.rich(response))
    pairs = [(thing, homes[ident]) for ident, thing in things.items()]
    pairs += [("", item.rich(response)) for response in item.responses]
    question.type, question.parts = "matching", building.matching(pairs, shuffle=True)
    question.all_or_nothing = True
