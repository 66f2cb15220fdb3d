import gzip
import json
from pathlib import Path

import pytest

from foke_core.commands.main import main
from tests.support.engine import SAMPLE

LESSONS = str(SAMPLE / "lessons")
QUESTIONS = [
    {"id": 1, "text": "Find the median of 3, 9 and 4.", "choices": None, "answer": [4], "x": 0},
    {"id": "b", "text": "What is the z-score of 12?", "solution": "Subtract. Then divide."},
]


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("FOKE_LLM", "off")
    Path("q").write_text("\n".join(map(json.dumps, QUESTIONS)))
    Path("c").write_text('[{"id": 7, "name": "median"}, {"id": "z", "name": "z-scores"}]')


def tag(*options):
    main("tag", ["q", "--out", "t", *options])
    return [json.loads(line) for line in Path("t").read_text().splitlines()]


def test_a_forest_names_its_lessons_and_serves_as_concepts():
    main("forest", [LESSONS, "--out", "f"])
    forest = json.loads(Path("f").read_text())
    [median] = [concept for concept in forest["concepts"] if concept["name"] == "Median"]
    assert median["sources"] == ["03-the-centre-of-data.md"]
    links = {(link["before"], link["after"]) for link in forest["lesson_prerequisites"]}
    assert ("05-probability.md", "06-simulation.md") in links
    tags = tag("--lessons", LESSONS)
    assert tags[0]["concepts"][0] == median["id"]
    assert tag("--lessons", LESSONS, "--concepts", "f") == tags


def test_ids_come_back_as_given_however_the_file_was_saved():
    tags = tag("--concepts", "c")
    assert [(row["id"], row["concepts"][0]) for row in tags] == [(1, 7), ("b", "z")]
    assert tags[1]["steps"] == ["Subtract.", "Then divide."]
    Path("q").write_bytes(gzip.compress(json.dumps(QUESTIONS, indent=1).encode("utf-16")))
    assert tag("--concepts", "c") == tags


def test_an_example_confirms_a_question_only_if_it_is_that_question():
    examples = [QUESTIONS[0] | {"skills": ["z"]}, {"id": "b", "text": "Other", "skills": [7]}]
    Path("e").write_text(json.dumps(examples))
    first, second = tag("--concepts", "c", "--examples", "e")
    assert (first["concepts"][0], first["confidence"], second["concepts"][0]) == ("z", 1, "z")


def test_without_concepts_it_finds_its_own():
    tags = tag()
    assert all(row["concepts"] and row["names"] for row in tags)
    Path("e").write_text(json.dumps(QUESTIONS[0] | {"skills": [None, ""]}))
    assert tag("--examples", "e") == tags


def test_the_tags_stand_when_the_llm_fails(monkeypatch, capsys):
    monkeypatch.setenv("FOKE_LLM", "nonsense")
    assert tag("--concepts", "c")[0]["concepts"][0] == 7
    assert "failed" in capsys.readouterr().err


@pytest.mark.parametrize(
    ("file", "content", "cause"),
    [
        ("q", "", "q: It has no entries"),
        ("q", '{"id": 1, "text": "a"}\n{"id": 2,,}', "Line 2 is not valid JSON"),
        ("q", '{"id": 1}', "Entry 1, field “text”"),
        ("q", '{"id": 1, "text": "a"} {"id": "1", "text": "b"}', "2 entries have the id “1”"),
        ("q", "[" * 100_000, "too deep"),
        ("c", '["median"]', "c: Entry 1: It should be a JSON object"),
        ("e", '{"text": "a", "skills": ["mode"]}', "“mode” is not an id"),
        ("l/week.pdf", "%PDF-1.4 and no more", "week.pdf"),
        ("l/outline.json", "[]", "holds no lessons"),
    ],
    ids=lambda value: value[:20],
)
def test_a_bad_file_gives_one_line_that_names_the_cause(file, content, cause):
    Path("l").mkdir()
    Path("e").write_text('{"text": "a", "skills": [7]}')
    Path(file).write_text(content)
    with pytest.raises(SystemExit) as stop:
        tag("--concepts", "c", "--examples", "e", "--lessons", "l")
    assert cause in stop.value.code
    assert "\n" not in stop.value.code
    assert not Path("t").exists()
