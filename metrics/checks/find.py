"""Run the checks on every model, and say what each finding means for the outcome."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace

import numpy as np

from ..inference.scoreboard import Scoreboard
from ..predictions import Predictions
from ..scoring.arrays import Floats
from ..scoring.metric import Metric
from ..scoring.sums import sum_terms
from . import Check
from .slips import are_copies, is_rounded_copy, rows_early
from .units import other_scale

FEWEST_ROWS = 5
"""On fewer, any of these could be chance."""

SAMPLE_ROWS = 2_000
WITHIN_REACH = 0.1
"""A mended score this close to the best, as a share of it, could change the outcome."""


@np.errstate(all="ignore")
def find_checks(
    board: Scoreboard, metric: Metric, champion: str | None, spares: Mapping[str, Floats]
) -> tuple[Check, ...]:
    """The likely slips in the models, with those that take the headline first.

    `spares` are the unused columns that could be models.
    """
    rows = board.scored
    if len(rows) < FEWEST_ROWS or not np.ptp(rows.actual):
        return ()
    field = _Field(
        rows, metric, dict(zip(rows.models, board.scores[metric.key], strict=True)), champion
    )
    tests = (_copy, _zeros, _twin, _scale, _shift)
    first = (
        next(filter(None, (test(field, name) for test in tests)), None) for name in rows.models
    )
    found = [*filter(None, first), *_unused(field, board.predictions, spares)]
    return tuple(sorted(found, key=lambda check: check.headline is None))


@dataclass(frozen=True, eq=False)
class _Field:
    """The models in the running, and their scores on the metric that ranks them."""

    rows: Predictions
    metric: Metric
    scores: dict[str, float]
    champion: str | None

    def best(self, without: str | None = None) -> str | None:
        names = [name for name in self.scores if name != without]
        return min(names, key=lambda name: self.badness(self.scores[name]), default=None)

    def badness(self, score: float) -> float:
        return float(self.metric.badness(np.array(score)))

    def score(self, rows: Predictions, predicted: Floats) -> float:
        sums = sum_terms(replace(rows, models={"": predicted}), self.metric.terms)
        return float(self.metric.values(sums).item())

    def mended(self, kind: str, name: str, seen: str, mending: str, score: float) -> Check | None:
        """A check on a model that would score `score` without its slip, if that is better."""
        if not self.badness(score) < self.badness(self.scores[name]):
            return None
        now, then = self.metric.format([self.scores[name], score])
        text = f"{seen}: {mending}, its {self.metric.label} would be {then}, not {now}."
        rival = self.best(without=name)
        to_beat = np.inf if rival is None else self.badness(self.scores[rival])
        in_reach = self.badness(score) <= to_beat + WITHIN_REACH * abs(to_beat)
        looks = "a row out of step" if kind == "shift" else "to be on another scale"
        matters = in_reach or name == self.champion
        return Check(kind, name, text, f"{name} looks {looks}" if matters else None)

    def without(self, name: str) -> str:
        """The end of a sentence, on who would lead if this model were set aside."""
        rival = self.best(without=name)
        if rival is None or np.isnan(self.scores[rival]):
            return "."
        score = f"{self.metric.label} {self.metric.format([self.scores[rival]])[0]}"
        place = "leads" if len(self.scores) > 2 else "is left"
        return f"; without it, {rival} {place}, with {score}."


def _copy(field: _Field, name: str) -> Check | None:
    if not is_rounded_copy(field.rows.actual, field.rows.models[name]):
        return None
    text = f"{name} matches the actual value on every row"
    return Check(
        "copy", name, text + field.without(name), f"{name} looks like a copy of the answers"
    )


def _zeros(field: _Field, name: str) -> Check | None:
    """Any other constant is a baseline that someone chose."""
    predicted = field.rows.models[name]
    if predicted[0] or predicted.any():
        return None
    # Where values straddle 0, or are mostly 0, it is a fair baseline too.
    low, high = np.quantile(_sample(field.rows.actual), (0.1, 0.9))
    text = f"{name} is 0 on every row, like a formula that was never calculated"
    headline = None if low <= 0 <= high else f"{name} is all zeros"
    return Check("constant", name, text + field.without(name), headline)


def _twin(field: _Field, name: str) -> Check | None:
    models, score = field.rows.models, field.scores[name]
    for other in list(models)[: list(models).index(name)]:
        apart = abs(field.scores[other] - score) > 1e-3 * abs(score)
        if not apart and are_copies(models[other], models[name]):
            text = f"{name} has the same predictions as {other} on every row."
            matters = {field.best(), field.champion} & {name, other}
            return Check("twin", name, text, f"{name} duplicates {other}" if matters else None)
    return None


def _scale(field: _Field, name: str) -> Check | None:
    rows, predicted = field.rows, field.rows.models[name]
    conversion = other_scale(_sample(rows.actual), _sample(predicted))
    if conversion is None:
        return None
    seen = f"The predictions of {name} look to be {conversion.state}"
    return field.mended(
        "scale", name, seen, "converted", field.score(rows, conversion.undo(predicted))
    )


def _shift(field: _Field, name: str) -> Check | None:
    rows, predicted = field.rows, field.rows.models[name]
    step = rows_early(
        rows.actual[:SAMPLE_ROWS], predicted[:SAMPLE_ROWS], timed=rows.times is not None
    )
    if not step:
        return None
    places = np.arange(max(step, 0), len(rows) + min(step, 0))
    score = field.score(rows.take(places), predicted[places - step])
    side, way = ("below", "down") if step > 0 else ("above", "up")
    seen = f"Each prediction of {name} fits the actual value in the row {side} better than its own"
    return field.mended("shift", name, seen, f"moved {way} a row", score)


def _unused(field: _Field, rows: Predictions, spares: Mapping[str, Floats]) -> Iterator[Check]:
    leader, actual = field.best() or "", _sample(rows.actual)
    for name, values in spares.items():
        # Few features are even on the right scale, which a sample shows.
        if not np.nanmedian(np.abs(actual - _sample(values))) < actual.std():
            continue
        known = replace(rows, models={"own": values, "leader": rows.models[leader]})
        known = known.take(np.flatnonzero(np.isfinite(values)))
        if len(known) < 0.9 * len(rows) or is_rounded_copy(known.actual, known.models["own"]):
            continue
        known = known.without_zero_weights()
        own, best = (field.score(known, column) for column in known.models.values())
        if field.badness(own) < field.badness(best):
            scores = " against ".join(field.metric.format([own, best]))
            text = (
                f"The column {name} was not scored, but would beat {leader}: "
                f"{field.metric.label} {scores}."
            )
            yield Check("unused", name, text)


def _sample(values: Floats) -> Floats:
    return values[:: -(-len(values) // SAMPLE_ROWS)]
