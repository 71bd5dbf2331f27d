"""Several files: a solution with submissions, or a file for each model."""

import numpy as np
import pandas as pd
import pytest

from rootmean.metrics.scoring.labels import TEXT
from rootmean.readers.rows import fingerprints

NUMBERS = [10, 20], {"forest": [11, 22], "linear": [13, 24]}


def submissions(header, ids=("1", "2")):
    return {
        "forest.csv": f"{header}\n{ids[1]},22\n{ids[0]},11\n",
        "linear.csv.gz": f"{header}\n{ids[0]},13\n{ids[1]},24\n",
    }


SAME_COMPARISON = {
    "solution by file name": submissions("id,price") | {"solution.csv": "id,price\n1,10\n2,20\n"},
    "solution by header": submissions("id,price") | {"test.csv": "ID,Actual\n1,10\n2,20\n"},
    "target in every file": submissions("Id,target")
    | {"truth.csv": "Id,Usage,target\n1,Public,10\n2,Private,20\n"},
    "features in the solution": submissions("id,price")
    | {"actuals.csv": "id,rooms,price,age\n1,3,10,50\n2,4,20,60\n"},
    "Expected and Predicted": submissions("Id,Predicted")
    | {"solution.csv": "Id,Expected,Weight\n1,10,1\n2,20,1\n"},
    "ids under different headers": submissions("row_id,pred") | {"y.csv": "Id,y\n1,10\n2,20\n"},
    "ids under an unknown header": submissions("parcel,price", ("31", "17"))
    | {"solution.csv": "parcel,price\n31,10\n17,20\n"},
    "text ids": submissions("image,score", ("a.png", "b.png"))
    | {"solution.csv": "image,score\na.png,10\nb.png,20\n"},
    "ids respelled by a spreadsheet": submissions("id,price", ("7.0", "b2"))
    | {"solution.csv": "id;price\n007;10,0\n B2;20,0\n"},
    "ids that differ only in case": submissions("id,price", ("aB", "Ab"))
    | {"solution.csv": "id,price\naB,10\nAb,20\n"},
    "ids too long for a float": submissions("id,price", (2**60, 2**60 + 1))
    | {"solution.csv": f"id,price\n{2**60},10\n{2**60 + 1},20\n"},
    "dates spelled differently": submissions("date,sales", ("30/01/2024", "31/01/2024"))
    | {"actual.csv": "Date,sales\n2024-01-30,10\n2024-01-31,20\n"},
    "series and date": submissions("store,date,sales", ("1,2024-01-01", "2,2024-01-01"))
    | {"actual.csv": "date,store,sales\n2024-01-01,1,10\n2024-01-01,2,20\n"},
    "the index of a test split": submissions(",0", ("31", "17"))
    | {"y_test.csv": ",price\n31,10\n17,20\n"},
    "no headers": {
        "solution.csv": "a,10\nb,20\n",
        "forest.csv": "b,22\na,11\n",
        "linear.csv": "a,13\nb,24\n",
    },
    "named by their headers": {
        "a.csv": "id,actual,forest\n1,10,11\n2,20,22\n",
        "b.csv": "id,linear\n2,24\n1,13\n",
    },
    "a file a model, by id": {
        "forest.csv": "id,actual,pred\n1,10,11\n2,20,22\n",
        "linear.csv": "ID,Actual,Pred\n2,20,24\n1,10,13\n",
    },
    "a file a model, by position": {
        "forest.csv": ",y_true,y_pred\n0,10,11\n1,20,22\n",
        "linear.csv": ",y_true,y_pred\n0,10.0000001,13\n1,20,24\n",
    },
    "a file a model, from PyCaret": {
        "forest.csv": "rooms,price,prediction_label\n3,10,11\n4,20,22\n",
        "linear.csv": "rooms,price,prediction_label\n3,10,13\n4,20,24\n",
    },
    "a long file of predictions": {
        "solution.csv": "id,price\n1,10\n2,20\n",
        "all.csv": "id,model,pred\n1,forest,11\n2,forest,22\n2,linear,24\n1,linear,13\n",
    },
}


@pytest.mark.parametrize("form", SAME_COMPARISON)
def test_files_join_in_any_row_order(numbers, form):
    assert numbers(SAME_COMPARISON[form]) == NUMBERS


def test_the_solution_is_asked_for_when_nothing_names_it(refusal, numbers):
    files = submissions("id,price") | {"data/holdout.csv": "id,price\n1,10\n2,20\n"}
    assert "(--solution) from forest.csv, linear.csv.gz and holdout.csv" in refusal(files)
    assert numbers(files, solution="holdout.csv") == NUMBERS
    assert "must be just one of the files" in refusal(files, solution="other.csv")


def test_files_with_no_telling_header_ask_for_the_actual_column(refusal, numbers):
    files = {"forest.csv": "a,b\n10.0,11\n20.0,22\n", "linear.csv": "a,b\n10.0,13\n20.0,24\n"}
    assert numbers(files, actual="a") == NUMBERS
    assert "Choose the" in refusal(files)


@pytest.mark.parametrize(
    "files",
    [
        {"solution.csv": "price\n10.5\n20\n", "forest.csv": "price\n11.5\n22\n"},
        {"solution.csv": "price\n10,5\n20,0\n", "forest.csv": "price\n11,5\n22,0\n"},
        {"solution.csv": ",price\n0,10.5\n1,20\n", "forest.csv": ",price\n0,11.5\n1,22\n"},
        {"solution.csv": "10.5\n20\n", "forest.csv": "11.5\n22\n"},
    ],
)
def test_rows_are_paired_by_position_only_when_asked(refusal, numbers, files):
    assert "--by-position" in refusal(files)
    assert numbers(files, by_position=True) == ([10.5, 20], {"forest": [11.5, 22]})


def test_files_of_one_name_go_by_their_folders(read):
    text = "actual,pred\n1,2\n"
    models = read({"rf/out.csv": text, "lm/out.csv": text}).predictions.models
    assert list(models) == ["rf/out", "lm/out"]


def test_every_id_of_every_file_is_accounted_for(read):
    dataset = read(
        {
            "solution.csv": "id,price\n1,10\n2,20\n3,30\n4,40\n",
            "forest.csv": "id,price\n9,90\n4,oops\n,5\n2,22\n1,11\n",
        }
    )
    assert (dataset.rows_read, dataset.rows_used) == (5, 2)
    assert {item.reason: item.first_rows for item in dataset.left_out} == {
        "solution.csv has no matching row": (2,),
        "forest.csv has no matching row": (4,),
        "forest is not a number in forest.csv": (3,),
    }
    assert dataset.notes[-1].text == "1 row could not be paired: id is empty in forest.csv."


SOLUTION = {"solution.csv": "id,price\n1,10\n2,20\n"}
FOREST = {"forest.csv": "id,actual,pred\n1,10,11\n2,20,22\n"}


@pytest.mark.parametrize(
    ("files", "cause"),
    [
        (SOLUTION | {"a.csv": "id,price\n1,1\n2,2\n2,3\n"}, "a.csv repeats id 2, in rows 3 and 4"),
        (SOLUTION | {"a.csv": "id,price\n3,1\n4,2\n"}, "solution.csv and a.csv share no id"),
        (SOLUTION | {"a.csv": "price\n1\n"}, "solution.csv has 2 rows and a.csv has 1 row"),
        (SOLUTION | {"a.csv": "id,price\n"}, "a.csv: The table has no rows"),
        (SOLUTION | {"a.csv": "id,note\n1,x\n"}, "a.csv: No column holds predictions"),
        (FOREST | {"a.csv": "id,actual,pred\n2,25,1\n1,10,2\n"}, "20 in row 3 for forest.csv"),
        (FOREST | {"a.csv": "actual,pred\n20,1\n10,2\n"}, "The actual values disagree on 2 rows"),
    ],
)
def test_files_that_do_not_fit_together_are_refused(refusal, files, cause):
    assert cause in refusal(files)


def test_large_actual_values_that_differ_slightly_still_disagree(refusal):
    files = {name: f"actual,pred\n{value},1\n" for name, value in [("a", 10**9), ("b", 10**9 + 10)]}
    assert "disagree" in refusal(files)


def test_naming_the_solution_settles_a_disagreement_and_says_so(read):
    dataset = read(FOREST | {"a.csv": "id,actual,pred\n2,25,1\n1,10,2\n"}, solution="a.csv")
    assert dataset.predictions.actual.tolist() == [25, 10]
    assert "forest.csv has other actual values on 1 row" in dataset.notes[0].text


def test_some_of_the_files_models_can_be_chosen(numbers):
    for form in "solution by file name", "a file a model, by id", "named by their headers":
        assert numbers(SAME_COMPARISON[form], model=("linear",))[1]["linear"] in (
            [13, 24],
            [24, 13],
        )


def hourly(hours, zone, name):
    rows = [f"2024-01-01 {hour:02}:00{zone},{10.5 + row}" for row, hour in enumerate(hours)]
    return "\n".join([f"date,{name}", *rows])


@pytest.mark.parametrize(
    ("hours", "zone", "reading"),
    [(range(5, 9), "", "local"), (range(4, 8), "", "UTC"), (range(7, 11), "+03:00", None)],
)
def test_times_pair_as_instants_or_by_the_reading_that_fits(read, hours, zone, reading):
    solution = hourly(range(5, 9), "+01:00", "actual")
    dataset = read({"solution.csv": solution, "forest.csv": hourly(hours, zone, "forest")})
    assert dataset.predictions.models["forest"].tolist() == [10.5, 11.5, 12.5, 13.5]
    assert dataset.predictions.actual.tolist() == [10.5, 11.5, 12.5, 13.5]
    said = [note.text.split()[-1] for note in dataset.notes if note.kind == "zone"]
    assert said == ([f"{reading}."] if reading else [])


def test_times_that_fit_as_local_and_as_utc_are_refused(refusal):
    solution = hourly(range(12), "+01:00", "actual")
    assert "zone" in refusal({"solution.csv": solution, "a.csv": hourly(range(4, 8), "", "a")})


def test_dates_read_the_wrong_way_round_do_not_leave_one_row_to_score(refusal):
    days = range(1, 8)
    files = {
        "solution.csv": "date,actual\n" + "".join(f"2024-01-0{day},{day}.5\n" for day in days),
        "a.csv": "date,a\n" + "".join(f"01/0{day}/2024,{day}.25\n" for day in days),
    }
    assert "other way round" in refusal(files)


@pytest.mark.parametrize("collide", [False, True])
def test_ids_are_numbered_as_pandas_would_even_if_fingerprints_collide(monkeypatch, collide):
    if collide:
        monkeypatch.setattr(fingerprints, "_ODD_MULTIPLIER", np.uint64(0))
    random = np.random.default_rng(0)
    for longest in 1, 8, 9, 20, 60:
        ids = [
            "".join(random.choice(list("0 é"), random.integers(longest + 1))) for _ in range(300)
        ]
        column = pd.concat([pd.Series(ids, dtype=TEXT), pd.Series(ids[::-2], dtype=TEXT)])[3:]
        assert fingerprints.value_codes(column).tolist() == pd.factorize(column)[0].tolist()
