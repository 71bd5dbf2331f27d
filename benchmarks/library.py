"""The Python functions, against scikit-learn and scipy."""

from collections.abc import Callable, Iterable
from functools import partial

import numpy as np
from numpy.typing import ArrayLike
from scipy.stats import bootstrap
from sklearn import metrics as sk

import metrics
from rootmean.metrics.scoring.arrays import Floats

from .data import make_table
from .timing import RACE, print_heading, print_race, require_same, side_by_side

SKLEARN = {
    "rmse": sk.root_mean_squared_error,
    "rmsle": sk.root_mean_squared_log_error,
    "mse": sk.mean_squared_error,
    "mae": sk.mean_absolute_error,
    "max_error": sk.max_error,
    "r2": sk.r2_score,
    "mape": sk.mean_absolute_percentage_error,
}
SHARED = [list(metrics.METRICS).index(key) for key in SKLEARN]

type Models = dict[str, Floats]
type Job = Callable[[Floats, Models], ArrayLike]


def main() -> None:
    print_heading("Python, against scikit-learn and scipy", *RACE)
    for key in ("rmse", "rmsle"):
        ours, peer = (partial(_each, [one]) for one in (getattr(metrics, key), SKLEARN[key]))
        _race(f"`{key}()`", ours, peer, {1000: 10, 100_000: 2, 1_000_000: 2})
    _race(
        "`score()`", _score, partial(_each, SKLEARN.values()), {1000: 10, 100_000: 5, 1_000_000: 5}
    )
    # Two methods give two intervals, so these need only be close.
    _race("`compare()`", _compare, _bootstrap, {1000: 10, 100_000: 100}, tolerance=0.15)


def _race(work: str, ours: Job, peer: Job, goals: dict[int, int], tolerance: float = 1e-9) -> None:
    for rows, goal in goals.items():
        models = {str(name): column.to_numpy() for name, column in make_table(rows).items()}
        actual = models.pop("actual")
        jobs = partial(ours, actual, models), partial(peer, actual, models)
        require_same(jobs[0](), jobs[1](), tolerance)
        print_race(work, rows, side_by_side(*jobs), goal)


def _each(functions: Iterable[Callable[..., float]], actual: Floats, models: Models) -> ArrayLike:
    return [[function(actual, values) for function in functions] for values in models.values()]


def _score(actual: Floats, models: Models) -> ArrayLike:
    return metrics.score(actual, models).to_numpy()[:, SHARED]


def _compare(actual: Floats, models: Models) -> ArrayLike:
    result = metrics.compare(actual, models).to_dict()
    intervals = {model["name"]: model["intervals"]["rmse"] for model in result["models"]}
    return [intervals[name] for name in models]


def _bootstrap(actual: Floats, models: Models) -> ArrayLike:
    """Set up to be as quick as it can: vectorised, on the squared errors, by percentiles."""
    return [
        bootstrap(
            [(actual - values) ** 2],
            lambda squares, axis: np.sqrt(squares.mean(axis)),
            n_resamples=1000,
            batch=50,
            method="percentile",
            rng=0,
        ).confidence_interval
        for values in models.values()
    ]
