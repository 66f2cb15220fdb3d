"""QTI 2.1: an item's text and feedback. Its interactions are read in qti2_interactions."""

from xml.etree.ElementTree import Element

from foke_core.content.checks import BadQuestion, check_size, is_blank
from foke_core.content.question import GAP, Question
from foke_core.content.translation import gettext as _
from foke_core.formats.banks.building import TYPE_OF_PART, stated
from foke_core.formats.banks.collecting import NOT_A_QUESTION, Bank, unsupported
from foke_core.formats.banks.keys import digest_key
from foke_core.formats.banks.qti2_interactions import BLOCKS, INLINE, Item, keep_prompt, replace
from foke_core.formats.banks.rich import Texts


def read_qti2(bank: Bank, root: Element, texts: Texts, origin: str, test_title: str) -> None:
    name = root.get("title", "").strip()
    with bank.item(name):
        body = root.find("itemBody")
        if body is None:
            raise BadQuestion(_("It has no question text."))
        if root.find("templateProcessing") is not None:
            raise BadQuestion(_("It makes up its own values, by rules that FOKE cannot run."))
        key = digest_key(test_title or origin, root.get("identifier"))
        question = Question(key=key, name=name, type="essay", text="")
        question.category = [test_title] if test_title else []
        most = root.findtext("outcomeDeclaration[@identifier='MAXSCORE']/defaultValue/value")
        question.points = stated(most, 1)
        item = Item(root, texts)
        _take_feedback(item, body, question)
        _read_body(item, body, question)
        bank.add(question)


def _read_body(item: Item, body: Element, question: Question) -> None:
    interactions = [element for element in body.iter() if element.tag.endswith("Interaction")]
    check_size(len(interactions), 0)
    if not interactions:
        raise BadQuestion(_(NOT_A_QUESTION))
    for element in interactions:
        if element.tag in INLINE or (element.tag == "choiceInteraction" and interactions[1:]):
            question.parts.append(INLINE.get(element.tag, Item.choice)(item, element))
            keep_prompt(element, f"{{#{len(question.parts)}}}")
            question.type = "cloze"
        elif element.tag not in BLOCKS:
            raise unsupported(element.tag)
        elif interactions[1:]:
            raise BadQuestion(_("It holds several questions in one item."))
        else:
            BLOCKS[element.tag](item, element, question)
    question.text = item.rich(body)
    if question.type == "cloze":
        _settle_gaps(item, question)


def _settle_gaps(item: Item, question: Question) -> None:
    weights = [part.weight for part in question.parts]
    scale = 1 if all(weight.is_integer() for weight in map(float, weights)) else 100 / max(weights)
    for part in question.parts:
        part.weight = round(min(part.weight * scale, 1e5))  # Moodle takes only whole numbers
    comparisons = item.root.iterfind("responseProcessing//not/stringMatch")
    question.no_repeats = any(len(test.findall("variable")) == 2 for test in comparisons)
    question.all_or_nothing = question.all_or_nothing or (item.by_match and len(weights) > 1)
    kind = question.parts[0].kind if question.parts else ""
    if len(weights) == 1 and kind in ("text", "number"):
        ends = is_blank(GAP.split(question.text)[-1])
        question.type = TYPE_OF_PART[kind]
        question.text = GAP.sub("" if ends else "_____", question.text).strip()
        question.parts[0].weight = 1


def _take_feedback(item: Item, body: Element, question: Question) -> None:
    """Move out of the body whatever students must not see before they answer."""
    for block in list(body.iter("rubricBlock")):
        if "candidate" not in block.get("view", ""):
            question.guidance += item.rich(block)
            replace(block, "")
    for choice in body.iterfind(".//feedbackInline/..[@identifier]"):
        for inline in choice.findall("feedbackInline"):
            if inline.get("showHide") != "hide":
                item.feedback[choice.get("identifier", "")] += item.rich(inline)
            replace(inline, "")
    causes = _causes(item.root)
    choices = {choice.get("identifier") for choice in body.iter("simpleChoice")}
    notes = ("modalFeedback", "feedbackBlock", "feedbackInline")
    for note in [element for element in item.root.iter() if element.tag in notes]:
        name, text = note.get("identifier", ""), item.rich(note)
        cause = "incorrect" if note.get("showHide") == "hide" else causes.get(name, name)
        replace(note, "")
        if cause in choices:
            item.feedback[cause] += text
        elif cause.lower() == "correct":
            question.right_feedback += text
        elif cause.lower() == "incorrect":
            question.wrong_feedback = question.partial_feedback = _after(
                question.wrong_feedback, text
            )
        else:
            question.feedback = _after(question.feedback, text)


def _after(first: str, second: str) -> str:
    return f"{first}<br>{second}" if first and second else first or second


def _causes(root: Element) -> dict[str, str]:
    """For each piece of feedback, what brings it up: a choice, "correct" or "incorrect"."""
    causes = {}
    for branch in root.iterfind("responseProcessing//responseCondition/*"):
        test = Element("none") if branch.tag == "responseElse" or not len(branch) else branch[0]
        cause = (test.findtext(".//baseValue") or "").strip()
        if branch.tag == "responseElse" or next(test.iter("not"), None) is not None:
            cause = "incorrect"
        elif test.find(".//correct") is not None:
            cause = "correct"
        for value in branch.iterfind("setOutcomeValue//baseValue"):
            name = (value.text or "").strip()
            causes[name] = name if name in ("correct", "incorrect") else cause
    return causes
