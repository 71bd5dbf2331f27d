"""The search for weak spots, checked in plain pandas."""

import json
import pickle

import numpy as np
import pandas as pd
import pytest

import rootmean
from benchmarks.weak_spots import KINDS, SPOTS, false_alarms, finds, made_up
from rootmean.diagnosis.spots import rows_of
from rootmean.reports.diagnosis import diagnosis_fields
from rootmean.reports.weak_spots import main_risk, searched_line

ROWS = 3000


def table_with(weak, seed=0, times=3, **columns):
    """One model, whose errors are larger in the weak rows."""
    random = np.random.default_rng(seed)
    predicted = random.uniform(100, 200, len(weak))
    errors = random.normal(size=len(weak)) * np.where(weak, times, 1)
    return pd.DataFrame({**columns, "actual": predicted + errors, "m": predicted})


def spots_of(results):
    return diagnosis_fields(results)["weak_spots"]


def draw(values, seed=1):
    return np.random.default_rng(seed).choice(values, ROWS)


@pytest.mark.parametrize("spot", SPOTS)
def test_doubled_errors_in_a_twentieth_of_the_rows_are_found(spot):
    assert sum(finds(made_up(seed, kind, spot), spot) for seed, kind in enumerate(KINDS)) >= 4


@pytest.mark.parametrize("kind", KINDS)
def test_little_is_reported_where_there_is_nothing_to_find(kind):
    assert false_alarms(kind, 12) <= 1 / 12


DAYS = pd.Series(pd.date_range("2022-01-01", "2024-12-31"))
AWKWARD = {
    "a label with signs": (draw(["a=b", "<5", "=x", "c, d"]), lambda x: x == "=x", ["x= =x"]),
    "spellings": (draw(["Café", " CAFÉ", "b", "c", "d"]), lambda x: x.str.len() > 1, None),
    "a blank label": (draw(np.array(["a", "b", "c", None])), pd.isna, ["x="]),
    "a missing number": (draw([*np.arange(200) / 7, *[np.nan] * 20]), pd.isna, ["x="]),
    "a code": (draw(np.arange(1, 41)), lambda x: x == 17, ["x=17"]),
    "one of many codes": (draw([*range(500), *[217] * 30]), lambda x: x == 217, ["x=217"]),
    "ages": (draw(np.arange(18, 90)), lambda x: x.between(40, 45), ["x>=40", "x<=45"]),
    "over an age": (draw(np.arange(18, 90)), lambda x: x > 77, ["x>=78"]),
    "floats": (draw(np.arange(1, 9999) / 33330), lambda x: x >= 0.25, ["x>=0.25"]),
    "tiny floats": (draw(np.arange(1, 9999) / 1e13), lambda x: x < 1e-10, ["x<1e-10"]),
    "above a mass of 0": (draw([*np.arange(1, 400) / 7, *[0] * 3000]), lambda x: x > 0, ["x>0"]),
    "dates": (draw(DAYS), lambda x: x >= "2024-07-01", ["x>=2024-07-01"]),
    "one date": (draw(DAYS[:20]), lambda x: x == "2022-01-05", ["x=2022-01-05"]),
    "hours": (
        draw(pd.date_range("2024-01-01", periods=300, freq="h")),
        lambda x: x < "2024-01-03",
        ["x<2024-01-03"],
    ),
}


@pytest.mark.parametrize("case", AWKWARD)
def test_a_spot_has_round_limits_that_select_exactly_its_rows(case):
    values, rule, where = AWKWARD[case]
    weak = rule(pd.Series(values)).to_numpy()
    table = table_with(weak, times=6, x=values).rename(columns={"m": "predicted"})
    options = {"actual": "actual", "model": "predicted", "time": "", "group": ""}
    (spot,) = rootmean.compare(table, diagnose=True, **options).to_dict()["weak_spots"]
    assert (spot["where"], spot["rows"]) == (where or spot["where"], weak.sum())
    chosen = rootmean.compare(table, where=spot["where"], **options).dataset.predictions
    assert chosen.actual.tolist() == table.actual[weak].tolist()


def test_a_spot_inside_a_filter_keeps_the_filter():
    region, age = draw(["N", "S", "E"]), draw(np.arange(18, 90), 2)
    table = table_with(region == "S", region=region, age=age).rename(columns={"m": "predicted"})
    filtered = rootmean.compare(table, where=["region=N", "region=S", "age>30"], diagnose=True)
    (spot,) = filtered.to_dict()["weak_spots"]
    assert (spot["where"], spot["rows"]) == (
        ["age>30", "region=S"],
        ((region == "S") & (age > 30)).sum(),
    )


def test_its_figures_are_weighted_means_and_say_which_way_the_model_runs(results_of):
    region = draw(list("ABCDEFGH"))
    table = table_with(region == "C", region=region, w=draw([0, 1, 3], 2))
    table["m"] += np.where(region == "C", 2.5, 0)
    results = results_of(table, weight="w")
    (spot,) = spots_of(results)
    errors, inside = table.actual - table.m, table.region == "C"
    assert spot["rows"] == (inside & (table.w > 0)).sum()
    assert spot["mean"] == pytest.approx(np.average(errors.abs()[inside], weights=table.w[inside]))
    assert spot["lean"] == pytest.approx(np.average(errors[inside], weights=table.w[inside]))
    assert spot["usual"] == pytest.approx(errors.abs()[~inside].mean(), rel=0.1)
    assert "It runs high there" in spot["text"]
    assert main_risk(results, "") == spot["text"]


@pytest.mark.parametrize("metric", ["rmse", "mae", "rmsle", "r2", "mape"])
def test_a_rivals_win_is_given_on_the_ranking_metric(results_of, metric):
    region = draw(list("ABCDEFGHIJ"))
    table = table_with(region == "C", region=region)
    table["rival"] = table.actual + np.random.default_rng(5).normal(size=ROWS) * 1.7
    (spot,) = (
        s
        for s in spots_of(results_of(table, ("m", "rival"), rank_by=metric))
        if s["kind"] == "loses"
    )
    there = table[region == "C"]
    scores = rootmean.metrics.score(there.actual, there[["m", "rival"]])[metric]
    assert (spot["model"], spot["rival"], spot["where"]) == ("m", "rival", ["region=C"])
    assert [spot["score"], spot["rival_score"]] == pytest.approx([scores["m"], scores["rival"]])


def test_large_errors_on_large_values_are_no_weak_spot(results_of):
    random = np.random.default_rng(0)
    size = random.lognormal(0, 2, 20_000)
    table = pd.DataFrame({"size": size, "m": 50 * size * random.lognormal(0, 0.1, len(size))})
    assert (
        spots_of(results_of(table.assign(actual=table.m * random.lognormal(0, 0.3, len(size)))))
        == []
    )


@pytest.mark.parametrize("stores", [6, 40])
def test_a_group_that_stands_out_is_found_though_the_file_is_sorted_by_it(results_of, stores):
    store, day = np.divmod(np.arange(stores * 120), 120)
    table = table_with(store == 3, times=2, store=store, day=day)
    assert [s["where"] for s in spots_of(results_of(table, group="store", time="day"))] == [
        ["store=3"]
    ]


@pytest.mark.parametrize("days", [range(2850, 3000), range(1234, 1400), range(900, 3000)])
def test_a_period_is_found_in_rows_that_are_in_time_order(results_of, days):
    weak = np.isin(np.arange(ROWS), days)
    table = table_with(weak, times=2.5, day=pd.date_range("2015-01-01", periods=ROWS))
    (spot,) = results_of(table, time="day").diagnosis.weak_spots.spots
    assert (rows_of(spot.clauses, table) != weak).sum() < len(days) / 3


def test_a_copy_of_a_column_does_not_repeat_its_spot(results_of):
    age, region = draw(np.arange(18, 90)), draw(list("ABCDEFGH"), 2)
    table = table_with((age > 77) | (region == "C"), age=age, born=2024 - age, region=region)
    assert sorted(spot["where"] for spot in spots_of(results_of(table))) in (
        [["age>=78"], ["region=C"]],
        [["born<=1946"], ["region=C"]],
    )


def test_ids_and_columns_made_from_the_errors_are_not_searched(results_of):
    table = table_with(np.arange(ROWS) < 300, number=np.arange(ROWS), region=draw(list("ABC")))
    errors = table.actual - table.m
    made = {
        "gap": errors.round(2),
        "off": (errors / table.actual).abs(),
        "flag": errors.abs() > 2,
        "grade": pd.cut(errors.abs(), [0, 1, 2, 99], labels=list("abc")),
        "logged": np.log(table.actual),
        "band": pd.qcut(table.actual, 4, labels=list("wxyz")),
    }
    found = results_of(table.assign(**made), ids=["number"]).diagnosis.weak_spots
    assert (found.spots, found.columns, found.leaky) == ((), ("region",), tuple(made))


def test_a_large_file_is_searched_on_a_sample_and_measured_on_every_row(results_of):
    code = np.random.default_rng(1).integers(0, 50, 150_000)
    results = results_of(table_with(code == 7, code=code))
    assert [(s["where"], s["rows"]) for s in spots_of(results)] == [(["code=7"], (code == 7).sum())]
    assert "in a sample of 100,000 rows" in searched_line(results)


@pytest.mark.parametrize(
    ("rows", "columns", "line"),
    [
        (30, ["a"], "With 30 rows, there are too few to search"),
        (300, [], "There are no columns"),
        (300, ["a", "b"], "No clear weak spot in a search of a and b, alone and in pairs"),
    ],
)
def test_finding_nothing_says_what_was_searched(results_of, rows, columns, line):
    results = results_of(
        table_with(np.zeros(rows), **{name: draw([1, 2])[:rows] for name in columns})
    )
    assert searched_line(results).startswith(line)
    table = results.dataset.table
    assert f"worst miss is {(table.actual - table.m).abs().max():.2f} too" in main_risk(results, "")


@pytest.mark.parametrize("metric", rootmean.metrics.METRICS)
@pytest.mark.parametrize("scale", [0, 1e-200, 1, 1e200])
def test_odd_data_gives_strict_json_and_can_be_pickled(results_of, metric, scale):
    values = draw([-2.0, 0, 0, 0, 1, 5])[:200]
    odd = {
        "none": np.nan,
        "same": 1.0,
        "wide": draw([-np.inf, -1e308, 0.1 + 0.2, 1e308])[:200],
        "when": pd.NaT,
    }
    table = pd.DataFrame(
        {**odd, "actual": values * scale, "m": 0.0, "twin": 0.0, "far": values[::-1] * scale}
    )
    results = results_of(table, ("m", "twin", "far"), rank_by=metric)
    fields = json.dumps(diagnosis_fields(results), allow_nan=False)
    assert json.dumps(diagnosis_fields(pickle.loads(pickle.dumps(results)))) == fields
