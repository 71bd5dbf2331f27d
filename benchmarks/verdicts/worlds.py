"""Simulated data in which the truth is known: each model has a true RMSE of 1."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import partial

import numpy as np
from scipy.signal import lfilter

from rootmean.metrics.scoring.arrays import Codes, Floats

Random = np.random.Generator


@dataclass(frozen=True)
class Draw:
    """One data set, with its errors as (n_models, n_rows)."""

    errors: Floats
    actual: Floats | None = None
    groups: Codes | None = None
    times: Codes | None = None
    weights: Floats | None = None


type World = Callable[[Random, int], Draw]


def normal(random: Random, models: int, rows: int) -> Draw:
    return Draw(random.normal(size=(models, rows)))


def student(random: Random, models: int, rows: int = 1000) -> Draw:
    return Draw(random.standard_t(3, (models, rows)) / np.sqrt(3))


def rare_misses(random: Random, models: int, rows: int) -> Draw:
    sizes = np.where(random.random((models, rows)) < 0.01, 10, 1)
    return Draw(random.normal(size=(models, rows)) * sizes / np.sqrt(0.99 + 0.01 * 100))


def skewed(random: Random, models: int, rows: int = 1000) -> Draw:
    """A log-normal target, with errors in proportion to it."""
    actual = random.lognormal(0, 1, rows)
    return Draw(random.normal(size=(models, rows)) * actual / np.e, 10 * actual)


def grouped(random: Random, models: int, sizes: Codes, named: bool) -> Draw:
    """Half of each model's error variance is an offset that a whole group shares."""
    groups = np.repeat(np.arange(len(sizes)), sizes)
    offsets = random.normal(size=(models, len(sizes)))[:, groups]
    errors = (offsets + random.normal(size=offsets.shape)) / np.sqrt(2)
    if not named:
        return Draw(errors)
    order = random.permutation(len(groups))
    return Draw(errors[:, order], groups=groups[order])


def uneven_groups(random: Random, models: int, named: bool) -> Draw:
    return grouped(random, models, np.ceil(random.lognormal(3, 0.7, 40)).astype(np.intp), named)


def uneven_scales(random: Random, models: int, named: bool) -> Draw:
    """30 series of 30 rows whose sizes differ a hundredfold, as cities or products do."""
    draw = grouped(random, models, np.full(30, 30), named)
    scales = np.repeat(random.lognormal(0, 1, 30) / np.e, 30)
    if draw.groups is not None:
        scales = scales[::30][draw.groups]
    return replace(draw, errors=draw.errors * scales)


def drifting(random: Random, models: int, named: bool, rows: int = 500, rho: float = 0.8) -> Draw:
    shocks = random.normal(size=(models, rows))
    shocks[:, 1:] *= np.sqrt(1 - rho**2)
    errors = lfilter([1], [1, -rho], shocks)
    order = random.permutation(rows)
    return Draw(errors[:, order], times=order) if named else Draw(errors)


def one_heavy_row(random: Random, models: int, weight: float) -> Draw:
    return replace(normal(random, models, 200), weights=np.r_[weight, np.ones(199)])


def heavy_rows(random: Random, models: int, count: int) -> Draw:
    weights = random.permutation(np.where(np.arange(1000) < count, 1000.0, 1))
    return replace(normal(random, models, 1000), weights=weights)


def skewed_weights(random: Random, models: int, spread: float) -> Draw:
    return replace(normal(random, models, 1000), weights=random.lognormal(0, spread, 1000))


def panel(
    random: Random,
    models: int,
    scales: Floats,
    times: int,
    own: float,
    shared: float,
    rho: float = 0,
) -> Draw:
    """Series whose errors are larger or smaller for each model, by series and by time.

    `own` is the SD of a series' log factor, and `shared` that of a time's, which all series share.
    """
    count = len(scales)
    shocks = drifting(random, models, named=False, rows=times, rho=rho).errors[:, None]
    logs = own * random.normal(size=(models, count, 1)) + shared * shocks - own**2 - shared**2
    sizes = scales[:, None] / np.sqrt(np.mean(scales**2))
    errors = random.normal(size=logs.shape) * np.exp(logs) * sizes
    actual = sizes * random.normal(100, 10, (count, times))
    groups, clock = np.indices(actual.shape).reshape(2, -1)
    return Draw(errors.reshape(models, -1), actual.ravel(), groups, clock)


def common_errors(random: Random, models: int, scales: Floats) -> Draw:
    """Half of each model's error variance is a drifting miss that all the series share."""
    draw = panel(random, models, scales, 36, 0, 0)
    common = drifting(random, models, named=False, rows=36, rho=0.5).errors[:, draw.times]
    sizes = (scales / np.sqrt(np.mean(scales**2)))[draw.groups]
    return replace(draw, errors=(draw.errors + common * sizes) / np.sqrt(2))


def normal_against(other: Callable[..., Draw], rows: int) -> World:
    return lambda random, models: Draw(
        np.vstack((normal(random, 1, rows).errors, other(random, models - 1, rows).errors))
    )


def better_by_a_tenth(random: Random, _models: int) -> Draw:
    return Draw(normal(random, 2, 1000).errors * [[1], [0.9]])


EQUAL: dict[str, World] = {
    "20 normal rows": partial(normal, rows=20),
    "100 normal rows": partial(normal, rows=100),
    "1,000 normal rows": partial(normal, rows=1000),
    "t(3) errors, 1,000 rows": student,
    "Skewed target, 1,000 rows": skewed,
    "40 unequal groups, sorted, unnamed": partial(uneven_groups, named=False),
    "40 unequal groups, shuffled, named": partial(uneven_groups, named=True),
    "10 named series of 84 rows": partial(grouped, sizes=np.full(10, 84), named=True),
    "30 series of unequal scale, sorted, unnamed": partial(uneven_scales, named=False),
    "30 series of unequal scale, shuffled, named": partial(uneven_scales, named=True),
    "AR(1) ρ = 0.8, 500 rows, file order": partial(drifting, named=False),
    "AR(1) ρ = 0.8, shuffled, times named": partial(drifting, named=True),
}
HARD: dict[str, World] = {
    "Normal against t(3), 1,000 rows": normal_against(student, 1000),
    "Normal against 1% tenfold misses, 1,000 rows": normal_against(rare_misses, 1000),
    "Normal against t(3), 100 rows": normal_against(student, 100),
    "Normal against 1% tenfold misses, 100 rows": normal_against(rare_misses, 100),
}


WEIGHTED: dict[str, World] = {
    "1 of 200 rows weighted 100,000": partial(one_heavy_row, weight=1e5),
    "1 of 200 rows weighted 40": partial(one_heavy_row, weight=40),
    "12 of 1,000 rows weighted 1,000": partial(heavy_rows, count=12),
    "30 of 1,000 rows weighted 1,000": partial(heavy_rows, count=30),
    "Log-normal weights, σ = 1": partial(skewed_weights, spread=1),
    "Log-normal weights, σ = 2": partial(skewed_weights, spread=2),
}
REGIONS, MANY = np.geomspace(1, 20, 6), np.geomspace(1, 100, 40)
SERIES: dict[str, World] = {
    "6 unequal regions, 100 days": partial(panel, scales=REGIONS, times=100, own=0.3, shared=0),
    "8 unequal regions, 100 days": partial(
        panel, scales=np.geomspace(1, 20, 8), times=100, own=0.3, shared=0
    ),
    "40 unequal series, 24 times": partial(panel, scales=MANY, times=24, own=0.3, shared=0),
    "The same, with shared shocks": partial(panel, scales=MANY, times=24, own=0.3, shared=0.25),
    "Shared shocks alone": partial(panel, scales=MANY, times=24, own=0, shared=0.3),
    "Shared shocks that last, ρ = 0.6": partial(
        panel, scales=MANY, times=48, own=0.2, shared=0.2, rho=0.6
    ),
    "Shared errors that last, ρ = 0.5": partial(common_errors, scales=MANY),
    "40 equal series, with shared shocks": partial(
        panel, scales=np.ones(40), times=24, own=0.3, shared=0.25
    ),
}
