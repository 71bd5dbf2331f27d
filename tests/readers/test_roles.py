"""Which column is which, where the values confirm or overrule what the headers propose."""

import numpy as np
import pandas as pd
import pytest

from rootmean.findings import AmbiguityError, InputError

ROWS = 80
random = np.random.default_rng(3)
AREA = random.uniform(40, 200, ROWS).round(1)
PRICE = (1500 * AREA + random.normal(0, 20_000, ROWS)).round()


def near(values=PRICE, noise=0.1):
    return values + random.normal(0, noise * values.std(), len(values))


GOOD, FAIR = near(), near(noise=0.3)
FEATURES = {
    "area": AREA,
    "age": random.integers(0, 90, ROWS),
    "Year_Sold": random.integers(2006, 2011, ROWS),
    "pool": random.integers(0, 2, ROWS),
}


def csv(columns):
    return pd.DataFrame(columns).to_csv(index=False)


@pytest.fixture
def roles(read):
    def roles(columns, **choices):
        predictions = read(csv(columns), **choices).predictions
        return predictions.names.actual, list(predictions.models)

    return roles


@pytest.fixture
def problem(read):
    def problem(content, **choices):
        with pytest.raises(InputError) as caught:
            read(content, **choices)
        return caught.value

    return problem


def test_the_only_column_that_fits_the_predictions_is_the_actual_one_and_is_named(read):
    dataset = read(csv({**FEATURES, "paid": PRICE, "prediction": GOOD}))
    (note,) = (note for note in dataset.notes if note.kind == "actual")
    assert dataset.predictions.actual.tolist() == PRICE.tolist()
    assert "paid was taken" in note.text
    assert (note.way_out.option, note.way_out.among) == ("actual", tuple(FEATURES))


@pytest.mark.parametrize("header", ["actual", "y", "price"])
def test_an_actual_column_that_a_header_names_needs_no_note(read, header):
    assert read(csv({header: PRICE, "price_pred": GOOD})).notes == ()


@pytest.mark.parametrize(
    "others",
    [
        {"income": random.permutation(PRICE)},
        {"paid_lag_1": near()},
        {"upper": PRICE + 9000, "error": PRICE - GOOD},
        {"label": FEATURES["pool"]},
        {"actual_age": FEATURES["age"]},
        {"Obs": np.arange(ROWS) + 1},
        {"x": AREA, "y": FEATURES["age"]},
    ],
    ids=lambda others: next(iter(others)),
)
def test_a_column_that_cannot_be_the_target_is_no_rival(roles, others):
    assert roles({**others, "paid": PRICE, "forecast": GOOD}) == ("paid", ["forecast"])


def test_two_columns_that_fit_are_the_only_ones_offered(problem):
    found = problem(csv({**FEATURES, "paid": PRICE, "list_price": near(), "prediction": GOOD}))
    assert isinstance(found, AmbiguityError)
    assert found.ways_out[-1].among == ("paid", "list_price")


@pytest.mark.parametrize("lone", [{"list_price": PRICE}, {"price_lag": PRICE}, {"area": AREA}])
def test_a_lone_column_that_is_in_doubt_is_one_click_away_and_no_question(problem, lone):
    found = problem(csv({**lone, "prediction": GOOD}))
    assert not isinstance(found, AmbiguityError)
    assert found.ways_out[-1].value in lone


def test_pycaret_on_unlabelled_data_has_no_target(problem):
    assert "No column has" in str(problem(csv({**FEATURES, "prediction_label": GOOD})))


@pytest.mark.parametrize(
    "names",
    [
        ("Umsatz", "Schätzung Anna", "Schätzung Ben"),
        ("myynti", "anna_arvio", "ben_arvio"),
        ("pris", "pris_a", "pris_b"),
        ("价格", "方案甲", "方案乙"),
        ("logS exp", "ESOL", "Weave"),
    ],
)
def test_a_family_of_columns_beside_one_other_are_its_models(roles, names):
    columns = dict(zip(names, (PRICE, GOOD, FAIR), strict=True))
    assert roles({"rooms": FEATURES["age"], **columns}) == (names[0], list(names[1:]))


def test_columns_on_another_scale_are_features_and_a_poor_guess_is_a_model(read):
    guesses = {"intern": random.permutation(PRICE), "flat": 150_000, "hopeful": 2 * FAIR}
    dataset = read(csv({"actual": PRICE, "ours": GOOD, **FEATURES, **guesses}))
    assert list(dataset.predictions.models) == ["ours", *guesses]
    assert dataset.unused_columns == tuple(FEATURES)


def test_a_weak_model_of_values_around_zero_is_a_model(roles):
    returns = random.normal(0, 1, ROWS)
    columns = {"actual": returns, "mine": random.normal(0, 0.02, ROWS), "up": returns.round() > 0}
    assert roles(columns | {"volume": PRICE, "up": columns["up"] * 1})[1] == ["mine"]


@pytest.mark.parametrize("model", ["y_pred", "forest"])
def test_features_named_like_models_are_features(roles, model):
    columns = {"actual": PRICE, model: GOOD, "M2": AREA, "trees": AREA // 30}
    assert roles(columns)[1] == [model]


@pytest.mark.parametrize("names", [("pred_a", "pred_b"), ("forest", "lstm")])
@pytest.mark.parametrize("faulty", [np.log(FAIR), FAIR / 1000, 0, PRICE], ids=range(4))
def test_a_faulty_model_is_still_a_model(roles, names, faulty):
    assert roles({"actual": PRICE, names[0]: GOOD, names[1]: faulty})[1] == list(names)


def test_an_uncalculated_column_is_a_model_like_its_namesake(roles):
    columns = {"actual": PRICE, "Plan A": GOOD, "Plan B": 0, "holiday": 0}
    assert roles(columns)[1] == ["Plan A", "Plan B"]


@pytest.mark.parametrize(
    "name",
    [
        *("pred_all_features", "xgb_squared_loss", "lr_low", "lag_llama_pred"),
        *("Quantile Regression", "error_correction_model", "y_test_svr"),
    ],
)
def test_one_word_does_not_make_a_model_an_error_or_a_bound(roles, name):
    assert roles({"actual": PRICE, "pred_lr": FAIR, name: GOOD})[1] == ["pred_lr", name]


def test_errors_and_bounds_that_track_the_target_are_not_models(read):
    change = random.normal(0, 1, ROWS)
    weak = 0.1 * near(change, 2)
    columns = {"actual": change, "xgb": weak, "xgb_error": (change - weak).round(3)}
    dataset = read(csv(columns | {"xgb_low": weak - 0.01, "xgb_high": weak + 0.01}))
    assert (list(dataset.predictions.models), dataset.possible_models) == (["xgb"], ())


def test_a_prediction_of_something_else_is_not_a_model(roles):
    columns = {"Actual Price": PRICE, "Predicted Price": GOOD, "Predicted Return": GOOD / PRICE}
    assert roles(columns | {"forecast_horizon": FEATURES["age"]})[1] == ["Predicted Price"]


def test_the_median_is_the_model_where_there_are_only_quantiles(roles):
    columns = {"actual": PRICE, "p10": GOOD - 9000, "p50": GOOD, "p90": GOOD + 9000}
    assert roles(columns)[1] == ["p50"]


def test_only_unused_columns_that_could_be_models_are_possible_ones(read):
    others = {"ours": GOOD, "paid": PRICE, "price_lag": near(), "upper": GOOD + 9000, **FEATURES}
    assert read(csv({"actual": PRICE, "xgb_pred": FAIR, **others})).possible_models == ("ours",)


def test_codes_for_missing_values_do_not_change_the_roles(roles):
    rain = np.where(np.arange(ROWS) % 8, AREA, -9999)
    columns = {"rain": rain, "forest": near(AREA), "linear": near(AREA), "height": PRICE / 20}
    assert roles(columns) == ("rain", ["forest", "linear"])


def test_setting_a_model_aside_changes_no_other_role(read):
    text = csv({"paid": PRICE, "prediction": GOOD, "forest": FAIR, "before_lag": near()})
    dataset = read(text, drop="Prediction")
    assert (dataset.predictions.names.actual, *dataset.predictions.models) == ("paid", "forest")
    assert dataset.possible_models == ()


def test_setting_aside_an_unknown_model_or_all_of_them_is_refused(problem):
    text = csv({"actual": PRICE, "forest": GOOD, "linear": FAIR})
    assert problem(text, drop="lasso").ways_out[0].among == ("forest", "linear")
    assert "Every model is set aside" in str(problem(text, drop=("forest", "linear")))


def files(**columns):
    return {f"{name}.csv": csv({"id": range(ROWS), **own}) for name, own in columns.items()}


@pytest.mark.parametrize(
    ("truth", "entries"),
    [
        ("test_labels", ("team1_solution", "team2")),
        ("housing_solution", ("alice", "bob")),
        ("solution", ("alice_test", "bob_solution")),
    ],
)
def test_the_file_of_actual_values_is_found_and_named(read, truth, entries):
    columns = {entries[0]: {"price": GOOD}, truth: {"price": PRICE}, entries[1]: {"price": FAIR}}
    dataset = read(files(**columns))
    (note,) = (note for note in dataset.notes if note.kind == "source")
    assert dataset.predictions.actual.tolist() == PRICE.tolist()
    assert f"price in {truth}.csv" in note.text


@pytest.mark.parametrize("names", [("team1_solution", "team2", "data"), ("my_solution", "test")])
def test_a_weak_hint_in_a_files_name_gets_a_question(problem, names):
    found = problem(files(**{name: {"price": near()} for name in names}))
    assert found.option == "solution"


@pytest.mark.parametrize(
    ("truth", "entry"),
    [
        ({"price": PRICE}, {**FEATURES, "prediction_label": GOOD}),
        ({**FEATURES, "price": PRICE}, {"prediction": GOOD}),
        ({**FEATURES, "price": PRICE}, {**FEATURES, "price": GOOD}),
        ({"price": PRICE}, {"area": AREA, "mine": GOOD}),
    ],
)
def test_features_in_either_file_are_passed_over(numbers, truth, entry):
    actual, models = numbers(files(entry=entry, labels=truth))
    assert (actual, *models.values()) == (PRICE.tolist(), GOOD.tolist())


def test_an_error_is_known_by_its_values_under_a_header_that_says_forecast(roles):
    misses = {"gap to forecast": PRICE - GOOD, "% off forecast": 100 * (PRICE / GOOD - 1)}
    assert roles({"actual": PRICE, "forecast": GOOD, **misses})[1] == ["forecast"]


def test_yesterdays_value_beside_models_is_only_a_possible_model(read):
    dataset = read(csv({"Actual": PRICE, "PrevClose": near(), "LSTM": GOOD, "Plan": FAIR}))
    assert list(dataset.predictions.models) == ["LSTM", "Plan"]
    assert dataset.possible_models == ("PrevClose",)


def test_a_lone_series_is_the_target_of_a_forecast_that_is_near_it(roles):
    steps = np.arange(ROWS)
    columns = {"date": pd.date_range("2024-01-01", periods=ROWS), "rate": 7000 + steps}
    assert roles(columns | {"forecast": 7000 - steps}) == ("rate", ["forecast"])


def test_ids_that_say_forecast_are_not_models(roles):
    ids = [f"FCST-{row}" for row in range(ROWS)]
    assert roles({"ref": ids, "actual": PRICE, "mine": GOOD})[1] == ["mine"]


def test_a_horizon_is_no_model_but_a_model_may_be_named_for_one(roles):
    columns = {"actual": FEATURES["age"], "horizon_days": FEATURES["age"][::-1]}
    assert roles(columns | {"mine": near(FEATURES["age"])})[1] == ["mine"]
    assert roles({"actual": PRICE, "pred_horizon_1": GOOD, "pred_2_step": FAIR})[1] == [
        "pred_horizon_1",
        "pred_2_step",
    ]


def test_two_ordered_columns_numbered_like_an_interval_are_its_bounds(roles):
    columns = {"actual": PRICE, "pred_mean": GOOD, "pred_5": GOOD - 9000, "pred_95": GOOD + 9000}
    assert roles(columns | {"pred_20": FAIR, "pred_80": near()})[1] == [
        *("pred_mean", "pred_20", "pred_80")
    ]


def test_of_two_columns_named_as_actual_a_weak_model_is_of_the_one_on_its_scale(read):
    frame = pd.DataFrame(
        {"observed_price": PRICE, "observed_share": AREA / 200, "forecast": PRICE.mean() - AREA}
    )
    assert read(frame.to_csv(index=False)).predictions.names.actual == "observed_price"


def scaled_features(prefix):
    """Noise with many digits, of which the fifth and the ninth are on the scale of the prices."""
    noise = np.random.default_rng(0).normal(size=(12, ROWS))
    noise[[4, 8]] = PRICE.mean() + PRICE.std() * noise[[4, 8]]
    return {f"{prefix}{number}": values for number, values in enumerate(noise, 1)}


def test_numbered_features_that_are_on_the_scale_by_chance_are_no_models(roles):
    columns = scaled_features("V") | {"y_true": PRICE, "y_pred": GOOD}
    assert roles(columns) == ("y_true", ["y_pred"])


def test_a_useless_numbered_model_is_scored_beside_its_kind(roles):
    columns = {"actual": PRICE, "pred": GOOD, "v1": FAIR, "v2": FAIR[::-1], "v3": GOOD + 1}
    assert roles(columns) == ("actual", ["pred", "v1", "v2", "v3"])


def test_many_digits_make_no_model_where_the_features_have_them_too(roles):
    columns = {"kestrel": FAIR} | scaled_features("pc") | {"actual": PRICE, "forest": GOOD}
    assert roles(columns) == ("actual", ["kestrel", "forest"])


@pytest.mark.parametrize("names", [("old", "new"), ("model_1", "model_2"), ("M1", "M2")])
@pytest.mark.parametrize("prefix", ["V", "pc"])
def test_a_useless_model_beside_a_good_one_is_scored_among_features(roles, names, prefix):
    models = dict(zip(names, (FAIR[::-1], GOOD), strict=True))
    features = {f"{prefix}{n}": np.random.default_rng(n).normal(size=ROWS) for n in range(1, 7)}
    assert roles(features | models | {"actual": PRICE}) == ("actual", list(names))


def test_repeated_measures_of_one_actual_value_are_rows_and_not_models(roles):
    columns = {"patient_id": np.arange(ROWS).repeat(2), "eye": ["left", "right"] * ROWS}
    columns |= {"actual": (actual := PRICE.repeat(2)), "xgb": near(actual), "rf": near(actual)}
    assert roles(columns) == ("actual", ["xgb", "rf"])
