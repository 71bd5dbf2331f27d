"""The brief's section on forecasts."""

from collections.abc import Iterator

from rootmean.charts.style import Style
from rootmean.results import Results

from .outline import Block


def forecast_sections(results: Results, style: Style, unit: str) -> dict[str, Iterator[Block]]:
    """Each section's blocks, by its heading. One with no blocks is left out."""
    return {}
