"""Measure by simulation how often the verdict calls a lead clear, and the intervals' coverage.

Run it with `python -m benchmarks.verdicts`. It prints the table in docs/verdicts.md.
"""

import argparse
import zlib
from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import partial

import numpy as np
from scipy.signal import lfilter

from rootmean.metrics import compare
from rootmean.metrics.scoring.arrays import Codes, Floats

Random = np.random.Generator


@dataclass(frozen=True)
class Draw:
    """One data set. Each model has a line of errors, with a true RMSE of 1 unless stated."""

    errors: Floats
    actual: Floats | None = None
    groups: Codes | None = None
    times: Codes | None = None


World = Callable[[Random, int], Draw]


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


def normal_against(other: Callable[..., Draw], rows: int) -> World:
    return lambda random, _: Draw(
        np.vstack((normal(random, 1, rows).errors, other(random, 1, rows).errors))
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


@dataclass(frozen=True)
class Rates:
    any_lead: float
    """Some pair of models is called clear."""
    last_wins: float
    """The last model is called the clear winner."""
    coverage: float
    """The last model's RMSE interval holds 1."""


def measure(name: str, world: World, models: int, runs: int) -> Rates:
    random = np.random.default_rng([zlib.crc32(name.encode()), models])
    outcomes = []
    for _ in range(runs):
        draw = world(random, models)
        actual = (
            random.normal(100, 10, draw.errors.shape[1]) if draw.actual is None else draw.actual
        )
        predictions = {str(index): actual - errors for index, errors in enumerate(draw.errors)}
        result = compare(actual, predictions, groups=draw.groups, times=draw.times)
        last = result.board.models[-1]
        low, high = last.intervals["rmse"]
        wins = result.best is last and all(pair.clear for pair in result.leads)
        outcomes.append((any(pair.clear for pair in result.pairs), wins, low <= 1 <= high))
    return Rates(*np.mean(outcomes, axis=0).tolist())


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--runs", type=int, default=1000)
    runs = parser.parse_args().runs
    print("| Equally good models | False lead, 2 models | 5 models | RMSE interval covers |")
    print("|---|--:|--:|--:|")
    for name, world in EQUAL.items():
        two, five = (measure(name, world, models, runs) for models in (2, 5))
        print(f"| {name} | {two.any_lead:.1%} | {five.any_lead:.1%} | {two.coverage:.1%} |")
    print("\n| Equal RMSE, unequal tails | False lead | The second wins | Its interval covers |")
    print("|---|--:|--:|--:|")
    for name, world in HARD.items():
        rates = measure(name, world, 2, runs)
        print(f"| {name} | {rates.any_lead:.1%} | {rates.last_wins:.1%} | {rates.coverage:.1%} |")
    power = measure("power", better_by_a_tenth, 2, runs).last_wins
    print(f"\nA true 10% lead on 1,000 normal rows is called clear in {power:.1%} of runs.")


if __name__ == "__main__":
    main()
