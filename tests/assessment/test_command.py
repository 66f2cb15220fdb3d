import json

import pytest

from foke_core.commands.main import main
from tests.assessment.samples import ESSAY, ESSAYS, QUESTION, RIGHT, WEAK

RUBRIC = {"Ideas": {"1": "Few", "5": "Many"}}
TASKS = [
    {"id": 1, "kind": "essay", "prompt": ESSAY.prompt, "rubric": RUBRIC, "step": 0.5},
    {"id": "q", **QUESTION.model_dump(include={"kind", "prompt", "references", "points"})},
    {"id": "c", "kind": "code", "prompt": "", "tests": [{"call": "f()", "expected": "1"}]},
]
WORK = [
    {"id": 7, "assignment": 1, "text": WEAK},
    {"id": "b", "assignment": "q", "text": RIGHT},
    {"id": "c", "assignment": "c", "text": "def f(): return 1"},
]
MARKED = [
    {"id": 7 + at, "assignment": 1, "text": text, "scores": {"Ideas": mark}}
    for at, (text, mark) in enumerate(ESSAYS.items())
]


@pytest.fixture
def mark(tmp_path, monkeypatch):
    monkeypatch.setenv("FOKE_LLM", "off")
    monkeypatch.setenv("FOKE_RUNNER", "off")
    monkeypatch.chdir(tmp_path)

    def run(tasks=TASKS, work=WORK, marked=MARKED):
        for name, rows in {"A": tasks, "S": work, "K": marked}.items():
            (tmp_path / name).write_text(json.dumps(rows))
        main("mark", ["A", "S", "--marked", "K", "--out", "M", "--cache", "readings"])
        return [json.loads(line) for line in (tmp_path / "M").read_text().splitlines()]

    return run


def test_each_submission_gets_a_line(mark):
    essay, answer, code = lines = mark()
    assert [line["id"] for line in lines] == [7, "b", "c"]
    assert essay["scores"]["Ideas"] in (2, 2.5, 3, 3.5)
    assert list(essay["feedback"]) == ["Ideas"]
    assert answer["scores"] == code["scores"] == {}
    assert RIGHT in answer["feedback"]["overall"]
    assert "turned off" in code["feedback"]["overall"]
    assert mark() == lines


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"tasks": [TASKS[0] | {"rubric": {}}]}, "A: Entry 1: an essay needs a rubric"),
        (
            {"tasks": [TASKS[2] | {"tests": [{"call": "f()", "expected": "one"}]}]},
            "not a Python literal",
        ),
        ({"work": [WORK[0] | {"assignment": 2}]}, "“2”, which is not an assignment"),
        ({"work": [WORK[0] | {"text": "x" * 60_001}]}, "at most 60000"),
        ({"marked": [MARKED[0] | {"scores": {"Ideas": 9}}]}, "runs from 1 to 5"),
        ({"marked": [MARKED[0] | {"scores": {"Idea": 2}}]}, "no score for any of: Ideas"),
    ],
)
def test_a_bad_file_is_named_with_its_cause(mark, change, message):
    with pytest.raises(SystemExit, match=message):
        mark(**change)
