"""pyKT's AKT as a peer: width 64, one block, windows of 100, and early stopping."""

import time
from copy import deepcopy
from importlib.metadata import PackageNotFoundError, distribution
from runpy import run_path
from typing import Any

import numpy as np
import torch
from torch.nn.functional import binary_cross_entropy, pad

from foke_core.tracing.log import Log

WINDOW, BATCH, PATIENCE, MOST_EPOCHS = 100, 32, 3, 40


def model_class() -> Any:
    """None if pyKT is not installed. Its package imports far more than this one file needs."""
    try:
        path = distribution("pykt-toolkit").locate_file("pykt/models/akt.py")
    except PackageNotFoundError:
        return None
    return run_path(str(path))["AKT"]


def fit_and_predict(log: Log, training_students: int) -> tuple[np.ndarray, float]:
    """Chances for the later students' rows, and the CPU seconds until the best epoch ended."""
    torch.manual_seed(0)
    topics, topic = np.unique(log.topic_codes, return_inverse=True)
    columns = np.column_stack([topic[log.question], log.outcome, log.question + 1]).astype(int)
    windows = [torch.tensor(history).split(WINDOW) for history in log.split(columns)]

    def stacked(students: Any) -> torch.Tensor:
        own = (window for student in students for window in windows[student])
        return torch.stack([pad(window, (0, 0, 0, WINDOW - len(window))) for window in own])

    order, held = np.random.default_rng(0).permutation(training_students), training_students // 8
    judged, taught = stacked(order[:held]), stacked(order[held:])
    model = model_class()(len(topics), len(log.questions), 64, 1, 0.1, d_ff=128, num_attn_heads=4)
    optimiser = torch.optim.Adam(model.parameters(), 0.002)

    def answered(batch: torch.Tensor) -> tuple[torch.Tensor, torch.Tensor, torch.Tensor]:
        chances, penalty = model(*batch.unbind(dim=-1))
        real = batch[..., 2] > 0
        return chances[real], batch[..., 1][real].float(), penalty

    @torch.no_grad()
    def predicted(rows: torch.Tensor) -> list[torch.Tensor]:
        model.eval()
        parts = [answered(batch)[:2] for batch in rows.split(BATCH)]
        return [torch.cat(part) for part in zip(*parts, strict=True)]

    began, best, seconds, waited = time.process_time(), np.inf, 0.0, 0
    for _ in range(MOST_EPOCHS):
        model.train()
        for batch in taught[torch.randperm(len(taught))].split(BATCH):
            chances, right, penalty = answered(batch)
            optimiser.zero_grad()
            (binary_cross_entropy(chances, right) + penalty).backward()
            optimiser.step()
        if (loss := float(binary_cross_entropy(*predicted(judged)))) < best:
            best, weights, waited = loss, deepcopy(model.state_dict()), 0
            seconds = time.process_time() - began
        elif (waited := waited + 1) == PATIENCE:
            break
    model.load_state_dict(weights)
    return predicted(stacked(range(training_students, len(windows))))[0].numpy(), seconds
