"""Blends and straight-line corrections."""

import numpy as np
import pandas as pd
import pytest
from scipy.optimize import minimize

from rootmean import InputError
from rootmean.reports.diagnosis import diagnosis_fields

ROWS = 2000
BLEND = "Blend (derived)"


def table_of(seed=0, shared=0.0, rows=ROWS, **spreads):
    random = np.random.default_rng(seed)
    actual, common = random.uniform(100, 200, rows), random.normal(0, shared, rows)
    models = {name: actual + common + random.normal(0, sd, rows) for name, sd in spreads.items()}
    return pd.DataFrame({"actual": actual, **models})


def remedies(results):
    return {each["kind"]: each for each in diagnosis_fields(results)["remedies"]}


def test_a_blend_has_the_shares_of_least_squared_error_and_scores_as_promised(results_of):
    table = table_of(a=2, b=3, c=4, wild=1e7)
    results = results_of(table, ("a", "b", "c", "wild"))
    blend = remedies(results)["blend"]
    errors = table[["a", "b", "c"]].sub(table.actual, axis=0).to_numpy()
    sums_to_one = {"type": "eq", "fun": lambda shares: shares.sum() - 1}
    best = minimize(
        lambda shares: np.mean((errors @ shares) ** 2), [1, 0, 0], constraints=sums_to_one
    )
    assert blend["fit"]["shares"] == pytest.approx(dict(zip("abc", best.x, strict=True)), abs=1e-3)
    added = results.changed(derive="blend")
    assert (blend["clear"], added.verdict.best) == (True, BLEND)
    assert np.sqrt(np.mean((table.actual - added.dataset.table[BLEND]) ** 2)) == pytest.approx(
        blend["score"]
    )
    assert remedies(added) == remedies(results)
    assert BLEND not in added.changed(derive=()).dataset.table


def test_models_that_miss_the_same_rows_gain_nothing(results_of):
    table = table_of(shared=5, a=0.01, b=1)
    blend = remedies(results_of(table, ("a", "b")))["blend"]
    assert (blend["clear"], blend["text"]) == (
        False,
        "The models miss the same rows, so a blend would not help.",
    )


@pytest.mark.parametrize("offset", [0, 1e9])
def test_a_model_trained_on_logs_is_corrected_by_the_least_squares_line(results_of, offset):
    random = np.random.default_rng(0)
    predicted = random.uniform(100, 200, ROWS)
    actual = predicted * random.lognormal(0, 0.6, ROWS)
    table = pd.DataFrame({"actual": actual + offset, "m": predicted + offset})
    (found,) = remedies(results_of(table)).values()
    assert found["fit"]["slope"] == pytest.approx(np.polyfit(predicted, actual, 1)[0])
    assert (found["kind"], found["clear"]) == ("rescale", True)
    slope, _, _, sign, intercept = found["text"].replace(",", "").split()[3:8]
    as_worded = float(slope) * table.m + float(sign.replace("−", "-") + intercept)
    assert (table.actual - as_worded).mean() == pytest.approx(0, abs=1)


def test_a_calibrated_model_is_seldom_told_to_rescale(results_of):
    tables = (
        table_of(seed, rows=200, m=5).rename(columns={"m": "actual", "actual": "m"})
        for seed in range(40)
    )
    assert sum(remedies(results_of(table))["rescale"]["clear"] for table in tables) <= 1


@pytest.mark.parametrize("kind", ["blend", "rescale"])
@pytest.mark.parametrize("role", [None, "group", "time"])
def test_no_fit_sees_its_own_row_its_group_or_the_future(results_of, kind, role):
    table = table_of(a=2, b=3).assign(key=np.arange(ROWS) // 100)
    altered = {None: table.index == 1234, "group": table.key == 12, "time": table.key >= 12}[role]
    hidden = table.index <= 1299 if role == "time" else altered

    def derived(table):
        results = results_of(
            table, ("a", "b"), derive=kind, pooled=True, **({role: "key"} if role else {})
        )
        return [*results.dataset.predictions.models.values()][-1]

    before, after = derived(table), derived(table.assign(actual=table.actual + altered))
    assert after[hidden] == pytest.approx(before[hidden], rel=1e-12)
    assert after[~hidden] != pytest.approx(before[~hidden], rel=1e-12)


@pytest.mark.parametrize(
    ("rows", "kind", "words"), [(99, "blend", "two models"), (9, "rescale", "30 rows")]
)
def test_what_cannot_be_derived_is_refused_with_a_way_out(results_of, rows, kind, words):
    results = results_of(table_of(rows=rows, m=1), derive=kind)
    with pytest.raises(InputError, match=words) as refusal:
        _ = results.verdict
    assert results.under(results.options.taking(refusal.value.ways_out[0])).problem is None


def test_judged_by_series_a_blend_serves_the_typical_series_and_not_the_largest(results_of):
    random = np.random.default_rng(0)
    series = np.arange(ROWS) % 20
    scale = np.where(series == 0, 1000, 1 + series)
    actual = scale * random.uniform(100, 200, ROWS)
    spreads = {"a": np.where(series == 0, 9, 1), "b": np.where(series == 0, 1, 1.5)}
    models = {name: actual + scale * random.normal(0, sd) for name, sd in spreads.items()}
    table = pd.DataFrame({"series": series, "actual": actual, **models})
    results = results_of(table, ("a", "b"), group="series", by_series=True)
    blend = remedies(results)["blend"]
    assert blend["fit"]["shares"]["a"] == pytest.approx(1.5**2 / (1 + 1.5**2), abs=0.05)
    assert "in a typical series" in blend["text"]
    assert results.changed(derive="blend").verdict.best == BLEND
