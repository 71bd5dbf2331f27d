"""`compare`, and the Analysis that it returns: a comparison with its tables, charts and brief."""

from __future__ import annotations

from collections.abc import Collection
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING, Any

import pandas as pd

from rootmean.charts.style import Style
from rootmean.findings import InputError, WayOut
from rootmean.metrics import METRICS, Metric
from rootmean.options import DEFAULTS
from rootmean.readers.parse.frames import files_from
from rootmean.readers.reading import Files
from rootmean.reports.brief.cover import Cover
from rootmean.reports.brief.destination import Destination
from rootmean.reports.exports import result_dict, score_frame, segment_frame
from rootmean.results import Results

# The plotting libraries take longer to import than most comparisons take to run, so each method
# that draws imports its own.
if TYPE_CHECKING:
    from matplotlib.figure import Figure


def compare(*data: Any, **options: Any) -> Analysis:
    """Say which model is better, by how much, and whether to trust that.

    Parameters
    ----------
    *data : path, DataFrame, Arrow table, or dict of those
        The predictions, in any shape that an upload may have. pandas and Polars both work, and a
        named index counts as columns. A dict's keys stand in for file names.
    **options
        The command line's options, with underscores: `actual`, `model`, `where`, `rank_by`,
        `champion` and so on. One that can be repeated takes a string or a list.

    Returns
    -------
    Analysis
        In a notebook, it displays as the verdict, the bars and the scores.

    Raises
    ------
    InputError
        For bad or ambiguous input. The message names the keyword that would settle it.

    Examples
    --------
    >>> import pandas as pd
    >>> import rootmean
    >>> table = pd.DataFrame({"actual": range(0, 500, 10)})
    >>> table = table.assign(near=table["actual"] + 1, far=table["actual"] - 4)
    >>> analysis = rootmean.compare(table)
    >>> analysis.verdict.headline
    'near wins on RMSE'
    >>> analysis.scores["rmse"].to_dict()
    {'near': 1.0, 'far': 4.0}
    """
    analysis = Analysis(Files.of(files_from(data)), DEFAULTS.changed(**options))
    # Whatever is wrong with the input is raised here, and not at some later use.
    for each in analysis.covered:
        _ = each.verdict
        if each.options.by:
            each.diagnosis.segments(each.options.by)
    return analysis


class Analysis(Results):
    """A comparison of models. The dashboard and the command line present this same object.

    With several targets it is about the first, and `targets` holds one for each. `changed` gives
    the same data under other options, without reading it again.

    Examples
    --------
    >>> import pandas as pd
    >>> import rootmean
    >>> table = pd.DataFrame({"shop": list("AABB"), "actual": [1, 2, 3, 4], "pred": [2, 3, 3, 4]})
    >>> analysis = rootmean.compare(table)
    >>> analysis.segments("shop")["mae"].to_dict()
    {('A', 'pred'): 1.0, ('B', 'pred'): 0.0}
    >>> analysis.changed(where="shop=A").to_dict()["rows"]["used"]
    2
    """

    @property
    def scores(self) -> pd.DataFrame:
        """One row per model, best first, and one column per metric. NaN is undefined."""
        return score_frame(self.comparison)

    def segments(self, column: str) -> pd.DataFrame:
        """The scores in each segment of `column`, with one row per segment and model."""
        return segment_frame(self.diagnosis.segments(column), self.comparison)

    def to_dict(self) -> dict[str, Any]:
        """What `rootmean compare --json` prints for the same options."""
        return result_dict(self)

    def report(
        self, path: str | PathLike[str], *, title: str = "", note: str = "", unit: str = ""
    ) -> None:
        """Write the brief, whole or not at all.

        Parameters
        ----------
        path : path
            Ends in .pdf or .html.
        title, note : str
            The brief's title, and its author's words above the verdict.
        unit : str
            The target's unit, such as "$" or "kWh".
        """
        from rootmean.reports.brief.contents import outline_of
        from rootmean.reports.brief.formats import render

        inputs = self.source.files if isinstance(self.source, Files) else []
        destination = Destination.checked(Path(path), [Path(file.name) for file in inputs])
        outline = outline_of(self, Style(), Cover(title, note, unit))
        destination.write(render(outline, destination.extension))

    def plot_bars(self, metric: str | None = None, *, also: Collection[str] = ()) -> Figure:
        """Draw one bar per model, with intervals, for `metric` or else the one that ranks.

        Of many models it draws the best few, and those that `also` names.
        """
        from rootmean.charts.bars import bar_figure

        return bar_figure(self, self._style(also), _metric(metric or self.options.rank_by, METRICS))

    def plot_scatter(
        self,
        *,
        overlay: bool = False,
        log_axes: bool = False,
        full_range: bool = False,
        also: Collection[str] = (),
    ) -> Figure:
        """Draw predicted against actual values, in one panel per model.

        Parameters
        ----------
        overlay : bool
            Put all the models in one panel.
        log_axes : bool
            Spread out the small values.
        full_range : bool
            Stretch the axes to outliers, instead of counting them at the edge.
        also : list of str
            Models to draw beside the best few, where there are many.
        """
        from rootmean.charts.scatter import scatter_figure

        return scatter_figure(
            self, self._style(also, overlay=overlay, log_axes=log_axes, full_range=full_range)
        )

    def plot_leads(self) -> Figure:
        """Draw each rival's gap to the leader or the champion, with its paired interval."""
        from rootmean.charts.leads import lead_chart
        from rootmean.charts.selection import best_few

        if not self.comparison.gaps:
            raise InputError("There is no gap to draw, since that takes two models with a score.")
        return lead_chart(self.comparison, Style(), best_few(self.comparison))

    def plot_segments(self, column: str) -> Figure:
        """Draw the ranking metric in the segments of `column`."""
        from rootmean.charts.segments import segment_chart

        return segment_chart(self, Style(), column)

    def plot_misses(self, model: str | None = None) -> Figure:
        """Draw the errors of `model`, or else the leader, against its predictions."""
        from rootmean.charts.misses import miss_chart

        return miss_chart(self, Style(), model and self.model_named(model))

    def plot_errors(self) -> Figure:
        """Draw a histogram of each model's errors, on one scale."""
        from rootmean.charts.errors import spread_chart

        return spread_chart(self, Style())

    def plot_bias(self) -> Figure:
        """Draw each model's MSE as bias and noise."""
        from rootmean.charts.errors import bias_chart

        return bias_chart(self, Style())

    def plot_shares(self, metric: str = "rmse") -> Figure:
        """Draw which sizes of value carry the loss behind "rmse" or "rmsle"."""
        from rootmean.charts.shares import share_chart

        return share_chart(self, Style(), _metric(metric, ("rmse", "rmsle")))

    def plot_time(self, series: str | None = None) -> Figure:
        """Draw the actual values and the predictions over time, for `series` or else the worst."""
        from rootmean.charts.course import time_chart

        return time_chart(self, Style(), series)

    def plot_horizons(self) -> Figure:
        """Draw each model's error against how far ahead it forecast."""
        from rootmean.charts.horizons import horizon_chart

        return horizon_chart(self, Style())

    def _style(self, also: Collection[str], **look: Any) -> Style:
        names = [also] if isinstance(also, str) else also
        return Style(added=tuple(self.model_named(name, "also") for name in names), **look)

    def _repr_html_(self) -> str:
        from rootmean.reports.notebook import notebook_html

        return notebook_html(self)

    def __repr__(self) -> str:
        problem = self.problem
        return f"<Analysis: {problem or f'{self.verdict.headline}. {self.verdict.summary}'}>"


def _metric(key: str, among: Collection[str]) -> Metric:
    if key.lower() not in among:
        choose = WayOut("choose one", "metric", among=tuple(among))
        raise InputError(f"This chart has no metric {key}.", choose)
    return METRICS[key.lower()]
