"""Long tables, where a column names each row's model."""

import numpy as np
import pandas as pd
import pytest

import rootmean
from rootmean.options import NO_COLUMN

NUMBERS = [10, 20], {"forest": [11, 22], "linear": [13, 24]}

SAME_COMPARISON = {
    "by id, in any order": """
        id,model,actual,prediction
        a,forest,10,11
        b,linear,20,24
        b,forest,20,22
        a,linear,10,13
    """,
    "by position": """
        Method,y_true,y_pred
        forest,10,11
        forest,20,22
        linear,10,13
        linear,20,24
    """,
    "labels in any case": """
        id,model,actual,prediction
        1,forest,10,11
        2, Forest ,20,22
        2,linear,20,24
        1,LINEAR,10,13
    """,
    "by series, date and cutoff": """
        unique_id,ds,cutoff,model,y,yhat,yhat_lower
        a,2024-03-01,2024-01-01,forest,10,11,1
        a,2024-03-01,2024-02-01,forest,20,22,1
        a,2024-03-01,2024-02-01,linear,20,24,1
        a,2024-03-01,2024-01-01,linear,10,13,1
    """,
    "by labels, past a running index and a run id": """
        ,run_id,town,model,actual,predicted,error
        0,r1,Ayr,forest,10,11,-1
        1,r1,Ely,forest,20,22,-2
        2,r2,Ely,linear,20,24,-4
        3,r2,Ayr,linear,10,13,-3
    """,
    "melted": """
        id,actual,variable,value
        1,10,forest,11
        2,20,forest,22
        1,10,linear,13
        2,20,linear,24
    """,
    "melted with the actual values": """
        date,series,value
        2024-01-01,forest,11
        2024-01-02,forest,22
        2024-01-01,actual,10
        2024-01-02,actual,20
        2024-01-02,linear,24
        2024-01-01,linear,13
    """,
    "under an unknown header": """
        name,actual,predicted
        forest,10,11
        linear,10,13
        forest,20,22
        linear,20,24
    """,
    "caret's extractPrediction": """
        "","obs","pred","model","dataType","object"
        "1",10,11,"forest","Test","Object1"
        "2",20,22,"forest","Test","Object1"
        "3",10,13,"linear","Test","Object2"
        "4",20,24,"linear","Test","Object2"
    """,
    "a tidymodels workflow set": """
        wflow_id,.config,preproc,model,.row,mpg,.pred
        rec_rf,Preprocessor1_Model1,recipe,forest,1,10,11
        rec_rf,Preprocessor1_Model1,recipe,forest,2,20,22
        rec_lm,Preprocessor1_Model1,recipe,linear,2,20,24
        rec_lm,Preprocessor1_Model1,recipe,linear,1,10,13
    """,
}


@pytest.mark.parametrize("form", SAME_COMPARISON)
def test_rows_pair_up_across_models(read, numbers, form):
    assert numbers(SAME_COMPARISON[form]) == NUMBERS
    assert read(SAME_COMPARISON[form]).rows_read == 2


def test_each_tuning_of_a_caret_model_is_a_model(numbers):
    text = """
        pred,obs,rowIndex,mtry,Resample
        11,10,4,2,Fold1
        13,10,4,6,Fold1
        22,20,1,2,Fold2
        24,20,1,6,Fold2
    """
    assert numbers(text) == ([10, 20], {"mtry=2": [11, 22], "mtry=6": [13, 24]})


def test_each_tidymodels_configuration_is_a_model(numbers):
    text = """
        id,.pred,.row,penalty,mpg,.config
        Fold1,11,4,0.1,10,pre0_mod1_post0
        Fold2,22,1,0.1,20,pre0_mod1_post0
        Fold1,13,4,1,10,pre0_mod2_post0
        Fold2,24,1,1,20,pre0_mod2_post0
        Fold2,33,2,0.1,30,pre0_mod1_post0
        Fold2,35,2,1,30,pre0_mod2_post0
    """
    models = {"pre0_mod1_post0": [11, 22, 33], "pre0_mod2_post0": [13, 24, 35]}
    assert numbers(text) == ([10, 20, 30], models)


def test_any_labels_are_models_if_the_same_rows_recur_under_them(numbers):
    text = "model,actual,pred\nMean,10,11\nMean,20,22\nTotal,10,13\nTotal,20,24\n"
    assert numbers(text) == ([10, 20], {"Mean": [11, 22], "Total": [13, 24]})


def test_the_model_of_a_car_is_a_segment(read):
    dataset = read("model,actual,pred\nCivic,10,11\nModel 3,20,22\nCivic,12,13\nModel 3,25,24\n")
    assert (list(dataset.predictions.models), dataset.segment_columns) == (["pred"], ("model",))


def test_the_model_column_can_be_chosen_or_turned_down(numbers):
    text = "team,actual,pred\nred,10,11\nblue,10,13\n"
    assert numbers(text, model_column="team") == ([10], {"red": [11], "blue": [13]})
    pooled = numbers(SAME_COMPARISON["by position"], model_column=NO_COLUMN)
    assert pooled == ([10, 20, 10, 20], {"y_pred": [11, 22, 13, 24]})


def test_a_row_that_one_model_lacks_is_left_out_once(read):
    text = SAME_COMPARISON["melted"].rstrip(" ") + "        3,30,linear,35\n"
    dataset = read(text)
    assert (dataset.rows_read, dataset.rows_used) == (3, 2)
    assert [(i.reason, i.first_rows) for i in dataset.left_out] == [
        ("forest has no matching row", (6,))
    ]
    assert read(text, model=("Linear",)).predictions.models["linear"].tolist() == [13, 24, 35]


@pytest.mark.parametrize(
    ("rows", "cause"),
    [
        ("1,rf,10,11\n1,rf,10,12\n1,lm,10,13\n", "rf repeats id 1, in rows 2 and 3"),
        ("1,rf,10,11\n1,lm,15,13\n", "actual is 10 in row 2 for rf, but 15 in row 3 for lm"),
        (",rf,10,11\n,rf,20,22\n,lm,20,24\n,lm,10,13\n", "No id pairs the rows"),
        (",rf,10,11\n,rf,20,22\n,lm,20,24\n", "rf has 2 rows and lm has 1 row"),
    ],
)
def test_rows_that_cannot_be_paired_are_refused(refusal, rows, cause):
    assert cause in refusal("id,model,actual,pred\n" + rows)


def under(header, labels):
    """The same three actual values under two labels, whose predictions miss by 1 and by 4."""
    rows = [f"{label},{y},{y + miss}" for label, miss in labels.items() for y in (10, 20, 35)]
    return "\n".join([f"{header},actual,prediction", *rows])


def test_labels_that_each_bring_the_same_actual_values_are_models_under_any_header(numbers):
    found = numbers(under("name", {"alpha": 1, "beta": 4}))
    assert found == ([10, 20, 35], {"alpha": [11, 21, 36], "beta": [14, 24, 39]})


def test_repeats_of_a_cross_validation_stay_one_model(numbers):
    assert list(numbers(under("repeat", {"first": 1, "second": 4}))[1]) == ["prediction"]


def long_table(header, labels, actual, **columns):
    """Each label's predictions miss by its place in the list."""
    frames = (
        pd.DataFrame({**columns, header: label, "actual": actual, "forecast": actual + miss})
        for miss, label in enumerate(labels, 1)
    )
    return pd.concat(frames, ignore_index=True)


def misses(dataset):
    predictions = dataset.predictions
    return {name: np.mean(own - predictions.actual) for name, own in predictions.models.items()}


@pytest.mark.parametrize("rows", [40, 3_000])
@pytest.mark.parametrize("ratings", [False, True])
def test_a_long_table_is_known_by_its_shape_with_a_few_rows_missing(read, rows, ratings):
    random = np.random.default_rng(rows)
    actual = random.integers(1, 6, rows) if ratings else random.normal(100, 20, rows).round(2)
    region = random.choice(["North", "South"], rows)
    frame = long_table("who", ["Ann", "Bo", "Cy"], actual, id=range(rows), region=region)
    dataset = read(frame.drop([3, rows + 7]).sample(frac=1, random_state=1).to_csv(index=False))
    assert misses(dataset) == pytest.approx({"Ann": 1, "Bo": 2, "Cy": 3})
    assert dataset.rows_used == rows - 2


@pytest.mark.parametrize("rows", [40, 3_000])
def test_ratings_recur_by_an_id_under_any_header_or_by_their_order(read, rows):
    actual = np.sort(np.random.default_rng(rows).integers(1, 6, rows))
    frame = long_table("who", ["Ann", "Bo"], actual, film=[f"F{n}" for n in range(rows)])
    for each in frame.sample(frac=1, random_state=1), frame.drop(columns="film"):
        assert misses(read(each.to_csv(index=False))) == pytest.approx({"Ann": 1, "Bo": 2})


@pytest.mark.parametrize("mean", [0.05, 0.5, 3, 40])
@pytest.mark.parametrize("days", [12, 60, 1_500])
def test_counts_that_agree_by_chance_make_no_long_table(read, mean, days):
    dates = pd.date_range("2020-01-01", periods=days)
    frame = long_table("region", ["North", "South"], np.zeros(days), date=dates)
    for seed in range(5):
        frame["actual"] = np.random.default_rng(seed).poisson(mean, len(frame))
        assert list(read(frame.to_csv(index=False)).predictions.models) == ["forecast"]


@pytest.mark.parametrize("rows_per_value", [1, 2, 3, 4, 6])
@pytest.mark.parametrize(("header", "targets"), [("sex", []), ("variable", ["a", "b"])])
def test_rounded_values_that_recur_by_chance_are_other_rows(rows_per_value, header, targets):
    actual = np.random.default_rng(0).integers(0, 3_000 // rows_per_value, 3_000) / 10
    frame = pd.DataFrame({header: ["a", "b"] * 1_500, "actual": actual, "forecast": actual + 1})
    analysis = rootmean.compare(frame)
    assert (list(analysis.targets), list(analysis.scores.index)) == (targets, ["forecast"])


@pytest.mark.parametrize("in_order", [False, True])
@pytest.mark.parametrize("runner", ["name", "runner_id"])
def test_races_are_no_models_though_each_has_the_same_places(read, in_order, runner):
    random = np.random.default_rng(0)
    frame = pd.DataFrame({"race": np.repeat(["Oslo", "Rome", "Bern"], 20)})
    frame[runner] = [f"R{number}" for number in range(20)] * 3
    frame["actual"] = np.concatenate([random.permutation(20) + 1 for _ in range(3)])
    frame["forecast"] = frame["actual"] + 0.5
    dataset = read((frame.sort_values("actual") if in_order else frame).to_csv(index=False))
    assert (misses(dataset), dataset.rows_used) == ({"forecast": 0.5}, 60)


def test_labels_that_differ_by_case_are_two_models_where_both_predict_the_same_rows(read):
    frame = long_table("model", ["RF", "rf"], np.arange(10.0, 30), id=range(20))
    assert misses(read(frame.to_csv(index=False))) == {"RF": 1, "rf": 2}


def test_any_caret_parameter_separates_models_but_a_joined_feature_does_not(read):
    frame = long_table("nprune", [2, 9], np.arange(10.0, 30), rowIndex=range(20), age=range(20))
    frame = frame.rename(columns={"actual": "obs", "forecast": "pred"})
    assert misses(read(frame.to_csv(index=False))) == {"nprune=2": 1, "nprune=9": 2}


def test_a_model_set_aside_costs_the_others_no_row(read):
    text = SAME_COMPARISON["melted"].rstrip(" ") + "        3,30,linear,35\n"
    assert read(text, drop="linear").rows_read == 2


def test_labels_may_be_numbers_or_two_columns_together(read):
    frame = long_table("depth", [3, 9], np.arange(10.0, 30), id=range(20))
    assert misses(read(frame.to_csv(index=False))) == {"depth=3": 1, "depth=9": 2}
    both = pd.concat([frame.assign(model="rf"), frame.assign(model="xgb")]).to_csv(index=False)
    assert list(misses(read(both))) == [f"{m}, depth={d}" for m in ("rf", "xgb") for d in (3, 9)]


def test_a_median_beside_each_models_mean_is_not_another_model(numbers):
    text = """
        id,model,actual,forecast_mean,forecast_median
        a,forest,10,11,12
        b,forest,20,22,21
        a,linear,10,13,14
        b,linear,20,24,23
    """
    assert numbers(text) == NUMBERS
    assert numbers(text.replace("forecast_median", "note").replace("mean", "median")) == NUMBERS
