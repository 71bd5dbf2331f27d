"""Scores against scikit-learn, exact arithmetic and published values."""

import math
from decimal import Decimal, getcontext
from fractions import Fraction

import numpy as np
import pandas as pd
import pytest
from sklearn import metrics as sk

import metrics
from rootmean.metrics import METRICS, score
from rootmean.metrics.scoring.sums import CHUNK_CELLS

SKLEARN = {
    "rmse": sk.root_mean_squared_error,
    "rmsle": sk.root_mean_squared_log_error,
    "mse": sk.mean_squared_error,
    "mae": sk.mean_absolute_error,
    "r2": sk.r2_score,
    "mape": sk.mean_absolute_percentage_error,
}
each_metric = pytest.mark.parametrize("key", METRICS)


def exact(key, actual, predicted, weights=None):
    """The definition, in fractions and 60-digit logarithms."""
    getcontext().prec = 60
    a, p = ([Fraction(float(value)) for value in column] for column in (actual, predicted))
    w = [Fraction(float(value)) for value in (np.ones(len(a)) if weights is None else weights)]
    e = [x - y for x, y in zip(a, p, strict=True)]

    def mean(values):
        return sum(v * weight for v, weight in zip(values, w, strict=True)) / sum(w)

    def variance(values):
        centre = mean(values)
        return mean((v - centre) ** 2 for v in values)

    def log1p(value):
        return Fraction((1 + Decimal(value.numerator) / value.denominator).ln())

    definitions = {
        "mse": lambda: mean(x * x for x in e),
        "rmse": lambda: math.sqrt(mean(x * x for x in e)),
        "rmsle": lambda: math.sqrt(
            mean((log1p(x) - log1p(y)) ** 2 for x, y in zip(a, p, strict=True))
        ),
        "mae": lambda: mean(map(abs, e)),
        "max_error": lambda: max(abs(x) for x, weight in zip(e, w, strict=True) if weight),
        "mean_error": lambda: mean(e),
        "error_sd": lambda: math.sqrt(variance(e)),
        "r2": lambda: 1 - mean(x * x for x in e) / variance(a),
        "mape": lambda: mean(abs(x / y) for x, y in zip(e, a, strict=True)),
        "wape": lambda: mean(map(abs, e)) / mean(map(abs, a)),
    }
    return float(definitions[key]())


def near(value, rel=1e-11):
    return pytest.approx(value, rel=rel, abs=0)


@pytest.mark.parametrize(
    ("actual", "predicted", "key", "expected"),
    [
        ([10, 3, 6], [20, 8, 1], "rmse", 7.0710678118654755),
        ([10, 3, 6], [20, 8, 1], "rmsle", 0.9389976146978933),
        ([3.5, 4.5, 2, 5], [3, 5, 2.5, 6], "rmse", 0.6614378277661477),
        ([9, 19, 29, 39], [10, 20, 30, 40], "rmse", 1.0),
        ([9, 19, 29, 39], [10, 20, 30, 40], "rmsle", 0.057335434269119676),
        ([9, 19, 29, 39], [10, 20, 30, 40], "mean_error", -1.0),
    ],
)
def test_the_worked_examples_have_their_known_values(actual, predicted, key, expected):
    assert getattr(metrics, key)(actual, predicted) == near(expected, 1e-14)


@pytest.mark.parametrize("weighted", [False, True])
@pytest.mark.parametrize("rows", [2, 500, 2 * CHUNK_CELLS + 17])
def test_scores_match_scikit_learn_across_chunks(rows, weighted):
    random = np.random.default_rng(rows)
    actual = random.lognormal(2, 1, rows)
    models = {name: actual * random.lognormal(0, 0.3, rows) for name in "abc"}
    weights = random.random(rows) if weighted else None
    table = score(actual, models, weights=weights)
    for key, reference in SKLEARN.items():
        expected = reference(actual, models["b"], sample_weight=weights)
        assert table.loc["b", key] == near(expected)
        assert getattr(metrics, key)(actual, models["b"], weights=weights) == near(expected)
    assert table.loc["c", "max_error"] == sk.max_error(actual, models["c"])


@each_metric
@pytest.mark.parametrize(("centre", "spread"), [(50, 5), (1e9, 1), (1e-13, 1e-14), (-0.5, 0.05)])
def test_scores_match_exact_arithmetic_at_any_magnitude(key, centre, spread):
    random = np.random.default_rng(1)
    actual = random.normal(centre, spread, 40)
    predicted = actual + random.normal(spread / 3, spread / 2, 40)
    weights = random.integers(0, 4, 40)
    value = getattr(metrics, key)(actual, predicted, weights=weights)
    assert value == near(exact(key, actual, predicted, weights), 1e-9)


def test_error_sd_survives_a_bias_that_dwarfs_it():
    assert metrics.error_sd([1e9 + 1, 1e9 - 1], [0, 0]) == 1


@each_metric
@pytest.mark.parametrize(
    "convert",
    [
        lambda values: np.array(values, np.uint8),
        lambda values: np.array(values, np.float16),
        lambda values: np.array(values)[:, None],
        lambda values: pd.Series(values, dtype="Int64"),
        lambda values: pd.Series(values, dtype="float32[pyarrow]"),
        lambda values: pd.Series(values, dtype=object),
        lambda values: pd.Series(values, index=np.argsort(values)),
        lambda values: pd.DataFrame({"column": values}),
        lambda values: [Decimal(value) for value in values],
    ],
)
def test_any_container_and_dtype_pairs_by_position(key, convert):
    actual, predicted = [1, 250, 30, 7], [255, 2, 31, 9]
    value = getattr(metrics, key)(convert(actual), convert(predicted))
    assert value == near(exact(key, actual, predicted))


@each_metric
@pytest.mark.parametrize(
    ("actual", "predicted", "weights", "message"),
    [
        ([1, 2, 3], [1, 2], None, "unequal lengths"),
        ([], [], None, "no rows"),
        ([1, "2"], [1, 2], None, "actual has text at position 1"),
        ([1, 2, 3], [1, None, None], None, "predicted has a missing value .* position 1"),
        ([1, math.nan], [1, 2], None, "actual has a missing value .* position 1"),
        (pd.array([1, None]), [1, 2], None, "missing value .* position 1"),
        (np.ma.array([1, 2], mask=[0, 1]), [1, 2], None, "missing value .* position 1"),
        ([1, 2], [math.inf, 2], None, "predicted has an infinite value at position 0"),
        ([1, -math.inf], [1, 2], None, "actual has an infinite value at position 1"),
        ([[1, 2], [3, 4]], [1, 2], None, "one value a row"),
        ([1, 2], [1, 2], [1, -1], "weights has a negative value at position 1"),
        ([1, 2], [1, 2], [0, 0], "weights are all 0"),
    ],
)
def test_bad_input_is_refused_with_its_cause(key, actual, predicted, weights, message):
    with pytest.raises(ValueError, match=message):
        getattr(metrics, key)(actual, predicted, weights=weights)
    with pytest.raises(ValueError, match=message):
        score(actual, {"predicted": predicted}, weights=weights)


@pytest.mark.parametrize(
    ("key", "actual", "predicted", "reason"),
    [
        ("rmsle", [1, 2, 3], [-1, -5, 3], "2 predictions are -1 or lower"),
        ("rmsle", [-1, 2], [-1, 2], "1 actual value is -1 or lower"),
        ("r2", [0.1] * 7, range(7), "all equal"),
        ("mape", [0, 1], [0, 1], "1 actual value is 0"),
        ("wape", [0, 0], [1, 1], "all actual values are 0"),
    ],
)
def test_an_undefined_score_raises_alone_and_is_nan_in_a_table(key, actual, predicted, reason):
    with pytest.raises(ValueError, match=reason):
        getattr(metrics, key)(actual, predicted)
    scores = score(actual, {"model": predicted}).loc["model"]
    assert math.isnan(scores[key])
    assert scores["mae"] == near(sk.mean_absolute_error(actual, predicted))


def test_a_row_of_weight_zero_has_no_say():
    scores = score([1, 2, 0], {"model": [2, 4, -99]}, weights=[1, 1, 0])
    pd.testing.assert_frame_equal(scores, score([1, 2], {"model": [2, 4]}))


def test_score_takes_a_frame_and_has_a_row_a_model_and_a_column_a_metric():
    table = score([1, 2], pd.DataFrame({"z": [1, 2], "a": [3, 4]}, index=[1, 0]))
    assert list(table.index) == ["z", "a"]
    assert list(table) == list(METRICS)
    assert table["rmse"].tolist() == [0, 2]
