"""Actual values and predictions over time, with the intervals: a figure, and its words."""

from collections.abc import Sequence
from typing import Any

import numpy as np
import pandas as pd
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.dates import AutoDateLocator, ConciseDateFormatter
from matplotlib.figure import Figure
from matplotlib.patches import Patch
from matplotlib.ticker import MaxNLocator

from rootmean.findings import InputError, WayOut
from rootmean.forecast import Forecast
from rootmean.metrics.forecasts.course import Course
from rootmean.metrics.forecasts.coverage import interval_name
from rootmean.metrics.scoring.arrays import Floats
from rootmean.metrics.wording.rounding import some_of
from rootmean.readers.lookup import named
from rootmean.results import Results

from .canvas import add_heading
from .lines import add_key, line_axes
from .scale import Scale
from .style import Style
from .theme import theme

WIDTH = 8.0
MOST_MODELS = 4
MOST_DOTS = 60
"""With more points than this, the lines have no markers."""

BAND_OPACITY = 0.16
DASHES = ((), (4, 2), (1, 1.5), (6, 2, 1, 2))
"""Of each model's line in turn, so that colour never stands alone."""


def time_chart(
    results: Results, style: Style, series: str | None = None, models: Sequence[str] = ()
) -> Figure:
    """One series, by default the leader's worst, with some models, by default the leader.

    Raises InputError where the data has no times, or no such series or model.
    """
    forecast, names = results.forecast, list(results.dataset.predictions.models)
    if not forecast.has_course:
        choose = WayOut("choose a column of dates or numbers", "time")
        raise InputError("The rows do not lie at enough different times.", choose)
    if series is not None and forecast.series is None:
        raise InputError("The rows are one series.", WayOut("choose the series column", "group"))
    place = forecast.series.place_of(str(series)) if forecast.series and series is not None else 0
    wanted = [models] if isinstance(models, str) else models
    for name in wanted:
        if not named(name, names):
            raise InputError(f"There is no model {name}. Choose from {some_of(names)}.")
    course = forecast.course(place, [named(name, names) or name for name in wanted])
    return course_chart(forecast, course, course_title(forecast, place), style)


@theme()
def course_chart(forecast: Forecast, course: Course, title: str, style: Style) -> Figure:
    names, scale = legend_names(forecast, course), Scale.linear(*course.extent)
    figure, axes = line_axes(style, scale, len(names), width=WIDTH)
    add_heading(figure, style, title, " ".join(course_remarks(course)) or "Actual and predicted")
    moments = forecast.moments(course.rows)
    # A gap is drawn as a point without a value.
    breaks = np.flatnonzero(np.diff(course.runs)) + 1
    x = np.insert(moments.to_numpy(), breaks, moments.to_numpy()[breaks])

    def y(values: Floats) -> Floats:
        return np.insert(scale.place(values), breaks, np.nan)

    look: dict[str, Any] = {
        "linewidth": line_width(course),
        "marker": "o" * (len(moments) <= MOST_DOTS),
        "ms": 2.5,
    }
    marks: list[Artist] = [*axes.plot(x, y(course.actual), color=style.ink, **look)]
    for rank, (position, values) in enumerate(course.models.items()):
        dashes = (0, DASHES[rank % len(DASHES)])
        marks += axes.plot(x, y(values), color=style.colour(position), linestyle=dashes, **look)
    for place, bounds in enumerate(course.bounds):
        colour = style.colour(bounds.model)
        axes.fill_between(x, y(bounds.lower), y(bounds.upper), fc=colour, alpha=BAND_OPACITY)
        marks.append(Patch(facecolor=colour, alpha=band_shade(course, place)))
    for moment in moments[course.fresh]:
        axes.axvline(moment, color=style.soft_ink, linewidth=0.7, linestyle=":")
    add_key(figure, style, marks, names)
    _mark_times(axes, moments, style)
    return figure


def course_title(forecast: Forecast, place: int) -> str:
    names, series = forecast.predictions.names, forecast.series
    title = f"{names.actual} over time"
    return f"{title}: {names.group} {series.labels[place]}" if series else title


def legend_names(forecast: Forecast, course: Course) -> list[str]:
    """The actual values, each model and each interval, in the order in which they are drawn."""
    models = list(forecast.predictions.models)
    bands = (interval_name(each.level).capitalize() for each in course.bounds)
    return ["Actual values", *(models[position] for position in course.models), *bands]


def course_remarks(course: Course) -> list[str]:
    """What the chart leaves out or merges, and what its marks mean."""
    remarks = {
        "Each point is the mean of the rows at its time.": course.merged == "mean",
        "Each time shows its latest forecast.": course.merged == "latest",
        "A dotted line starts each forecast.": len(course.fresh) > 0,
        f"Drawn from the peaks and troughs of {course.times:,} times.": (
            course.times > len(course.rows)
        ),
    }
    return [text for text, true in remarks.items() if true]


def line_width(course: Course) -> float:
    """In points. Many points need a finer line."""
    return 1.3 if len(course.rows) <= 300 else 0.7


def band_shade(course: Course, place: int) -> float:
    """The opacity that a band seems to have, lying on all the wider ones."""
    return 1 - (1 - BAND_OPACITY) ** (len(course.bounds) - place)


def _mark_times(axes: Axes, moments: pd.Index, style: Style) -> None:
    axes.margins(x=0.01)
    if not isinstance(moments, pd.DatetimeIndex):
        axes.xaxis.set_major_locator(MaxNLocator(8, steps=[1, 2, 5, 10], integer=True))
        axes.xaxis.set_major_formatter("{x:.15g}")
        return
    locator = AutoDateLocator(minticks=3, maxticks=9)
    axes.xaxis.set_major_locator(locator)
    axes.xaxis.set_major_formatter(ConciseDateFormatter(locator))
    axes.xaxis.get_offset_text().set(color=style.soft_ink, size=8)
