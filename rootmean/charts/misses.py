"""A model's errors, row by row: in Vega-Lite to hover and drag on, and as a plain figure."""

from typing import Any

import numpy as np
import pandas as pd
from matplotlib.figure import Figure

from rootmean.metrics import Predictions
from rootmean.metrics.scoring.arrays import Codes
from rootmean.metrics.scoring.labels import TEXT
from rootmean.results import Results

from .canvas import add_heading
from .lines import line_axes
from .scale import Scale
from .style import Style
from .theme import theme

SELECTION = "box"


@theme()
def miss_chart(
    results: Results, style: Style, model: str | None = None, against: str = "predicted"
) -> Figure:
    """A model's errors, or the leader's, against the "predicted" or the "actual" values."""
    chosen, predictions = results.diagnosis.scores_of(model), results.dataset.predictions
    rows = results.diagnosis.plotted(chosen.name)
    predicted = predictions.models[chosen.name][rows]
    errors = predictions.actual[rows] - predicted
    values = predictions.actual[rows] if against == "actual" else predicted
    across = Scale.linear(values.min(), values.max())
    up = Scale.linear(errors.min(initial=0), errors.max(initial=0))
    sample = "; the biggest misses and a sample" if len(rows) < results.comparison.rows else ""
    figure, axes = line_axes(style, up, 0, x_title=True)
    add_heading(figure, style, f"The errors of {chosen.name}", f"Actual − predicted{sample}")
    axes.axhline(up.place(np.zeros(1))[0], color=style.ink, lw=0.8)
    points, colour = (across.place(values), up.place(errors)), style.colour(chosen.position)
    axes.plot(*points, "o", color=colour, alpha=style.opacity, ms=style.point_size, mew=0)
    axes.set_xticks(*across.ticks())
    axes.set(xlim=(-0.03, 1.03), xlabel=f"{against.capitalize()} value")
    return figure


def miss_points(
    predictions: Predictions, model: str, rows: Codes, about: pd.DataFrame
) -> pd.DataFrame:
    """The chart's data, with the columns of `about` to say which row each point is.

    Fields have fixed names, since Vega-Lite reads dots in names.
    """
    actual, predicted = predictions.actual[rows], predictions.models[model][rows]
    fields = {
        "row": about.index,
        "actual": actual,
        "predicted": predicted,
        "error": actual - predicted,
    }
    names = {
        f"about{index}": column.astype(TEXT).to_numpy()
        for index, (_, column) in enumerate(about.items())
    }
    return pd.DataFrame(fields | names)


def miss_spec(across: str, actual: str, about: pd.DataFrame, colour: str) -> dict[str, Any]:
    """Errors against the field `across`, which is "predicted" or "actual"."""
    number = {"type": "quantitative", "format": ",.10~g"}
    axis = {"format": ",.12~g", "tickCount": 6}
    return {
        "height": 340,
        "padding": {"top": 6, "right": 14},
        "mark": {"type": "circle", "size": 34, "opacity": 0.55},
        "params": [{"name": SELECTION, "select": "interval"}],
        "encoding": {
            "x": {
                "field": across,
                "type": "quantitative",
                "title": actual if across == "actual" else "Predicted value",
                "scale": {"zero": False},
                "axis": axis,
            },
            "y": {
                "field": "error",
                "type": "quantitative",
                "title": "Error: actual − predicted",
                "axis": axis,
            },
            "color": {"condition": {"param": SELECTION, "value": colour}, "value": "#9AA5B1"},
            "tooltip": [
                {"field": "row", "title": "Row"},
                *(
                    {"field": f"about{index}", "title": str(name)}
                    for index, name in enumerate(about)
                ),
                *(
                    {"field": name, "title": name.capitalize(), **number}
                    for name in ("actual", "predicted", "error")
                ),
            ],
        },
    }
