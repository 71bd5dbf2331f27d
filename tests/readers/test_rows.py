"""Every row is either scored or accounted for."""

import math

import numpy as np
import pandas as pd
import pytest

HEADER = "id,region,actual,forest\n"
NORTH = "1,North,10.5,12\n2,North,20,21\n"
SOUTH = "3,South,30,28.5\n4,South,45,41\n"
TOTAL = "a total or average of other rows"


def reasons(dataset):
    return {item.reason: item.first_rows for item in dataset.left_out}


@pytest.mark.parametrize(
    "row",
    [
        ",Total,105.5,102.5",
        "Total,,105.5,102.5",
        "TOTAL:,,999,999",
        "5,Grand Total,105.5,102.5",
        "Gesamt,,105.5,102.5",
        "Celkem,,105.5,102.5",
        ",,105.5,102.5",
        ",,26.38,25.63",
        ",Average,26.4,25.6",
        "Mean,all,26,26",
        "5,Average,26.375,25.625",
        "Total (4 rows),,105.5,102.5",
        "Median,,25,24.75",
        "RMSE,,0,2.3",
    ],
)
def test_a_summary_row_is_never_scored(read, row):
    dataset = read(HEADER + NORTH + SOUTH + row)
    assert dataset.predictions.actual.tolist() == [10.5, 20, 30, 45]
    assert reasons(dataset) == {TOTAL: (6,)}


def test_subtotals_and_a_total_at_the_top_are_never_scored(read):
    text = (
        "region,actual,forest\nTotal,105.5,102.5\nNorth,10.5,12\nNorth,20,21\nNorth Total,30.5,33\n"
    )
    text += "South,30,28.5\nSouth,45,41\nSouth Total,75,69.5\n"
    assert reasons(read(text)) == {TOTAL: (2, 5, 8)}


def test_a_sum_and_a_mean_with_no_label_are_known_by_their_numbers(read):
    text = "actual,forest\n10.5,12\n20,21\n30,28.5\n45,41\n105.5,102.5\n26.375,25.625\n"
    assert reasons(read(text)) == {TOTAL: (6, 7)}


def test_a_total_in_a_column_of_dates_is_never_scored(read):
    assert reasons(read("date,actual,forest\n2024-01-01,1,2\n2024-01-02,3,4\nAvg,2,3\n")) == {
        TOTAL: (4,)
    }


@pytest.mark.parametrize(
    "text",
    [
        "quality,actual,forest\nGood,10,12\nAverage,20,21\nGood,30,28\nPoor,7,9\nAverage,9,8\n",
        "id,quality,actual,forest\n1,Good,10,12\n2,Poor,20,21\n3,Average,31,28\n",
        "shop,actual,forest\nAldi,10,12\nTotal Wine,20,21\nLidl,30,28\n",
        "shop,actual,forest\nAldi,10,12\nLidl,30,28\nMax,9,8\n",
        "loss,actual,forest\nPartial,10,12\nPartial,23,21\nPartial,31,28\nTotal,40,42\n",
        "measure,actual,forest\nTotal,10,12\nTotal,20,21\n",
        "actual,forest\n1,1\n2,2\n3,3\n6,6\n",
        "actual,forest\n1,2\n3,4\n5,6\n3,4\n",
        "actual,forest\n" + "0,0\n" * 9,
        "id,actual,forest\n1,1.5,1\n2,2,2\n3,3,3\n4,1,1\n5,1,1\n6,8.5,8\n",
    ],
)
def test_an_ordinary_row_is_not_taken_for_a_summary(read, text):
    assert read(text).left_out == ()


def test_each_row_left_out_has_one_reason_and_can_be_seen(read):
    dataset = read(
        "id,actual,a,b,w\nr1,1,2,3,1\nr2,,,3,1\nr3,1,inf,3,1\nr4,1,2,x,1\nr5,1,2,3,\n", weight="w"
    )
    assert reasons(dataset) == {
        "actual is empty": (3,),
        "a is infinite": (4,),
        "b is not a number": (5,),
        "w is empty": (6,),
    }
    assert (dataset.rows_read, dataset.table.index.tolist()) == (5, [2])
    assert dataset.left_out_rows["id"].to_dict() == {3: "r2", 4: "r3", 5: "r4", 6: "r5"}
    assert dataset.left_out_rows["Left out because"].tolist() == list(reasons(dataset))


def test_a_model_with_no_predictions_is_named_and_set_aside(read):
    dataset = read("actual,forest,ridge\n1,2,\n3,4,NA\n")
    assert (list(dataset.predictions.models), dataset.rows_used) == (["forest"], 2)
    assert tuple(note.text for note in dataset.notes) == (
        "Set aside for having no predictions: ridge.",
    )


def test_a_patchy_model_is_named_with_what_it_costs_and_can_be_set_aside(read):
    text = "actual,forest,lstm\n1,2,\n3,4,\n5,6,\n7,9,8\n"
    (note,) = read(text).notes
    assert note.text.startswith("lstm has no prediction for 3 rows")
    assert read(text, **{note.way_out.option: note.way_out.value}).rows_used == 4


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("actual,old_pred,new_pred\n1,2,\n3,,4\n", "old_pred and new_pred share no row"),
        (
            "actual,a,b,c\n1,2,2,\n3,,4,4\n5,6,,6\n",
            "No row has a prediction from every model",
        ),
        ("actual,forest\n,2\n,4\n", "actual has no numbers"),
        ("actual,forest\n1,\n3,\n", "forest has no numbers"),
    ],
)
def test_a_table_with_nothing_to_score_says_why(refusal, text, cause):
    assert cause in refusal(text)


def test_logarithms_can_be_undone(read):
    dataset = read(f"actual,forest\n{math.log(101)},{math.log(91)}\n0,0\n", undo_log1p=True)
    assert dataset.predictions.actual == pytest.approx([100, 0])
    assert dataset.table["forest"].tolist() == pytest.approx([90, 0])


def test_a_sum_above_footnotes_is_a_total(read):
    text = "shop,actual,forest\nAldi,10.5,12\nLidl,20,21\nSpar,30,28.5\nYTD,60.5,61.5\n"
    dataset = read(text + "Source: our ledger,,\nIn euros,,\n")
    assert (dataset.rows_used, reasons(dataset)[TOTAL]) == (3, (5,))


def test_a_unit_in_a_feature_is_no_summary(read):
    text = "id,actual,pred,length\n1,5,6,30\n2,7,9,90 min\n3,4,3,45\n4,9,9,max\n5,1,2,60\n"
    assert read(text).left_out == ()


def test_a_series_that_adds_up_the_others_is_a_total_even_if_its_forecasts_do_not(read):
    series = {"a": (101.25, 130.5), "b": (212.5, 190.5), "Total": (313.75, 321)}
    rows = [
        f"{name},2024-01-0{day},{value},{value * (1.1 if name == 'Total' else 0.97)}"
        for name, values in series.items()
        for day, value in enumerate(values, 1)
    ]
    assert reasons(read("\n".join(["unique_id,ds,y,pred", *rows]))) == {TOTAL: (6, 7)}


def test_a_few_subtotals_among_many_rows_are_found(read):
    random = np.random.default_rng(0)
    table = pd.DataFrame(random.normal(100, 20, (18_000, 2)), columns=["actual", "pred"])
    pieces = [
        piece
        for name, own in table.assign(region=np.repeat(list("ABC"), 6_000)).groupby("region")
        for piece in (own, own[["actual", "pred"]].agg(["sum"]).assign(region=f"{name} total"))
    ]
    text = pd.concat([*pieces, table[:100].assign(region="D")]).to_csv(index=False)
    assert reasons(read(text)) == {TOTAL: (6_002, 12_003, 18_004)}


@pytest.mark.parametrize(
    "draw",
    [
        lambda random, rows: random.poisson(0.7, rows),
        lambda random, rows: random.integers(1, 10, rows) * 10,
        lambda random, rows: random.normal(290, 0.2, rows).round(1),
        lambda random, rows: random.normal(0, 5, rows).round(2),
    ],
)
def test_chance_makes_no_totals_or_codes(read, draw):
    random = np.random.default_rng(0)
    for rows in [4, 5, 6, 8, 12] * 8:
        actual = draw(random, rows)
        predicted = np.where(random.random(rows) < 0.7, actual, draw(random, rows))
        text = pd.DataFrame({"actual": actual, "predicted": predicted}).to_csv(index=False)
        assert read(text).left_out == ()


def panel(**columns):
    random = np.random.default_rng(0)
    actual = random.normal(500, 100, 60)
    dates = pd.date_range("2024-01-01", periods=12).repeat(5)
    predicted = actual + random.normal(0, 10, 60)
    return pd.DataFrame({"date": dates, **columns, "actual": actual, "pred": predicted})


@pytest.mark.parametrize("name", ["store_nbr", "Store Number", "location", "dept"])
def test_numbers_that_name_series_are_the_group(read, name):
    dataset = read(
        panel(promo=[0, 1, 1] * 20, **{name: [3, 7, 12, 44, 51] * 12}).to_csv(index=False)
    )
    assert dataset.predictions.names.group == name
    assert dataset.predictions.groups.tolist() == [0, 1, 2, 3, 4] * 12
    assert name in dataset.segment_columns


def test_a_count_or_an_hour_is_no_group(read):
    table = panel(visitors=np.arange(60)[::-1] * 7 + 11, hour=[0, 1, 2, 3, 4] * 12)
    assert read(table.to_csv(index=False)).predictions.groups is None


def test_segments_are_features_and_never_errors_or_bounds(read):
    table = panel(temp_max=np.random.default_rng(1).normal(20, 5, 60))
    table = table.assign(gap=table["actual"] - table["pred"], high=table["pred"] + 30)
    table = table.assign(order_id=[f"o{row // 2}" for row in range(60)], shop=list("abcde") * 12)
    dataset = read(table.assign(forest=table["pred"] * 1.01).to_csv(index=False), model="pred")
    assert set(dataset.segment_columns) == {"shop", "date", "temp_max"}


def test_the_hour_that_comes_twice_in_autumn_is_two_times(read):
    times = ["01:00+02:00", "02:00+02:00", "02:00+01:00", "03:00+01:00"]
    rows = [f"2024-10-27 {time},5,{row}.5" for row, time in enumerate(times)]
    assert read("\n".join(["date,actual,pred", *rows])).predictions.times.tolist() == [0, 1, 2, 3]


def test_a_block_of_statistics_is_never_scored(read):
    table = panel().drop(columns="date").rename("shop {}".format).round(2)
    statistics = table.agg(["count", "mean", "std", "min", "max"]).round(2)
    dataset = read(pd.concat([table, statistics]).rename_axis("name").to_csv())
    assert dataset.predictions.actual.tolist() == table["actual"].tolist()


def test_a_flag_that_comes_with_the_largest_misses_is_a_feature(read):
    table = panel(holiday=[0] * 57 + [1] * 3)
    table["actual"] += 5_000 * table["holiday"]
    assert "holiday" in read(table.to_csv(index=False)).segment_columns
