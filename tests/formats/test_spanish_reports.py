"""Moodle's reports, worded as its Spanish language pack words them."""

import re

import pytest

from foke_core.content.errors import BadFile
from foke_core.formats.reading import read_file
from tests.formats import samples

WORDS = {
    "^Last name": "Apellido(s)",
    "^First name": "Nombre",
    "^Email address": "Dirección de correo",
    "^Status": "Estado",
    "^Started": "Comenzado el",
    "^Completed|^Finished": "Finalizado",
    "^Grade/": "Calificación/",
    r"^Q\. ": "P. ",
    "^Question ": "Pregunta ",
    "^Response ": "Respuesta ",
    "^Requires grading": "Requiere calificación",
    "^Assignment: ": "Tarea: ",
    "^External tool: ": "Herramienta externa: ",
    "^Course total": "Total del curso",
    " May 2026 ": " de mayo de 2026  ",
    r" 1:(\d\d) PM": r" 13:\1",
    r" 9:(\d\d) AM": r" 09:\1",
    r"(?<=\d)\.(?=\d\d$)": ",",
}


def in_spanish(cell):
    for english, spanish in WORDS.items():
        cell = re.sub(english, spanish, cell)
    return cell


def facts(name, data):
    [report] = read_file(name, data).reports
    # An activity's label names its kind as the teacher sees it.
    results = [one._replace(item=one.item._replace(label="")) for one in report.results]
    return report.title, report.left_out, results


@pytest.mark.parametrize("rows", [samples.GRADES, samples.RESPONSES, samples.MOODLE_GRADEBOOK])
def test_it_says_what_the_english_one_says(rows):
    english = facts("Sums-grades.csv", samples.as_csv(rows))
    assert english[-1]
    spanish = [list(map(in_spanish, row)) for row in rows]
    assert facts("Sums-calificaciones.csv", samples.as_csv(spanish, ";", "cp1252")) == english
    assert facts("Sums-calificaciones.xlsx", samples.as_xlsx(spanish)) == english


def test_another_language_is_refused_with_the_cause():
    rows = [
        ["姓", "名", "状态", "开始于", "成绩/10.00"],
        ["王", "明", "完成", "2026年5月3日", "8.00"],
    ]
    with pytest.raises(BadFile, match="in English"):
        read_file("a.csv", samples.as_csv(rows))
