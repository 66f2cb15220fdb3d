"""Two corrections to the filter's log-odds. With little data, both stay near none."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any, Self

import numpy as np
from scipy.special import expit

FARTHEST = 5  # standard deviations
USUAL_VARIANCE, CONVICTION = 1 / 2000, 2  # of a standardised column's coefficient
FEWEST_FOR_TREES = 300  # rows
TREES = {
    "objective": "cross_entropy",  # takes partial credit
    "learning_rate": 0.1,
    "num_leaves": 16,
    "min_data_in_leaf": 50,
    "lambda_l2": 100,
    "feature_fraction": 0.3,
    "extra_trees": True,
    "max_bin": 31,
    "bin_construct_sample_cnt": 20_000,
    "force_col_wise": True,
    "num_threads": 1,
    "verbose": -1,
}


@dataclass
class Ridge:
    """Logistic regression, whose penalty is the one that makes the data likeliest."""

    centre: np.ndarray
    scale: np.ndarray
    coefficients: np.ndarray

    @classmethod
    def fit(
        cls, features: np.ndarray, start: np.ndarray, outcome: np.ndarray, weight: np.ndarray
    ) -> Self:
        spread, width = features.std(axis=0), features.shape[1] + 1
        scale = (spread > 1e-3) / spread.clip(1e-3)
        ridge = cls(features.mean(axis=0), scale, np.zeros(width, np.float32))
        columns, variance = ridge._standard(features), USUAL_VARIANCE
        for _ in range(4):
            chance = expit(start + columns @ ridge.coefficients)
            scaled = columns * np.sqrt(weight * chance * (1 - chance), dtype=np.float32)[:, None]
            curvature = (scaled.T @ scaled).astype(float)
            slope = (weight * (outcome - chance)).astype(np.float32) @ columns
            sizes, axes = np.linalg.eigh(curvature)
            sizes, pull = sizes.clip(0), (slope + curvature @ ridge.coefficients) @ axes
            for _ in range(8):
                solved = pull / (sizes + 1 / variance)
                determined = (sizes / (sizes + 1 / variance)).sum()
                variance = (solved @ solved + CONVICTION * USUAL_VARIANCE) / (
                    determined + CONVICTION
                )
            ridge.coefficients = (axes @ solved).astype(np.float32)
        return ridge

    def __call__(self, features: np.ndarray) -> np.ndarray:
        return self._standard(features) @ self.coefficients

    def _standard(self, features: np.ndarray) -> np.ndarray:
        columns = ((features - self.centre) * self.scale).clip(-FARTHEST, FARTHEST)
        return np.column_stack([columns, np.ones(len(columns), np.float32)])


@dataclass
class Trees:
    text: np.ndarray  # the bytes of LightGBM's list of splits and leaves; empty for no trees

    @classmethod
    def fit(
        cls, features: np.ndarray, start: np.ndarray, outcome: np.ndarray, weight: np.ndarray
    ) -> Self:
        if len(features) < FEWEST_FOR_TREES:
            return cls(np.zeros(0, np.uint8))
        import lightgbm

        rows = lightgbm.Dataset(features, outcome, weight=weight, init_score=start)
        booster = lightgbm.train(TREES, rows, round(0.6 * len(features) ** 0.5))
        return cls(np.frombuffer(booster.model_to_string().encode(), np.uint8))

    def __call__(self, features: np.ndarray) -> np.ndarray:
        if not len(self.text):
            return np.zeros(len(features))
        return self._booster.predict(features, raw_score=True, num_threads=1)

    @cached_property
    def _booster(self) -> Any:
        import lightgbm

        return lightgbm.Booster(model_str=self.text.tobytes().decode())
