"""Champion against challenger, and the checks that can hold a decision back."""

import json

import numpy as np
import pytest
from sklearn.metrics import root_mean_squared_error

from benchmarks.verdicts.rates import wrongly_replaced
from benchmarks.verdicts.worlds import EQUAL
from rootmean.metrics import METRICS, compare
from rootmean.metrics.checks import Check

RANDOM = np.random.default_rng(1)
ACTUAL = RANDOM.normal(500, 100, 2000)
MODELS = {
    name: RANDOM.normal(ACTUAL, sd) for name, sd in {"prod": 20, "new": 17, "poor": 30}.items()
}


@pytest.mark.parametrize(
    ("champion", "margin", "outcome", "headline"),
    [
        ("prod", 0, "replace", "Replace prod with new"),
        ("prod", 0.13, "undecided", "Not proven yet: keep prod for now"),
        ("prod", 0.25, "keep", "Keep prod"),
        ("new", 0, "keep", "Keep new"),
        ("new", -0.4, "replace", "Replace new with prod"),
    ],
)
def test_the_outcome_follows_the_margin(champion, margin, outcome, headline):
    result = compare(ACTUAL, MODELS, champion=champion, margin=margin)
    assert (result.to_dict()["decision"]["outcome"], result.verdict.headline) == (outcome, headline)
    assert (result.verdict.rows_needed is not None) == (outcome == "undecided")


def test_the_improvement_is_a_fraction_of_the_champions_score_and_an_amount():
    old, new = (root_mean_squared_error(ACTUAL, MODELS[name]) for name in ("prod", "new"))
    decision = compare(ACTUAL, MODELS, champion="prod").decision
    assert (decision.improvement, decision.difference) == pytest.approx((1 - new / old, old - new))
    assert f"its RMSE is ${old - new:.2f} lower" in decision.describe("$")


def test_the_interval_is_near_a_paired_bootstraps_and_widens_with_more_challengers():
    old, new = ((ACTUAL - MODELS[name]) ** 2 for name in ("prod", "new"))
    rows = np.random.default_rng(0).integers(2000, size=(1000, 2000))
    expected = np.quantile(1 - np.sqrt(new[rows].sum(1) / old[rows].sum(1)), (0.025, 0.975))
    pair = {name: MODELS[name] for name in ("prod", "new")}
    one, two = (compare(ACTUAL, each, champion="prod").decision.interval for each in (pair, MODELS))
    assert one[0] < expected[0] < expected[1] < one[1] < one[0] + 1.5 * np.ptp(expected)
    assert two[0] < one[0] < one[1] < two[1]


@pytest.mark.parametrize("challengers", [1, 4])
def test_at_the_margin_the_champion_is_seldom_replaced(challengers):
    assert wrongly_replaced("margin", EQUAL["100 normal rows"], challengers, 0.1, 200) <= 0.05


def test_a_copy_of_the_champion_or_no_challenger_means_keep():
    for models in ({"prod": MODELS["prod"]}, dict.fromkeys(["copy", "prod"], MODELS["prod"])):
        assert compare(ACTUAL, models, champion="prod").decision.outcome == "keep"


def test_a_champion_without_a_score_cannot_be_judged():
    result = compare(ACTUAL, MODELS | {"prod": -ACTUAL}, champion="prod", metric="rmsle")
    assert (result.decision.outcome, result.decision.improvement) == ("undecided", None)


def test_a_check_with_a_headline_takes_it_and_holds_the_decision_back():
    checks = (Check("copy", "new", "It equals the actual values.", "new looks like a copy"),)
    result = compare(ACTUAL, MODELS, champion="prod", checks=checks)
    verdict = result.verdict
    assert (verdict.headline, verdict.clear, verdict.caution) == (
        "new looks like a copy",
        False,
        None,
    )
    assert verdict.summary.startswith("It equals the actual values.")
    assert (result.decision.outcome, result.starred(result.metric)) == ("undecided", [])


def test_another_check_becomes_the_caution():
    verdict = compare(ACTUAL, MODELS, checks=(Check("scale", "poor", "It is in cents."),)).verdict
    assert (verdict.clear, verdict.caution) == (True, "It is in cents.")


@pytest.mark.parametrize(
    ("rules", "message"),
    [
        ({"champion": "live"}, "choose the champion from prod, new and poor"),
        ({"champion": "prod", "margin": 2}, "fraction below 1"),
        ({"margin": 0.02}, "needs a champion"),
    ],
)
def test_bad_rules_are_refused(rules, message):
    with pytest.raises(ValueError, match=message):
        compare(ACTUAL, MODELS, **rules)


@pytest.mark.parametrize("key", METRICS)
@pytest.mark.parametrize("size", [1.7e308, 1e155, 1e-170, 5e-324])
@pytest.mark.filterwarnings("error")
def test_extreme_values_give_a_decision(key, size):
    actual, one, other = np.random.default_rng(0).uniform(-1, 1, (3, 60))
    lone = np.r_[size, other[1:]]
    rows = {
        "groups": np.arange(60) % 6,
        "times": np.arange(60) // 6,
        "metric": key,
        "champion": "b",
    }
    for by_series in (False, True):
        for values in (
            (actual * size, one * size, other * size),
            (actual, one, lone),
            (lone, one, other),
        ):
            result = compare(
                values[0], {"a": values[1], "b": values[2]}, by_series=by_series, **rows
            )
            assert json.dumps(result.to_dict(), allow_nan=False)
        heavy = compare(
            actual, {"a": one, "b": other}, weights=np.abs(lone), by_series=by_series, **rows
        )
        assert json.dumps(heavy.to_dict(), allow_nan=False)


def test_a_better_unused_column_outranks_the_caution_on_few_rows():
    actual = np.arange(60.0)
    unused = Check("unused", "ours", "The column ours was not scored.")
    assert compare(actual, {"m": actual + 1}, checks=(unused,)).verdict.caution == unused.text
