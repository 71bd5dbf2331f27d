"""Which models a chart shows, when there are too many to show them all."""

from rootmean.metrics import Comparison
from rootmean.metrics.inference.scoreboard import ModelScores

from .style import Style

ALL_UP_TO = 9
BEST_FEW = 6


def best_few(comparison: Comparison) -> int:
    """How many of the best models to chart."""
    count = len(comparison.models)
    return count if count <= ALL_UP_TO else BEST_FEW


def charted(comparison: Comparison, style: Style, most: int | None = None) -> list[ModelScores]:
    """The best `most` models, the champion and those that the user added, best first."""
    wanted = {model.name for model in comparison.models[:most]}
    wanted |= {*style.added, comparison.reference}
    return [model for model in comparison.models if model.name in wanted]


def describe_charted(comparison: Comparison, models: list[ModelScores]) -> str:
    """Such as "the best 6 of 100 models". Empty when all are there."""
    count, total = len(models), len(comparison.models)
    best = "the best " if models[-1] is comparison.models[count - 1] else ""
    return f"{best}{count} of {total:,} models" if count < total else ""
