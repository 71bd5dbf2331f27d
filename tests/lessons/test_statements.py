"""What each lesson says is true at every setting of its controls, by plain arithmetic."""

import math
import statistics
from itertools import pairwise

import numpy as np
import pytest

from rootmean.ui.lessons import (
    bias_and_variance,
    held_out,
    in_code,
    one_big_miss,
    real_lead,
    rmse_or_rmsle,
    rmsle_surprises,
    which_to_use,
)


def rms(errors):
    return math.sqrt(np.mean(np.square(errors)))


def log_miss(actual, predicted):
    return abs(math.log((1 + predicted) / (1 + actual)))


def sign(value, decimals):
    return "=" if round(value, decimals) == pytest.approx(value, abs=1e-12) else "≈"


def test_one_big_miss(sweep):
    lesson = one_big_miss
    for screen, last, other in sweep(lesson.show_misses, lesson.LAST, lesson.OTHERS):
        misses = np.array([other, other, other, last])
        root, mean = rms(misses), misses.mean()
        assert screen.numbers("an RMSE of # and an MAE of #.") == [root, mean]
        assert ("RMSE equals MAE" in screen.text) == ("same size" in screen.text) == (last == other)
        if last == other:
            continue
        [gap] = screen.numbers("RMSE is #% above MAE")
        assert gap == 100 * (root / mean - 1)
        assert gap.expected > 0
        if not other:
            assert "as far apart as they can get" in screen.text
            assert root == pytest.approx(math.sqrt(len(misses)) * mean)
            continue
        assert screen.numbers("last miss is #% of all") == [100 * last / misses.sum()]
        squared = 100 * last**2 / (misses**2).sum()
        assert squared > 99 if "over 99%" in screen.text else screen.numbers("and #%") == [squared]


def test_bias_and_variance(sweep):
    lesson = bias_and_variance
    for screen, bias, spread in sweep(lesson.show_parts, lesson.BIAS, lesson.SPREAD):
        dots, mse = screen.chart[0], bias**2 + spread**2
        assert (dots.mean(), dots.std()) == pytest.approx((bias, spread), abs=1e-9)
        assert f"= {bias**2:g} + {spread**2:g} = {mse:g}" in screen.text
        assert screen.numbers(f"RMSE = √# {sign(mse**0.5, 2)} #") == [mse, rms(dots)]
        side = " too high" if bias > 0 else " too low" if bias else ""
        assert f"A bias of {abs(bias):g}{side}, squared" in screen.text
        assert ("With no bias" in screen.text) == (bias == 0)


def test_three_claims(sweep):
    lesson = rmse_or_rmsle
    for screen, small, big in sweep(lesson.show_claims, lesson.SMALL_VALUE, lesson.BIG_PREDICTION):
        cases = {
            "Both small": (small, 1.1 * small),
            "One big": (small, big),
            "Both big": (1e3, big),
        }
        for name, (actual, predicted) in cases.items():
            root, log_root = predicted - actual, log_miss(actual, predicted)
            assert screen.numbers(f"{name}: RMSE #, RMSLE #.") == [root, log_root]
            # The title: RMSLE is close to RMSE only near 0.
            assert log_root < (root if predicted < 0.5 else 0.7 * root)
        share = 100 * log_miss(small, 1.1 * small) / (0.1 * small)
        assert screen.numbers("For # → # it is #%") == [small, 1.1 * small, share]
        assert screen.numbers("For 1,000 → # it is #. Predicting double gives about #") == [
            *(big, log_miss(1000, big), log_miss(1e9, 2e9))
        ]


def test_growing_scale(sweep):
    lesson = rmse_or_rmsle
    for screen, miss, percent in sweep(lesson.show_scales, lesson.MISS, lesson.IN_PERCENT):
        pairs = [(y, y + (y * miss / 100 if percent else miss)) for y in (10, 100, 1000, 10_000)]
        roots, logs = [high - y for y, high in pairs], [log_miss(*pair) for pair in pairs]
        assert screen.numbers("RMSE: #, #, #, #. RMSLE: #, #, #, #.") == roots + logs
        claim = "RMSLE only goes" if percent else "RMSE stays put, while RMSLE fades"
        assert screen.numbers(f"{claim} from # to #.") == [logs[0], logs[-1]]
        assert 1 < logs[-1] / logs[0] < 1.1 if percent else logs[-1] < logs[0] / 100


def test_off_by_one(sweep):
    for screen, offset in sweep(rmse_or_rmsle.show_off_by_one, rmse_or_rmsle.OFFSET):
        logs = [log_miss(actual, actual + offset) for actual in (9, 19, 29, 39)]
        assert offset > 0, "every prediction is too high"
        assert logs[0] > max(logs[1:]), "the first is the worst"
        assert f"RMSE is exactly {offset:g}." in screen.text
        assert screen.numbers("RMSLE is #: a typical miss of about #%") == [
            *(rms(logs), 100 * math.expm1(rms(logs)))
        ]


def test_under_or_over(sweep):
    lesson = rmsle_surprises
    for screen, low, high in sweep(lesson.show_under_and_over, lesson.UNDER, lesson.OVER):
        for predicted in (low, high):
            said = screen.numbers(f"Predicting {predicted:,}: RMSE #, RMSLE #.")
            assert said == [abs(predicted - 1000), log_miss(1000, predicted)]
        assert log_miss(1000, low) > log_miss(1000, 2000 - low), "too low costs more"
        said = screen.numbers("About the same. They score # and #.")
        assert said == [log_miss(1000, 500), log_miss(1000, 2000)]


def test_as_a_factor(sweep):
    for screen, score in sweep(rmsle_surprises.show_factor, rmsle_surprises.SCORE):
        under, over = 1001 / math.exp(score) - 1, 1001 * math.exp(score) - 1
        assert under < 1000 < over, "too low and too high"
        assert screen.numbers("exp(#) ≈ ×#") == [score, math.exp(score)]
        assert screen.numbers("like predicting # or #.") == [under, over]


def test_units(sweep):
    for screen, kilograms in sweep(rmsle_surprises.show_units, rmsle_surprises.WEIGHT):
        scores = [log_miss(weight, 1.2 * weight) for weight in (kilograms / 1e3, kilograms * 1e3)]
        assert screen.numbers("scores # in tonnes and # in grams") == scores


def test_negatives(sweep):
    lesson = rmsle_surprises
    for screen, typed, clip in sweep(lesson.show_negatives, lesson.PREDICTION, lesson.CLIP):
        predicted = max(typed, 0) if clip else typed
        assert ("is counted as 0" in screen.text) == (predicted != typed)
        if predicted <= -1:
            assert screen.numbers("1 + (#) has no logarithm") == [predicted]
        else:
            said = screen.numbers("A prediction of # has an RMSLE of #.")
            assert said == [predicted, log_miss(2, predicted)]


def test_the_best_constant(sweep):
    lesson = which_to_use
    for screen, _, _ in sweep(lesson.show_constants, lesson.SKEW, lesson.HUGE):
        orders = screen.chart[0].tolist()
        mean, median = statistics.fmean(orders), statistics.median(orders)
        log_mean = statistics.geometric_mean(1 + order for order in orders) - 1
        said = [
            screen.numbers(f"the {name}, #.")[0] for name in ("mean", "median", "log-scale mean")
        ]
        assert said == [mean, median, log_mean]
        assert len({each.expected for each in said}) == 3, "three best predictions"
        below = 100 * sum(order < mean for order in orders) / len(orders)
        if "About half of the orders" in screen.text:
            assert (below, mean) == pytest.approx((50, median), rel=0.1)
        else:
            assert mean > 1.05 * median
            assert (
                below > 99 if "over 99%" in screen.text else screen.numbers("above #%") == [below]
            )


def test_is_the_lead_real(sweep):
    lesson, widths = real_lead, {}
    for screen, lead, rows, clicks in sweep(
        lesson.show_draws, lesson.TRUE_LEAD, lesson.ROWS, lesson.AGAIN
    ):
        draws = screen.chart[0]
        data = lesson.scenario_of(rows, lead, lesson.FIRST_SEED + clicks).draw()
        a, b = (rms(predicted - data.actual) for predicted in data.models.values())
        assert screen.numbers("A’s RMSE is # and B’s is #.") == [a, b]
        assert draws[0].lead == pytest.approx(1 - a / b)
        assert (f"Model {'A' if a < b else 'B'} wins" in screen.text) == draws[0].clear

        assert all(draw.clear == (draw.low > 0 or draw.high < 0) for draw in draws)
        ahead, clear = sum(draw.lead > 0 for draw in draws), sum(draw.clear for draw in draws)
        said = screen.numbers("first in # of these 20 draws, and B in #. The lead is clear in #.")
        assert said == [ahead, 20 - ahead, clear]
        assert ("equally good" in screen.text) == (lead == 0)
        assert ("luck rarely hides it" in screen.text) == (clear == 20)
        assert ("B even has" in screen.text) == (lead > 0 and any(d.high < 0 for d in draws))
        widths.setdefault((lead, clicks), []).append(np.mean([d.high - d.low for d in draws]))
    assert all(wide > narrow for each in widths.values() for wide, narrow in pairwise(each))


def test_why_held_out_rows(sweep):
    lesson = held_out
    for screen, degree, rows in sweep(lesson.show_fits, lesson.DEGREE, lesson.TRAINING_ROWS):
        seen, unseen, *_ = screen.chart
        assert len(seen.x) == rows
        curves = [np.polyfit(seen.x, seen.y, each) for each in range(1, degree + 1)]
        training, new = ([rms(np.polyval(c, r.x) - r.y) for c in curves] for r in (seen, unseen))
        said = screen.numbers("RMSE is # on the training rows and # on the held-out")
        assert said == [training[-1], new[-1]]
        assert all(np.diff(training) < 1e-9), "bending never raises the training RMSE"
        if "underfits" in screen.text:
            assert min(training[-1], new[-1]) > 1.5 * lesson.NOISE_SD
        elif "overfits" in screen.text:
            assert screen.numbers("one of degree # scores #") == [np.argmin(new) + 1, min(new)]
            assert training[-1] < min(new) < new[-1] / 1.1
        else:
            assert new[-1] <= 1.1 * min(new) < 1.25 * lesson.NOISE_SD


def test_the_l2_norm(sweep):
    for screen, first, second in sweep(in_code.show_norm, in_code.FIRST, in_code.SECOND):
        norm = math.hypot(first, second)
        assert screen.numbers(f"√(#² + #²) {sign(norm, 2)} #") == [first, second, norm]
        length, root = screen.numbers(f"# ÷ √2 {'≈' if norm else '='} #")
        assert root == rms([first, second])
        assert root == length.expected / math.sqrt(2)
