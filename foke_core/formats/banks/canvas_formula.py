"""Canvas's formula questions, which come with their values and a worked-out answer for each."""

import math
import re
from xml.etree.ElementTree import Element

from foke_core.content.checks import MAX_VARIANTS, BadQuestion
from foke_core.content.formula import VARIABLE, BadFormula, parse_formula
from foke_core.content.question import Answer, Part, Question
from foke_core.content.translation import gettext as _
from foke_core.formats.banks.building import moodle_formula, share, stated

_STORED = "canvas answer"


def read_formula_question(item: Element, question: Question) -> None:
    sets = item.findall(".//calculated/var_sets/var_set")[:MAX_VARIANTS]
    if not sets:
        raise BadQuestion(_("It has no values. Generate some in Canvas, and export it again."))
    rows = [{var.get("name", ""): stated(var.text) for var in s.iterfind("var")} for s in sets]
    results = [stated(one.findtext("answer")) for one in sets]
    if any(row.keys() != rows[0].keys() for row in rows):
        raise BadQuestion(_("Its sets of values do not all have the same variables."))
    names = rows[0].keys()
    question.type = "calculated"
    question.variables = {name: [row[name] for row in rows] for name in names}
    # Canvas writes a variable [x] or `x`, so any {x} here belongs to TeX and must stay as it is.
    text = re.sub(VARIABLE, lambda m: f"{{ {m[1]}}}" if m[1] in names else m[0], question.text)
    question.text = re.sub(
        r"[\[`](\w+)[\]`]", lambda m: f"{{{m[1]}}}" if m[1] in names else m[0], text
    )

    formulas = item.find(".//calculated/formulas")
    places = 0 if formulas is None else int(stated(formulas.get("decimal_places")))
    answer = Answer(text=f"{{{_STORED}}}", credit=1, digits=min(max(places, 0), 15))
    last = "".join(one.text or "" for one in item.findall(".//formulas/formula")[-1:])
    named = re.sub(r"[^\W\d]\w*", lambda m: f"{{{m[0]}}}" if m[0] in names else m[0], last)
    if _gives(formula := f"round({moodle_formula(named)}, {answer.digits})", rows, results):
        answer.text = formula
    else:  # Canvas marks by the stored answers, so they serve where FOKE lacks a function
        question.variables[_STORED] = results

    margin = item.findtext(".//answer_tolerance", "").strip()
    if "%" in margin or item.find(".//answer_tolerance[@margin_type='percent']") is not None:
        answer.tolerance, answer.tolerance_kind = share(margin.rstrip("%")), "relative"
    else:
        answer.tolerance = stated(margin)
    question.parts = [Part(kind="number", answers=[answer])]


def _gives(text: str, rows: list[dict[str, float]], results: list[float]) -> bool:
    try:
        formula = parse_formula(text)
    except BadFormula:
        return False
    return formula.variables <= rows[0].keys() and all(
        math.isclose(formula.value(row), result, rel_tol=1e-14)
        for row, result in zip(rows, results, strict=True)
    )
