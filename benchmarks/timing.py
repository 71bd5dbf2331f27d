"""Time work, and print the results as Markdown tables."""

import statistics
import timeit
from collections.abc import Callable, Sequence

import numpy as np
from numpy.typing import ArrayLike

from rootmean.metrics.wording.rounding import rounded

ROUNDED = 0.005
"""How far a score that is shown to three digits can be from its true value."""


def side_by_side(*jobs: Callable[[], object], rounds: int = 7) -> list[float]:
    """Each job's median seconds a call. They take turns, so a busy moment slows both."""
    timers = [timeit.Timer(job) for job in jobs]
    calls = [max(int(0.05 / timer.timeit(1)), 1) for timer in timers]
    turns = [
        [timer.timeit(count) / count for timer, count in zip(timers, calls, strict=True)]
        for _ in range(rounds)
    ]
    return [statistics.median(times) for times in zip(*turns, strict=True)]


def require_same(ours: ArrayLike, theirs: ArrayLike, tolerance: float = 1e-9) -> None:
    np.testing.assert_allclose(np.asarray(ours), np.asarray(theirs), rtol=tolerance)


def duration(seconds: float) -> str:
    scale, unit = (1, "s") if seconds >= 1 else (1e3, "ms") if seconds >= 1e-3 else (1e6, "µs")
    return f"{rounded(seconds * scale, 2)} {unit}"


def print_heading(*cells: str) -> None:
    print()
    print_row(*cells)
    print("|---|" + "--:|" * (len(cells) - 1))


def print_row(*cells: str) -> None:
    print(f"| {' | '.join(cells)} |", flush=True)


RACE = ("Rows", "Rootmean", "Peer", "Times faster", "Goal")


def print_race(work: str, rows: int, seconds: Sequence[float], goal: float) -> None:
    ours, peer = seconds
    ratio, missed = f"{rounded(peer / ours, 2)}×", "" if peer / ours >= goal else ", missed"
    print_row(work, f"{rows:,}", duration(ours), duration(peer), ratio, f"{goal:g}×{missed}")
