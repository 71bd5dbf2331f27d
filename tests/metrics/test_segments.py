import numpy as np
import pandas as pd
import pytest

from rootmean.metrics import Predictions, compare, score
from rootmean.metrics.diagnosis.segments import Segments, describe_losses, notable, segment_losses
from rootmean.metrics.diagnosis.splits import split_by
from rootmean.metrics.scoring.sums import CHUNK_CELLS


def counts(values):
    split = split_by(pd.Series(values, name="column"))
    return dict(zip(split.labels, np.bincount(split.codes).tolist(), strict=True))


def test_spellings_of_a_label_are_one_segment():
    labels = ["Café", "Café", " CAFÉ ", "Cafe\u0301", "North", None, ""]
    assert counts(labels) == {"Café": 4, "(blank)": 2, "North": 1}


def test_numbers_are_binned_by_the_values_that_they_span():
    expected = {"1 to 20": 20, "21 to 40": 20, "41 to 60": 20, "61 to 80": 20, "81 to 100": 20}
    assert counts([*range(100, 0, -1), np.nan]) == expected | {"(blank)": 1}


def test_a_few_whole_numbers_are_labels():
    assert list(counts(list(range(1, 13)) * 3)) == [str(month) for month in range(1, 13)]


def test_dates_fall_into_periods_that_a_chart_can_show():
    by_month = counts(pd.date_range("2021-01-01", "2021-12-31"))
    assert (len(by_month), by_month["2021-02"]) == (12, 28)


@pytest.mark.parametrize("rows", [300, CHUNK_CELLS + 99])
def test_a_segments_scores_are_those_of_its_rows_alone(rows):
    random = np.random.default_rng(0)
    table = pd.DataFrame(random.lognormal(size=(rows, 3)), columns=["actual", "a", "b"])
    table = table.assign(shop=random.choice(list("xyz"), rows), weight=random.integers(0, 3, rows))
    predictions = Predictions.of(table.actual, table[["a", "b"]], weights=table.weight)
    for segment in Segments.of(predictions, split_by(table.shop)).to_list():
        part = table[table.shop == segment["segment"]]
        expected = score(part.actual, part[["a", "b"]], weights=part.weight)
        assert segment["rows"] == (part.weight > 0).sum()
        assert segment["scores"]["b"] == pytest.approx(expected.loc["b"].to_dict())


def duel(seed, labels, winner_sd, rival_sd):
    random, actual = np.random.default_rng(seed), np.full(len(labels), 100.0)
    models = {"winner": random.normal(actual, winner_sd), "rival": random.normal(actual, rival_sd)}
    result = compare(actual, models)
    segments = Segments.of(result.predictions, split_by(pd.Series(labels, name="region")))
    return segments, result, segment_losses(segments, result)


def test_the_segment_where_the_winner_loses_is_named_and_always_shown():
    labels = np.array(["North"] * 900 + ["East"] * 500 + ["South"] * 100 + ["Isles"] * 5)
    segments, result, losses = duel(
        0, labels, np.where(np.isin(labels, ["South", "Isles"]), 4, 1), 2
    )
    assert [(loss.segment, loss.rival, loss.rows) for loss in losses] == [("South", "rival", 100)]
    assert "winner clearly loses where region is South" in describe_losses(segments, result, losses)
    assert [segments.labels[index] for index in notable(segments, result, losses, 2)] == [
        "North",
        "South",
    ]


def test_many_segments_of_equal_models_seldom_raise_an_alarm():
    labels = [f"s{row % 60}" for row in range(1800)]
    assert sum(bool(duel(seed, labels, 1, 1)[2]) for seed in range(40)) <= 2


def test_a_lone_model_is_told_its_worst_segment():
    result = compare([10, 10, 10, 10], {"only": [11, 9, 15, 5]})
    segments = Segments.of(result.predictions, split_by(pd.Series(list("aabb"), name="shop")))
    sentence = describe_losses(segments, result, [])
    assert sentence == "only scores worst where shop is b (2 rows): RMSE 5.00."


def test_years_have_no_thousands_mark():
    assert next(iter(counts(list(range(1921, 2021))))) == "1921 to 1940"


def test_a_segment_too_small_to_test_is_called_that_and_named_only_on_request():
    labels = np.array(["North"] * 3000 + ["Isles"] * 18)
    segments, result, losses = duel(0, labels, np.where(labels == "Isles", 9, 1), 2)
    told, discreet = (describe_losses(segments, result, losses, discreet=d) for d in (False, True))
    assert discreet == "winner trails in 1 segment by region too small to test, with under 20 rows."
    assert told.startswith(f"{discreet} For Isles (18 rows), rival has RMSE")


def test_identical_models_tie_and_do_not_lead():
    result = compare([1, 2, 3, 4], {"a": [2, 2, 2, 2], "b": [2, 2, 2, 2]})
    segments = Segments.of(result.predictions, split_by(pd.Series(list("xxyy"), name="shop")))
    assert describe_losses(segments, result, []) == (
        "a ties for the best score in every segment by shop."
    )


def test_of_many_segments_those_with_most_of_the_error_are_shown():
    labels = np.repeat([f"shop {number}" for number in range(100)], 30)
    segments, result, losses = duel(0, labels, *[np.where(labels >= "shop 97", 9, 1)] * 2)
    shown = [segments.labels[index] for index in notable(segments, result, losses, 3)]
    assert shown == ["shop 97", "shop 98", "shop 99"]
