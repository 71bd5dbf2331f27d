"""Columns and rows that pass for something else, each beside the case that it resembles."""

import numpy as np
import pandas as pd
import pytest

from rootmean.findings import AmbiguityError, InputError

ROWS = 60
random = np.random.default_rng(8)
Y = random.normal(50, 10, ROWS).round(1)
GOOD, FAIR = (Y + random.normal(0, noise, ROWS) for noise in (2, 5))
MODELS = {"forest": GOOD, "ridge": FAIR}
FEATURES = {
    "income": random.integers(20_000, 90_000, ROWS),
    "rooms": random.integers(1, 6, ROWS),
    "year": random.integers(1950, 2020, ROWS),
    "garden": random.integers(0, 2, ROWS),
}
AGE = random.integers(20, 80, ROWS)
DATES = pd.date_range("2024-01-01", periods=ROWS)


def csv(*blocks):
    return pd.concat(map(pd.DataFrame, blocks)).to_csv(index=False)


@pytest.fixture
def models(read):
    return lambda *blocks: list(read(csv(*blocks)).predictions.models)


@pytest.mark.parametrize("names", [("forest", "ridge"), ("anna", "ben")])
@pytest.mark.parametrize("feature", [AGE, FAIR.round()], ids=["unrelated", "related"])
def test_a_feature_that_happens_to_be_on_the_scale_is_no_model(read, names, feature):
    predicted = dict(zip(names, (GOOD, FAIR), strict=True))
    dataset = read(csv({"age": feature, **FEATURES, "actual": Y, **predicted}))
    assert tuple(dataset.predictions.models) == names
    assert dataset.possible_models == ("age",)


def test_a_round_guess_next_to_the_models_is_one_of_them(models):
    assert models({**FEATURES, "actual": Y, "boss": AGE, **MODELS}) == ["boss", *MODELS]
    assert models({"actual": Y, **MODELS, "boss": AGE, **FEATURES}) == [*MODELS, "boss"]


@pytest.mark.parametrize("name", ["estimated_salary", "wind_forecast", "pred_time"])
def test_a_prediction_of_another_quantity_is_a_feature(models, name):
    assert models({name: FEATURES["income"], "actual": Y, "pred_a": GOOD}) == ["pred_a"]


def test_nonsense_named_like_its_rival_is_still_a_model(models):
    assert models({"actual": Y, "pred_a": GOOD, "pred_b": FEATURES["income"]})[1] == "pred_b"


def test_errors_and_bounds_are_known_by_their_values_in_any_language(models):
    change, weak = Y - 50, (FAIR - 50) / 3
    columns = {"actual": change, "arvio": weak, "virhe": change - weak}
    assert models(columns | {"arvio ala": weak - 4, "arvio ylä": weak + 4}) == ["arvio"]
    assert models({"actual": Y, "arvio": GOOD, "arvio plus": GOOD + 4}) == ["arvio", "arvio plus"]


def test_a_close_model_is_not_the_error_of_one_that_predicts_almost_nothing(models):
    change = Y - 50
    columns = {"actual": change, "timid": (FAIR - 50) / 1000, "sharp": change * 1.01}
    assert models(columns) == ["timid", "sharp"]


@pytest.mark.parametrize(
    ("columns", "expected"),
    [
        ({"truth": Y, "response": GOOD, "se": AGE / 20}, ["response"]),
        ({"y": Y, "mean": GOOD, "obs_ci_lower": GOOD - 9, "obs_ci_upper": GOOD + 9}, ["mean"]),
        (
            {"kw": Y, "kw_q0.10": GOOD - 9, "kw_q0.50": GOOD, "kw_q0.90": GOOD + 9},
            ["kw_q0.50"],
        ),
        (
            {"y": Y, "gbm_q10": GOOD - 9, "gbm_q50": GOOD, "gbm_q90": GOOD + 9, "ols": FAIR},
            ["gbm_q50", "ols"],
        ),
        ({"y": Y, "gbm": GOOD, "gbm_q50": FAIR}, ["gbm"]),
        ({"y": Y, "ols": GOOD, "Quantile_50": FAIR}, ["ols", "Quantile_50"]),
    ],
    ids=["mlr3", "statsmodels", "darts", "own median", "spare median", "lone median"],
)
def test_the_point_predictions_are_found_among_a_tools_other_columns(read, columns, expected):
    predictions = read(csv(columns)).predictions
    assert (predictions.actual.tolist(), list(predictions.models)) == (Y.tolist(), expected)


def test_a_training_fit_in_a_column_of_its_own_is_not_scored(numbers):
    late = np.arange(ROWS) >= 40
    columns = {"train_pred": np.where(late, np.nan, Y), "test_pred": np.where(late, GOOD, np.nan)}
    actual, found = numbers(csv({"actual": Y, **columns}))
    assert (actual, list(found)) == (Y[late].tolist(), ["test_pred"])


@pytest.mark.parametrize(
    "columns",
    [{"trend": FAIR, "yhat": GOOD}, {"spend": Y, "prediction": 50 + GOOD / 10_000}],
    ids=["trend", "flat"],
)
def test_a_column_that_only_resembles_the_predictions_is_not_taken_unasked(read, columns):
    with pytest.raises(InputError, match="No column has both"):
        read(csv(columns))


def test_two_columns_that_each_claim_to_be_actual_get_a_question(read):
    with pytest.raises(AmbiguityError) as caught:
        read(csv({"y": Y, "life_true": Y * 1.3, "pred": GOOD}))
    assert set(caught.value.ways_out[0].among) == {"y", "life_true"}


def test_the_model_is_never_offered_as_another_actual_column(read):
    (note,) = read(csv({"paid": Y, "prediction": GOOD})).notes
    assert (note.kind, note.way_out) == ("actual", None)


def test_a_prediction_that_names_no_target_goes_to_the_one_that_it_predicts(read):
    other = random.permutation(Y)
    text = csv({"true_size": Y, "pred_size": GOOD, "true_variance_mm": other, "pred_v": other + 1})
    assert list(read(text, target="size").predictions.models) == ["pred"]
    assert list(read(text, actual="true_variance_mm").predictions.models) == ["pred_v"]


@pytest.mark.parametrize(("header", "labels"), [("run", "abc"), ("alpha", (0.1, 0.5, 0.9))])
def test_named_runs_and_penalties_are_models(models, header, labels):
    each = zip(labels, (GOOD, FAIR, FAIR + random.normal(1, 5, ROWS)), strict=True)
    assert len(models(*({header: label, "y": Y, "pred": own} for label, own in each))) == 3


def test_counts_in_the_same_order_under_each_label_make_a_long_table(models):
    blocks = (
        {"who": who, "y": Y // 10, "pred": own / 10} for who, own in [("A", GOOD), ("B", FAIR)]
    )
    assert models(*blocks) == ["A", "B"]


def test_small_counts_that_recur_by_chance_are_still_two_targets(read):
    counts = np.random.default_rng(0).integers(0, 12, (2, 24))
    blocks = (
        {"id": range(24), "analyte": name, "y": own, "pred": own + 0.5}
        for name, own in zip("ab", counts, strict=True)
    )
    assert read(csv(*blocks)).predictions.actual.tolist() == counts[0].tolist()


def test_bounds_in_a_melted_table_are_not_models(models):
    columns = {"date": DATES, "actual": Y, "forecast": GOOD, "lower": GOOD - 9, "upper": GOOD + 9}
    assert models(pd.DataFrame(columns).melt("date")) == ["forecast"]


def test_a_split_in_code_gets_a_question_and_folds_get_none(read):
    text = csv({"split": np.repeat([0, 1, 2], [36, 14, 10]), "actual": Y, **MODELS})
    with pytest.raises(AmbiguityError) as caught:
        read(text)
    choice = caught.value.ways_out[-1].among[0]
    assert read(text, where=choice).predictions.actual.tolist() == Y[-10:].tolist()
    assert read(text, keep="training").rows_used == ROWS
    assert read(csv({"split": np.arange(ROWS) % 3, "actual": Y, **MODELS})).rows_used == ROWS


def test_a_last_row_of_average_quality_is_data(read):
    quality = ["Good", "Poor"] * (ROWS // 2 - 1) + ["Good", "Average"]
    assert read(csv({"quality": quality, "actual": Y, **MODELS})).rows_used == ROWS


@pytest.mark.parametrize("names", [("store_nbr", "family"), ("Filiale", "Ware")])
def test_two_columns_can_name_a_series_together(read, names):
    rows = pd.MultiIndex.from_product([DATES[:10], [1, 2, 3], ["Eggs", "Milk"]])
    frame = rows.to_frame(index=False, name=["date", *names]).assign(actual=Y, **MODELS)
    dataset = read(csv(frame))
    group = dataset.predictions.names.group
    assert set(group.split(" + ")) == set(names)
    assert dataset.predictions.groups.tolist() == list(range(6)) * 10
    assert read(csv(frame), group=group).table[group].nunique() == 6
    assert read(csv(frame), group=names[1]).predictions.groups.max() == 1


def test_a_lone_feature_is_no_model_but_a_lone_model_in_logs_is(read, models):
    with pytest.raises(InputError, match="No column holds predictions"):
        read(csv({"actual": Y, "year": FEATURES["year"]}))
    assert models({"actual": Y, "mine": np.log(GOOD)}) == ["mine"]


WEAK = random.normal(50, 3, ROWS) - 0.2 * (Y - 50)
WEAK_MODELS = {name: WEAK + random.normal(0, 1, ROWS) for name in ("ridge", "spline", "forest")}


def test_a_model_among_weak_models_is_not_taken_for_their_actual_values(read):
    predictions = read(csv({"observed_yield": Y, **WEAK_MODELS})).predictions
    assert predictions.actual.tolist() == Y.tolist()
    assert list(predictions.models) == ["ridge", "spline", "forest"]


def test_a_header_that_says_actual_gives_way_on_the_scale_only_when_asked(refusal):
    message = refusal(csv({"observed_yield": Y, "spline": WEAK, "forest": WEAK_MODELS["forest"]}))
    assert "from observed_yield and spline" in message


def test_a_timid_model_of_returns_is_scored_in_a_rising_market(models):
    returns = np.linspace(-1, 4, ROWS)
    timid = np.resize([0.02131, 0.01942, 0.02277], ROWS)
    assert models({"y": returns, "bold": returns + GOOD - Y, "timid": timid}) == ["bold", "timid"]


def test_residuals_tell_which_of_two_columns_is_predicted(read, refusal):
    columns = {"heat": FAIR.round(1), "ozone": Y, "fit": GOOD}
    assert read(csv(columns | {"residual": Y - GOOD})).predictions.actual.tolist() == Y.tolist()
    assert "from heat and ozone" in refusal(csv(columns | {"difference": Y - GOOD}))


def test_a_series_named_as_the_target_need_only_be_near_its_forecast(read, refusal):
    columns = {"date": DATES, "rooms": FEATURES["rooms"], "forecast": WEAK}
    assert read(csv(columns | {"target_sales": Y})).predictions.actual.tolist() == Y.tolist()
    assert "choose the actual column" in refusal(csv(columns | {"sales": Y}))
