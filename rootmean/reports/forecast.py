"""What times, horizons and prediction intervals add to the terminal and the JSON."""

from collections.abc import Iterator
from typing import Any

import pandas as pd

from rootmean.forecast import Forecast
from rootmean.metrics.forecasts.coverage import Coverage
from rootmean.metrics.wording.rounding import format_share, rounded
from rootmean.metrics.wording.serialising import or_none
from rootmean.results import Results


def with_forecast_fields(result: dict[str, Any], results: Results) -> dict[str, Any]:
    """The JSON, with the fields that this data gives something to say."""
    forecast, fields = results.forecast, dict[str, Any]()
    if previous := results.comparison.previous_value:
        names = ("leader_score", "rows", "at_cutoff", "text")
        more = {name: getattr(previous, name) for name in names}
        fields["previous_value"] = result["previous_value"] | more
    if coverages := forecast.coverages:
        fields["models"] = [
            model
            | {
                "bounds": [
                    {"level": each.level, "coverage": each.coverage, "width": or_none(each.width)}
                    for each in coverages.get(model["name"], ())
                ]
            }
            for model in result["models"]
        ]
    if results.options.diagnose:
        texts = {"horizons": forecast.horizon_text, "error_growth": forecast.growth_text}
        fields |= {name: {"text": text} for name, text in texts.items() if text}
    return result | fields


def forecast_parts(results: Results) -> Iterator[str | pd.DataFrame]:
    """What a forecast adds to the terminal's text: paragraphs, and tables of text."""
    forecast = results.forecast
    if text := forecast.coverage_text():
        yield text
        if len(table := coverage_texts(forecast)) > 1:
            yield table
    if results.options.diagnose:
        yield from filter(None, (forecast.horizon_text, forecast.growth_text))


def coverage_texts(forecast: Forecast) -> pd.DataFrame:
    """One row per model and interval, best model first."""
    found = [each for own in forecast.coverages.values() for each in own]
    return pd.DataFrame(
        {
            "Level": [f"{100 * each.level:.4g}%" if each.level else "not stated" for each in found],
            "Holds": [format_share(each.coverage) for each in found],
            "Mean width": [_width(each) for each in found],
        },
        pd.Index([each.model for each in found], name="Model"),
    )


def _width(coverage: Coverage) -> str:
    finding = coverage.fault or ("bounds cross" if coverage.crossed else None)
    return ", ".join(filter(None, (rounded(coverage.width), finding)))
