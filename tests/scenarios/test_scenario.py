"""Scenarios draw what they say, keep their random numbers apart, and agree with theory."""

from dataclasses import replace
from itertools import product

import numpy as np
import pytest

from rootmean.findings import InputError
from rootmean.metrics import compare
from rootmean.scenarios.flaws import (
    BIAS,
    FLAWS,
    GUESSING,
    MISSES,
    NOISE,
    PROPORTIONAL_BIAS,
    PROPORTIONAL_NOISE,
    SHRINKING,
)
from rootmean.scenarios.model import Model
from rootmean.scenarios.presets import DEFAULT
from rootmean.scenarios.scenario import LAST_SEED, MOST_MODELS, MOST_ROWS, Scenario
from rootmean.scenarios.target import LARGEST, Shape, Target

EVERY_FLAW = {
    NOISE: (3,),
    PROPORTIONAL_NOISE: (30,),
    BIAS: (-2,),
    PROPORTIONAL_BIAS: (25,),
    MISSES: (20, 60),
    SHRINKING: (40,),
    GUESSING: (14, 4),
}
MIXES = {
    **{flaw.key: {flaw: amounts} for flaw, amounts in EVERY_FLAW.items()},
    "all": EVERY_FLAW,
    "all but guessing": {flaw: EVERY_FLAW[flaw] for flaw in EVERY_FLAW if flaw is not GUESSING},
}
CROWD = replace(DEFAULT, models=tuple(Model(n, f"Model {n}", EVERY_FLAW) for n in (1, 2, 3)))


def one_model(flaws, target=DEFAULT.target, rows=100):
    return Scenario(target, (Model(1, "only", flaws),), rows)


def test_the_same_seed_gives_the_same_data_and_the_next_gives_other_data():
    first, again, other = CROWD.draw(), CROWD.draw(), CROWD.redrawn().draw()
    np.testing.assert_equal((first.actual, first.models), (again.actual, again.models))
    assert not np.isin(first.actual, other.actual).any()
    assert not np.isin(first.models["Model 1"], other.models["Model 1"]).any()


def test_drawing_again_from_the_last_seed_starts_over():
    assert replace(DEFAULT, seed=LAST_SEED).redrawn().seed == 0


@pytest.mark.parametrize(
    "edited",
    [
        *(CROWD.with_amount(1, flaw, 0, 7) for flaw in FLAWS.values()),
        *(CROWD.with_flaw(1, flaw, present=False) for flaw in FLAWS.values()),
        CROWD.with_name(1, "Renamed"),
        CROWD.without_model(1),
        CROWD.without_model(1).with_new_model(),
        CROWD.with_new_model(),
    ],
)
def test_editing_one_model_changes_neither_the_actual_values_nor_another_model(edited):
    before, after = CROWD.draw(), edited.draw()
    assert edited != CROWD
    assert np.array_equal(before.actual, after.actual)
    for name in ("Model 2", "Model 3"):
        assert np.array_equal(before.models[name], after.models[name])


def test_a_renamed_model_keeps_its_predictions():
    renamed = CROWD.with_name(1, " Renamed ").draw()
    assert np.array_equal(renamed.models["Renamed"], CROWD.draw().models["Model 1"])


def test_twice_the_noise_is_the_same_misses_twice_as_large():
    once, twice = (one_model({NOISE: (sd,)}).draw() for sd in (1, 2))
    assert twice.models["only"] - twice.actual == pytest.approx(
        2 * (once.models["only"] - once.actual)
    )


@pytest.mark.parametrize(
    ("flaws", "rule"),
    [
        ({}, lambda actual: actual),
        ({BIAS: (-3,)}, lambda actual: actual - 3),
        ({PROPORTIONAL_BIAS: (50,)}, lambda actual: 1.5 * actual),
        ({SHRINKING: (25,)}, lambda actual: 0.75 * actual + 2.5),
        ({GUESSING: (7, 0)}, lambda actual: 0 * actual + 7),
        ({MISSES: (50, 4)}, lambda actual: actual + 4),
    ],
)
def test_a_flaw_with_no_chance_in_it_follows_its_rule(flaws, rule):
    drawn = one_model(flaws, rows=20).draw()
    assert drawn.models["only"] == pytest.approx(rule(drawn.actual))


@pytest.mark.parametrize("shape", Shape)
def test_a_target_has_the_mean_and_sd_asked_for(shape):
    values = Target(shape, 10, 6).draw(np.random.default_rng(0), 400_000)
    assert (values.mean(), values.std()) == pytest.approx((10, 6), rel=0.01)


def test_log_normal_values_are_positive_and_skewed():
    values = Target(Shape.LOGNORMAL, 10, 10).draw(np.random.default_rng(0), 100_000)
    assert values.min() > 0
    assert np.median(values) == pytest.approx(10 / 2**0.5, rel=0.02)


def test_counts_are_whole_and_often_zero():
    # A mean of 1 and a variance of 2 make the geometric distribution, which is half zeros.
    values = Target(Shape.COUNTS, 1, 2**0.5).draw(np.random.default_rng(0), 100_000)
    assert np.array_equal(values, np.abs(values).round())
    assert np.mean(values == 0) == pytest.approx(0.5, abs=0.01)


@pytest.mark.parametrize(("mean", "sd"), [(4, 0), (5, 0), (10, 6), (10, 8), (200, 300)])
def test_counts_are_said_to_lack_zeros_when_under_one_in_a_hundred_is(mean, sd):
    target = Target(Shape.COUNTS, mean, sd)
    values = target.draw(np.random.default_rng(0), 100_000)
    assert target.lacks_zeros == (np.mean(values == 0) < 0.01)


@pytest.mark.parametrize("flaws", MIXES.values(), ids=MIXES)
@pytest.mark.parametrize(
    "target", [*(Target(shape, 10, 6) for shape in Shape), Target(Shape.COUNTS, 10, 1)], ids=str
)
def test_the_expected_rmse_is_what_a_large_simulation_gives(target, flaws):
    scenario = one_model(flaws, target, rows=2000)
    draws = [scenario.redrawn(step).draw() for step in range(100)]
    errors = np.hstack([drawn.actual - drawn.models["only"] for drawn in draws])
    assert scenario.expected_rmse()["only"] == pytest.approx(np.mean(errors**2) ** 0.5, rel=0.01)


@pytest.mark.parametrize("shape", Shape)
@pytest.mark.parametrize(
    ("centre", "spread"), list(product((-LARGEST, 0, LARGEST), (0, 1e-9, LARGEST)))
)
def test_every_dial_at_either_end_still_gives_a_comparison(shape, centre, spread):
    target = Target(shape, centre, spread)
    models = tuple(
        Model(
            number,
            end,
            {f: tuple(getattr(d.travel(target), end) for d in f.dials) for f in FLAWS.values()},
        )
        for number, end in enumerate(("low", "start", "high"))
    )
    scenario = Scenario(target, models, rows=30)
    drawn = scenario.draw()
    assert compare(drawn.actual, drawn.models).verdict.best in drawn.models
    assert np.isfinite(list(scenario.expected_rmse().values())).all()


@pytest.mark.parametrize(
    ("scenario", "words"),
    [
        (DEFAULT.with_target(spread=0), "all equal"),
        (DEFAULT.with_target(shape=Shape.LOGNORMAL, centre=-5), "the mean is 0.01"),
        (DEFAULT.with_target(shape=Shape.COUNTS, centre=4, spread=1), "the SD is 2."),
        (DEFAULT.with_target(shape=Shape.COUNTS, spread=4), "Zeros are rare"),
        (DEFAULT.with_amount(2, NOISE, 0, 0), "Model 2 is perfect"),
        (one_model({MISSES: (50, 4)}, rows=10), "most rows"),
    ],
)
def test_an_extreme_setting_gets_a_hint(scenario, words):
    (hint,) = scenario.hints()
    assert words in hint


@pytest.mark.parametrize("name", ["", "  ", "x" * 31, "two\nlines", "model  2", "Actual"])
def test_a_name_must_be_short_visible_and_its_own(name):
    with pytest.raises(InputError, match="name"):
        DEFAULT.with_name(1, name)


def test_a_new_model_avoids_a_name_in_use():
    scenario = DEFAULT.with_name(1, "Model 3").with_new_model()
    assert [model.name for model in scenario.models] == ["Model 3", "Model 2", "Model 4"]


def test_rows_and_models_are_limited():
    with pytest.raises(InputError, match="from 2 to 10,000"):
        replace(DEFAULT, rows=MOST_ROWS + 1)
    with pytest.raises(InputError, match="from 1 to 6"):
        replace(DEFAULT, models=tuple(Model(n, str(n), {}) for n in range(MOST_MODELS + 1)))
