"""What must hold for every metric in the registry, on any data."""

import json

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import metrics
from rootmean.metrics import METRICS, compare, score
from rootmean.metrics.scoring.metric import Unit

VALUES = st.integers(1, 10**6).map(lambda n: n / 64)
ROWS = st.lists(
    st.tuples(VALUES, VALUES, st.integers(1, 4)),
    min_size=2,
    max_size=30,
    unique_by=lambda row: row[0],
).map(lambda rows: np.array(rows).T)
each_metric = pytest.mark.parametrize("metric", METRICS.values(), ids=METRICS)


def value(metric, actual, predicted, weights=None):
    return getattr(metrics, metric.key)(actual, predicted, weights=weights)


def near(expected):
    return pytest.approx(expected, rel=1e-9, abs=1e-9)


@each_metric
@given(ROWS, st.randoms(use_true_random=False))
def test_row_order_makes_no_difference(metric, rows, random):
    order = random.sample(range(rows.shape[1]), rows.shape[1])
    assert value(metric, *rows[:, order]) == near(value(metric, *rows))


@each_metric
@given(ROWS)
def test_a_whole_weight_is_that_many_copies(metric, rows):
    copies = np.repeat(rows[:2], rows[2].astype(int), axis=1)
    assert value(metric, *rows) == near(value(metric, *copies))


@each_metric
@given(ROWS)
def test_nothing_beats_a_perfect_model(metric, rows):
    perfect, other = value(metric, rows[0], rows[0]), value(metric, *rows[:2])
    assert perfect == (1 if metric.key == "r2" else 0)
    assert metric.badness(np.array(perfect)) <= metric.badness(np.array(other))


@pytest.mark.parametrize("metric", [each for each in METRICS.values() if each.key != "rmsle"])
@given(ROWS)
def test_a_score_scales_with_its_unit(metric, rows):
    power = {Unit.TARGET: 1, Unit.SQUARED: 2}.get(metric.unit, 0)
    assert value(metric, *(rows[:2] * 8)) == near(8**power * value(metric, *rows[:2]))


@pytest.mark.parametrize("metric", [each for each in METRICS.values() if each.constant])
@given(ROWS, VALUES)
def test_no_constant_beats_the_baseline(metric, rows, guess):
    actual, _, weights = rows
    result = compare(actual, {"guess": np.full(len(actual), guess)}, weights=weights)
    baseline = result.board.baseline(metric)
    best, other = metric.badness(np.array([baseline.score, result.models[0].scores[metric.key]]))
    assert best <= other + 1e-9 * (1 + abs(other))


@given(ROWS)
def test_the_metrics_keep_their_known_relations(rows):
    scores = score(rows[0], {"model": rows[1]}, weights=rows[2]).loc["model"]
    assert scores["mse"] == near(scores["mean_error"] ** 2 + scores["error_sd"] ** 2)
    assert scores["rmsle"] <= scores["rmse"]
    rising = [abs(scores["mean_error"]), scores["mae"], scores["rmse"], scores["max_error"]]
    assert rising == near(sorted(rising))


@each_metric
@given(
    st.lists(
        st.tuples(*[st.floats(allow_nan=False, allow_infinity=False)] * 3), min_size=1, max_size=25
    )
)
def test_any_finite_input_gives_strict_json_and_a_verdict(metric, rows):
    actual, one, other = np.array(rows).T
    result = compare(actual, {"one": one, "other": other}, metric=metric.key).to_dict()
    assert json.loads(json.dumps(result, allow_nan=False))["verdict"]["text"].endswith(".")
    for model in result["models"]:
        assert {key for key, value in model["scores"].items() if value is None} == set(
            model["undefined"]
        )
