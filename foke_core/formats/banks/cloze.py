"""Moodle's syntax for gaps in a text, such as {1:SHORTANSWER:=line~%50%curve#Nearly}."""

import html
import re
from collections.abc import Callable
from typing import Literal

from foke_core.content.checks import BadQuestion, check_size
from foke_core.content.numbers import write_number
from foke_core.content.question import ANYTHING, GAP, Answer, Part
from foke_core.content.translation import gettext
from foke_core.formats.banks.building import percent, share, stated

Kind = Literal["one", "many", "dropdown", "text", "number"]

# Each kind of gap with its names. The flag is for shuffling choices, or for minding case.
_NAMES: dict[tuple[Kind, bool], str] = {
    ("number", False): "NUMERICAL NM",
    ("text", False): "SHORTANSWER SA MW",
    ("text", True): "SHORTANSWER_C SAC MWC",
    ("dropdown", False): "MULTICHOICE MC",
    ("dropdown", True): "MULTICHOICE_S MCS",
    ("one", False): "MULTICHOICE_V MCV MULTICHOICE_H MCH",
    ("one", True): "MULTICHOICE_VS MCVS MULTICHOICE_HS MCHS",
    ("many", False): "MULTIRESPONSE MR MULTIRESPONSE_H MRH",
    ("many", True): "MULTIRESPONSE_S MRS MULTIRESPONSE_HS MRHS",
}
_KINDS = {name: kind for kind, names in _NAMES.items() for name in names.split()}
_FIELD = re.compile(r"\{([0-9]{0,6}):([A-Z_]{2,20}):(.*?)(?:(?<!\\)(\})|\Z)", re.DOTALL)
_CREDIT = re.compile(r"=|%(-?[0-9]+(?:[.,][0-9]*)?)%")


def read_cloze(source: str, rich: Callable[[str], str]) -> tuple[str, list[Part]]:
    """The source with numbered gaps, and a part for each. `rich` is for choices and feedback."""
    parts: list[Part] = []

    def gap(field: re.Match[str]) -> str:
        if field[2] not in _KINDS:
            raise BadQuestion(
                gettext("FOKE does not know gaps of the kind {field}.").format(field=field[2])
            )
        if not field[4]:
            raise BadQuestion(
                gettext("Gap {number} has no closing }}.").format(number=len(parts) + 1)
            )
        parts.append(_read_gap(field, rich))
        check_size(len(parts), 0)
        return f"{{#{len(parts)}}}"

    return _FIELD.sub(gap, source), parts


def write_cloze(text: str, parts: list[Part]) -> str:
    return GAP.sub(lambda gap: _write_gap(parts[int(gap[1]) - 1]), text)


def _write_gap(part: Part) -> str:
    flag = part.shuffle if part.picked else part.case_sensitive
    name = next(names for kind, names in _NAMES.items() if kind == (part.kind, flag)).split()[0]
    answers = "~".join(_write_answer(part, answer) for answer in part.answers)
    return f"{{{round(part.weight)}:{name}:{answers}}}"


def _read_gap(field: re.Match[str], rich: Callable[[str], str]) -> Part:
    kind, flag = _KINDS[field[2]]
    part = Part(kind=kind, answers=[], weight=int(field[1] or 1))
    part.shuffle, part.case_sensitive = flag and part.picked, flag and not part.picked
    options = list(filter(None, re.split(r"(?<!\\)~", field[3])))
    check_size(1, len(options))
    weighted = False
    for option in options:
        mark = _CREDIT.match(option)
        weighted = weighted or bool(mark and mark[1])
        written = re.split(
            r"(?<![\\&])(?<!&amp;)#", option[mark.end() if mark else 0 :], maxsplit=1
        )
        text, feedback = (_unescape(piece) for piece in [*written, ""][:2])
        credit = 0 if not mark else share(mark[1]) if mark[1] else 1
        answer = Answer(text=text.strip(), credit=credit, feedback=rich(feedback))
        if part.picked:
            answer.text = rich(text)
        elif kind == "number" and answer.text != ANYTHING:
            centre, _, tolerance = answer.text.partition(":")
            answer.text = write_number(stated(centre)) if "," in centre else centre.strip()
            answer.tolerance = stated(tolerance)
        part.answers.append(answer)
    total = sum(answer.credit for answer in part.answers if answer.credit > 0)
    if kind == "many" and total and (not weighted or abs(total - 1) > 1e-9):
        for answer in part.answers:
            if answer.credit > 0 or not weighted:
                answer.credit = (answer.credit or -1) / total
    return part


def _write_answer(part: Part, answer: Answer) -> str:
    mark = {1.0: "=", 0.0: ""}.get(answer.credit) if part.kind != "many" else None
    text = _escape(answer.text if part.picked else answer.text.replace("<", "\0"))
    if part.kind == "number" and answer.text != ANYTHING:
        text += f":{write_number(answer.tolerance)}"
    text = text.replace("\0", "&lt;") or " "
    feedback = f"#{_escape(answer.feedback)}" if answer.feedback else ""
    return f"{f'%{percent(answer.credit)}%' if mark is None else mark}{text}{feedback}"


def _escape(text: str) -> str:
    text = text.replace("}", "\\}").replace("#", "\\#")
    return re.sub(r"[&~]|\A[=%]|\\\Z", lambda found: f"&#{ord(found[0])};", text)


def _unescape(text: str) -> str:
    return html.unescape(text).replace("\\}", "}").replace("\\#", "#")
