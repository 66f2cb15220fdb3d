import numpy as np

from foke_core.tracing.trust import FirstTry, doubts, match


def test_the_verdict_follows_the_match():
    chance = np.random.default_rng(0)
    chances = chance.uniform(0.05, 0.95, 1000)
    scores = (chance.random(1000) < chances).astype(float)
    exact = match(scores, chances)
    assert (exact.verdict, sum(band.answers for band in exact.bands)) == ("good", 1000)
    assert match(scores, chances * 0.82 + 0.18).verdict == "rough"
    assert match(scores, chances / 2).verdict == "poor"
    assert match(scores, np.full(1000, scores.mean())).verdict == "poor"
    assert match(scores[:30], chances[:30]).verdict == "too few"
    assert match(np.ones(1000), chances).ordered is None


def test_only_the_faulty_questions_are_doubted():
    chance, tries = np.random.default_rng(0), []
    for student, ability in enumerate(chance.normal(0.5, 1.2, 600)):
        knows = chance.random(23) < 1 / (1 + np.exp(np.linspace(-1.5, 1.5, 23) - ability))
        tries += [FirstTry(student, n, float(knows[n])) for n in range(22)]
        tries += [
            FirstTry(student, 100, 0 if knows[22] else 1, "the true answer"),
            FirstTry(student, 101, float(student % 2)),
            FirstTry(student, 102, 1),
            FirstTry(student, 103, 0),
        ]
    found, judged = doubts([*tries, FirstTry(0, 104, 0)])
    assert {each.question: each.kind for each in found} == {
        100: "miskeyed",
        101: "flat",
        103: "miskeyed",
    }
    assert (found[0].question, judged) == (100, 26)
