"""Plan: the limits, margins and words of the scatterplots, settled before anything is drawn."""

import re
from dataclasses import dataclass
from typing import Self

from rootmean.metrics import Comparison
from rootmean.metrics.inference.scoreboard import ModelScores

from .annotations import PAD, Placement, annotation, beyond_lines, placement, score_lines
from .canvas import WIDTH
from .lettering import width_of
from .points import PanelPoints, ScatterPoints
from .selection import charted
from .style import Style

TILE = (3.3, 3.5)
"""A panel's width and height with its labels, in inches."""

_RIGHT = 0.14


@dataclass(frozen=True)
class Panel:
    """One model's part of the scatterplots."""

    model: ModelScores
    cloud: PanelPoints
    lines: list[str]
    """Its scores, and how many of its rows lie beyond the axes."""
    top_left: bool


@dataclass(frozen=True)
class Plan:
    """The panels, and what they have in common."""

    panels: list[Panel]
    scatter: ScatterPoints
    style: Style
    actual_label: str
    limits: tuple[float, float]
    """Where both axes start and end, as places on the scale."""
    left: float
    """The margin for the labels, in inches."""
    side: float
    """The length of each axis, in inches."""

    @classmethod
    def of(
        cls, comparison: Comparison, scatter: ScatterPoints, style: Style, most: int | None
    ) -> Self:
        models, scores = charted(comparison, style, most), score_lines(comparison, style)
        clouds = [scatter.models[model.name] for model in models]

        def lines_within(end: float) -> list[list[str]]:
            return [
                [*scores[model.name], *beyond_lines(cloud.rows[cloud.beyond(-PAD, end)].sum())]
                for model, cloud in zip(models, clouds, strict=True)
            ]

        # The margin fits the tick labels, which are longest at the far ends.
        _, labels = scatter.scale.ticks(-0.1, 1.5)
        left = 0.3 + max(width_of(label, 8) for label in ["−000", *labels])
        side = (WIDTH if style.overlay else TILE[0]) - left - _RIGHT
        corners = Placement(1 + PAD, (True,) * len(models))
        if not style.overlay:
            texts = [annotation(lines) for lines in lines_within(corners.end)]
            corners = placement(texts, [cloud.occupied for cloud in clouds], side, style)
        panels = list(map(Panel, models, clouds, lines_within(corners.end), corners.top_left))
        label = _actual_label(comparison.predictions.names.actual)
        return cls(panels, scatter, style, label, (-PAD, corners.end), left, side)

    @property
    def names(self) -> list[str]:
        return [panel.model.name for panel in self.panels]


def _actual_label(name: str) -> str:
    return re.sub("^actual", "Actual", name) if "actual" in name.lower() else f"Actual {name}"
