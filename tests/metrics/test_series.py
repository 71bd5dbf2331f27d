"""Judging series by series, against plain pandas, utilsforecast and scipy."""

import numpy as np
import pandas as pd
import pytest
from scipy import stats
from utilsforecast import losses

from benchmarks.verdicts.rates import measure
from benchmarks.verdicts.worlds import SERIES
from rootmean.metrics import METRICS, compare
from rootmean.metrics.inference.duel import duel

MODELS = ["small", "large"]


def backtest(count=30, times=24, growth=1.2):
    """ "small" is the better model in all but the three largest series."""
    random = np.random.default_rng(3)
    series, time = np.indices((count, times)).reshape(2, -1)
    scale = growth**series
    actual = scale * random.normal(100, 10, len(series))
    errors = random.normal(size=(2, len(series))) * scale
    errors[0] *= np.where(series < count - 3, 0.6, 2)
    columns = dict(zip(MODELS, actual + errors, strict=True))
    return pd.DataFrame({"unique_id": series, "ds": time, "y": actual, **columns}).sample(
        frac=1, random_state=0
    )


def judged(frame, models=MODELS, **rules):
    rules = {"by_series": None, "groups": frame.unique_id, "times": frame.ds} | rules
    return compare(frame.y, frame[models], **rules)


@pytest.mark.parametrize("key", ["rmse", "mae", "mse", "mape"])
def test_ratios_and_wins_match_utilsforecast(key):
    frame = backtest()
    scores = getattr(losses, key)(frame, MODELS)
    result = judged(frame, metric=key).to_dict()
    ratio, wins = stats.gmean(scores.large / scores.small), (scores.small < scores.large).sum()
    assert result["judged_by"] == "series"
    assert result["series"] == {
        "count": 30,
        "relative": {"small": 1, "large": pytest.approx(ratio)},
        "wins": {"small": wins, "large": 30 - wins},
    }


def test_the_order_follows_the_series_and_the_scores_stay_pooled():
    apart, pooled = judged(backtest()), judged(backtest(), by_series=False)
    assert (apart.best.name, pooled.best.name) == ("small", "large")
    assert apart.models[0].scores == pooled.models[1].scores
    assert apart.verdict.caution.startswith("Pooled RMSE picks large instead, because it rests on")
    assert pooled.verdict.caution.startswith("Series by series, small is best instead")
    assert (apart.verdict.clear, apart.starred(METRICS["rmse"])) == (True, [])


def test_arrays_are_pooled_unless_asked():
    frame = backtest()
    assert compare(frame.y, frame[MODELS], groups=frame.unique_id).judged_by == "rows"


@pytest.mark.parametrize(
    ("frame", "rules"),
    [
        (backtest(growth=1), {}),
        (backtest(count=4, growth=5), {}),
        (backtest(count=300, times=2, growth=1), {}),
        (backtest(), {"metric": "r2", "by_series": True}),
        (backtest(), {"groups": None, "by_series": True}),
    ],
    ids=["equal scales", "four series", "two rows each", "no ratio", "no series"],
)
def test_rows_are_pooled_where_series_cannot_or_need_not_be_judged(frame, rules):
    assert judged(frame, **rules).judged_by == "rows"


def test_across_short_series_the_test_is_a_t_test_of_the_log_ratios():
    frame = backtest(times=4)
    scores, result = losses.rmse(frame, MODELS), judged(frame, champion="large", by_series=True)
    expected = stats.ttest_1samp(np.log(scores.small / scores.large), 0)
    assert result.pairs[0].p_value == pytest.approx(expected.pvalue)
    assert result.decision.interval == pytest.approx(
        -np.expm1(expected.confidence_interval())[::-1]
    )
    alone = duel(result.predictions, result.metric, *MODELS, by_series=True)
    assert alone.p_value == pytest.approx(expected.pvalue)


def test_an_exact_series_counts_as_a_ratio_of_100_and_two_exact_models_as_1():
    frame = backtest()
    frame["small"] = frame.small.where(frame.unique_id > 1, frame.y)
    frame["large"] = frame.large.where(frame.unique_id > 0, frame.y)
    scores = losses.rmse(frame, MODELS).sort_values("unique_id")
    ratios = [1, 100, *(scores.large / scores.small)[2:]]
    assert judged(frame).series.relative["large"] == pytest.approx(stats.gmean(ratios))


@pytest.mark.parametrize(("key", "centre"), [("rmse", "mean"), ("mae", "median")])
def test_the_baseline_is_each_series_own_constant(key, centre):
    frame = backtest()
    misses = (frame.y - frame.groupby("unique_id").y.transform(centre)).abs()
    expected = misses.mean() if key == "mae" else np.sqrt((misses**2).mean())
    baseline = judged(frame, metric=key).baseline
    assert (baseline.score, baseline.constant) == (pytest.approx(expected), None)


def test_knowing_each_series_level_is_no_skill():
    frame = backtest().assign(level=lambda rows: 100 * 1.2**rows.unique_id)
    assert (
        judged(frame, ["level"]).verdict.headline == "level does not beat each series' own constant"
    )
    pooled = judged(frame, ["level"], by_series=False, times=None)
    assert "no better than each series' own mean" in pooled.verdict.text


# 100 runs can only catch gross faults: a test across series alone gives 28% or more here.
@pytest.mark.parametrize("name", [name for name in SERIES if name.startswith("Shared")])
def test_shared_shocks_seldom_pass_for_a_lead(name):
    assert measure(name, SERIES[name], 2, 100, by_series=True).any_lead <= 0.12
