"""compare: from plain arrays to a Comparison."""

from __future__ import annotations

from numpy.typing import ArrayLike

from .checks import Check
from .comparison import Comparison
from .inference.scoreboard import Scoreboard
from .predictions import Models, Predictions
from .scoring.registry import metric_named


def compare(
    actual: ArrayLike,
    models: Models,
    *,
    metric: str = "rmse",
    weights: ArrayLike | None = None,
    groups: ArrayLike | None = None,
    times: ArrayLike | None = None,
    champion: str | None = None,
    margin: float = 0.0,
    by_series: bool | None = False,
    checks: tuple[Check, ...] = (),
) -> Comparison:
    """Score the models, rank them, and say whether the best one's lead is clear.

    Parameters
    ----------
    actual : array-like of shape (n_rows,)
        The actual values.
    models : dict or DataFrame
        Each model's predictions by its name, paired with `actual` by position.
    metric : str, default "rmse"
        The key in `METRICS` of the metric that ranks.
    weights : array-like of shape (n_rows,), optional
        How much each row matters.
    groups : array-like of shape (n_rows,), optional
        Labels of the rows that belong together, such as a series.
    times : array-like of shape (n_rows,), optional
        Dates or numbers that put the rows in time order.
    champion : str, optional
        The model in use. The verdict then says whether to replace it.
    margin : float, default 0
        The fraction by which a challenger must beat the champion: 0.02 is 2%. A negative margin
        accepts one that is at most that much worse.
    by_series : bool or None, default False
        Whether to judge the groups one by one, in place of pooling their rows. With None, they
        are judged one by one where their scales differ.
    checks : tuple of Check, optional
        Likely slips in the predictions, for the verdict to take into account.

    Returns
    -------
    Comparison
        The ranking, the tests and the verdict.

    Raises
    ------
    ValueError
        For unequal lengths, no rows, text, a missing or infinite value, or an unknown name.

    Examples
    --------
    >>> from rootmean.metrics import compare
    >>> actual = range(0, 500, 10)
    >>> models = {"old": range(4, 504, 10), "new": range(3, 503, 10)}
    >>> decision = compare(actual, models, champion="old", margin=0.1).decision
    >>> decision.outcome, round(decision.improvement, 2)
    ('replace', 0.25)
    """
    ranked_by = metric_named(metric)
    predictions = Predictions.of(actual, models, weights=weights, groups=groups, times=times)
    comparison = Comparison.of(
        Scoreboard(predictions),
        ranked_by,
        champion=None if champion is None else str(champion),
        margin=margin,
        by_series=by_series,
        checks=checks,
    )
    _ = comparison.verdict  # It reads the arrays, which the caller may go on to change.
    return comparison
