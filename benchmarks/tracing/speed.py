"""CPU time to fit, beside pyKT's AKT, and to predict for one student."""

import time
from collections import defaultdict
from collections.abc import Sequence
from pathlib import Path

import numpy as np

from benchmarks.tracing import akt
from benchmarks.tracing.accuracy import GRAPHS, Figures
from benchmarks.tracing.data import outcomes, rounded, split, written
from foke_core.commands.files import progress
from foke_core.commands.logs import read_log
from foke_core.tracing.log import Log
from foke_core.tracing.measures import auc
from foke_core.tracing.tracers import fit, tracer_class
from foke_core.tracing.values import Question

MODELS = ("auto", *GRAPHS)
HISTORY, ASKED, REPEATS = 300, 50, 20


def speed(folders: Sequence[Path]) -> Figures:
    """A ratio counts only if FOKE's tracer reaches AKT's AUC; otherwise it is 0."""
    found = defaultdict(list)
    if not (with_peer := akt.model_class() is not None):
        progress("fit_ratio needs pyKT: pip install --no-deps pykt-toolkit==0.0.38")
    for folder in folders:
        with written(split(folder)[0]) as taught, written(split(folder)[1]) as asked:
            logs = read_log(taught), read_log(asked)
        train, test = (list(log.histories.values()) for log in logs)
        questions = {key: Question(own) for log in logs for key, own in log.skills.items()}
        right = outcomes(split(folder)[1])
        if with_peer:
            chances, peer_seconds = akt.fit_and_predict(Log(train + test, questions), len(train))
            found["akt_seconds"].append(peer_seconds)
            found["akt_auc"].append(auc(right, chances))
        for model in MODELS:
            tracer_class(model)  # neither side pays for its imports
            began = time.process_time()
            tracer = fit(train, questions, model)
            found[f"{model}_seconds"].append(seconds := time.process_time() - began)
            reached = auc(right, np.concatenate(tracer.replay(test, questions)))
            if with_peer:
                level = reached >= found["akt_auc"][-1]
                found[f"{model}_fit_ratio"].append(peer_seconds / seconds if level else 0)
            history, keys = max(test, key=len)[:HISTORY], list(questions)[:ASKED]
            began = time.process_time()
            for _ in range(REPEATS):
                tracer.predict(history, keys, questions)
            found[f"{model}_predict_ms"].append(1000 * (time.process_time() - began) / REPEATS)
    figures = {name: rounded(values) for name, values in found.items()}
    ratios = found.get("auto_fit_ratio")
    return figures | {"fit_ratio": rounded(min(ratios)) if ratios else None}
