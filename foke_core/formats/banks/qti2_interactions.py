"""How QTI 2.1 interactions become parts. Each is replaced in the body by what should show."""

import html
from collections import defaultdict
from collections.abc import Callable
from xml.etree.ElementTree import Element, tostring

from foke_core.content.checks import BadQuestion, check_size
from foke_core.content.numbers import write_number
from foke_core.content.question import Answer, Part, Question
from foke_core.content.supplied import NO_MATCH
from foke_core.content.translation import gettext
from foke_core.formats.banks import building
from foke_core.formats.banks.building import TYPE_OF_PART, literal, share, stated
from foke_core.formats.banks.rich import Texts

_NOTHING = "nothing"  # a tag that sanitising drops, leaving its text


def replace(element: Element, text: str) -> None:
    tail = element.tail
    element.clear()
    element.tag, element.text, element.tail = _NOTHING, text, tail


def keep_prompt(interaction: Element, after: str = "") -> None:
    prompts = interaction.findall("prompt")
    replace(interaction, "" if prompts else after)
    for prompt in prompts[:1]:
        prompt.tag, prompt.tail = "div", after
        interaction.append(prompt)


class Item:
    def __init__(self, root: Element, texts: Texts) -> None:
        self.root, self.texts = root, texts
        self.feedback: dict[str, str] = defaultdict(str)  # by choice
        self.declared = {d.get("identifier"): d for d in root.iterfind("responseDeclaration")}
        template = root.find("responseProcessing[@template]")
        self.by_match = template is not None and "match_correct" in template.get("template", "")
        for picture in root.iter("object"):
            if picture.get("type", "").startswith("image"):
                picture.tag, picture.attrib = "img", {"src": picture.get("data", ""), "alt": ""}

    def rich(self, holder: Element | None) -> str:
        if holder is None:
            return ""
        inner = (tostring(child, encoding="unicode", method="html") for child in holder)
        return self.texts.rich(html.escape(holder.text or "") + "".join(inner))

    def declaration(self, interaction: Element) -> Element:
        return self.declared.get(interaction.get("responseIdentifier"), Element("none"))

    def correct(self, interaction: Element) -> list[str]:
        values = self.declaration(interaction).iterfind("correctResponse/value")
        return [" ".join((value.text or "").split()) for value in values]

    def scores(self, interaction: Element) -> dict[str, float]:
        """The marks for each value, where the item is scored by a table and not by a match."""
        entries = [] if self.by_match else self.declaration(interaction).findall("*/mapEntry")
        return {e.get("mapKey", "").strip(): stated(e.get("mappedValue")) for e in entries}

    def options(self, holder: Element, *tags: str) -> dict[str, str]:
        found = [element for element in holder.iter() if element.tag in tags]
        check_size(0, len(found))
        return {element.get("identifier", ""): self.rich(element) for element in found}

    def choice(self, interaction: Element) -> Part:
        declaration, scores = self.declaration(interaction), self.scores(interaction)
        many = declaration.get("cardinality") == "multiple" and interaction.get("maxChoices") != "1"
        mapping = next(declaration.iter("mapping"), Element("none"))
        otherwise = stated(mapping.get("defaultValue")) if scores else (-1.0 if many else 0.0)
        gains = scores or dict.fromkeys(self.correct(interaction), 1.0)
        options = self.options(interaction, "simpleChoice", "inlineChoice", "hottext")
        marks = [max(gains.get(ident, otherwise), 0) for ident in options]
        whole = sum(marks) if many else max(marks, default=0)
        whole = min(whole, stated(mapping.get("upperBound"), whole))
        if whole <= 0:
            raise BadQuestion(gettext("No answer is marked as right."))
        answers = [
            Answer(text=text, credit=gains.get(i, otherwise) / whole, feedback=self.feedback[i])
            for i, text in options.items()
        ]
        part = Part(kind="many" if many else "one", answers=answers, weight=whole if scores else 1)
        part.shuffle = interaction.get("shuffle") == "true"
        if interaction.find("*[@fixed='true']") is not None:
            part.shuffle = False  # "None of the above" must stay last
        if interaction.tag == "inlineChoiceInteraction":
            part.kind = "dropdown"
        return part

    def entry(self, interaction: Element) -> Part:
        declaration = self.declaration(interaction)
        scores = self.scores(interaction) or dict.fromkeys(self.correct(interaction), 1.0)
        whole = max(scores.values(), default=0)
        if whole <= 0:
            raise BadQuestion(gettext("No answer is marked as right."))
        answers = [Answer(text=literal(v), credit=s / whole) for v, s in scores.items() if v]
        part = Part(kind="text", answers=answers, weight=whole)
        if declaration.get("baseType") in ("float", "integer"):
            part.kind = "number"
            for answer in answers:
                answer.text = write_number(stated(answer.text))
                self._allow_margin(answer, declaration.get("identifier"))
        else:
            part.case_sensitive = declaration.find("*/mapEntry[@caseSensitive='false']") is None
        return part

    def _allow_margin(self, answer: Answer, response: str | None) -> None:
        for test in self.root.iterfind("responseProcessing//equal[@tolerance]"):
            if any(name.get("identifier") == response for name in test.iterfind("variable")):
                margin = max(test.get("tolerance", "").split(), key=stated, default="")
                if test.get("toleranceMode") == "relative":
                    answer.tolerance = share(margin) * abs(stated(answer.text))
                elif test.get("toleranceMode") == "absolute":
                    answer.tolerance = stated(margin)


def _choice(item: Item, interaction: Element, question: Question) -> None:
    part = item.choice(interaction)
    part.weight = 1
    question.type, question.parts = TYPE_OF_PART[part.kind], [part]
    question.all_or_nothing = part.kind == "many" and not item.scores(interaction)
    if interaction.tag == "hottextInteraction":
        for word in interaction.iter("hottext"):
            word.tag = "u"
    else:
        keep_prompt(interaction)


def _pairs(item: Item, interaction: Element, question: Question) -> list[list[str]]:
    scores = item.scores(interaction)
    question.all_or_nothing = not scores
    right = [pair for pair, score in scores.items() if score > 0] or item.correct(interaction)
    return [pair.split() for pair in right if len(pair.split()) == 2]


def _match(item: Item, interaction: Element, question: Question) -> None:
    sides = [item.options(s, "simpleAssociableChoice") for s in interaction.iter("simpleMatchSet")]
    pairs = _pairs(item, interaction, question)
    if len(sides) != 2 or any(a not in sides[0] or b not in sides[1] for a, b in pairs):
        raise BadQuestion(gettext("Its pairs do not join its two lists."))
    if len({left for left, _ in pairs}) < len(pairs):  # turned round, each row may have one
        sides, pairs = sides[::-1], [pair[::-1] for pair in pairs]
    if len({left for left, _ in pairs}) < len(pairs):
        raise BadQuestion(gettext("FOKE cannot ask for several matches in one row."))
    partner = {left: sides[1][right] for left, right in pairs}
    rows = [(text, partner.get(i, NO_MATCH)) for i, text in sides[0].items() if partner]
    rows += [("", text) for text in sides[1].values()]
    question.type = "matching"
    question.parts = building.matching(rows, interaction.get("shuffle") == "true")
    keep_prompt(interaction)


def _order(item: Item, interaction: Element, question: Question) -> None:
    options = item.options(interaction, "simpleChoice")
    question.type, question.all_or_nothing = "matching", True
    question.parts = building.ordering([options.get(i, "") for i in item.correct(interaction)])
    keep_prompt(interaction)


def _gap_match(item: Item, interaction: Element, question: Question) -> None:
    words = item.options(interaction, "gapText", "gapImg")
    right = {gap: words.get(word, "") for word, gap in _pairs(item, interaction, question)}
    question.type = "cloze"
    for element in list(interaction.iter()):
        if element.tag == "gap":
            word = right.get(element.get("identifier", ""), "")
            question.parts.append(building.dropdown(list(words.values()), word, shuffle=True))
            check_size(len(question.parts), 0)
            replace(element, f"{{#{len(question.parts)}}}")
        elif element.tag in ("gapText", "gapImg"):
            replace(element, "")


INLINE: dict[str, Callable[[Item, Element], Part]] = {
    "textEntryInteraction": Item.entry,
    "inlineChoiceInteraction": Item.choice,
}
BLOCKS: dict[str, Callable[[Item, Element, Question], None]] = {
    "choiceInteraction": _choice,
    "hottextInteraction": _choice,
    "matchInteraction": _match,
    "orderInteraction": _order,
    "gapMatchInteraction": _gap_match,
    "extendedTextInteraction": lambda _item, interaction, _question: keep_prompt(interaction),
}
