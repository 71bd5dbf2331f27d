"""Leaving columns unread changes no score, check or count of rows."""

import csv
import json

import numpy as np
import pandas as pd
import pytest
from sklearn.metrics import root_mean_squared_error

import rootmean
from rootmean.cli import lean
from rootmean.cli.main import run

ROWS, FEATURES = 3000, 60


@pytest.fixture(autouse=True)
def small_files_count_as_large(monkeypatch):
    monkeypatch.setattr(lean, "FEWEST_BYTES", 0)


@pytest.fixture
def table():
    random = np.random.default_rng(0)
    actual = random.lognormal(4, 1, ROWS)
    scored = {"id": [f"home-{row}" for row in range(ROWS)], "actual": actual}
    scored |= {f"pred_{n}": actual * random.lognormal(0, 0.1 * n, ROWS) for n in (1, 2)}
    features = pd.DataFrame(random.normal(size=(ROWS, FEATURES))).add_prefix("sensor_")
    return pd.DataFrame(scored).join(features).round(4)


@pytest.fixture
def compared(tmp_path, capsys):
    """The command's result and its note on unread columns, once shown to agree with Python's."""

    def compare(table, saving=None, **options):
        path = tmp_path / "wide.csv"
        table.to_csv(path, index=False, **(saving or {}))
        flags = [f"--{name}={value}" for name, value in options.items()]
        assert run(["compare", str(path), "--json", *flags]) == 0
        result = json.loads(capsys.readouterr().out)
        whole = rootmean.compare(path, **options).to_dict()
        assert result | {"notes": []} == whole | {"notes": []}
        return result, [note for note in result["notes"] if "unread" in note]

    return compare


@pytest.mark.parametrize(
    "saving", [{}, {"sep": ";", "decimal": ","}, {"quoting": csv.QUOTE_NONNUMERIC}]
)
def test_measurements_go_unread_and_the_scores_are_right(compared, table, saving):
    table.loc[1500, "pred_2"] = np.nan
    result, unread = compared(table, saving)
    assert unread == ["48 more columns have no part in the comparison, and went unread."]
    used = table.dropna()
    expected = root_mean_squared_error(used["actual"], used["pred_1"])
    assert result["models"][0]["scores"]["rmse"] == pytest.approx(expected)


def test_an_unused_column_that_beats_the_models_is_still_found(compared, table):
    table["kestrel"] = (table["actual"] * np.resize([1.01, 0.98, 1.02], ROWS)).round(4)
    result, unread = compared(table)
    assert unread
    assert "kestrel" in json.dumps([result["checks"], result["models"]])


def test_where_no_header_says_prediction_columns_near_the_scale_are_read(compared, table):
    table["sensor_50"] *= 20
    result, unread = compared(table.rename(columns={"pred_1": "xgb", "pred_2": "forest"}))
    assert [model["name"] for model in result["models"]] == ["xgb", "forest"]
    assert unread[0].startswith("47 more")


def test_rows_that_differ_only_in_a_late_column_are_no_repeats(compared, table):
    table.iloc[1500, :-1] = table.iloc[1499, :-1]
    result, unread = compared(table)
    assert (result["rows"]["used"], unread) == (ROWS, [])


def test_rows_that_are_filled_only_in_late_columns_are_counted(compared, table):
    table.iloc[1500:1502, :20] = np.nan
    assert compared(table)[0]["rows"]["read"] == ROWS


def test_options_that_only_score_need_no_more_columns(compared, table):
    result, unread = compared(table, champion="pred_2", derive="blend")
    assert unread
    assert result["decision"]["outcome"] == "replace"


def test_a_late_column_of_codes_still_names_the_series(compared, table):
    days = pd.date_range("2020-01-01", periods=ROWS // 150).repeat(150)
    panel = table.drop(columns="id").assign(date=days, plot=np.resize(np.arange(150), ROWS) * 7)
    result, unread = compared(panel)
    assert unread
    assert "plot" in json.dumps(result)


@pytest.mark.parametrize(
    "options",
    [{"where": "sensor_50>0"}, {"by": "sensor_50"}, {"model": "sensor_50"}, {"model": "55"}],
)
def test_a_column_that_an_option_names_is_read(compared, table, options):
    assert compared(table, **options)[0]["models"]


def test_a_long_table_is_paired_as_usual(compared, table):
    long = table.melt(table.columns.drop(["pred_1", "pred_2"]), None, "model", "predicted")
    assert compared(long)[0]["rows"]["used"] == ROWS


def test_ditto_marks_in_an_unread_column_swallow_no_rows(table, tmp_path, capsys):
    table = table.astype({"sensor_50": object})
    table.loc[[1500, 1501], "sensor_50"] = "ditto"
    (path := tmp_path / "wide.csv").write_text(table.to_csv(index=False).replace("ditto", '"'))
    assert run(["compare", str(path)]) == 2
    assert "ditto mark" in capsys.readouterr().err
