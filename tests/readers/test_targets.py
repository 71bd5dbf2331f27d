"""Several targets: side by side, stacked in rows, or in a solution with submissions."""

import numpy as np
import pandas as pd
import pytest

from rootmean.findings import InputError
from rootmean.options import DEFAULTS
from rootmean.readers.file import File
from rootmean.readers.names import without_words
from rootmean.readers.reading import Files
from rootmean.results import Results

ROWS = 30
random = np.random.default_rng(5)
# On one scale, so that only the headers can keep them apart.
ACTUAL = {name: random.normal(30, 5, ROWS).round(2) for name in ("fat", "water")}
PREDICTED = {
    (target, model): (values + random.normal(0, noise, ROWS)).round(2)
    for target, values in ACTUAL.items()
    for model, noise in [("forest", 1), ("linear", 2)]
}
ID = {"id": range(ROWS)}


def wide(actual, predicted):
    columns = {actual.format(target): values for target, values in ACTUAL.items()}
    columns |= {predicted.format(*key): values for key, values in PREDICTED.items()}
    return pd.DataFrame(ID | columns)


def stacked(header):
    return pd.concat(
        pd.DataFrame(ID | {header: target, "actual": values}).assign(
            forest=PREDICTED[target, "forest"], linear=PREDICTED[target, "linear"]
        )
        for target, values in ACTUAL.items()
    )


def entry(model, header):
    return pd.DataFrame(ID | {header.format(name): PREDICTED[name, model] for name in ACTUAL})


def submissions(header):
    entries = {model: entry(model, header)[::-1] for model in ("forest", "linear")}
    return entries | {"solution": pd.DataFrame(ID | {"age": range(50, 50 + ROWS)} | ACTUAL)}


def results(frames, **choices):
    frames = frames if isinstance(frames, dict) else {"results": frames}
    files = [File(f"{name}.csv", own.to_csv(index=False).encode()) for name, own in frames.items()]
    return Results(Files.of(files), DEFAULTS.changed(**choices))


def scored(found):
    return {name: list(each.dataset.predictions.models) for name, each in found.targets.items()}


SHAPES = {
    "side by side": wide("{}", "{1}_{0}"),
    "marked as actual": wide("Actual {}", "{0} ({1})"),
    "as y_true": wide("y_true_{}", "{1}_{0}"),
    "stacked": stacked("target"),
    "stacked as variable": stacked("variable"),
    "stacked and long": stacked("trait").melt(["id", "trait", "actual"], None, "model", "pred"),
    "submissions": submissions("{}"),
    "submissions that say so": submissions("pred_{}"),
    "a file for each model": {
        model: entry(model, "{}_pred").assign(**ACTUAL) for model in ("forest", "linear")
    },
}


@pytest.mark.parametrize("shape", SHAPES)
def test_each_target_is_scored_against_its_own_predictions(shape):
    targets = results(SHAPES[shape]).targets
    assert list(targets) == list(ACTUAL)
    for target, each in targets.items():
        predictions = each.dataset.predictions
        order = np.argsort(each.dataset.table["id"].astype(int).to_numpy())
        assert (each.target, each.dataset.rows_read) == (target, ROWS)
        assert predictions.actual[order].tolist() == ACTUAL[target].tolist()
        assert {name: values[order].tolist() for name, values in predictions.models.items()} == {
            model: PREDICTED[target, model].tolist() for model in ("forest", "linear")
        }


@pytest.mark.parametrize("shape", SHAPES)
@pytest.mark.parametrize("choice", [{"model": "linear"}, {"drop": "forest"}])
def test_a_model_is_chosen_or_set_aside_for_every_target(shape, choice):
    assert scored(results(SHAPES[shape], **choice)) == {"fat": ["linear"], "water": ["linear"]}


@pytest.mark.parametrize("shape", ["side by side", "submissions"])
def test_another_targets_columns_are_neither_segments_nor_unused(shape):
    dataset = results(SHAPES[shape], target="Water").dataset
    assert "fat" in dataset.table
    assert {*dataset.segment_columns, *dataset.unused_columns, *dataset.possible_models} <= {"age"}


def test_the_actual_column_or_a_models_column_picks_its_target():
    for choice in {"actual": "water"}, {"model": ("forest_water", "linear_water")}:
        found = results(SHAPES["side by side"], **choice)
        assert (found.targets, found.target) == ({}, "water")
        assert len(found.dataset.predictions.models) == 2


def test_an_unknown_target_is_refused_with_the_known_ones():
    with pytest.raises(InputError, match="no target salt") as caught:
        results(SHAPES["stacked"], target="salt").read().result()
    assert caught.value.ways_out[0].among == ("fat", "water")


def test_the_only_target_can_be_named():
    frame = wide("{}", "{1}_{0}")[["fat", "forest_fat"]]
    assert results(frame, target="fat").target == "fat"
    assert "no target water" in str(results(frame, target="water").problem)


@pytest.mark.parametrize(
    ("name", "rest"),
    [
        ("pred_fat_forest", "pred_forest"),
        ("FatForest", "Forest"),
        ("Fat (forest)", "forest"),
        ("Forest (fat) [g/kg]", "Forest [g/kg]"),
        ("Forest [fat, tuned]", "Forest [tuned]"),
    ],
)
def test_a_name_loses_its_target_and_keeps_its_brackets_whole(name, rest):
    assert without_words(name, {"fat"}) == rest


def test_coordinates_are_two_targets():
    frame = wide("{}", "{1}_{0}")[["fat", "water", "forest_fat", "forest_water"]]
    found = results(frame.set_axis(["x_true", "y_true", "x_pred", "y_pred"], axis=1))
    assert [each.dataset.predictions.actual[0] for each in found.targets.values()] == [
        values[0] for values in ACTUAL.values()
    ]
    assert [len(models) for models in scored(found).values()] == [1, 1]


def test_labels_on_separate_scales_over_the_same_ids_are_targets_under_any_header():
    frame = stacked("Merkmal")
    assert results(frame).targets == {}
    frame.loc[frame["Merkmal"] == "water", ["actual", "forest", "linear"]] *= 100
    assert list(results(frame).targets) == ["fat", "water"]


@pytest.mark.parametrize(
    ("headers", "models"),
    [
        (["a_actual", "a_pred", "b_actual", "b_pred"], ["a_pred", "b_pred"]),
        (["train_actual", "train_pred", "test_actual", "test_pred"], ["test_pred"]),
    ],
)
def test_copies_and_training_columns_are_not_second_targets(headers, models):
    first = ACTUAL["water" if "train" in headers[0] else "fat"]
    columns = first, first + 1, ACTUAL["fat"], PREDICTED["fat", "forest"]
    found = results(pd.DataFrame(dict(zip(headers, columns, strict=True))))
    assert (found.targets, list(found.dataset.predictions.models)) == ({}, models)


def test_a_forecast_of_a_feature_is_no_model():
    load = {"actual": 90 * ACTUAL["fat"], "xgb": 90 * PREDICTED["fat", "forest"]}
    weather = {"temp": ACTUAL["water"], "temp_forecast": PREDICTED["water", "forest"]}
    found = results(pd.DataFrame(load | weather))
    assert (found.targets, list(found.dataset.predictions.models)) == ({}, ["xgb"])


def test_predictions_on_separate_scales_find_their_targets_without_names():
    columns = {"fat": ACTUAL["fat"], "water": 100 * ACTUAL["water"]}
    columns |= {"pred_a": PREDICTED["fat", "forest"], "pred_b": 100 * PREDICTED["water", "forest"]}
    assert scored(results(pd.DataFrame(columns))) == {"fat": ["pred_a"], "water": ["pred_b"]}


def test_a_property_is_a_target_only_over_the_same_rows():
    frame = stacked("property")[1:]
    assert list(results(frame).targets) == ["fat", "water"]
    assert results(frame.assign(id=range(len(frame)))).targets == {}


def test_a_models_name_loses_an_abbreviation_of_its_target(read):
    frame = pd.DataFrame({f"actual_{target}": values for target, values in ACTUAL.items()})
    for (target, model), values in PREDICTED.items():
        frame[f"pred_{target[:3]}_{model}"] = values
    for target in ACTUAL:
        models = read(frame.to_csv(index=False), target=target).predictions.models
        assert list(models) == ["pred_forest", "pred_linear"]
        assert models["pred_linear"].tolist() == PREDICTED[target, "linear"].tolist()


def test_each_label_is_the_target_of_the_predictions_named_like_it():
    frame = wide("{}_label", "{}_{}_prediction")
    models = ["forest_prediction", "linear_prediction"]
    assert scored(results(frame)) == {"fat": models, "water": models}


def test_a_label_beside_its_quantity_is_no_target(read):
    fat = ACTUAL["fat"]
    columns = {"fat_label": (fat > 30) * 1, "fat": fat, "fat_pred": PREDICTED["fat", "forest"]}
    text = pd.DataFrame(columns).to_csv(index=False)
    assert read(text).predictions.actual.tolist() == fat.tolist()


def test_each_gauge_with_observations_is_scored_against_its_own_simulation():
    frame = pd.DataFrame({"rain": PREDICTED["water", "linear"] + 0.00123})
    frame["Main"], frame["Main (observed)"] = PREDICTED["fat", "linear"], np.nan
    frame["Rhine [m]"], frame["Rhine (obs) [m]"] = PREDICTED["fat", "forest"], ACTUAL["fat"]
    frame["Elbe"], frame["Elbe (observed)"] = np.linspace(0, 0.1, ROWS), ACTUAL["water"]
    assert scored(results(frame)) == {"Rhine [m]": ["prediction"], "Elbe": ["prediction"]}
    assert "no_actuals" in [note.kind for note in results(frame).dataset.notes]


@pytest.mark.parametrize("header", ["target", "property"])
def test_a_stacked_target_with_no_actual_values_is_named_and_passed_over(header):
    frame = stacked(header)
    salt = frame[:ROWS].assign(**{header: "salt", "actual": np.nan})
    found = results(pd.concat([salt, frame]))
    assert scored(found) == {"fat": ["forest", "linear"], "water": ["forest", "linear"]}
    assert found.dataset.notes[0].text == "Not scored, for lack of actual values: salt."
