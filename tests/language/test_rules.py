"""Each language's rules for words, headings and order. No model is needed."""

import unicodedata

import pytest

from foke_core.annotation.chain import parse_skills, parse_steps, skills_prompt, steps_prompt
from foke_core.annotation.steps import author_steps
from foke_core.annotation.values import QuestionText
from foke_core.forest.headings import role_of
from foke_core.forest.names import both_names, name_key, topic_name
from foke_core.forest.order import teaching_order
from foke_core.forest.terms import glossary, introduced_terms
from foke_core.forest.worksheets import is_worksheet
from foke_core.formats.reading import read_file
from foke_core.language.current import reading
from foke_core.language.detection import language_of
from foke_core.language.notation import forms
from foke_core.language.tokens import keywords
from foke_core.language.wording import content_stems
from foke_core.tutoring.claims import bears_out
from tests.support.engine import lesson, sample_lessons
from tests.support.languages import HELD_OUT, TUNING, lessons_of, table

CODE = "for fila in datos:\n    if fila is not None and fila[0] in seen: del fila[0]\n"
ENGLISH = "The mean of a sample is the sum of its values, divided by how many there are."


@pytest.mark.parametrize("course", TUNING + HELD_OUT)
def test_one_lesson_or_a_bank_shows_the_language(course):
    assert {language_of([one.text]) for one in lessons_of(course)} == {course[:2]}
    english = [one.text for one in sample_lessons()]
    assert language_of(english, (row[1] for row in table(course, "bank"))) == course[:2]


@pytest.mark.parametrize(
    ("text", "code"),
    [
        ("", "en"),
        ("Simplify: sin x + tan y. Evaluate sin 2x. Solve tan a = sin b.", "en"),
        (r"\(ax + by = c\) \frac{de}{la} 3 el 4", "en"),
        (CODE, "en"),
        (f"{ENGLISH * 3} Los Angeles, El Paso and La Plata de la Cruz, or 北京.", "en"),
        (
            f"Un bucle recorre los elementos de una lista y repite el bloque.\n{CODE}",
            "es",
        ),
        (f"循环会依次访问列表中的每一个元素，并对它执行同一段代码。\n{CODE}", "zh"),
        ("細胞是生物體結構和功能的基本單位。", "zh"),
        ("細胞は生物のからだをつくる基本的な単位です。", "ja"),
        ("La cellule est la plus petite unité des êtres vivants, et elle se divise en deux.", "fr"),
        ("Die Zelle ist die kleinste Einheit des Lebens, und sie kann sich teilen.", "de"),
        ("Клетка — это то, из чего состоят все организмы, и она может делиться.", "ru"),
    ],
)
def test_formulas_code_and_names_do_not_decide_the_language(text, code):
    assert language_of([text]) == code
    with reading(code):
        assert bool(keywords(text)) == bool(content_stems(text)) == bool(text)


@pytest.mark.parametrize(
    ("code", "role", "headings"),
    [
        ("es", "overview", "RESUMEN|3. Introduccion|Objetivos del tema|Ejercicios propuestos"),
        ("es", "aside", "Bibliografía básica|Índice|¿Preguntas?|¡Gracias por su atención!"),
        ("es", "sequel", "Ejemplo 2.1|Ejemplo: el pan|Solución|Ejercicio resuelto|Nota"),
        ("es", "topic", "Atención primaria|Solución de ecuaciones|Problemas ambientales"),
        ("es", "topic", "Fuentes de energía|Actividad económica|Índice de precios"),
        ("zh", "overview", "小结|3.4 本章小結|四、课后练习|學習目標|思考与讨论|Summary"),
        ("zh", "aside", "参考文献|目錄|谢谢观看！"),
        ("zh", "sequel", "第3章|例2|例题：斜面|应用举例|注意"),
        ("zh", "topic", "功|作业调度|注意力机制|解方程|例外处理|第二次世界大战"),
    ],
)
def test_the_role_of_a_heading(code, role, headings):
    with reading(code):
        assert {one for one in headings.split("|") if role_of(one) != role} == set()


@pytest.mark.parametrize(
    ("code", "heading", "name"),
    [
        ("es", "TEMA IV. LA CÉLULA", "La célula"),
        ("es", "2.- ¿Qué es un átomo?", "Átomo"),
        ("es", "Enlace iónico (continuación)", "Enlace iónico"),
        ("zh", "第十二章　電磁感應", "電磁感應"),
        ("zh", "1.2什么是加速度？", "加速度"),
        ("zh", "（三）二进制（续）", "二进制"),
        ("zh", "3D打印", "3D打印"),
        ("zh", "一元二次方程", "一元二次方程"),
    ],
)
def test_the_name_in_a_heading(code, heading, name):
    with reading(code):
        assert topic_name(heading) == name


def test_spellings_meet_and_names_stay_apart():
    with reading("es"):
        assert keywords("¿Cómo se calculan las ecuaciones?") == keywords("calcular una ecuacion")
        assert content_stems(unicodedata.normalize("NFD", "energía")) == content_stems("energias")
        assert keywords("el trabajo")
        assert name_key("Las células") == name_key("Celula")
        assert name_key("La integral") != name_key("La integración")
        assert both_names("Gastos", "Ingresos") == "Gastos e ingresos"
        assert forms("Halla el valor de 3x + 5 en 2") == forms("3y + 7")
    with reading("zh"):
        assert keywords("什麼是動能？") == keywords("动能是什么") == ["动能"]
        assert forms("求3x+5=11的解。") == forms("2y + 7 = 9")


@pytest.mark.parametrize(
    ("code", "names"),
    [
        ("zh", "第一章 第二章 第三章 第十章 第十一章 第二十章"),
        ("es", "Tema_II Tema_IV Tema_V Tema_IX Tema_X"),
    ],
)
def test_lessons_follow_their_numerals(code, names):
    documents = [lesson(f"{name}.md", "# A\n\nB") for name in sorted(names.split())]
    with reading(code):
        assert [one.name[:-3] for one in teaching_order(documents)[0]] == names.split()


def test_terms_and_worksheets():
    text = "# 力\n\n这叫作**惯性**。请**注意**。\n\n- **重心**：重力的等效作用点，在物体内外。"
    with reading("zh"):
        sections = lesson("a.md", text).sections
        assert introduced_terms(sections, glossary(sections)) == ["惯性", "重心"]
        assert is_worksheet(lesson("a.md", "# 力\n\n姓名：____ 班级：____"))
    with reading("es"):
        sections = lesson("a.md", "# A\n\nSe llama **punto muerto**. Es **muy útil**.").sections
        assert introduced_terms(sections, {}) == ["punto muerto"]
        assert is_worksheet(lesson("a.md", "# Hoja de ejercicios 2\n\nResuelve."))


def test_the_llm_is_asked_and_read_in_the_courses_language():
    question = QuestionText(id="1", text="1 + 1?")
    assert "Write in" not in steps_prompt(question)[-1].text
    with reading("zh"):
        assert steps_prompt(question)[-1].text.endswith("Write in Chinese.")
        assert skills_prompt(question, ["加"])[-1].text.endswith("Write in Chinese.")
        assert parse_steps("1、求合力。\n2．除以质量。") == ["求合力。", "除以质量。"]
        assert parse_skills(f"1. 惯性：保持原状\n2. {'很长的句子' * 6}") == ["惯性"]
    assert author_steps("先求合力。再除以质量。") == ["先求合力。", "再除以质量。"]


@pytest.mark.parametrize(
    ("passage", "old", "new"),
    [
        (
            "La meiosis produce finalmente cuatro células hijas con menos cromosomas.",
            "cuatro",
            "dos",
        ),
        ("在常见的编码方式中，每个汉字通常占用三个字节。", "三", "四"),
        ("在常见的编码方式中，每个汉字通常占用三个字节。", "通常", "通常沒"),
    ],
)
def test_a_changed_number_or_negation_is_not_borne_out(passage, old, new):
    assert bears_out(passage, passage, own_words=0.3)
    assert not bears_out(passage, passage.replace(old, new), own_words=0.3)


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        ("细胞是生物体结构和功能的基本单位，一切生物都由细胞构成。", "gbk"),
        ("細胞是生物體結構和功能的基本單位，一切生物都由細胞構成。", "big5"),
        ("¿Qué enseñó él ayer? ¡Añádelo aquí, según la lección número uno! ····", "cp1252"),
    ],
)
def test_a_lesson_as_windows_saves_it(text, encoding):
    assert read_file("a.txt", text.encode(encoding)).documents[0].text == text
