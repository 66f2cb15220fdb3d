"""AUC, log loss and calibration on fold 0. Lists follow the order of the sets."""

from collections.abc import Sequence
from functools import cache
from pathlib import Path

import numpy as np

from benchmarks.tracing.data import best_peer, classes, rounded, scored, split, text_options

Figures = dict[str, object]
GRAPHS = ("gaskt", "gtrkt")
NEURAL_PEERS = ("dkt", "simplekt", "akt")


def classroom(folders: Sequence[Path]) -> Figures:
    """Also without the questions' text and ratings, which the peers did not have."""
    found, textless, peers = [], [], []
    for folder in folders:
        if classes(folder):
            found.append(_in_classes(folder, *text_options(folder)))
            textless.append(_in_classes(folder))
            peers.append(best_peer(folder, "classroom"))
        else:
            found.append(_full(folder, "auto"))
            textless.append(found[-1])
            peers.append(best_peer(folder, "full"))
    return _against("classroom", found, peers) | _against("classroom_textless", textless, peers)


def full(folders: Sequence[Path]) -> Figures:
    found = [_full(folder, "auto") for folder in folders]
    return _against("full", found, [best_peer(folder, "full") for folder in folders])


def graphs(folders: Sequence[Path]) -> Figures:
    """With `irt`, the filter that they start from, to show what the networks add."""
    peers = [best_peer(folder, "full", NEURAL_PEERS) for folder in folders]
    figures: Figures = {}
    for model in ("irt", *GRAPHS):
        figures |= _against(model, [_full(folder, model) for folder in folders], peers)
    return figures


def ablations(folders: Sequence[Path]) -> Figures:
    """The AUC with a part, less the AUC without it."""
    figures: Figures = {}
    for model in GRAPHS:
        for part in ("graph", "forgetting"):
            figures[f"{model}_{part}_gain"] = rounded(
                [_full(one, model)[0] - _full(one, model, "--without", part)[0] for one in folders]
            )
    worded = [folder for folder in folders if text_options(folder)]
    for model in ("auto", *GRAPHS):
        figures[f"{model}_text_gain"] = rounded(
            [_full(one, model)[0] - scored(*split(one), "--model", model)[0] for one in worded]
        )
    return figures


@cache
def _in_classes(folder: Path, *options: object) -> np.ndarray:
    return np.mean([scored(train, split(folder)[1], *options) for train in classes(folder)], axis=0)


@cache
def _full(folder: Path, model: str, *options: str) -> np.ndarray:
    return scored(*split(folder), "--model", model, *options, *text_options(folder))


def _against(name: str, found: list[np.ndarray], peers: list[float]) -> Figures:
    aucs, log_losses, errors = np.array(found).T
    figures = {
        "auc": aucs,
        "log_loss": log_losses,
        "ece": errors,
        "ece_mean": errors.mean(),
        "gain": aucs - peers,
        "gain_mean": (aucs - peers).mean(),
        "gain_worst": (aucs - peers).min(),
    }
    return {f"{name}_{key}": rounded(value) for key, value in figures.items()}
