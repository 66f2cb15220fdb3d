"""A question as inputs for a page's form, and the way back from what was posted."""

import random
import re
from dataclasses import dataclass

from django.http import QueryDict
from django.template.loader import render_to_string
from django.utils.crypto import salted_hmac
from django.utils.safestring import SafeString, mark_safe
from django.utils.translation import get_language
from django.utils.translation import gettext as _

from foke_core.assessment.marking import MAX_ENTRY
from foke_core.content.question import GAP, Part, Question, Response
from foke_core.content.richtext import plain_text
from foke_core.content.supplied import worded
from foke_core.content.variants import variant
from foke_lti.courses.rendering import render

_MATHS = re.compile(r"\\\((?:(?!\\\().)*?\\\)|\\\[(?:(?!\\\[).)*?\\\]|\$\$.+?\$\$", re.DOTALL)
_BEYOND_OPTION = re.compile(r"\\\(|\\\[|\$\$|<(?:img|su[bp]|pre|table)\b")
_SLOT = "\ue000"  # stands for an input while the text is rendered, and survives highlighting


@dataclass(frozen=True)
class Choice:
    value: str
    shown: str
    chosen: bool


@dataclass(frozen=True)
class Field:
    name: str
    widget: str  # radio, checkbox, select or text
    label: SafeString
    choices: list[Choice]
    typed: str
    help: str


def question_form(
    question: Question,
    seed: int,
    *,
    response: Response | None = None,
    disabled: bool = False,
    language: str = "",
) -> SafeString:
    """The question's text and inputs. The page supplies the <form> and its button.

    `language` is the course material's, in which a screen reader is to speak the author's words.
    """
    shown = variant(question, seed)
    entries = dict(enumerate(response or []))
    fields = [_field(shown, i, seed, entries.get(i, [])) for i in range(len(shown.parts))]
    context = {
        "id": f"q{choice_value(question, -1, seed)}",  # a page may show several questions
        "disabled": disabled,
        "language": language or get_language(),
        "longest": MAX_ENTRY,
    }
    if shown.type == "cloze":
        text, fields = _with_gaps(shown.text, fields, context)
    else:
        text = render(shown.text)
    if shown.type == "matching" and shown.parts[0].shuffle:
        random.Random(f"{seed} rows").shuffle(fields)
    context |= {"text": text, "fields": fields, "type": shown.type}
    return render_to_string("answering/question.html", context)


def read_response(question: Question, data: QueryDict) -> Response:
    response = []
    for index, part in enumerate(question.parts):
        posted = data.getlist(f"part-{index}")
        if part.picked:
            numbers = range(len(part.answers))
            response.append([str(n) for n in numbers if choice_value(question, index, n) in posted])
        else:
            response.append([text.replace("\0", "").strip() for text in posted[:1]])
    return response


def choice_value(question: Question, part: int, answer: int) -> str:
    """What stands for a choice in the page. Its index would tell: authors put right ones first."""
    return salted_hmac("foke.choice", f"{part} {answer} {question.key}").hexdigest()[:12]


def _field(question: Question, index: int, seed: int, entry: list[str]) -> Field:
    part = question.parts[index]
    widget = {"one": "radio", "many": "checkbox", "dropdown": "select"}.get(part.kind, "text")
    if widget == "select" and any(_BEYOND_OPTION.search(a.text) for a in part.answers):
        widget = "radio"
    show = plain_text if widget == "select" else render
    texts = [answer.text for answer in part.answers if part.picked]
    if question.type == "true-false":  # whose choices are FOKE's words, not the author's
        texts = [_("True"), _("False")]
    elif question.type == "matching":
        texts = list(map(worded, texts))
    choices = [
        Choice(choice_value(question, index, number), show(text), str(number) in entry)
        for number, text in enumerate(texts)
    ]
    if question.type == "matching":
        random.Random(seed).shuffle(choices)  # the same order in every row
    elif part.shuffle:
        random.Random(f"{seed} {index}").shuffle(choices)
    asked = {"checkbox": _("Choose all that apply"), "text": _("Your answer")}
    label = asked.get(widget, _("Choose one"))
    if question.type == "cloze":
        gap = (
            _("Gap {number}: choose all that apply") if widget == "checkbox" else _("Gap {number}")
        )
        label = gap.format(number=index + 1)
    typed = "" if part.picked else "".join(entry)
    return Field(
        f"part-{index}", widget, render(worded(part.label) or label), choices, typed, _help(part)
    )


def _help(part: Part) -> str:
    if part.kind == "algebra":
        return _("Use ^ for powers and / for fractions, as in 3y^2 - sqrt(y)/4.")
    if part.units and part.units.listed:
        return _("A number with its unit: {units}.").format(
            units=", ".join(sorted(part.units.multipliers))
        )
    if part.units and part.units.marked != "no":
        return _("A number with its unit.")
    if part.kind == "number":
        return _("A number.")
    return _("Capital letters matter.") if part.case_sensitive else ""


def _with_gaps(
    rich: str, fields: list[Field], context: dict[str, object]
) -> tuple[SafeString, list[Field]]:
    """The text with inputs in its gaps, and the fields that must go below it instead."""
    inline: list[Field] = []

    def named(gap: re.Match[str]) -> str:
        return _("gap {number}").format(number=gap[1])

    def slot(gap: re.Match[str]) -> str:
        field = fields[int(gap[1]) - 1]
        if field.widget in ("radio", "checkbox"):
            return f"<strong>[{named(gap)}]</strong>"
        inline.append(field)
        return _SLOT

    def boxed(gap: re.Match[str]) -> str:
        return rf"\boxed{{\text{{{named(gap)}}}}}"

    rich = _MATHS.sub(lambda tex: GAP.sub(boxed, tex[0]), rich)
    first, *rest = render(GAP.sub(slot, rich.replace(_SLOT, ""))).split(_SLOT)
    inputs = (
        render_to_string("answering/input.html", {**context, "field": field, "gap": True}).strip()
        for field in inline
    )
    text = first + "".join(f"{one}{after}" for one, after in zip(inputs, rest, strict=False))
    return mark_safe(text), [field for field in fields if field not in inline]
