"""Actual values and predictions over time as a Vega-Lite chart, with the values on hover."""

from typing import Any

import numpy as np
import pandas as pd
from matplotlib.colors import to_rgb

from rootmean.forecast import Forecast
from rootmean.metrics.forecasts.course import Course
from rootmean.metrics.wording.rounding import rounded, shortened

from .course import BAND_OPACITY, DASHES, MOST_DOTS, band_shade, legend_names, line_width
from .lettering import printable
from .style import Style

_SWATCHES = {
    "symbolType": "stroke",
    "symbolStrokeWidth": 7,
    "columns": {"expr": "max(floor(width / 150), 2)"},
    "labelLimit": 150,
    "rowPadding": 2,
}
_DATES = {
    "format": {
        "quarter": "%b %Y",
        "month": "%b %Y",
        "week": "%-d %b",
        "date": "%-d %b",
        "hours": "%H:%M",
        "minutes": "%H:%M",
    },
    "tickCount": {"expr": "ceil(width / 100)"},
}
_NUMBER = {"type": "quantitative", "format": ",.6~g"}


def course_points(forecast: Forecast, course: Course) -> pd.DataFrame:
    """One row per point. Fields have fixed names, as Vega-Lite reads dots in names."""
    moments = forecast.moments(course.rows)
    dated = isinstance(moments, pd.DatetimeIndex)
    fields: dict[str, Any] = {
        "x": moments.to_numpy().astype("datetime64[ms]").astype(np.float64) if dated else moments,
        "when": forecast.time_labels(course.rows),
        "run": course.runs,
        "fresh": np.isin(np.arange(len(moments)), course.fresh),
    }
    for place, values in enumerate([course.actual, *course.models.values()]):
        fields[f"line{place}"] = values
    for place, bounds in enumerate(course.bounds):
        ends = np.array([bounds.lower, bounds.upper])
        fields[f"lower{place}"], fields[f"upper{place}"] = np.where(np.isinf(ends), np.nan, ends)
        spans = ([rounded(end, 5, trim=True) for end in pair] for pair in ends.T.tolist())
        fields[f"band{place}"] = [" to ".join(span) for span in spans]
    if (horizons := forecast.inputs.horizons) and course.merged != "mean":
        fields["ahead"] = horizons.values[course.rows]
    return pd.DataFrame(fields)


def course_spec(forecast: Forecast, course: Course, style: Style) -> dict[str, Any]:
    names, count = legend_names(forecast, course), 1 + len(course.models)
    colours = [style.ink, *map(style.colour, course.models)]
    colours += [_faded(colours[1], band_shade(course, at)) for at in range(len(course.bounds))]
    legend = {
        "scale": {"domain": names, "range": colours},
        "legend": {"orient": "top", "title": None, **_SWATCHES},
    }
    y = {
        "type": "quantitative",
        "title": shortened(forecast.predictions.names.actual),
        "scale": {"zero": False},
        "axis": {"format": ",.12~g", "tickCount": 6},
    }
    run = {"detail": {"field": "run"}}
    bands = [
        {
            "mark": {"type": "area", "color": _faded(colours[1], BAND_OPACITY), "opacity": 1},
            "encoding": {"y": {"field": f"lower{at}", **y}, "y2": {"field": f"upper{at}"}, **run},
        }
        for at in range(len(course.bounds))
    ]
    lines: list[dict[str, Any]] = [
        {
            "mark": {
                "type": "line",
                "strokeWidth": 1.4 * line_width(course),
                "strokeDash": [2 * length for length in DASHES[max(at - 1, 0) % len(DASHES)]],
                "point": len(course.rows) <= MOST_DOTS and {"size": 18},
            },
            "encoding": {
                "y": {"field": f"line{at}", **y},
                "color": {"datum": names[at], **legend},
                **run,
            },
        }
        for at in range(count)
    ]
    cutoffs = {
        "transform": [{"filter": "datum.fresh"}],
        "mark": {"type": "rule", "strokeDash": [2, 3], "color": style.soft_ink},
    }
    return {
        "height": 380,
        "padding": {"top": 6, "right": 14},
        "encoding": {"x": _time_axis(forecast, course)},
        "layer": [*bands, cutoffs, *lines, _hover(forecast, course, names, style)],
    }


def _time_axis(forecast: Forecast, course: Course) -> dict[str, Any]:
    if forecast.moments(course.rows[:1]).dtype.kind == "M":
        # On a local scale the browser's time zone would move every date.
        scale = {"type": "utc"}
        return {"field": "x", "type": "temporal", "title": None, "scale": scale, "axis": _DATES}
    return {
        "field": "x",
        "type": "quantitative",
        "title": shortened(forecast.predictions.names.time or ""),
        "scale": {"zero": False, "nice": False},
        "axis": {"format": ".12~g", "tickMinStep": 1, "grid": False},
    }


def _hover(forecast: Forecast, course: Course, names: list[str], style: Style) -> dict[str, Any]:
    """A rule at the nearest time, which carries the values."""
    tooltip: list[dict[str, Any]] = [{"field": "when", "title": "Time"}]
    if (horizons := forecast.inputs.horizons) and course.merged != "mean":
        tooltip.append({"field": "ahead", "title": f"{horizons.unit.capitalize()}s ahead"})
    # Vega-Lite pastes a title into an expression, and escapes only its quotes.
    tooltip += [
        {"field": f"line{at}", "title": shortened(printable(name)).replace("\\", "\\\\"), **_NUMBER}
        for at, name in enumerate(names[: 1 + len(course.models)])
    ]
    tooltip += [
        {"field": f"band{at}", "title": name}
        for at, name in enumerate(names[1 + len(course.models) :])
    ]
    nearest = {"type": "point", "on": "pointerover", "clear": "pointerout", "nearest": True}
    zoom = {"type": "interval", "encodings": ["x"], "zoom": "wheel![event.ctrlKey]"}
    return {
        "mark": {"type": "rule", "color": style.soft_ink},
        "params": [
            {"name": "hover", "select": nearest | {"encodings": ["x"]}},
            {"name": "zoom", "select": zoom, "bind": "scales"},
        ],
        "encoding": {
            "opacity": {"condition": {"param": "hover", "empty": False, "value": 1}, "value": 0},
            "tooltip": tooltip,
        },
    }


def _faded(colour: str, opacity: float) -> str:
    red, green, blue = (round(255 * share) for share in to_rgb(colour))
    return f"rgba({red}, {green}, {blue}, {opacity:.2f})"
