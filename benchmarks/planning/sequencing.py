"""Trains each sequencer on 50 simulated learners, then scores it on fresh ones, frozen."""

from collections.abc import Callable, Mapping
from copy import deepcopy
from dataclasses import replace
from functools import partial
from pathlib import Path

import numpy as np

from benchmarks.planning.reference import POPULATIONS, STEPS, Population, read_target
from benchmarks.planning.rules import InOrder, Oracle
from foke_core.commands.files import progress
from foke_core.planning.sequencer.generated import invent
from foke_core.planning.sequencer.graph_policy import GraphPolicy
from foke_core.planning.sequencer.planner import Planner
from foke_core.planning.sequencer.simulation import Readers, teach
from foke_core.planning.sequencer.trial import hold_trial
from foke_core.planning.sequencer.values import Corpus, Log, Sequencer, Walk

TRAINING, FRESH = 50, 200  # learners
# In the reference course, basic and advanced documents alternate.
REFERENCE_RULES = {"basic_rule": (0, 2, 0), "ladder_rule": (1, 2, 1)}
GENERATED_RULES = {"order_rule": (0, 1, 0), "step_back_rule": (0, 1, 1)}
CONDITIONS = ((0, 0), (0.2, 0), (0.2, 0.03))  # noise, forgetting
GENERATED_SIZE = 20

Enrol = Callable[[int, np.random.Generator], Readers]


def trained(sequencer: Sequencer, enrol: Enrol, group: int, chance: np.random.Generator) -> Log:
    """It learns after each group, and sees no reward after the last."""
    log = Log(*np.empty((3, 0, STEPS), int))
    for count in range(group, TRAINING + 1, group):
        log += teach(sequencer.start(group, chance), enrol(group, chance), STEPS)[0]
        sequencer.learn(log, thorough=count == TRAINING)
    return log


def compare(
    corpus: Corpus, enrol: Enrol, rules: Mapping[str, tuple[int, int, int]], seed: int
) -> dict[str, float]:
    """All policies meet the same fresh learners."""
    assert corpus.order is not None
    chance, fresh = np.random.default_rng([seed, 1]), enrol(FRESH, np.random.default_rng([seed, 2]))

    def gain(walk: Walk) -> float:
        return teach(walk, deepcopy(fresh), STEPS)[1].mean()

    graph, blind = (kind(replace(corpus, order=None)) for kind in (GraphPolicy, Planner))
    few = enrol(TRAINING, np.random.default_rng([seed, 3]))
    found = {"graph_untuned_gain": teach(graph.start(TRAINING), few, STEPS)[1].mean()}
    trained(graph, enrol, 5, chance)
    trained(blind, enrol, 1, chance)

    # As in the service: the planner serves, unless the graph policy wins on held-back feedback.
    default: Sequencer = Planner(corpus)
    log = trained(default, enrol, 2, chance)
    if graph_serves := bool((trial := hold_trial(corpus, log)) and trial.graph_wins):
        default = GraphPolicy(corpus)
        default.learn(log)
    for name, sequencer in (("graph", graph), ("blind", blind), ("ordered", default)):
        found[f"{name}_gain"] = gain(sequencer.start(FRESH))
    for name, rule in rules.items():
        found[f"{name}_gain"] = gain(InOrder(corpus.order, FRESH, *rule))
    found["oracle_gain"] = teach(Oracle(fresh), fresh, STEPS)[1].mean()
    return found | {"graph_serves": graph_serves}


def reference(data: Path, seeds: range) -> dict[str, object]:
    target, runs = read_target(data), []
    for prior in POPULATIONS:
        groups = {seed: Population(target, prior, np.random.default_rng(seed)) for seed in seeds}
        runs.append([compare(g.corpus, g.readers, REFERENCE_RULES, s) for s, g in groups.items()])
        progress(f"{prior}: {_summary(runs[-1:])}")
    return _summary(runs)


def generated(seeds: range) -> dict[str, object]:
    courses = {s: invent(GENERATED_SIZE, np.random.default_rng(s), branching=True) for s in seeds}
    runs = [
        [
            compare(c.corpus, partial(c.readers, noise=noise, forgetting=rate), GENERATED_RULES, s)
            for s, c in courses.items()
        ]
        for noise, rate in CONDITIONS
    ]
    return {f"generated_{name}": figure for name, figure in _summary(runs).items()}


def _summary(runs: list[list[dict[str, float]]]) -> dict[str, object]:
    """A mean over seeds for each population, and the standard errors of the three main gains."""
    tables = {name: np.array([[r[name] for r in each] for each in runs]) for name in runs[0][0]}
    figures = {name: table.mean(1) for name, table in tables.items()}
    for name in ("graph", "blind", "ordered"):
        figures[f"{name}_error"] = tables[f"{name}_gain"].std(1) / np.sqrt(len(runs[0]))
    return {name: values.round(2).tolist() for name, values in figures.items()}
