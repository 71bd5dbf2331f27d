"""View: the data and settings that a visitor chose, and the cache of what follows from them."""

from collections.abc import Callable, Hashable
from dataclasses import dataclass, replace
from typing import Any, Self, TypeVar

import streamlit as st
from cachetools import LRUCache

from rootmean.charts.points import ScatterPoints
from rootmean.charts.style import Style
from rootmean.dataset import Dataset
from rootmean.metrics import Comparison, Metric, Predictions, Scoreboard
from rootmean.metrics.diagnosis.segments import SegmentLoss, Segments, segment_losses
from rootmean.metrics.scoring.registry import RMSE

Result = TypeVar("Result")
MOST_RESULTS = 48


@dataclass(frozen=True)
class Settings:
    ranked_by: Metric = RMSE
    clip_negative: bool = False
    style: Style = Style()  # noqa: RUF009


@dataclass(frozen=True)
class View:
    dataset: Dataset
    settings: Settings
    results: "LRUCache[Hashable, Any]"

    @classmethod
    def of(cls, source: str, dataset: Dataset, settings: Settings | None = None) -> Self:
        """A visitor has one cache for each source of data, which new data from it replaces.

        Without `settings`, it takes those last chosen in the sidebar.
        """
        key, results = st.session_state.get(f"results of {source}", (None, None))
        if key != dataset.key:
            results = LRUCache(MOST_RESULTS)
            st.session_state[f"results of {source}"] = dataset.key, results
        chosen = settings or st.session_state.get("settings", Settings())
        return cls(dataset, replace(chosen, style=themed(chosen.style)), results)

    def restyled(self, **changes: Any) -> Self:
        return replace(self, settings=replace(self.settings, style=replace(self.style, **changes)))

    def remember(self, key: Hashable, make: Callable[[], Result]) -> Result:
        """The key must name all that the result depends on, apart from the dataset."""
        if key not in self.results:
            self.results[key] = make()
        result: Result = self.results[key]
        return result

    @property
    def style(self) -> Style:
        return self.settings.style

    @property
    def predictions(self) -> Predictions:
        return replace(self.dataset.predictions, clip_negative=self.settings.clip_negative)

    @property
    def comparison(self) -> Comparison:
        metric, clip = self.settings.ranked_by, self.settings.clip_negative
        board = self.remember(("board", clip), lambda: Scoreboard(self.predictions))
        return self.remember(("comparison", board, metric), lambda: Comparison.of(board, metric))

    @property
    def scatter(self) -> ScatterPoints:
        log = self.style.log_axes
        return self.remember(("scatter", log), lambda: ScatterPoints.of(self.predictions, log=log))

    def segments(self, column: str) -> Segments:
        key = ("segments", column, self.settings.clip_negative)
        return self.remember(key, lambda: Segments.of(self.predictions, self.dataset.split(column)))

    def losses(self, column: str) -> list[SegmentLoss]:
        segments, comparison = self.segments(column), self.comparison
        return self.remember(
            ("upsets", segments, comparison), lambda: segment_losses(segments, comparison)
        )


def current_view() -> View:
    """The view that the sidebar chose on this run."""
    view: View = st.session_state["view"]
    return view


def themed(style: Style) -> Style:
    """The style in the browser's light or dark theme."""
    return replace(style, dark=st.context.theme.type == "dark")
