import shutil

import pytest

from foke_core.assessment.code.feedback import code_feedback
from foke_core.assessment.code.testing import run_tests
from foke_core.assessment.values import Assignment, Run

TESTS = {"evens([])": "[]", "evens([2])": "[2]", "evens([1, 3, 4, 6])": "[4, 6]"}
TASK = Assignment(
    kind="code",
    prompt="Return the even numbers.",
    tests=[{"call": call, "expected": expected} for call, expected in TESTS.items()],
)
START = "def evens(xs):\n    out = []\n    for x in xs:\n"
KEEP = "        if x % 2 == 0:\n            out.append(x)\n"


@pytest.mark.skipif(not shutil.which("bwrap"), reason="bubblewrap is not installed")
@pytest.mark.parametrize(
    ("code", "step", "line", "concept"),
    [
        ("def even(xs):\n    return xs", "understanding", 1, "defining functions"),
        (START + KEEP + "    print(out)", "understanding", 1, "print and return"),
        (START + KEEP + "    return out[::-1]", "understanding", 1, "ordering"),
        (START + KEEP + "        return out", "design", 6, "returning from a loop"),
        (
            START + "        if x % 2: xs.remove(x)\n    return xs",
            "design",
            4,
            "changing a list in a loop",
        ),
        (START + KEEP + "    return otu", "debugging", 6, "variable scope"),
        (START + "        out.append(xs[x])\n    return out", "debugging", 4, "indexing sequences"),
        (START + "        xs[x / 2]\n    return out", "debugging", 4, "whole-number division"),
        ("def evens(xs)\n    return xs", "debugging", 1, "Python syntax"),
    ],
)
def test_feedback_names_the_line_and_the_concept(code, step, line, concept):
    steps = {one.criterion: one.notes for one in code_feedback(TASK, code, run_tests(TASK, code))}
    note = steps[step][0]
    assert (note.line, note.concept) == (line, concept)
    assert note.quote == code.split("\n")[line - 1].strip()


@pytest.mark.parametrize(
    "code", ["", "\0", "(" * 5000, "x = " + "1+" * 20_000 + "1", "def evens(): ..."]
)
def test_any_text_gets_feedback_without_being_run(code):
    assert code_feedback(TASK, code, Run(state="unavailable"))[-1].criterion == "debugging"
