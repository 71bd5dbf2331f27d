"""What would help, in words."""

import math

import numpy as np

from rootmean.metrics import Comparison
from rootmean.metrics.diagnosis.remedies import FEWEST_ROWS, Blend, Remedy, Rescaling, is_in_time
from rootmean.metrics.wording.rounding import format_share, listed, rounded

ALIKE = 0.9
"""Errors that correlate this closely are on the same rows."""


def remedy_text(remedy: Remedy, own: Comparison) -> str:
    """A remedy's outcome. `own` is the comparison that it was made from."""
    fit, leader = remedy.fit, own.models[0].name
    label = own.metric.label_for(own.predictions)
    what = "A blend" if isinstance(fit, Blend) else f"A straight-line correction of {leader}"
    if math.isnan(remedy.score):
        return f"{what} would leave {label} undefined."
    if not remedy.helps:
        alike = isinstance(fit, Blend) and fit.likeness >= ALIKE
        return f"{'The models miss the same rows, so a blend' if alike else what} would not help."
    recipe = (
        f"A blend of {_shares(fit)}"
        if isinstance(fit, Blend)
        else f"A straight-line correction, {_line(fit, own)},"
    )
    gain = _gain(remedy, own)
    if remedy.clear:
        return f"{recipe} would {gain}. That gain is clear."
    doubt = "but that could be chance" if own.metric.testable else "but that metric has no test"
    return f"{recipe} would {gain}, {doubt}."


def remedies_line(remedies: tuple[Remedy, ...], own: Comparison) -> str:
    """How the remedies were scored, or why there are none."""
    if own.best is None:
        return f"No model has a score on {own.metric.label}, so no remedy was tried."
    if not remedies:
        return f"A blend or a correction needs at least {FEWEST_ROWS} rows to fit and to test."
    if is_in_time(own.predictions):
        return "Each row is scored by a fit to earlier rows only."
    return "Each row is scored by a fit that did not see it."


def _gain(remedy: Remedy, own: Comparison) -> str:
    metric, gain = own.metric, format_share(remedy.test.improvement)
    label = metric.label_for(own.predictions)
    if own.judged_by == "series":
        return f"lower {label} by {gain} in a typical series"
    before, after = metric.format([remedy.test.rival_score, remedy.test.score])
    if metric.has_ratio:
        return f"lower {label} by {gain}, from {before} to {after}"
    return f"take {label} from {before} to {after}"


def _shares(blend: Blend) -> str:
    """Whole percentages that sum to 100."""
    (largest, _), *others = blend.shares.items()
    percents = {name: round(100 * share) for name, share in others}
    percents = {largest: 100 - sum(percents.values())} | percents
    return listed([f"{percent}% {name}" for name, percent in percents.items()], len(percents))


def _line(line: Rescaling, own: Comparison) -> str:
    """The line's formula, with enough digits that its rounding is small beside the errors."""
    leader, sign = own.models[0], "−" if line.intercept < 0 else "+"
    reach = np.abs(own.predictions.models[leader.name]).max() / (leader.scores["mae"] or 1)
    digits = int(min(math.log10(max(1, reach)) + 3, 15))
    slope, intercept = rounded(line.slope, digits), rounded(abs(line.intercept), digits - 1)
    return f"{slope} × {leader.name} {sign} {intercept}"
