"""Why RMSE and RMSLE disagree."""

import numpy as np
import pytest

from rootmean.metrics import compare
from rootmean.metrics.diagnosis.disagreement import disagreement_of

SEEDS = range(5)


def explained(actual, **models):
    return disagreement_of(compare(actual, models))


@pytest.mark.parametrize("seed", SEEDS)
def test_errors_of_one_size_against_errors_in_proportion_are_put_down_to_size(seed):
    random = np.random.default_rng(seed)
    actual = 100 + random.lognormal(6, 1.3, 3000)
    even = actual + random.uniform(-90, 90, 3000)
    scaled = actual * random.lognormal(0, 0.06, 3000)
    found = explained(actual, even=even, scaled=scaled)
    assert found.cause == "size"
    small = actual < float(found.text.split(" is below ")[1].split()[0].replace(",", ""))
    for rows, winner in ((small, "scaled"), (~small, "even")):
        models = {"even": even[rows], "scaled": scaled[rows]}
        assert {
            compare(actual[rows], models, metric=key).best.name for key in ("rmse", "rmsle")
        } == {winner}


@pytest.mark.parametrize("seed", SEEDS)
def test_ten_predictions_of_zero_are_put_down_to_those_rows(seed):
    random = np.random.default_rng(seed)
    actual = random.uniform(500, 3000, 3000)
    good = actual + random.normal(0, 60, 3000)
    good[:10] = 0
    found = explained(actual, good=good, fair=actual + random.normal(0, 150, 3000))
    assert found.cause == "rows"
    assert "because of 10 rows of 3,000 on which good is far off" in found.text
    assert found.text.endswith("good beats fair on both.")


def test_a_few_huge_misses_are_put_down_to_those_rows():
    random = np.random.default_rng(0)
    actual = random.uniform(500, 3000, 3000)
    good = actual + random.normal(0, 60, 3000)
    good[:3] += 9000
    found = explained(actual, good=good, fair=actual + random.normal(0, 150, 3000))
    assert found.text.startswith("fair wins RMSE and good wins RMSLE, because of 3 rows")


@pytest.mark.parametrize("noise", [0, 20])
def test_too_low_against_too_high_is_put_down_to_direction(noise):
    random = np.random.default_rng(0)
    actual = random.uniform(450, 3000, 3000)
    low, high = (actual + random.normal(shift, noise, 3000) for shift in (-300, 340))
    assert explained(actual, low=low, high=high).cause == "direction"


def test_equal_models_that_disagree_by_chance_have_no_single_cause():
    causes = []
    for seed in range(120):
        random = np.random.default_rng(seed)
        actual = random.uniform(100, 1000, 500)
        a, b = actual + random.normal(0, 15, (2, 500))
        causes += [found.cause] if (found := explained(actual, a=a, b=b)) else []
    assert causes.count("mixed") > 0.9 * len(causes) > 15


def test_there_is_nothing_to_explain_where_they_agree_or_rmsle_is_undefined():
    assert explained([1, 2, 3], a=[1, 2, 4], b=[3, 5, 9]) is None
    assert explained([1, 2, 3], a=[-1, 2, 3], b=[9, 9, 9]) is None
