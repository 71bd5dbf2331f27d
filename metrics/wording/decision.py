"""The choice between champion and challenger, in words."""

from __future__ import annotations

from typing import TYPE_CHECKING

from ..scoring.metric import Better, Unit
from .rounding import rounded

if TYPE_CHECKING:
    from ..inference.decision import Decision


def decision_headline(decision: Decision) -> str:
    if decision.outcome == "replace":
        return f"Replace {decision.champion} with {decision.challenger}"
    if decision.outcome == "keep":
        return f"Keep {decision.champion}"
    return f"Not proven yet: keep {decision.champion} for now"


def describe_decision(decision: Decision, unit: str) -> str:
    """Two sentences: what the challenger gains, and why that does or does not settle it."""
    if decision.difference is not None:
        return f"{_gain(decision, decision.difference, unit)} {_reason(decision)}"
    if decision.outcome == "keep":
        return f"{decision.champion} is the only model here. Add a challenger to compare it with."
    unscored = (
        "No challenger has a" if decision.challenger is None else f"{decision.champion} has no"
    )
    return f"{unscored} score on {decision.scale.label}, so there is nothing to compare."


def _gain(decision: Decision, difference: float, unit: str) -> str:
    scale, challenger, improvement = decision.scale, decision.challenger, decision.improvement
    if decision.challengers > 1:
        challenger = f"{challenger}, the best of {decision.challengers} challengers,"
    if difference == 0:
        return f"{challenger} has the same {scale.label} as {decision.champion}."
    ways = {Better.LOWER: "lower/higher", Better.HIGHER: "higher/lower"}
    way = ways.get(scale.metric.better, "closer to 0/further from 0").split("/")[difference < 0]
    amount = scale.amounts([abs(difference)], unit)[0]
    if scale.metric.unit is Unit.PERCENT:
        amount = amount.replace("%", " points")
    own = f"its {scale.label} is {amount} {way}{' in a typical series' if scale.series else ''}"
    if improvement is None:
        return f"{challenger} is worse than {decision.champion}: {own}."
    basis = "" if scale.metric.better is Better.LOWER else f" on {scale.basis}"
    likely = f" (95% interval: {_span(*decision.interval)})" if decision.interval else ""
    return f"{challenger} is {_change(improvement)} than {decision.champion}{basis}{likely}: {own}."


def _reason(decision: Decision) -> str:
    margin, scale = decision.margin, decision.scale
    percent = f"{rounded(abs(100 * margin), 4, trim=True)}%"
    goal = f"within the {percent} allowed" if margin < 0 else f"past the {percent} margin"
    if decision.outcome == "replace":
        return f"That is clearly {goal}." if margin else "The gain is too steady to be luck."
    if decision.outcome == "keep":
        return f"That is not {goal}." if margin else "There is no reason to switch."
    if decision.held_back:
        return "That would be enough, but the predictions need checking first."
    if not scale.metric.testable:
        return "That rests on one row and has no test, so decide on another metric."
    if decision.interval is None:
        return "There are too few rows to be sure of it."
    if decision.blown_up:
        return "A few huge misses leave that in doubt, so find their cause first."
    doubt = f"It is not clearly {goal}" if margin else "That could be luck"
    if decision.rows_needed is None:
        return f"{doubt}, and no test of a practical size would settle it."
    return f"{doubt}; {scale.more_data(decision.rows_needed)} would settle it."


def _span(low: float, high: float) -> str:
    if low < 0 < high:
        return f"{_change(low)} to {_change(high)}"
    near, far = sorted((abs(low), abs(high)))
    return f"{_percent(near)} to {_percent(far)}"


def _change(improvement: float) -> str:
    return f"{_percent(abs(improvement))} {'better' if improvement > 0 else 'worse'}"


def _percent(fraction: float) -> str:
    return f"{rounded(100 * fraction, 2)}%"
