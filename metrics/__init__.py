"""Score regression models, and say whether the best one's lead would survive new data."""

from .comparing import compare
from .comparison import Comparison
from .fit import Line, fit_line
from .inference.scoreboard import Scoreboard
from .predictions import ColumnNames, Predictions
from .scores import error_sd, mae, mape, max_error, mean_error, mse, r2, rmse, rmsle, score, wape
from .scoring.metric import Metric
from .scoring.registry import METRICS
from .wording.verdict import Verdict

__version__ = "0.2.0"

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
