"""Draw a scenario many times, and count how often each model wins."""

from dataclasses import dataclass, replace

import numpy as np

from rootmean.metrics import Metric
from rootmean.metrics.scoring.arrays import Floats
from rootmean.metrics.scoring.registry import RMSE, RMSLE
from rootmean.metrics.scoring.sums import sum_terms

from .scenario import Scenario

DRAWS = 200
CONTESTS = (RMSE, RMSLE)


@dataclass(frozen=True)
class Wins:
    """How the draws ended on one metric. Wins, ties and unscored draws add up to all of them."""

    won: dict[str, int]
    undefined: dict[str, int]
    """For each model, the draws in which it had no score, and so could not win."""
    tied: int
    unscored: int
    """The draws in which no model had a score."""


def count_wins(scenario: Scenario, *, clip_negative: bool = False) -> dict[Metric, Wins]:
    """Count over the scenario's seed and those that follow, which "Draw again" steps through."""
    terms = {term for metric in CONTESTS for term in metric.terms}
    draws = (scenario.redrawn(step).draw() for step in range(DRAWS))
    sums = [sum_terms(replace(draw, clip_negative=clip_negative), terms) for draw in draws]
    names = [model.name for model in scenario.models]
    return {
        metric: _tally(metric, np.hstack([metric.values(each) for each in sums]), names)
        for metric in CONTESTS
    }


def _tally(metric: Metric, scores: Floats, names: list[str]) -> Wins:
    """Count the wins in scores of shape (n_models, n_draws)."""
    badness, undefined = metric.badness(scores), np.isnan(scores)
    leading = (badness == badness.min(axis=0)) & ~undefined
    leaders = leading.sum(axis=0)
    return Wins(
        dict(zip(names, (leading & (leaders == 1)).sum(axis=1).tolist(), strict=True)),
        dict(zip(names, undefined.sum(axis=1).tolist(), strict=True)),
        int((leaders > 1).sum()),
        int((leaders == 0).sum()),
    )
