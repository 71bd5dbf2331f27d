"""The paired tests and intervals, against scipy, statsmodels and a published value."""

import numpy as np
import pytest
import statsmodels.api as sm
from scipy import fft, stats
from statsmodels.stats.multitest import multipletests

from benchmarks.verdicts.rates import measure
from benchmarks.verdicts.worlds import EQUAL, HARD, WEIGHTED, better_by_a_tenth
from rootmean.metrics import compare
from rootmean.metrics.inference.pairs import holm


def test_the_published_diebold_mariano_value():
    result = compare([0] * 6, {"a": [0, 1, 2, 3, 4, 5], "b": [0, 2, 3, 3, 5, 6]})
    assert result.pairs[0].p_value == pytest.approx(0.05513, abs=5e-6)


@pytest.mark.parametrize("seed", range(20))
def test_no_p_value_is_below_the_paired_t_tests(seed):
    one, other = np.random.default_rng(seed).normal(size=(2, 300)) * [[1], [1.15]]
    pair = compare(np.zeros(300), {"one": one, "other": other}).pairs[0]
    assert pair.p_value >= stats.ttest_rel(one**2, other**2).pvalue * (1 - 1e-9)
    assert (pair.interval[1] < 0) == (pair.p_value < 0.05)


def test_an_interval_across_groups_matches_clustered_errors():
    random = np.random.default_rng(0)
    groups = random.permutation(np.repeat(np.arange(30), 20))
    errors = random.normal(size=30)[groups] + random.normal(size=600)
    reference = sm.OLS(errors, np.ones(600)).fit(
        cov_type="cluster", cov_kwds={"groups": groups}, use_t=True
    )
    model = compare(errors, {"zero": np.zeros(600)}, groups=groups).models[0]
    assert model.intervals["mean_error"] == pytest.approx(reference.conf_int()[0])


def test_an_interval_on_drifting_errors_comes_from_their_cosine_transform():
    errors = np.random.default_rng(0).normal(size=500).cumsum()
    variance = np.square(fft.dct(errors, norm="ortho")[1:17]).mean() / 500
    expected = stats.t.interval(0.95, 8, errors.mean(), np.sqrt(variance))
    model = compare(errors, {"zero": np.zeros(500)}).models[0]
    assert model.intervals["mean_error"] == pytest.approx(expected)


def test_holms_correction_matches_statsmodels():
    p_values = np.random.default_rng(0).random(15) ** 3
    assert holm(p_values) == pytest.approx(multipletests(p_values, method="holm")[1])


# 150 runs can only catch gross faults; benchmarks/verdicts.py measures the rates.
@pytest.mark.parametrize("name", EQUAL)
def test_equal_models_seldom_get_a_clear_lead(name):
    assert measure(name, EQUAL[name], 2, 150).any_lead <= 0.09


@pytest.mark.parametrize("name", [name for name in HARD if "1,000" in name])
def test_rare_large_misses_seldom_pass_for_a_lead(name):
    assert measure(name, HARD[name], 2, 200).last_wins <= 0.11


def test_a_real_lead_is_usually_found_and_the_interval_usually_covers():
    assert measure("power", better_by_a_tenth, 2, 200).last_wins >= 0.8
    assert measure("coverage", EQUAL["t(3) errors, 1,000 rows"], 2, 200).coverage >= 0.88


@pytest.mark.parametrize("name", WEIGHTED)
def test_heavy_weights_seldom_give_a_clear_lead(name):
    assert measure(name, WEIGHTED[name], 2, 100).any_lead <= 0.08


def test_the_interval_is_fay_and_feuers_gamma():
    losses = np.random.default_rng(0).standard_t(3, 9) ** 2
    total, unseen = losses.sum(), 2 * (losses.max() - losses.mean())
    variance = 9 * losses.var(ddof=1) * (stats.t.ppf(0.975, 8) / stats.norm.ppf(0.975)) ** 2
    means, variances = np.array([total, total + unseen]), np.array([variance, variance + unseen**2])
    ends = stats.gamma.ppf([0.025, 0.975], means**2 / variances, scale=variances / means)
    assert compare(np.sqrt(losses), {"zero": np.zeros(9)}).models[0].intervals[
        "mse"
    ] == pytest.approx(ends / 9)
