"""Score regression models, and say whether the best one's lead would survive new data."""

from .comparison import Comparison, compare
from .fit import Line, fit_line
from .metric import Metric
from .predictions import ColumnNames, Predictions
from .registry import METRICS
from .scoreboard import Scoreboard
from .scores import error_sd, mae, mape, max_error, mean_error, mse, r2, rmse, rmsle, score, wape
from .verdict import Verdict

__version__ = "0.1.0"

__all__ = [
    "METRICS",
    "ColumnNames",
    "Comparison",
    "Line",
    "Metric",
    "Predictions",
    "Scoreboard",
    "Verdict",
    "compare",
    "error_sd",
    "fit_line",
    "mae",
    "mape",
    "max_error",
    "mean_error",
    "mse",
    "r2",
    "rmse",
    "rmsle",
    "score",
    "wape",
]
