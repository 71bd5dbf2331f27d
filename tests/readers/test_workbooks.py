"""Excel workbooks and Parquet files."""

import datetime
import decimal
import io

import openpyxl
import pandas as pd
import pyarrow as pa
import pyarrow.parquet as pq
import pytest

from rootmean.findings import AmbiguityError

TABLE = [["id", "actual", "forest"], [1, 1.234, 2.5], [2, 30, 41]]
NUMBERS = [1.234, 30], {"forest": [2.5, 41]}


def parquet(**columns):
    pq.write_table(pa.table(columns), data := io.BytesIO())
    return data.getvalue()


def test_the_sheet_with_the_table_is_found(numbers, workbook):
    features = [["rooms", "age"], *([row, row] for row in range(9))]
    assert numbers(workbook(Notes=[["Hold-out"]], Empty=[], Inputs=features, Fit=TABLE)) == NUMBERS


def test_another_sheet_can_be_picked_and_is_mentioned(read, refusal, workbook):
    book = workbook(Test=TABLE, Train=[["actual", "forest"], [5, 6]])
    assert tuple(note.text for note in read(book).notes) == (
        "Sheet Test was scored, and not Train.",
    )
    assert read(book, sheet="train").predictions.actual.tolist() == [5]
    assert "no sheet Dev. Choose a sheet (--sheet) from Test and Train" in refusal(
        book, sheet="Dev"
    )


STORES = [["Store", "Sales", "Plan A"], *([f"S{n}", 50 * n, 50 * n + n % 3] for n in range(1, 20))]


def test_the_note_on_the_sheet_offers_the_others(read, workbook):
    note, *_ = read(workbook(Notes=[["Hold-out"]], Fit=TABLE, Old=TABLE)).notes
    assert (note.kind, note.way_out.option) == ("sheet", "sheet")
    assert note.way_out.among == ("Notes", "Old")
    assert read(workbook(Fit=TABLE, Old=TABLE), sheet="Old").notes[0].way_out.value == "Fit"


def test_a_short_sheet_that_may_only_sum_up_another_raises_a_question(read, workbook):
    with pytest.raises(AmbiguityError) as caught:
        read(workbook(Summary=TABLE, Stores=STORES))
    assert caught.value.ways_out[0].among == ("Stores", "Summary")


def test_the_longer_of_two_like_sheets_is_read_unless_it_is_for_training(parse, workbook):
    longer = [TABLE[0], *STORES[1:]]
    assert parse(workbook(Summary=TABLE, Detail=longer)).sheet == "Detail"
    assert parse(workbook(Train=longer, Holdout=TABLE)).sheet == "Holdout"


def test_a_merged_cell_stands_for_each_of_its_rows(parse):
    index = pd.MultiIndex.from_product([["forest", "linear"], [1, 2, 3]], names=["model", "id"])
    frame = pd.DataFrame({"actual": [4.5, 5, 6] * 2, "pred": [4, 5.5, 7, None, 2, 1]}, index)
    frame.to_excel(data := io.BytesIO(), startrow=2, startcol=1, engine="openpyxl")
    assert len(openpyxl.load_workbook(data).active.merged_cells.ranges) == 2
    read = parse(data.getvalue()).frame
    assert read["model"].tolist() == ["forest"] * 3 + ["linear"] * 3
    assert read["pred"].isna().tolist() == frame["pred"].isna().tolist()


def test_a_table_away_from_the_corner_keeps_its_row_numbers(read, workbook):
    rows = [[], [], [None, None, "Results"], [], *([None, None, *row] for row in TABLE)]
    dataset = read(workbook(Sheet=[*rows, [None, None, "Total", 31.234, 43.5]]))
    assert dataset.table["id"].to_dict() == {6: "1", 7: "2"}
    assert dataset.left_out[0].first_rows == (8,)


def test_real_numbers_keep_their_value_beside_numbers_typed_as_text(numbers, workbook):
    book = workbook(Sheet=[["actual", "forest"], [1, 1.234], [2, "2,5"], [3, "1.250,5"]])
    assert numbers(book)[1] == {"forest": [1.234, 2.5, 1250.5]}


def test_date_cells_are_the_time(read, workbook):
    days = [datetime.datetime(2024, 2, 1), datetime.datetime(2024, 1, 2, 9, 30)]
    dataset = read(workbook(Sheet=[["day", "actual", "forest"], *([day, 1, 2] for day in days)]))
    assert dataset.table["day"].tolist() == days
    assert dataset.predictions.times.tolist() == [1, 0]


def test_an_error_cell_costs_its_row(read, workbook):
    assert read(workbook(Sheet=[*TABLE, [3, 5, "#DIV/0!"]])).left_out[0].first_rows == (4,)


def test_a_workbook_joins_with_text_files(numbers, workbook):
    files = {
        "solution.xlsx": workbook(A=[["id", "y"], [1, 10], [2, 20]]),
        "a.csv": "id,y\n2,22\n1,11",
    }
    assert numbers(files) == ([10, 20], {"a": [11, 22]})


def test_an_empty_or_damaged_workbook_is_refused(refusal, workbook):
    assert "empty" in refusal(workbook(Sheet=[]))
    assert "no rows" in refusal(workbook(Sheet=TABLE[:1]))
    assert "damaged" in refusal(workbook(Sheet=TABLE)[:-200])


@pytest.mark.parametrize(
    "cells",
    [
        pa.array([200, 3], pa.uint8()),
        pa.array([200, 3], pa.float32()).cast(pa.float16()),
        pa.array([decimal.Decimal("200.000"), decimal.Decimal("3.000")]),
        pa.array([[200.0], [3.0]]),
        pa.array(["200", "3"]).dictionary_encode(),
        pa.array(["200", "3"], pa.large_string()),
    ],
    ids=lambda cells: str(cells.type),
)
def test_parquet_numbers_of_any_type_are_read(numbers, cells):
    assert numbers(parquet(actual=[1, 2], forest=cells)) == ([1, 2], {"forest": [200, 3]})


def test_a_dataframe_in_parquet_keeps_its_index_dates_and_categories(read):
    frame = pd.DataFrame(
        {
            "when": pd.date_range("2024-01-01", periods=3, tz="America/Lima"),
            "kind": pd.Categorical(["a", "b", "a"]),
            "flag": [True, False, True],
            "vector": [[1, 2], [3], []],
            "actual": pd.array([1, None, 3], "Int64"),
            "forest": [2.0, 3.0, 5.0],
        },
        index=[17, 4, 9],
    )
    dataset = read(frame.to_parquet())
    assert list(dataset.predictions.models) == ["forest"]
    assert dataset.table[dataset.id_columns[-1]].index.tolist() == [1, 3]
    assert dataset.table["when"].dt.day.tolist() == [1, 3]


def test_a_damaged_parquet_file_is_refused(refusal):
    assert "damaged" in refusal(parquet(actual=[1], forest=[2])[:-9])
