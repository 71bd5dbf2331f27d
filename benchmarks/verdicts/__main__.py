"""Print the tables in docs/verdicts.md: `python -m benchmarks.verdicts`."""

import argparse
from functools import partial
from itertools import product

import numpy as np

from rootmean.metrics.wording.rounding import counted

from ..timing import print_heading, print_row
from .rates import ahead_by, comparisons, measure, wrongly_replaced
from .real import COMPETITIONS, TABLES, Backtest, Population
from .worlds import EQUAL, HARD, SERIES, WEIGHTED, better_by_a_tenth


def equal(runs: int) -> None:
    print_heading("Equally good models", "False lead, 2 models", "5 models", "RMSE interval covers")
    for name, world in (EQUAL | WEIGHTED).items():
        two, five = (measure(name, world, models, runs) for models in (2, 5))
        _print_rates(name, two.any_lead, five.any_lead, two.coverage)
    print_heading("Equal RMSE, unequal tails", "False lead", "Second model's interval covers")
    for name, world in HARD.items():
        rates = measure(name, world, 2, runs)
        _print_rates(name, rates.any_lead, rates.coverage)
    power = measure("power", better_by_a_tenth, 2, runs).last_wins
    results = comparisons("width", EQUAL["1,000 normal rows"], 1, runs)
    width = np.mean([np.ptp(each.models[0].intervals["rmse"]) for each in results])
    print(f"\nOn 1,000 normal rows, a true 10% lead is called clear in {power:.1%} of runs,")
    print(f"and the RMSE interval is {width:.1%} of the score wide.")


def real(runs: int) -> None:
    measures = ("Interval covers", "False lead", "10% lead found")
    print_heading(
        "Real errors", *(f"{each}, {rows:,} rows" for each in measures for rows in (100, 1000))
    )
    table = []
    for name, source in TABLES.items():
        population = Population.of(*source)
        worlds = [partial(population.draw, rows=rows) for rows in (100, 1000)]
        level = [measure(name, world, 2, runs) for world in worlds]
        found = [measure(name, ahead_by(0.1, world), 2, runs).last_wins for world in worlds]
        table.append(
            [*(each.coverage for each in level), *(each.any_lead for each in level), *found]
        )
        _print_rates(name, *table[-1])
    _print_rates("Mean", *np.mean(table, axis=0))


def series(runs: int) -> None:
    print_heading(
        "Equally good models",
        "False lead by series, 2 models",
        "5 models",
        "Pooled, 2 models",
        "5 models",
    )
    for name, world in SERIES.items():
        ways = (2, True), (5, True), (2, False), (5, False)
        rates = [measure(name, world, models, runs, by_series=way) for models, way in ways]
        _print_rates(name, *(each.any_lead for each in rates))


def competitions(runs: int) -> None:
    print_heading("40 monthly series", "Lead found by default", "Pooled")
    for name, windows in product(COMPETITIONS, (3, 1)):
        backtest, random = Backtest.of(name, windows), np.random.default_rng(0)
        draws = [random.choice(len(backtest.actual), 40, replace=False) for _ in range(runs)]
        for method in ("Seasonal smoothing", "Theta"):
            found = []
            for way in (None, False):
                pairs = [
                    backtest.compared(each, (method, "Naive"), by_series=way).pairs[0]
                    for each in draws
                ]
                found.append(sum(pair.clear and pair.a == method for pair in pairs) / runs)
            _print_rates(
                f"{name}, {counted(windows, 'cutoff')}: {method.lower()} over naive", *found
            )


def champion(runs: int) -> None:
    cases = [(1, 0.0), (1, 0.1), (1, -0.05), (5, 0.0), (5, 0.1)]
    print_heading("Wrongly replaced", *(f"{count} at {margin:.0%}" for count, margin in cases))
    worlds = EQUAL | WEIGHTED | SERIES | HARD
    for name in (
        "100 normal rows",
        "1,000 normal rows",
        "t(3) errors, 1,000 rows",
        "Skewed target, 1,000 rows",
        "40 unequal groups, shuffled, named",
        "AR(1) ρ = 0.8, 500 rows, file order",
        "Log-normal weights, σ = 2",
        "Shared shocks that last, ρ = 0.6",
        "Normal against t(3), 1,000 rows",
    ):
        _print_rates(name, *(wrongly_replaced(name, worlds[name], *case, runs) for case in cases))


def _print_rates(name: str, *rates: float) -> None:
    print_row(name, *(f"{rate:.1%}" for rate in rates))


SUITES = {suite.__name__: suite for suite in (equal, real, series, competitions, champion)}

parser = argparse.ArgumentParser(description=__doc__)
parser.add_argument("--only", choices=SUITES, action="append")
parser.add_argument("--runs", type=int, default=1000)
arguments = parser.parse_args()
for suite in arguments.only or SUITES:
    SUITES[suite](arguments.runs)
