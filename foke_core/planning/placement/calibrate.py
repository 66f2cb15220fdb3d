"""Learning from a class's first attempts what is widely known, and what each question shows."""

from collections.abc import Mapping, Sequence

import numpy as np

from foke_core.planning.placement.model import BASE, STATES, UNCALIBRATED, Bank, Calibration, Model

ROUNDS = 20
SPREAD = np.array([1.3, 0.4, 0.7])  # of one question's weights around the typical ones
PRIOR_QUESTIONS = 3  # the uncalibrated weights count as so many questions in the typical ones
PRIOR_STUDENTS = 10  # and the uncalibrated states as so many students
THRESHOLD_STEP = 3  # about the inverse of how fast a threshold changes the share who know


def calibrate(bank: Bank, students: Sequence[Mapping[int, float]]) -> Calibration:
    """Expectation-maximisation, from each student's first score on each question."""
    model = Model(bank, Calibration())
    right, wrong = model.tabulate(students)
    if not (answered := (right + wrong).any(axis=0)).any():
        return Calibration()
    typical, usual_thresholds = np.array(UNCALIBRATED), model.thresholds
    usually_known = model.known.mean(axis=1)
    for _ in range(ROUNDS):
        belief = model.belief(right, wrong)
        weights = _improved(model, right.T @ belief, (right + wrong).T @ belief, typical)
        in_state, size = belief.sum(axis=0), len(belief) + PRIOR_STUDENTS
        # Rescaled so that the class's abilities are spread as the states' are. Once students have
        # many answers each, the rounds alone would take very long to get there.
        moments = (BASE * (in_state + PRIOR_STUDENTS / STATES) / size) @ BASE.T
        weights[:, :-1] = weights[:, :-1] @ np.linalg.cholesky(moments)
        known = (model.known @ in_state + PRIOR_STUDENTS * usually_known) / size
        thresholds = model.thresholds - THRESHOLD_STEP * (known - model.known.mean(axis=1))
        model.set(thresholds.clip(usual_thresholds - 4, usual_thresholds + 4), weights)
        total = weights[answered].sum(axis=0) + PRIOR_QUESTIONS * np.array(UNCALIBRATED)
        typical = total / (answered.sum() + PRIOR_QUESTIONS)
    return Calibration(
        {q: weights[row].round(3).tolist() for q, row in model.row.items() if answered[row]},
        dict(zip(bank.concepts, model.thresholds.round(3).tolist(), strict=True)),
        typical.round(3).tolist(),
    )


def _improved(
    model: Model, right: np.ndarray, asked: np.ndarray, typical: np.ndarray
) -> np.ndarray:
    """One step of Fisher scoring, from the expected counts by question and state."""
    ratio = model.slope / (model.chance * (1 - model.chance))
    error, weight = (right - asked * model.chance) * ratio, asked * ratio * model.slope
    features = np.stack(np.broadcast_arrays(*BASE, model.ready), axis=1)
    gradient = (features @ error[..., None])[..., 0] - (model.weights - typical) / SPREAD**2
    curvature = (features * weight[:, None]) @ features.swapaxes(1, 2) + np.diag(SPREAD**-2)
    weights = model.weights + np.linalg.solve(curvature, gradient[..., None])[..., 0].clip(-1, 1)
    # A wrong answer is never a sign of knowing.
    weights[:, 1:] = weights[:, 1:].clip(min=0)
    return weights
