"""Fits the step models with SciPy, sharing no code with the engine, and prints the figures that tests/engine holds.

Usage: scipy_reference.py PINNED_BENCHMARK LOW_ANCHOR HIGH_ANCHOR POINTS_APART FOCUS_LAB < scores.csv
"""
import json
import sys

import numpy as np
import pandas as pd
from scipy.optimize import least_squares

pinned, low, high, span, focus = sys.argv[1:]
cells = pd.read_csv(sys.stdin, parse_dates=["model_date", "benchmark_date"])
cells["gap"] = (cells.model_date - cells.benchmark_date).dt.days / 365.25
cells["post"] = cells.gap > 0
y = cells.score.clip(0.001, 0.999).to_numpy()
model, benchmark = pd.get_dummies(cells.model).astype(float), pd.get_dummies(cells.benchmark).astype(float)
sloped = benchmark.drop(columns=pinned).to_numpy()
straddles = cells.groupby("model").post.transform("nunique") == 2
labs = sorted(set(cells.lab[straddles]))
steps = np.column_stack([(cells.lab == lab) & cells.post for lab in labs]).astype(float)
drifts = benchmark.to_numpy() * (cells.gap - cells.groupby("benchmark").gap.transform("mean")).to_numpy()[:, None]
M, B = model.shape[1], benchmark.shape[1]


def fit(extra, extra_ridges, start):
    """Parameters: slopes, then capabilities, difficulties and the extra columns."""
    X = np.column_stack([model, -benchmark, *extra])
    ridges = np.r_[np.full(M + 2 * B - 1, 0.1 / (M + 2 * B - 1)), extra_ridges]

    def curve(x):
        slope, ability = benchmark[pinned].to_numpy() + sloped @ x[: B - 1], X @ x[B - 1 :]
        fitted = 1 / (1 + np.exp(-slope * ability))
        return fitted, (fitted * (1 - fitted))[:, None] * np.column_stack([sloped * ability[:, None], X * slope[:, None]])

    lower = np.r_[np.full(B - 1, 0.1), np.full(X.shape[1], -10)]
    x = least_squares(
        lambda x: np.r_[curve(x)[0] - y, np.sqrt(ridges) * x],
        np.r_[start, np.zeros(len(ridges) - len(start))],
        lambda x: np.vstack([curve(x)[1], np.diag(np.sqrt(ridges))]),
        bounds=(lower, 10), ftol=1e-15, xtol=1e-15, gtol=1e-12,
    ).x
    return x, *curve(x), ridges


base, fitted, *_ = fit([], [], np.ones(B - 1))
found = {"base.rss": {"value": ((fitted - y) ** 2).sum()}}
for name, extra, ridges in [("step", [steps], []), ("drift", [steps, drifts], [0.1] * B)]:
    x, fitted, J, ridges = fit(extra, [0.001] * len(labs) + ridges, base)
    unit = float(span) / np.subtract(*(x[B - 1 + model.columns.get_loc(anchor)] for anchor in (high, low)))
    inverse = np.linalg.inv(J.T @ J + np.diag(ridges))
    modelled = inverse * ((fitted - y) ** 2).sum() / (len(y) - np.trace(inverse @ J.T @ J))
    scores = model.to_numpy().T @ (J * (fitted - y)[:, None])
    clustered = inverse @ scores.T @ scores @ inverse
    at = len(base) + np.arange(len(labs))
    own = at[labs.index(focus)]
    weights = np.zeros(len(x))
    weights[at] = (at != own) / modelled[at, at]
    weights /= -weights.sum()
    weights[own] = 1
    found[f"{name}.focus"] = {"value": unit * x[own], "se": unit * max(modelled[own, own], clustered[own, own]) ** 0.5}
    found[f"{name}.contrast"] = {"value": unit * weights @ x, "se": unit * (weights @ modelled @ weights) ** 0.5}
print(json.dumps(found, indent=2))
