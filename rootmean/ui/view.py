"""View: the analysis that a visitor has in front of them, and the look of its charts."""

from collections.abc import Callable, Hashable
from dataclasses import dataclass, replace
from typing import Any, Self

import streamlit as st

from rootmean.analysis import Analysis
from rootmean.cache import Result
from rootmean.charts.points import ScatterPoints, scatter_points
from rootmean.charts.style import Style
from rootmean.dataset import Dataset
from rootmean.findings import Value, WayOut
from rootmean.metrics import Comparison, Predictions
from rootmean.results import Source


@dataclass
class Workspace:
    """One source of data in a visitor's session, under the options that they have chosen."""

    analysis: Analysis

    @classmethod
    def of(cls, name: str, source: Source) -> Self:
        """A visitor has one for each name, which new data under that name replaces."""
        kept: Self | None = st.session_state.get(f"workspace {name}")
        if kept is None or kept.analysis.source.origin != source.origin:
            kept = st.session_state[f"workspace {name}"] = cls(Analysis(source))
        return kept

    def choose(self, **changes: Any) -> None:
        """Change some options. For a widget's callback."""
        self.analysis = self.analysis.changed(**changes)

    def take(self, way_out: WayOut, value: Value = None) -> None:
        """Take a finding's way out. For a button's callback."""
        self.analysis = self.analysis.under(self.analysis.options.taking(way_out, value))


@dataclass(frozen=True)
class Settings:
    """The sidebar's choices, which follow the visitor from one source of data to the next."""

    rank_by: str = "rmse"
    clip_negative: bool = False
    style: Style = Style()  # noqa: RUF009


@dataclass(frozen=True)
class View:
    workspace: Workspace
    analysis: Analysis
    """The workspace's, as it was when this run of the page began."""
    style: Style

    @classmethod
    def of(cls, workspace: Workspace, settings: Settings | None = None) -> Self:
        """Without `settings`, it takes those last chosen in the sidebar."""
        chosen = settings or st.session_state.get("settings", Settings())
        workspace.choose(rank_by=chosen.rank_by, clip_negative=chosen.clip_negative)
        return cls(workspace, workspace.analysis, themed(chosen.style))

    def restyled(self, **changes: Any) -> Self:
        return replace(self, style=replace(self.style, **changes))

    def remember(self, key: Hashable, make: Callable[[], Result]) -> Result:
        """The key must name all that the result depends on, apart from the dataset."""
        return self.analysis.remember(key, make)

    @property
    def dataset(self) -> Dataset:
        return self.analysis.dataset

    @property
    def predictions(self) -> Predictions:
        return self.dataset.predictions

    @property
    def comparison(self) -> Comparison:
        return self.analysis.comparison

    @property
    def scatter(self) -> ScatterPoints:
        return scatter_points(self.analysis, self.style)


def current_view() -> View:
    """The view that the sidebar chose on this run."""
    view: View = st.session_state["view"]
    return view


def themed(style: Style) -> Style:
    """The style in the browser's light or dark theme."""
    return replace(style, dark=st.context.theme.type == "dark")
