"""A comparison as plain values, ready for strict JSON."""

from __future__ import annotations

import math
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from ..comparison import Comparison
    from ..inference.decision import Decision
    from ..inference.pairs import Pair
    from ..inference.scoreboard import ModelScores
    from .verdict import Verdict


def comparison_dict(comparison: Comparison) -> dict[str, Any]:
    predictions, baseline = comparison.predictions, comparison.baseline
    result = {
        "actual": predictions.names.actual,
        "rows": {"read": len(predictions), "used": len(predictions), "left_out": []},
        "ranked_by": comparison.metric.key,
        "judged_by": comparison.judged_by,
        "clip_negative": predictions.clip_negative,
        "models": [_model_dict(model) for model in comparison.models],
        "baseline": baseline and {"constant": baseline.constant, "score": baseline.score},
        "verdict": _verdict_dict(comparison.verdict),
        "checks": [
            {"kind": check.kind, "model": check.model, "text": check.text}
            for check in comparison.checks
        ],
        "pairs": [_pair_dict(pair) for pair in comparison.pairs],
    }
    if decision := comparison.decision:
        result["decision"] = _decision_dict(decision)
    if series := comparison.series:
        result["series"] = {
            "count": series.count,
            "relative": dict(series.relative),
            "wins": dict(series.wins),
        }
    if previous := comparison.previous_value:
        result["previous_value"] = {"score": or_none(previous.score), "beaten": previous.beaten}
    return result


def or_none(value: float) -> float | None:
    """The value, or None where JSON has no way to write it."""
    return value if math.isfinite(value) else None


def _model_dict(model: ModelScores) -> dict[str, Any]:
    fit = model.fit
    return {
        "name": model.name,
        "scores": {key: or_none(value) for key, value in model.scores.items()},
        "undefined": dict(model.undefined),
        "fit": fit and {"slope": fit.slope, "intercept": or_none(fit.intercept)},
        "intervals": {
            key: list(model.intervals[key]) if key in model.intervals else None
            for key in model.scores
        },
    }


def _verdict_dict(verdict: Verdict) -> dict[str, Any]:
    return vars(verdict) | {"tied_with": list(verdict.tied_with), "notes": list(verdict.notes)}


def _pair_dict(pair: Pair) -> dict[str, Any]:
    return {
        "a": pair.a,
        "b": pair.b,
        "difference": or_none(pair.difference),
        "interval": pair.interval and list(pair.interval),
        "p_value": pair.p_value,
    }


def _decision_dict(decision: Decision) -> dict[str, Any]:
    ends = decision.difference_interval
    return {
        "champion": decision.champion,
        "challenger": decision.challenger,
        "outcome": decision.outcome,
        "margin": decision.margin,
        "improvement": decision.improvement,
        "interval": decision.interval and list(decision.interval),
        "difference": decision.difference and or_none(decision.difference),
        "difference_interval": ends and [or_none(end) for end in ends],
        "text": decision.text,
    }
