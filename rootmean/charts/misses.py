"""Error against actual value, as a Vega-Lite chart: the one that a reader hovers and drags on."""

from typing import Any

import pandas as pd

from rootmean.metrics import Predictions
from rootmean.metrics.scoring.arrays import Codes
from rootmean.metrics.scoring.labels import TEXT

SELECTION = "box"
MOST_POINTS = 4000


def miss_points(
    predictions: Predictions, model: str, rows: Codes, about: pd.DataFrame
) -> pd.DataFrame:
    """`about` says which row each is. Fields have fixed names, as Vega-Lite reads dots in names."""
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


def miss_spec(actual: str, about: pd.DataFrame, colour: str) -> dict[str, Any]:
    number = {"type": "quantitative", "format": ",.6~g"}
    axis = {"format": ",.12~g", "tickCount": 6}
    return {
        "height": 340,
        "padding": {"top": 6, "right": 14},
        "mark": {"type": "circle", "size": 34, "opacity": 0.55},
        "params": [{"name": SELECTION, "select": "interval"}],
        "encoding": {
            "x": {
                "field": "actual",
                "type": "quantitative",
                "title": actual,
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
