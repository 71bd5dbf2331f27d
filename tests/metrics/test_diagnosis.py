import numpy as np
import pytest

from rootmean.metrics import METRICS, Predictions, compare
from rootmean.metrics.diagnosis.errors import (
    Box,
    Histograms,
    bias_matters,
    bias_share,
    biggest_misses,
    describe_lean,
    rows_in,
    rows_to_plot,
)
from rootmean.metrics.diagnosis.segments import Segments
from rootmean.metrics.diagnosis.shares import Shares, explain_shares
from rootmean.metrics.diagnosis.splits import split_by_size


def shares_of(actual, models):
    result = compare(actual, models)
    sizes = Segments.of(result.predictions, split_by_size("price", result.predictions.actual))
    return result, sizes, *(Shares.of(sizes, METRICS[key]) for key in ("rmse", "rmsle"))


def test_shares_match_a_direct_count():
    random = np.random.default_rng(0)
    actual = np.sort(random.lognormal(3, 1, 500))
    predicted = actual * random.lognormal(0, 0.2, 500)
    _, _, *both = shares_of(actual, {"m": predicted})
    losses = (actual - predicted) ** 2, (np.log1p(actual) - np.log1p(predicted)) ** 2
    for shares, loss in zip(both, losses, strict=True):
        assert shares.by_size[0] == pytest.approx(loss.reshape(5, 100).sum(axis=1) / loss.sum())
        assert shares.worst[0] == pytest.approx(np.sort(loss)[-5:].sum() / loss.sum())


def test_the_explanation_says_which_values_each_metric_judges():
    actual = np.geomspace(10, 10_000, 500)
    conclusion = explain_shares(*shares_of(actual, {"scaled": actual * 1.1}))[0]
    assert conclusion == "RMSE mostly judges the large values."
    said = explain_shares(*shares_of(actual, {"shifted": actual + 20, "scaled": actual * 1.1}))
    assert said[0] == "RMSLE mostly judges the small values."


@pytest.mark.parametrize(
    ("predicted", "words", "share"),
    [
        ([13, 14], "over-predicts by 12 on average", 1),
        ([1, 0], "under-predicts by 1 on average", 0.5),
        ([2, 1], "leans neither way", 0),
        ([1, 2], "leans neither way", 0),
    ],
)
def test_the_lean_is_put_in_words(predicted, words, share):
    model = compare([1, 2], {"m": predicted}).models[0]
    assert (describe_lean(model), bias_share(model)) == (words, pytest.approx(share))


def test_histograms_hold_every_row_and_own_up_to_their_end_bins():
    errors = np.append(np.random.default_rng(0).normal(size=999), 500)
    histograms = Histograms.of(compare(errors, {"m": np.zeros(1000)}).board)
    assert (histograms.counts.sum(), histograms.counts[0, -1], histograms.clipped) == (
        1000,
        1,
        True,
    )


def test_the_biggest_misses_come_worst_first_from_within_a_box():
    predictions = Predictions.of([10, 20, 30, 40], {"m": [11, 29, 25, 37]})
    assert biggest_misses(predictions, "m", 2)[0].tolist() == [1, 2]
    rows, among = biggest_misses(
        predictions, "m", 9, rows_in(predictions, "m", Box("actual", (0, 35), (-2, 10)))
    )
    assert (rows.tolist(), among) == ([2, 0], 2)
    assert rows_in(predictions, "m", Box("predicted", (26, 40), (-99, 99))).tolist() == [1, 3]


def test_a_row_of_weight_zero_is_no_miss():
    predictions = Predictions.of([0, 0, 0], {"m": [1, 99, 2]}, weights=[1, 0, 1])
    assert biggest_misses(predictions, "m", 9)[0].tolist() == [2, 0]
    assert rows_to_plot(predictions, "m", 9).tolist() == [0, 2]


@pytest.mark.parametrize(
    ("shift", "rows", "matters"), [(1, 500, True), (0.1, 9000, False), (0.3, 8, False)]
)
def test_bias_matters_when_it_is_both_large_and_clear(shift, rows, matters):
    errors = np.resize([-1.0, 1.0], rows) + shift
    assert bias_matters(compare(errors, {"m": np.zeros(rows)}).models[0]) is matters


def test_a_thinned_chart_keeps_the_biggest_miss():
    predicted = np.zeros(10_000)
    predicted[1234] = 9
    rows = rows_to_plot(Predictions.of(np.zeros(10_000), {"m": predicted}), "m", 100)
    assert 1234 in rows
    assert len(rows) <= 100


def test_values_that_mostly_reach_a_cap_are_not_called_all_equal():
    actual = np.append(np.arange(1.0, 31), np.full(170, 100))
    assert split_by_size("price", actual).labels == ["1 to 30", "100"]
    assert "all equal" not in " ".join(explain_shares(*shares_of(actual, {"m": actual + 1})))


def test_whole_numbers_are_labelled_without_a_signed_zero_or_hundreds_of_digits():
    assert split_by_size("x", np.array([-0.0, 1, -0.0, 1])).labels == ["0", "1"]
    assert split_by_size("x", np.array([0, 5e300, 0, 5e300])).labels == ["0", "5×10³⁰⁰"]
