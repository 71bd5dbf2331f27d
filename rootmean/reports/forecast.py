"""What times, horizons and prediction intervals add to the terminal and the JSON."""

from collections.abc import Iterator
from typing import Any

import pandas as pd

from rootmean.results import Results


def with_forecast_fields(result: dict[str, Any], results: Results) -> dict[str, Any]:
    return result


def forecast_parts(results: Results) -> Iterator[str | pd.DataFrame]:
    """Paragraphs, and tables of text."""
    yield from ()
