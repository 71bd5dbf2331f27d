"""A scenario as a Dataset, and as a file."""

from dataclasses import replace

import numpy as np
import pytest

from rootmean.metrics import score
from rootmean.readers.file import File
from rootmean.readers.reading import Files
from rootmean.scenarios.data import as_csv, generate
from rootmean.scenarios.flaws import NOISE
from rootmean.scenarios.presets import DEFAULT, NOISY_COPIES, PRESETS
from rootmean.scenarios.target import Shape

AWKWARD_NAMES = [
    *("id", "date", "weight", "fold", "error", "residual", "Total", "model", "truth", "y_true"),
    *("prediction", "Model 2_upper", "Model 2-lo-90", "Unnamed: 0", "12", "NA", "=1+1", "-x"),
    *('a,"b";c', "$x_1$", "模型", "Actual price"),
]


def uploaded(scenario):
    return Files.of([File("download.csv", as_csv(scenario))]).read().result().predictions


def assert_same_scores(scenario):
    read, drawn = uploaded(scenario), scenario.draw()
    np.testing.assert_allclose(
        score(read.actual, read.models), score(drawn.actual, drawn.models), rtol=1e-9, atol=1e-12
    )


@pytest.mark.parametrize("preset", PRESETS.values(), ids=PRESETS)
def test_a_preset_uploads_to_the_same_scores_and_names(preset):
    assert_same_scores(preset.scenario)
    assert list(uploaded(preset.scenario).models) == [m.name for m in preset.scenario.models]


@pytest.mark.parametrize("name", AWKWARD_NAMES)
def test_a_name_that_means_something_to_the_reader_uploads_to_the_same_scores(name):
    assert_same_scores(DEFAULT.with_name(1, name))


@pytest.mark.parametrize(
    "scenario",
    [
        DEFAULT.with_target(shape=Shape.COUNTS, centre=1).with_amount(1, NOISE, 0, 0),
        DEFAULT.with_target(spread=0),
        replace(DEFAULT, rows=2).without_model(1),
    ],
)
def test_unusual_data_uploads_to_the_same_scores(scenario):
    assert_same_scores(scenario)


def test_the_story_outlasts_a_new_seed_but_no_other_edit():
    assert generate(DEFAULT.redrawn()).story == NOISY_COPIES.notice
    edited = generate(DEFAULT.with_amount(1, NOISE, 0, 4))
    assert (edited.title, edited.story) == ("Your own scenario", "")


def test_every_edit_changes_the_origin():
    edits = [
        DEFAULT,
        DEFAULT.redrawn(),
        replace(DEFAULT, rows=101),
        DEFAULT.with_name(1, "A"),
        DEFAULT.with_target(shape=Shape.LOGNORMAL),
        DEFAULT.with_amount(1, NOISE, 0, 1 + 1e-12),
    ]
    assert len({generate(scenario).origin for scenario in edits}) == len(edits)


def test_the_origin_says_how_to_get_the_data_again():
    assert dict(generate(DEFAULT).origin) == {
        "Scenario": "100 rows. Actual values: normal, mean 10, SD 2. "
        "Model 1: noise SD 1. Model 2: noise SD 3.",
        "Seed": "1",
        "Link": "/simulate?scenario=noisy-copies&seed=1",
    }
