"""The misses table, the training scores, and the choice of a column."""

from dataclasses import replace

import numpy as np
import pandas as pd
import pytest

import rootmean
from rootmean.metrics import Predictions
from rootmean.reports.diagnosis import diagnosis_parts
from rootmean.reports.misses import miss_table, number_formats
from rootmean.results import Results


@pytest.mark.parametrize(
    ("actual", "predicted", "shown"),
    [
        ([335_584, 309_926], [10_000_000, 435_073.9195], ["-9,664,416", "335,584", "10,000,000"]),
        ([0.000012, 0.5], [0.000019, 0.500001], ["-0.00000700", "0.00001200", "0.00001900"]),
        ([1.2e-13, 1e-13], [1.5e-13, 1.1e-13], ["-3.000e-14", "1.200e-13", "1.500e-13"]),
        ([3, 4], [5, 5], ["-2", "3", "5"]),
    ],
)
def test_a_miss_follows_its_id_with_digits_enough_to_see_it(results_of, actual, predicted, shown):
    table = pd.DataFrame({"note": "x", "actual": actual, "m": predicted, "id": ["a", "b"]})
    results = results_of(table, ids=["id"])
    rows, _ = results.diagnosis.misses("m")
    misses = miss_table(results.dataset, "m", rows)
    assert list(misses) == ["id", "Error", "actual", "m", "note"]
    formats = number_formats(results.dataset, "m", rows)
    assert [format(misses[name].iloc[0], formats[name][1:]) for name in formats] == shown


def test_a_model_that_memorised_its_training_rows_is_shown_up(results_of):
    table = pd.DataFrame({"actual": [0, 0], "tree": [9, -9], "line": [4, -4]})
    training = Predictions.of([0, 0], {"tree": [0, 0], "line": [3, -3]})
    dataset = replace(results_of(table, ("tree", "line")).dataset, training=training)
    *_, line, texts = diagnosis_parts(Results(dataset).changed(diagnose=True))
    assert line.startswith("tree looks best on the rows it was trained on, but line does better")
    assert texts.to_dict("index") == {
        "line": {"Training RMSE": "3.00", "Held-out RMSE": "4.00"},
        "tree": {"Training RMSE": "0", "Held-out RMSE": "9.00"},
    }


def test_a_column_to_split_by_can_be_given_by_its_position():
    table = pd.DataFrame(
        {
            "shop": list("xxyy"),
            "actual": np.arange(4),
            "predicted": [0, 1, 2, 5],
            "town": list("pqqq"),
        }
    )
    for position, labels in ((1, ["x", "y"]), (4, ["q", "p"])):
        segments = rootmean.compare(table, by=position).to_dict()["segments"]
        assert [each["segment"] for each in segments] == labels
