"""Every row is either scored or accounted for."""

import math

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
        ("actual,train_pred,test_pred\n1,2,\n3,,4\n", "train_pred and test_pred share no row"),
        (
            "actual,a,b,c\n1,2,2,\n3,,4,4\n5,6,,6\n",
            "No row has a prediction from all of a, b and c",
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
