"""What a student's own past says about each row, as columns for `auto`'s learners."""

import numpy as np
from scipy.special import expit

from foke_core.tracing.belief import Beliefs
from foke_core.tracing.difficulty import Ease
from foke_core.tracing.log import Log, Runs


def surprises(log: Log, beliefs: Beliefs) -> np.ndarray:
    return log.outcome - expit(beliefs.log_odds)


def history_features(log: Log, ease: Ease, beliefs: Beliefs) -> list[np.ndarray]:
    surprise, chance = surprises(log, beliefs), expit(beliefs.log_odds)
    state = beliefs.ability + beliefs.form + beliefs.concept
    columns = [*beliefs, ease.mean, np.sqrt(ease.variance), ease.expected, state * ease.mean]
    columns += [np.abs(beliefs.log_odds), state * np.sqrt(ease.variance)]
    columns += [np.log1p(np.diff(log.tags.indptr))[log.question]]

    again = log.by_question.previous >= 0
    columns += [again * ease.mean, again * state, again * beliefs.log_odds]
    columns += [(beliefs.log_odds - 2).clip(0), (beliefs.log_odds + 1).clip(max=0)]
    columns += [state * np.abs(state), beliefs.ability * np.abs(beliefs.ability)]
    columns += [log.overall.last(ease.mean, 0) * ease.variance, ease.mean * ease.variance]

    # Against the question's ease alone, a steady gap goes on showing; the filter absorbs it.
    excess = log.outcome - expit(0.85 * ease.mean)
    marks = np.column_stack([np.ones(len(log)), excess, surprise, log.score])
    for runs, keeps in (
        (log.overall, (0.5, 0.8, 0.95, 0.99, 1)),
        (log.by_concept, (0.6, 0.9, 1)),
        (log.by_question, (0.6, 1)),
    ):
        for keep in keeps:
            count, *sums = runs.total(marks, keep, weighted=True).T
            columns += [sums[0] / (count + 2), sums[1] / np.sqrt(count + 2)]
            if keep in (0.6, 0.8, 1):
                columns.append((sums[2] - count / 2) / (count + 1))
        columns += [np.log1p(count), np.log1p(sums[2]), np.log1p((count - sums[2]).clip(0))]
        columns += _latest(log, runs, surprise)

    # Slips on easy questions and successes on hard ones tell different things.
    shapes = np.column_stack(
        [
            np.ones(len(log)),
            excess * (log.by_question.previous < 0),
            excess * (log.by_concept.previous < 0),
            surprise * (chance - 0.7),
            log.score - log.outcome,
            ease.mean,
            again,
        ]
    )
    for keep in (0.8, 0.995):
        count, *sums = log.overall.total(shapes, keep, weighted=True).T
        columns += [total / (count + 3) for total in sums]

    # Quick answers are often guesses, and an answer long after the last one shows what was kept.
    spent = np.nan_to_num(np.log1p((log.time - log.overall.last(log.time)).clip(0, 600)))
    columns += [log.overall.last(spent, 0), log.by_concept.last(spent, 0)]
    columns += [log.overall.total(spent, 0.8) / (log.overall.total(np.ones(len(log)), 0.8) + 0.1)]
    for runs in (log.by_concept, log.by_question):
        gap = np.log1p(log.step - runs.last(log.step, 0)) * (runs.previous >= 0)
        kept = runs.total(np.column_stack([gap * log.outcome, gap * (1 - log.outcome)]), 0.8)
        columns += [runs.last(gap, 0), *np.log1p(kept.clip(0)).T]
    return columns


def _latest(log: Log, runs: Runs, surprise: np.ndarray) -> list[np.ndarray]:
    met = runs.previous >= 0
    steps = np.log1p(np.nan_to_num(log.step - runs.last(log.step)))
    pause = np.maximum(log.time - runs.last(log.time), log.pause)
    hours = np.log1p(np.nan_to_num(pause) / 600)
    score, last = runs.last(log.score - 0.5, 0), runs.last(surprise, 0)
    earlier = runs.last(score, 0)
    return [
        met,
        steps,
        hours,
        score,
        earlier,
        last,
        last / (1 + steps),
        score * steps,
        last * hours,
    ]
