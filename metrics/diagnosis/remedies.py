"""What would help, from the predictions alone: a blend, or a straight-line correction.

Every derived prediction comes from a fit that did not see its row.
"""

import math
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace

import numpy as np

from ..comparison import Comparison
from ..inference.duel import Duel, duel
from ..predictions import Predictions
from ..scoring.arrays import Codes, Floats
from ..scoring.codes import count_distinct, renumbered, runs_of
from ..scoring.terms import RELATIVE_ERROR, SQUARED_LOG_ERROR

FOLDS, PERIODS = 5, 10
FEWEST_ROWS = 30
MOST_BLENDED = 10
LEAST_GAIN = 0.001
"""A smaller fraction of the score is not worth a word, however clear it is."""

LEAST_SHARE = 0.025
"""A model with less of a blend than this is left out of it."""


@dataclass(frozen=True)
class Blend:
    """A weighted mean of the models, as fitted to all the rows."""

    shares: dict[str, float]
    """The largest first."""
    likeness: float
    """The lowest correlation of another model's errors with the leader's, taken about 0."""


@dataclass(frozen=True)
class Rescaling:
    """The leader's predictions times `slope`, plus `intercept`, as fitted to all the rows."""

    slope: float
    intercept: float


@dataclass(frozen=True)
class Remedy:
    """A derived model, and the usual test of it against the leader."""

    kind: str
    fit: Blend | Rescaling
    score: float
    """On the ranking metric, over all the rows. NaN where it is undefined."""
    test: Duel

    @property
    def helps(self) -> bool:
        """Whether it scores better than the leader at all."""
        alone = isinstance(self.fit, Blend) and len(self.fit.shares) == 1
        return self.test.improvement > LEAST_GAIN and not alone

    @property
    def clear(self) -> bool:
        return self.helps and self.test.clear


def remedies_of(comparison: Comparison) -> tuple[Remedy, ...]:
    """Each remedy that there are enough rows and models to try."""
    if comparison.best is None or comparison.rows < FEWEST_ROWS:
        return ()
    kinds = ("blend", "rescale") if len(comparison.models) > 1 else ("rescale",)
    return tuple(_tried(comparison, kind) for kind in kinds)


@np.errstate(all="ignore")  # A fit that overflows leaves the predictions as they are.
def derive(comparison: Comparison, kind: str) -> tuple[Floats, Blend | Rescaling]:
    """The derived predictions of every row, and the fit to use on new data."""
    return _blend(comparison) if kind == "blend" else _rescale(comparison)


def _tried(comparison: Comparison, kind: str) -> Remedy:
    predicted, fit = derive(comparison, kind)
    predictions, metric = comparison.predictions, comparison.metric
    own = predictions.models[comparison.models[0].name]
    pair = replace(predictions, models={"derived": predicted, "leader": own})
    test = pooled = duel(pair, metric, "derived", "leader")
    if comparison.judged_by == "series":
        test = duel(pair, metric, "derived", "leader", by_series=True)
    return Remedy(kind, fit, pooled.score, test)


def _blend(comparison: Comparison) -> tuple[Floats, Blend]:
    predictions = comparison.predictions
    leader, *others = comparison.models[:MOST_BLENDED]
    scored = (model for model in others if comparison.metric.key not in model.undefined)
    names = [model.name for model in (leader, *scored)]
    predicted = np.array([predictions.models[name] for name in names])
    errors = (predictions.actual - predicted) * np.sqrt(_fitting_weights(comparison))
    errors /= np.abs(errors[0]).max() or 1
    blended, products = predicted[0].copy(), errors @ errors.T
    for rows, seen in _folds(predictions, lambda rows: (part := errors[:, rows]) @ part.T):
        blended[rows] = _shares(seen) @ predicted[:, rows]
    shares = sorted(zip(names, _shares(products).tolist(), strict=True), key=lambda item: -item[1])
    sizes = np.sqrt(products[0, 0] * products.diagonal())
    likeness = np.divide(products[0], sizes, out=np.zeros_like(sizes), where=sizes > 0).min()
    return blended, Blend({name: share for name, share in shares if share}, float(likeness))


def _shares(products: Floats) -> Floats:
    """The shares, from 0 and summing to 1, that give the least sum of squared errors."""
    from scipy.optimize import nnls  # Slow to import, and only a blend needs it.

    sizes = np.sqrt(products.diagonal())
    only_leader: Floats = np.eye(len(products))[0]
    if not (np.isfinite(products).all() and sizes.all()):
        return only_leader
    # On the errors' correlations, a model that is a million times worse costs no precision.
    values, vectors = np.linalg.eigh(products / np.outer(sizes, sizes))
    root, costs = (vectors * np.sqrt(np.maximum(values, 0))).T, sizes.min() / sizes
    # Asking for a sum of 1 only shrinks the solution, so it is exact once it is scaled back.
    shares: Floats = nnls(np.vstack((root, costs)), np.append(np.zeros(len(root)), 1))[0] * costs
    shares[shares < LEAST_SHARE * shares.sum()] = 0
    shares /= shares.sum()
    return shares if shares @ products @ shares < products[0, 0] * (1 - 1e-9) else only_leader


def _rescale(comparison: Comparison) -> tuple[Floats, Rescaling]:
    predictions, weights = comparison.predictions, _fitting_weights(comparison)
    own = predictions.models[comparison.models[0].name]
    # Raw sums of squares lose every digit near 1e9, so the errors are fitted about the centre.
    centre = float(np.median(own))
    terms = np.array([np.ones_like(own), own - centre, predictions.actual - own]) * np.sqrt(weights)
    rescaled = own.copy()
    for rows, seen in _folds(predictions, lambda rows: (part := terms[:, rows]) @ part.T):
        height, tilt = _line(seen)
        rescaled[rows] += height + tilt * (own[rows] - centre)
    height, tilt = _line(terms @ terms.T)
    return rescaled, Rescaling(1 + tilt, height - tilt * centre)


def _line(products: Floats) -> tuple[float, float]:
    """The least-squares height and slope of errors on predictions, from their sums of products."""
    (weight, predicted, error), (_, squares, joint), _ = products.tolist()
    if not (weight and math.isfinite(products.sum())):
        return 0.0, 0.0
    spread = squares - predicted * (predicted / weight)
    tilt = (joint - predicted * (error / weight)) / spread if spread > 1e-12 * squares else 0.0
    return (error - tilt * predicted) / weight, tilt


def _fitting_weights(comparison: Comparison) -> Floats:
    """Row weights under which least squares comes near to what the ranking rewards."""
    predictions = comparison.predictions
    own, groups = predictions.models[comparison.models[0].name], predictions.groups
    weights = predictions.row_weights
    if comparison.metric.loss in (SQUARED_LOG_ERROR, RELATIVE_ERROR):
        sizes = np.abs(own) + (comparison.metric.loss is SQUARED_LOG_ERROR)
        weights = weights / np.square(np.maximum(sizes, np.median(sizes) / 10 or 1))
    if comparison.judged_by == "series" and groups is not None:
        losses = np.bincount(groups, weights * np.square(predictions.actual - own))
        weights = weights / np.where(losses > 0, losses, np.inf)[groups]
    return weights


def _folds(
    predictions: Predictions, products: Callable[[Codes], Floats]
) -> Iterator[tuple[Codes, Floats]]:
    """Each fold's rows, with the summed `products` of the rows that its fit may see.

    In time order that is the past only, so the first period keeps the leader's predictions.
    """
    codes, past_only = _fold_codes(predictions), is_in_time(predictions)
    folds = [np.flatnonzero(codes == code) for code in np.flatnonzero(np.bincount(codes))]
    sums = np.array([products(rows) for rows in folds])
    for index, rows in enumerate(folds):
        if len(seen := sums[:index] if past_only else np.delete(sums, index, axis=0)):
            yield rows, seen.sum(axis=0)


def is_in_time(predictions: Predictions) -> bool:
    """Whether the rows are at enough different times to fit on the past only."""
    return predictions.times is not None and count_distinct(predictions.times) >= FOLDS


def _fold_codes(predictions: Predictions) -> Codes:
    """Each row's fold: a period of time, or else a random fifth of the groups or of the rows."""
    times, groups, rows = predictions.times, predictions.groups, len(predictions)
    if times is not None and is_in_time(predictions):
        return runs_of(times, PERIODS)
    if groups is None or count_distinct(groups) < FOLDS:
        groups = np.arange(rows)
    folds: Codes = np.random.default_rng(0).permutation(count_distinct(groups)) % FOLDS
    return folds[renumbered(groups)]
