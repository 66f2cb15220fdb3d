import csv
import gzip
import random

import pytest

from foke_core.commands.logs import read_log, read_questions
from foke_core.commands.main import main
from foke_core.tracing.tracers import TRACERS, fit
from foke_core.tracing.values import Answer
from tests.tracing.simulated import QUESTIONS, students

HEADER = "student,question,skills,correct,order,timestamp\n"


def as_csv(histories, step=1):
    rows = [
        f"s{who},{a.question},{'|'.join(map(str, QUESTIONS[a.question].concepts))},"
        f"{a.score:.0f},{order},{a.at}\n"
        for who, history in enumerate(histories)
        for order, a in enumerate(history)
    ]
    return HEADER + "".join(rows[::step])


@pytest.fixture
def trace(tmp_path):
    def run(train, test, *options):
        paths = [tmp_path / name for name in ("train.csv.gz", "test.csv", "p.csv")]
        paths[0].write_bytes(gzip.compress(train.encode()))
        paths[1].write_text(test)
        main("trace", [str(part) for part in (*paths[:2], "--out", paths[2], *options)])
        return list(csv.DictReader(paths[2].read_text().splitlines()))

    return run


def test_each_row_gets_the_engines_prediction_in_the_files_order(trace):
    train, test = students(6, seed=1, length=20), students(2, seed=2, length=11)
    rows = trace(as_csv(train), as_csv(test, step=-1))[::-1]
    expected = [p for own in fit(train, QUESTIONS).replay(test, QUESTIONS) for p in own]
    assert [(row["student"], row["order"]) for row in rows[10:12]] == [("s0", "10"), ("s1", "0")]
    assert [float(row["p"]) for row in rows] == pytest.approx(expected, abs=1e-5)


@pytest.mark.parametrize("name", TRACERS)
def test_nothing_in_a_later_row_or_another_students_reaches_a_prediction(trace, name):
    chance = random.Random(0)

    def row(who, order, asked=None):
        score = chance.choice([0, 0.5, 1])
        result = chance.choice([f"{int(score == 1)},{score}"] * 5 + [","])
        # Half of the questions are new, and the rows disagree on their skills.
        skills = chance.choice(["", "0", "1", "2|3"])
        asked = asked or f"{chance.randrange(20, 28)},{skills},{chance.randrange(10**6)}"
        return f"{who},{order},{asked},{result}\n"

    train, orders = as_csv(students(10, seed=1, length=35)), range(3, 400, 7)
    own, found = [row("a", order) for order in orders], []
    for others in ("", "bc"):
        same_question = row("a", orders[50], ",".join(own[50].split(",")[2:5]))
        rows = [*own[:50], same_question, *(row("a", order) for order in orders[51:])]
        rows += [row(who, order) for who in others for order in orders]
        chance.shuffle(rows)
        test = "student,order,question,skills,timestamp,correct,score\n" + "".join(rows)
        given = trace(train, test, "--model", name)
        by_row = {(each["student"], int(each["order"])): float(each["p"]) for each in given}
        found.append([by_row["a", order] for order in orders[:51]])
    assert found[0] == pytest.approx(found[1], abs=2e-6)


def test_a_student_who_is_in_both_files(trace, capsys):
    train = as_csv(students(3, seed=1, length=10)) + "a,1,1,0,0,\na,5,1,0,1,\n"
    known, new = trace(train, HEADER + "a,9,1,1,2,\nb,9,1,1,2,\n")
    assert float(known["p"]) < float(new["p"]) - 0.05
    assert "Warning" not in capsys.readouterr().err
    namesake, new = trace(train, HEADER + "a,9,1,1,1,\nb,9,1,1,1,\n")
    assert namesake["p"] == new["p"]
    assert "Warning: 1 of TEST's student ids" in capsys.readouterr().err


@pytest.mark.parametrize("name", ["auto", "gaskt"])
@pytest.mark.parametrize(("count", "length", "right"), [(1, 1, 1), (6, 1, 0), (8, 40, 1)])
def test_a_training_log_of_one_outcome_gives_chances_that_lean_to_it(
    trace, name, count, length, right
):
    rows = [f"{s},{q},x,{right},{q},\n" for s in range(count) for q in range(length)]
    test = HEADER + f"a,0,x,{1 - right},0,\na,new,y,1,1,\n"
    first, second = (float(r["p"]) for r in trace(HEADER + "".join(rows), test, "--model", name))
    assert (first > 0.5) == right
    assert 0 < second < 1


def test_without_training_rows_and_results_the_priors_answer(trace):
    rows = trace(HEADER, HEADER + "a,1,x,,0,\na,1,x,1,1,\na,2,x,,2,\n", "--model", "gtrkt")
    assert rows[0]["p"] == rows[1]["p"] < rows[2]["p"]


def test_the_text_of_a_new_question_counts(trace, tmp_path):
    texts = ["What is the capital of France?", "Prove that the series converges."]
    lines = [f"{key},{texts[key % 2]} ({key})\n" for key in range(12)]
    (bank := tmp_path / "q.csv").write_text("question,text\n" + "".join(lines))
    train = HEADER + "".join(f"{s},{q},x,{1 - q % 2},{q},\n" for s in range(4) for q in range(10))
    easy, hard = trace(train, HEADER + "a,10,x,1,0,\nb,11,x,1,0,\n", "--questions", bank)
    assert float(easy["p"]) > 0.7 > 0.3 > float(hard["p"])


def test_a_log_as_a_spreadsheet_saves_it(tmp_path):
    (path := tmp_path / "log.csv").write_text(
        "Quiz results\r\n\r\nStudent;Question;Skills;Correct;Score;Timestamp\r\n"
        "Zoë;q1;a | b;FALSE;0,5;1990-01-01 00:01\r\nZoë;q2;;TRUE;100%;\r\n",
        encoding="utf-8-sig",
    )
    log = read_log(path)
    assert log.histories == {
        "Zoë": [Answer("q1", 0.5, 631152060, 1, False), Answer("q2", 1, None, 1, True)]
    }
    assert log.skills == {"q1": ["a", "b"], "q2": []}


def test_choices_and_their_key_are_read(tmp_path):
    (path := tmp_path / "q.csv").write_text(
        'question,text,choices,answer,difficulty\n7,Which?,"[""a"", ""b""]",[1],3\n8,Sum?,,12,\n'
    )
    found = read_questions(path)
    assert (found["7"].text.choices, found["7"].text.answer, found["7"].rating) == (
        ["a", "b"],
        "b",
        3,
    )
    assert (found["8"].text.answer, found["8"].rating) == ("12", None)


@pytest.mark.parametrize(
    ("test", "cause"),
    [
        ("", "columns called “student” and “question”"),
        (HEADER, "no rows"),
        ("student,question\na,1\n", "“correct” or “score”"),
        (HEADER + "a,1,x,7,0,\n", "Row 2 has “7” where a result from 0 to 1"),
        (HEADER + "a,1,x,1,0,\na,1,y,1,0,\n", "Row 3 repeats order 0"),
        (HEADER + "a,1,x,1,first,\n", "its order"),
        (HEADER + ",1,x,1,0,\n", "no student"),
        (HEADER + "a,1,x,1,0,soon\n", "where a date should be"),
    ],
)
def test_a_bad_file_gives_one_line(trace, test, cause):
    with pytest.raises(SystemExit, match=f"^foke trace: .*test.csv: .*{cause}"):
        trace(HEADER, test)
