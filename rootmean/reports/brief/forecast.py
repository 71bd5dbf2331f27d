"""The brief's sections on forecasts. They name no series, since a series' label is an id."""

from collections.abc import Iterator

from rootmean.charts.course import course_chart
from rootmean.charts.horizons import horizon_chart, horizon_title
from rootmean.charts.style import Style
from rootmean.forecast import Forecast
from rootmean.reports.forecast import coverage_texts
from rootmean.results import Results

from .blocks import table_block
from .drawings import picture_of
from .outline import Block, Caption, Gallery, Paragraph

MOST_INTERVALS = 12


def forecast_sections(results: Results, style: Style, unit: str) -> dict[str, Iterator[Block]]:
    """Each section's blocks, by its heading. One with no blocks is left out."""
    return {
        "Over time": _over_time(results.forecast, style),
        "How far ahead?": _horizons(results, style),
        "Do the prediction intervals hold?": _intervals(results.forecast, unit),
    }


def _over_time(forecast: Forecast, style: Style) -> Iterator[Block]:
    if not forecast.has_course:
        return
    if text := forecast.time_text:
        yield Paragraph(text)
    # The worst series would give a reader with two minutes a false picture of the rest.
    series = forecast.series
    place = len(series.labels) // 2 if series else 0
    title = f"{forecast.predictions.names.actual} over time{', in a typical series' * bool(series)}"
    figure = course_chart(forecast, forecast.course(place), title, style)
    yield Gallery((picture_of(figure, f"{title}, with the predictions of {forecast.leader}"),), 1)
    if series:
        label = series.metric.label_for(forecast.predictions)
        yield Caption(f"The middle one of {len(series.labels):,} series, by the leader's {label}.")


def _horizons(results: Results, style: Style) -> Iterator[Block]:
    if text := results.forecast.horizon_text:
        yield Paragraph(text)
        yield Gallery((picture_of(horizon_chart(results, style), horizon_title(results)),), 1.6)


def _intervals(forecast: Forecast, unit: str) -> Iterator[Block]:
    if text := forecast.coverage_text(unit):
        yield Paragraph(text)
        if len(table := coverage_texts(forecast)) > 1:
            yield table_block(table.iloc[:MOST_INTERVALS])
        if len(table) > MOST_INTERVALS:
            yield Caption(
                f"The first {MOST_INTERVALS} of {len(table)} intervals, best model first."
            )
