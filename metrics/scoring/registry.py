"""Every metric, defined once. Tables, charts, lessons and the command line read these entries."""

import numpy as np

from ..predictions import Predictions
from ..wording.rounding import counted
from . import constants, terms
from .metric import Better, Metric, Undefined, Unit


def _no_logarithm(predictions: Predictions, model: str) -> str | None:
    columns = {"actual value": predictions.actual, "prediction": predictions.models[model]}
    for noun, values in columns.items():
        if count := int(np.count_nonzero(values <= -1)):
            return f"{counted(count, noun, 'is')} -1 or lower"
    return None


def _zero_actual(predictions: Predictions, _model: str) -> str | None:
    count = int(np.count_nonzero(predictions.actual == 0))
    return f"{counted(count, 'actual value', 'is')} 0" if count else None


def _all_zero(predictions: Predictions, _model: str) -> str | None:
    return None if predictions.actual.any() else "all actual values are 0"


def _all_equal(predictions: Predictions, _model: str) -> str | None:
    return None if np.ptp(predictions.actual) else "the actual values are all equal"


RMSE = Metric(
    key="rmse",
    label="RMSE",
    name="root mean squared error",
    formula=r"\sqrt{\frac{1}{n}\sum_i (y_i-\hat y_i)^2}",
    reading="The size of a miss in the target's own unit, with large misses counting extra.",
    plain="typical error",
    loss=terms.SQUARED_ERROR,
    finish=np.sqrt,
    constant=constants.MEAN,
)
RMSLE = Metric(
    key="rmsle",
    label="RMSLE",
    name="root mean squared logarithmic error",
    formula=r"\sqrt{\frac{1}{n}\sum_i \bigl(\ln(1+y_i)-\ln(1+\hat y_i)\bigr)^2}",
    reading="The size of a miss as a proportion: 0.10 means typically off by about 10%.",
    plain="proportional error",
    loss=terms.SQUARED_LOG_ERROR,
    finish=np.sqrt,
    unit=Unit.NONE,
    constant=constants.LOG_MEAN,
    gap=Undefined("an actual or predicted value is −1 or lower", _no_logarithm),
)
MAE = Metric(
    key="mae",
    label="MAE",
    name="mean absolute error",
    formula=r"\frac{1}{n}\sum_i |y_i-\hat y_i|",
    reading="The average miss in the target's own unit, with no extra weight on large misses.",
    plain="average miss",
    loss=terms.ABSOLUTE_ERROR,
    constant=constants.MEDIAN,
)
MSE = Metric(
    key="mse",
    label="MSE",
    name="mean squared error",
    formula=r"\frac{1}{n}\sum_i (y_i-\hat y_i)^2",
    reading="RMSE before the square root: it ranks models the same way, in squared units.",
    plain="average squared miss",
    loss=terms.SQUARED_ERROR,
    unit=Unit.SQUARED,
    constant=constants.MEAN,
)
MEAN_ERROR = Metric(
    key="mean_error",
    label="Mean error",
    name="mean error, or bias",
    formula=r"\bar e = \frac{1}{n}\sum_i (y_i-\hat y_i)",
    reading="Which way the model leans: above 0 it predicts too low, below 0 too high.",
    plain="bias",
    loss=terms.ERROR,
    better=Better.NEAR_ZERO,
)
ERROR_SD = Metric(
    key="error_sd",
    label="Error SD",
    name="standard deviation of the errors",
    formula=r"\sqrt{\frac{1}{n}\sum_i (y_i-\hat y_i-\bar e)^2}",
    reading="How widely the misses scatter: the RMSE that would be left if the lean were removed.",
    plain="scatter of errors",
    loss=terms.ERROR_SPREAD,
    finish=np.sqrt,
    constant=constants.MEAN,
)
MAX_ERROR = Metric(
    key="max_error",
    label="Largest error",
    name="largest absolute error",
    formula=r"\max_i |y_i-\hat y_i|",
    reading="The single worst miss. It rests on one row, so it has no interval and no test.",
    plain="worst miss",
    loss=terms.LARGEST_ERROR,
    per=None,
    constant=constants.MIDRANGE,
)
R2 = Metric(
    key="r2",
    label="R²",
    name="coefficient of determination",
    formula=r"1-\frac{\sum_i (y_i-\hat y_i)^2}{\sum_i (y_i-\bar y)^2}",
    reading="The share of the variation explained: 1 is perfect, 0 is no better than the mean.",
    plain="share of variation explained",
    loss=terms.SQUARED_ERROR,
    per=terms.ACTUAL_SPREAD,
    finish=lambda unexplained: 1 - unexplained,
    unit=Unit.NONE,
    better=Better.HIGHER,
    constant=constants.MEAN,
    gap=Undefined("the actual values are all equal", _all_equal),
)
MAPE = Metric(
    key="mape",
    label="MAPE",
    name="mean absolute percentage error",
    formula=r"\frac{1}{n}\sum_i \left|\frac{y_i-\hat y_i}{y_i}\right|",
    reading="The average miss as a percentage of its own actual value; small values weigh heavily.",
    plain="average percentage miss",
    loss=terms.RELATIVE_ERROR,
    unit=Unit.PERCENT,
    constant=constants.RELATIVE_MEDIAN,
    gap=Undefined("an actual value is 0", _zero_actual),
)
WAPE = Metric(
    key="wape",
    label="WAPE",
    name="weighted absolute percentage error",
    formula=r"\frac{\sum_i |y_i-\hat y_i|}{\sum_i |y_i|}",
    reading="All the misses together as a percentage of all the actual values together.",
    plain="total percentage miss",
    loss=terms.ABSOLUTE_ERROR,
    per=terms.ACTUAL_SIZE,
    unit=Unit.PERCENT,
    constant=constants.MEDIAN,
    gap=Undefined("all actual values are 0", _all_zero),
)

METRICS = {
    metric.key: metric
    for metric in (RMSE, RMSLE, MAE, MSE, MEAN_ERROR, ERROR_SD, MAX_ERROR, R2, MAPE, WAPE)
}
ALL_TERMS = tuple(dict.fromkeys(term for metric in METRICS.values() for term in metric.terms))


def metric_named(key: str) -> Metric:
    if key not in METRICS:
        raise ValueError(f"there is no metric {key!r}; choose from {', '.join(METRICS)}")
    return METRICS[key]
