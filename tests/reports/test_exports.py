"""The scores and the errors as CSV for a spreadsheet, and the JSON."""

import csv
import io
import json
import math
from dataclasses import replace

import pandas as pd
import pytest

from rootmean.dataset import Dataset, LeftOut
from rootmean.metrics import ColumnNames, Predictions, compare
from rootmean.reports.exports import errors_csv, result_json, scores_csv
from rootmean.results import Results
from rootmean.spreadsheet import to_csv

ACTUAL = [10.0, 20.0, 30.0]
MODELS = {"=1+1": [11.0, 18.0, 30.0], "Modèle 模型": [-2.0, 20.0, 30.1]}


@pytest.fixture
def dataset():
    table = pd.DataFrame({"code": ["007", "@home", "x"], "volume": [1, 2, 3]}, index=[2, 3, 5])
    predictions = Predictions.of(ACTUAL, MODELS, names=ColumnNames("price"))
    left_out = (LeftOut("missing", "price is empty", pd.DataFrame(index=[4])),)
    return Dataset("prices.csv", predictions, table, ("code",), left_out=left_out)


def rows_of(data):
    return list(csv.reader(io.StringIO(data.decode("utf-8-sig"), newline="")))


def test_a_csv_opens_with_the_mark_by_which_excel_knows_utf_8():
    assert to_csv(pd.DataFrame({"é": [1]})).startswith(b"\xef\xbb\xbf")


@pytest.mark.parametrize("text", ["=1+1", "+A1", "-1+2", "@SUM(A1)", " =1", "\tx", "\rx", "＝1+1"])
def test_text_that_a_spreadsheet_would_run_is_marked_as_text(text):
    assert rows_of(to_csv(pd.DataFrame({text: [text]}))) == [[f"'{text}"], [f"'{text}"]]


@pytest.mark.parametrize("text", ["-5", "-1.5e-3", "a=b", "a\tb", 'a, "b"\nc', "<script>", "$a$"])
def test_other_text_is_left_as_typed(text):
    assert rows_of(to_csv(pd.DataFrame({"name": [text]})))[1] == [text]


def test_numbers_stay_numbers_at_full_precision():
    lines = to_csv(pd.DataFrame({"x": [-1 / 3, math.nan], "n": [-7, 8]})).splitlines()
    assert lines[1:] == [b"-0.3333333333333333,-7", b",8"]


def test_scores_come_best_first_and_an_undefined_one_is_empty_with_its_reason():
    best, other = csv.DictReader(io.StringIO(scores_csv(compare(ACTUAL, MODELS)).decode()[1:]))
    assert (best["Model"], other["Model"]) == ("'=1+1", "Modèle 模型")
    assert float(best["RMSE"]) == pytest.approx(math.sqrt(5 / 3), rel=1e-14)
    assert other["RMSLE"] == ""
    assert other["Undefined"].startswith("RMSLE: 1 prediction")


def test_errors_are_actual_less_predicted_beside_each_rows_number_and_id(dataset):
    assert rows_of(errors_csv(dataset))[:3] == [
        ["Row", "code", "price", "'=1+1", "'=1+1 error", "Modèle 模型", "Modèle 模型 error"],
        ["2", "007", "10", "11", "-1", "-2", "12"],
        ["3", "'@home", "20", "18", "2", "20", "0"],
    ]


def test_errors_come_with_the_weights_that_the_scores_used(dataset):
    predictions = Predictions.of(
        ACTUAL, MODELS, weights=[1, 2, 3], names=ColumnNames("price", weight="volume")
    )
    rows = rows_of(errors_csv(replace(dataset, predictions=predictions)))
    assert [row[2] for row in rows] == ["volume", "1", "2", "3"]


def test_the_json_accounts_for_every_row(dataset):
    result = json.loads(result_json(Results(dataset)))
    left_out = [{"kind": "missing", "reason": "price is empty", "count": 1, "first_rows": [4]}]
    assert result["rows"] == {"read": 4, "used": 3, "left_out": left_out}
    assert result["models"][1]["scores"]["rmsle"] is None
