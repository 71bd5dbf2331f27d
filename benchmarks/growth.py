"""Measure by simulation how often a forecast's error is said to have grown.

Run it with `python -m benchmarks.growth`. It prints the table in docs/forecasts.md.
"""

import argparse
import zlib
from collections.abc import Callable
from functools import partial

import numpy as np
from scipy.signal import lfilter

from rootmean.metrics import Predictions
from rootmean.metrics.forecasts.growth import error_growth
from rootmean.metrics.forecasts.inputs import ForecastInputs, History, Horizons, Timeline
from rootmean.metrics.scoring.arrays import Floats

Random = np.random.Generator
type World = Callable[[Random, int], Predictions]


def forecasts(level: Floats | float, errors: Floats, ahead: int = 0) -> Predictions:
    """One series per row of `errors`, with a new forecast every `ahead` steps if that is given."""
    series, steps = (index.ravel() for index in np.indices(np.atleast_2d(errors).shape))
    actual, ticks = (level + errors).ravel(), steps.astype(np.float64)
    horizons = Horizons(ticks % ahead + 1) if ahead else None
    inputs = ForecastInputs(Timeline(ticks, ticks, History(series, ticks, actual)), horizons)
    return Predictions(actual, {"model": actual - errors.ravel()}, groups=series, forecast=inputs)


def drifting(random: Random, steps: int, rho: float) -> Floats:
    values: Floats = lfilter([np.sqrt(1 - rho**2)], [1, -rho], random.normal(size=steps + 100))
    return values[100:]


def autocorrelated(random: Random, steps: int, rho: float) -> Predictions:
    return forecasts(100, drifting(random, steps, rho))


def heavy_tails(random: Random, steps: int) -> Predictions:
    return forecasts(100, random.standard_t(3, steps))


def growing_level(random: Random, steps: int) -> Predictions:
    level = np.geomspace(100, 1000, steps)
    return forecasts(level, level * random.normal(0, 0.05, steps))


def falling_level(random: Random, steps: int) -> Predictions:
    return forecasts(np.geomspace(1000, 100, steps), random.normal(size=steps))


def calm_and_stormy(random: Random, steps: int) -> Predictions:
    return forecasts(100, random.normal(size=steps) * np.exp(drifting(random, steps, 0.9) / 2))


def shared_shocks(random: Random, steps: int) -> Predictions:
    scales = random.lognormal(size=(20, 1))
    errors = random.normal(size=(20, steps)) + drifting(random, steps, 0.5)
    return forecasts(100 * scales, scales * errors)


def further_ahead(random: Random, steps: int) -> Predictions:
    return forecasts(100, random.normal(size=(steps // 4, 4)).cumsum(axis=1).ravel(), ahead=4)


def doubled(random: Random, steps: int, share: float) -> Predictions:
    late = np.arange(steps) >= (1 - share) * steps
    return forecasts(100, random.normal(size=steps) * (1 + late))


def climbing(random: Random, steps: int) -> Predictions:
    return forecasts(100, random.normal(size=steps) * np.linspace(1, 3, steps))


def left_behind(random: Random, steps: int) -> Predictions:
    """A model that cannot follow the values once they leave the range that it was trained on."""
    level = np.linspace(100, 400, steps)
    return forecasts(np.minimum(level, 200), np.maximum(level - 200, 0) + random.normal(size=steps))


STEADY: dict[str, World] = {
    "Independent errors": partial(autocorrelated, rho=0),
    "t(3) errors": heavy_tails,
    "AR(1) errors, ρ = 0.8": partial(autocorrelated, rho=0.8),
    "AR(1) errors, ρ = 0.95": partial(autocorrelated, rho=0.95),
    "A level that grows tenfold, with errors in proportion": growing_level,
    "A level that falls tenfold, with the same errors": falling_level,
    "Calm and stormy spells": calm_and_stormy,
    "20 series of unequal scale that share shocks": shared_shocks,
    "Forecasts 1 to 4 steps ahead": further_ahead,
}
GROWN: dict[str, World] = {
    "The error doubles half way": partial(doubled, share=0.5),
    "The error doubles in the last fifth": partial(doubled, share=0.2),
    "The error climbs steadily to threefold": climbing,
    "The values outgrow a model that cannot extrapolate": left_behind,
}


def share_called_grown(name: str, steps: int, runs: int) -> float:
    world, random = (STEADY | GROWN)[name], np.random.default_rng(zlib.crc32(name.encode()))
    return sum(bool(error_growth(world(random, steps), "model")) for _ in range(runs)) / runs


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--runs", type=int, default=1000)
    runs = parser.parse_args().runs
    print("| Said to have grown | 48 times | 200 times | 1,000 times |\n|---|--:|--:|--:|")
    for name in STEADY | GROWN:
        shares = (f"{share_called_grown(name, steps, runs):.1%}" for steps in (48, 200, 1000))
        print(f"| {name} | {' | '.join(shares)} |")


if __name__ == "__main__":
    main()
