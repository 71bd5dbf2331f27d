"""Score regression models, and say whether the best one's lead would survive new data."""

from .predictions import ColumnNames, Predictions

__version__ = "0.1.0"

__all__ = ["ColumnNames", "Predictions"]
