import csv
import io
import json

import openpyxl
import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from foke_core.formats.maps.reading import read_map
from tests.map.support import Mapper, refusal, tags_of

AWKWARD = ["=SUM(A1)", "-1; or less", '\'+quoted, "twice"', "Größe"]
TABLE = "concept,part of,builds on\nCafé,Shops,\nBakery,Shops,Café\nDeli,Shops,Café; Bakery\n"


def exported(teacher, format):
    return teacher.send("map-export", format).content


def imported(teacher, data, mode="add"):
    data = data.encode() if isinstance(data, str) else data
    return teacher.send("map-files", file=SimpleUploadedFile("map", data), mode=mode)


def shape(map):
    name = {id: node.name for id, node in map.nodes.items()}
    links = {(x.kind, frozenset([name[x.first], name[x.second]])) for x in map.links.values()}
    return [(n.name, name.get(n.parent), n.definition) for n in map.nodes.values()], links


@pytest.mark.parametrize("format", ["csv", "json"])
def test_an_export_gives_the_same_map_elsewhere_and_changes_nothing_at_home(teacher, format):
    for old, new in zip(["Halves", "Adding", "Decimals", "Dividing"], AWKWARD, strict=True):
        teacher.edit(old, "rename", name=new, definition="@ one line\r\nand another")
    teacher.edit("Tenths", "rename", name="Größe")
    data, other, edits = exported(teacher, format), Mapper(), teacher.course.map_edits.count()
    imported(other, data)
    assert shape(other.map) == shape(teacher.map)
    assert imported(teacher, data, "replace").status_code == 303
    assert teacher.course.map_edits.count() == edits


def test_no_cell_is_a_formula(teacher):
    teacher.edit("Halves", "rename", name="=1+1", definition="+2")
    rows = list(csv.reader(io.StringIO(exported(teacher, "csv").decode("utf-8-sig"))))
    assert rows[2][:3] == ["'=1+1", "Fractions", "'+2"]
    assert rows[3][3] == "'=1+1"


def test_json_is_what_foke_forest_writes(teacher):
    written = json.loads(exported(teacher, "json"))
    assert written["concepts"][1]["sources"] == ["1.md"]
    assert [(x["before"], x["after"]) for x in written["lesson_prerequisites"]] == [
        ("1.md", "2.md")
    ]
    short = {"concepts": [{"id": 1, "name": "Own", "parent": None, "sources": ["2.md"]}]}
    imported(teacher, json.dumps(short))
    assert teacher["Own"].lesson.name == "2.md"


def test_replacing_keeps_what_is_in_use_and_can_be_undone(teacher):
    question, before = teacher.question("q", "Tenths", confirmed=True), teacher.map
    imported(teacher, "concept,builds on\nAdding,\nhalves,Adding\n", "replace")
    assert (teacher.names, teacher.needs("halves")) == (["Adding", "halves", "Tenths"], ["Adding"])
    assert (tags_of(question), teacher["Adding"].definition) == (["Tenths"], "About Adding.")
    teacher.undo()
    assert teacher.map == before


def as_workbook(text):
    book, output = openpyxl.Workbook(), io.BytesIO()
    for row in csv.reader(io.StringIO(text)):
        book.active.append(row)
    book.save(output)
    return output.getvalue()


@pytest.mark.parametrize(
    "data",
    [
        TABLE.replace("\n", "\r\n").encode("cp1252"),
        TABLE.replace(",", "\t").encode("utf-16"),
        TABLE.replace(",", ";").replace("Café; Bakery", '"Café; Bakery"').encode("utf-8-sig"),
        TABLE.replace("Café; Bakery", '"café, BAKERY"').encode(),
        ("Concept\n\n" + TABLE.replace("part of", " Part_Of ") + ",,\n").encode(),
        as_workbook(TABLE),
    ],
    ids=["windows", "unicode text", "semicolons", "commas in a list", "title", "workbook"],
)
def test_tables_as_people_save_them(data):
    file = read_map(data)
    name = {entry.id: entry.name for entry in file.concepts}
    parents = [(entry.name, name.get(entry.parent)) for entry in file.concepts]
    assert parents == [("Café", "Shops"), ("Bakery", "Shops"), ("Deli", "Shops"), ("Shops", None)]
    needs = [(name[link.before], name[link.after]) for link in file.prerequisites]
    assert needs == [("Café", "Bakery"), ("Café", "Deli"), ("Bakery", "Deli")]


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        ("student,score\na,1", "a column called “concept”"),
        ("concept,builds on\nA,Bee", "Row 2 refers to “Bee”"),
        ("concept,builds on\nA,B\nB,A", "cannot build on"),
        ("concept,part of\nA,B\nB,A", "circle"),
        ("concept,part of\nA,\nA,\nB,A", "several concepts"),
        ("concept,part of\n,A", "Row 2 needs"),
        ("concept\n" + "\n".join(map(str, range(2001))), "more than 2,000"),
        ('{"concepts": [{"id": "a"}]}', "concepts 1 name"),
        ('{"concepts": [{"id": "a", "name": "A", "parent": "b"}]}', "“b”"),
        ('{"concepts": [', "not a map in JSON"),
    ],
    ids=lambda value: value[:20],
)
def test_a_bad_file_is_explained_and_changes_nothing(teacher, data, cause):
    before = teacher.map
    assert cause in refusal(imported(teacher, data))
    assert teacher.map == before
