"""View: the analysis that a visitor has in front of them, and the look of its charts."""

from collections.abc import Callable, Hashable, Iterable, Sequence
from dataclasses import dataclass, field, replace
from typing import Any, Self

import streamlit as st

from rootmean.analysis import Analysis
from rootmean.cache import Cache
from rootmean.charts.style import Style
from rootmean.dataset import Dataset
from rootmean.findings import Value, WayOut
from rootmean.metrics import Comparison, Predictions
from rootmean.options import Options
from rootmean.readers.progress import Progress, silent
from rootmean.results import Source

from .choices import Choice, Subject, describe_change, reconciled, without

DETAILS_OPEN, DETAILS_TAB, STYLE = "details open", "details tab", "chart style"
MOST_SHARED = 16


@dataclass(frozen=True)
class Alternative:
    """Other data that the visitor may have meant, with the label of its button."""

    label: str
    source: Source


@dataclass(frozen=True)
class News:
    """What there is to say about a change of data."""

    text: str = ""
    alternative: Alternative | None = None


@dataclass
class Workspace:
    """One source of data in a visitor's session, under the options that they have chosen."""

    analysis: Analysis
    before: Analysis | None = None
    """What Undo goes back to."""
    news: News = field(default_factory=News)
    lost: Sequence[Choice] = ()
    """The choices that the last change did away with."""
    subject: Subject | None = None
    """What the last readable data was about, which is what the choices were made for."""
    unchecked: bool = False
    """Whether the choices made before the last change have yet to be tried under it."""

    @classmethod
    def of(cls, name: str, source: Source) -> Self:
        """The visitor's workspace of this name, for data that is no secret from other visitors."""
        shared = _shared(source.origin, source)
        kept: Self = st.session_state.setdefault(f"workspace {name}", cls(shared))
        if kept.analysis.source.origin != source.origin:
            kept.move_to(shared.under(kept.analysis.options))
            kept.checked()
            kept.before = None
        return kept

    def choose(self, **changes: Any) -> None:
        """Change some options. For a widget's callback."""
        self.put_under(self.analysis.options.changed(**changes))

    def take(self, way_out: WayOut, value: Value = None) -> None:
        """Take a finding's way out, and say so, since the finding goes. For a callback."""
        old, answers = self.analysis.options, self.analysis.problem is not None
        self.put_under(old.taking(way_out, value))
        # The card itself names a model that is set aside, beside the way back.
        if not answers and way_out.option != "drop":
            self.news = News(describe_change(old, self.analysis.options))

    def name_in_data(self, model: str) -> str:
        """What the options call a model that the page shows under this name."""
        renames = {} if self.analysis.problem else self.analysis.renames
        return next((old for old, new in renames.items() if new == model), model)

    def forget(self, choices: Iterable[Choice]) -> None:
        self.put_under(without(self.analysis.options, choices))

    def load(self, source: Source) -> None:
        """Change the data, and keep the choices that apply to it."""
        self.move_to(Analysis(source, self.analysis.options))

    def put_under(self, options: Options) -> None:
        if options != self.analysis.options:
            self.move_to(self.analysis.under(options))

    def move_to(self, analysis: Analysis) -> None:
        """Switch to another analysis. `checked` reads it, as a callback cannot show progress."""
        if not self.unchecked:
            self.before = self.analysis
        self.dismiss()
        self.analysis, self.unchecked = analysis, True

    def undo(self) -> None:
        self.dismiss()
        self.analysis, self.before, self.unchecked = self.before or self.analysis, None, False

    def dismiss(self) -> None:
        """Forget what there was to say about the last change."""
        self.news, self.lost = News(), ()

    def checked(self, progress: Progress = silent) -> Analysis:
        """The analysis, read, and rid of any choice that the last change made impossible."""
        self.analysis.read(progress)
        if self.unchecked and self.before:
            self.analysis, self.lost = reconciled(self.before, self.analysis, self.subject)
            # Its results can be as large as the data, and are seldom wanted again.
            self.before, self.unchecked = replace(self.before, cache=Cache()), False
        if dataset := self.analysis.read().dataset:
            self.subject = Subject.of(dataset.predictions)
        return self.analysis


@st.cache_resource(max_entries=MOST_SHARED, show_spinner=False)
def _shared(origin: tuple[tuple[str, str], ...], _source: Source) -> Analysis:
    """One analysis for all visitors, so that a class waits for a link's results only once."""
    return Analysis(_source)


@dataclass(frozen=True)
class View:
    workspace: Workspace
    analysis: Analysis
    """The workspace's, as it was when this run of the page began."""
    style: Style

    @classmethod
    def of(cls, workspace: Workspace) -> Self:
        """The workspace's view, in the chart style last chosen in the sidebar."""
        return cls(workspace, workspace.checked(), themed(st.session_state.get(STYLE, Style())))

    def restyled(self, **changes: Any) -> Self:
        return replace(self, style=replace(self.style, **changes))

    def remember[Result](self, key: Hashable, make: Callable[[], Result]) -> Result:
        """Cache a result. The key must name all that it depends on, apart from the dataset."""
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


def open_details(tab: str = "Columns") -> None:
    """Open "Columns and rows" on its Columns, Rows or Names tab. For a button's callback."""
    st.session_state.update({DETAILS_OPEN: True, DETAILS_TAB: tab})


def themed(style: Style) -> Style:
    """The style in the browser's light or dark theme."""
    return replace(style, dark=st.context.theme.type == "dark")
