"""DataFrames and Arrow tables, which go through the same reader as an upload."""

import datetime
import decimal
import pickle

import numpy as np
import pandas as pd
import polars as pl
import pyarrow as pa
import pytest

import rootmean
from rootmean.findings import InputError

ACTUAL, FOREST = [10.5, 20, 31, 44], [11, 18, 33, 40]
DAYS = pd.date_range("2024-01-01", periods=4)


def frame(**columns):
    return pd.DataFrame({"actual": ACTUAL, "forest": FOREST} | columns)


def scored(*data, **options):
    predictions = rootmean.compare(*data, **options).dataset.predictions
    models = {name: values.tolist() for name, values in predictions.models.items()}
    return predictions.actual.tolist(), models


def table(data):
    return rootmean.compare(data, model="forest").dataset.table


@pytest.mark.parametrize(
    "convert",
    [
        pa.table,
        pa.RecordBatch.from_pandas,
        pl.from_pandas,
        lambda data: pl.from_pandas(data).lazy(),
        lambda data: pl.from_pandas(data).cast({"shop": pl.Categorical}),
        pd.DataFrame.convert_dtypes,
        lambda data: data.convert_dtypes(dtype_backend="pyarrow"),
        lambda data: data.astype(object),
        lambda data: data.astype("category"),
    ],
)
def test_any_kind_of_table_reads_as_its_csv_does(convert, tmp_path):
    data = frame(shop=["a", "b", None, "a"], day=DAYS, forest=[11, None, 33, 40.5])
    data.to_csv(path := tmp_path / "table.csv", index=False)
    pd.testing.assert_frame_equal(
        table(convert(data)).reset_index(drop=True), table(path).reset_index(drop=True)
    )


@pytest.mark.parametrize(
    "forest",
    [
        np.array(FOREST, np.float32),
        np.array(FOREST, np.float16),
        np.array(FOREST, np.uint8),
        np.array(FOREST, ">f8"),
        pd.arrays.SparseArray(FOREST),
        [decimal.Decimal(f"{value}.000") for value in FOREST],
        [np.array([value], np.float32) for value in FOREST],
        [11, "18", 33.0, "$40"],
        pd.array(list(map(str, FOREST)), "string"),
    ],
    ids=lambda values: str(getattr(values, "dtype", type(values[1]).__name__)),
)
def test_numbers_of_any_type_are_scored(forest):
    assert scored(frame(forest=forest)) == (ACTUAL, {"forest": FOREST})


def test_words_among_numbers_are_left_out_as_written():
    dataset = rootmean.compare(frame(forest=[11.125, "failed", pd.NA, 40])).dataset
    assert dataset.predictions.models["forest"].tolist() == [11.125, 40]
    assert dataset.left_out_rows["forest"].fillna("").to_dict() == {2: "failed", 3: ""}


def test_durations_in_different_units_are_seconds():
    spans = pd.to_timedelta(FOREST, "s")
    data = frame(actual=spans.as_unit("ns") * 2, forest=spans.as_unit("s"))
    assert scored(data) == ([2 * value for value in FOREST], {"forest": FOREST})


@pytest.mark.parametrize(
    ("values", "shown"),
    [
        ([True, False, True, True], "true"),
        (pd.cut(FOREST, [0, 20, 50]), "(0, 20]"),
        (["a", 1.5, None, datetime.time(9)], "a"),
        (pd.period_range("2024-01", periods=4, freq="M"), DAYS[0]),
        (DAYS.tz_localize("Asia/Tokyo"), DAYS[0]),
        (DAYS.date, DAYS[0]),
        ([{"a": 1}, {"a": 2}, None, {}], "(nested values)"),
        ([2**70, 1, 2, 3], str(2**70)),
    ],
)
def test_other_columns_become_text_or_dates(values, shown):
    assert table(frame(extra=values))["extra"].iloc[0] == shown


def test_string_view_is_text():
    data = pa.table(frame()).append_column("shop", pa.array(list("abab"), pa.string_view()))
    assert table(data)["shop"].tolist() == list("abab")


def test_an_index_is_a_column_unless_it_only_numbers_the_rows():
    data = frame(shop=list("abab"), day=DAYS)
    assert list(table(data.set_index(["shop", "day"]))) == ["shop", "day", "actual", "forest"]
    assert list(table(data.set_index("day", drop=False))) == list(data)
    assert list(table(frame().set_axis([7, 3, 9, 1]))) == ["actual", "forest"]
    assert table(frame().set_axis(DAYS))["index"].tolist() == DAYS.tolist()


def test_tables_in_a_dict_pair_up_by_their_index_and_take_its_keys_as_names():
    data = frame().set_axis([7, 3, 9, 1])
    mine = data[["forest"]].set_axis(["price"], axis=1)
    tables = {"solution": data[["actual"]], "mine": mine[::-1], "yours": mine * 0 + 30}
    assert scored(tables) == (ACTUAL, {"mine": FOREST, "yours": [30] * 4})


def test_columns_may_be_numbered_or_have_levels():
    assert scored(frame().set_axis([0, 1], axis=1), actual=0) == (ACTUAL, {"1": FOREST})
    levels = pd.MultiIndex.from_tuples([("actual", ""), ("pred", "forest")])
    assert scored(frame().set_axis(levels, axis=1)) == (ACTUAL, {"forest": FOREST})


def test_a_name_used_twice_is_read_once_or_refused():
    assert scored(frame()[["actual", "forest", "actual"]]) == (ACTUAL, {"forest": FOREST})
    with pytest.raises(InputError, match="forest is used twice"):
        scored(frame(other=ACTUAL).rename(columns={"other": "forest"}))


@pytest.mark.parametrize(
    ("data", "advice"),
    [
        ({"actual": np.array(ACTUAL), "forest": FOREST}, "one DataFrame"),
        (frame()["actual"], "one DataFrame"),
        (pl.Series(FOREST), "one DataFrame"),
        ([frame(), frame()], "argument of its own"),
        (None, "Give a path"),
        (frame()[:0], "no rows"),
        (pd.DataFrame(), "no rows"),
    ],
)
def test_what_is_not_a_table_is_refused_with_advice(data, advice):
    with pytest.raises(InputError, match=advice):
        rootmean.compare(data)


@pytest.mark.parametrize(
    "make", [lambda data: pd.DataFrame(data, copy=False), pa.table, pl.DataFrame]
)
def test_a_later_change_to_the_data_changes_no_result(make):
    arrays = {"actual": np.array(ACTUAL), "forest": np.array(FOREST, np.float64)}
    analysis = rootmean.compare(make(arrays))
    assert arrays["forest"].tolist() == FOREST
    arrays["forest"][:] = 0
    for each in analysis, analysis.changed(model="forest"), pickle.loads(pickle.dumps(analysis)):
        assert each.dataset.predictions.models["forest"].tolist() == FOREST


def test_the_callers_frame_is_left_as_it_was():
    data = frame(shop=[" a", "b", None, "a"], day=DAYS).set_index("day")
    before = data.copy()
    rootmean.compare(data, undo_log1p=True)
    pd.testing.assert_frame_equal(data, before)
