"""Every claim that a verdict makes, checked against the numbers on many generated comparisons."""

import json
import re
from functools import cache

import numpy as np
import pandas as pd
import pytest

from rootmean.metrics import METRICS, compare

SEEDS = range(600)
NAME = r"m\d+"
NAMES = rf"{NAME}(?:, {NAME})*(?: and (?:{NAME}|\d+ more))?"
RATIOS = {"rmse": 2, "mae": 1}
"""The metrics that are worked out again here, with the power of their loss."""


@cache
def generated(seed):
    """A comparison of some awkward kind, and its rows as a frame."""
    random = np.random.default_rng(seed)
    rows, count = random.choice([6, 30, 120, 600]), random.choice([1, 2, 2, 3, 7])
    groups = random.integers(random.choice([3, 6, 20]), size=rows)
    scale = random.choice([1, 1.25]) ** groups
    actual = scale * random.normal(random.choice([0, 100, 100]), 10, rows)
    rules = {"metric": random.choice([*METRICS, *["rmse", "mae"] * 6]).item()}
    models, size = {}, random.choice([1, 3, 9, 15])
    for index in range(count):
        errors = size * scale * random.choice([1, 1, 1.05, 1.3, 3]) * random.normal(size=rows)
        kind = random.choice(
            ["plain", "wild", "twin", "hair", "exact"], p=[0.72, 0.15, 0.05, 0.05, 0.03]
        )
        if kind == "wild":
            errors[random.integers(rows, size=3)] *= 60
        if kind in ("twin", "hair") and models:
            errors = (models["m0"] - actual) * (1.003 if kind == "hair" else 1)
        models[f"m{index}"] = actual + errors * (kind != "exact")
    if random.random() < 0.5:
        rules |= {"groups": groups, "by_series": random.choice([None, None, True, False])}
    if random.random() < 0.3:
        rules["times"] = pd.Series(groups).groupby(groups).cumcount()
    if random.random() < 0.15:
        rules["weights"] = random.lognormal(0, random.choice([0.5, 4]), rows)
    if random.random() < 0.3:
        rules |= {"champion": "m0", "margin": random.choice([0, 0, 0.05, -0.05]).item()}
    frame = pd.DataFrame(models).sub(actual, axis=0).abs()
    return (
        compare(actual, models, **rules),
        frame,
        pd.Series(rules.get("weights", np.ones(rows))),
        groups,
    )


def scores_of(misses, weights, key):
    power = RATIOS[key]
    return ((misses**power).mul(weights, axis=0).sum() / weights.sum()) ** (1 / power)


@cache
def by_series(seed):
    """Each series' score for each model, and each series' mean weight."""
    result, misses, weights, groups = generated(seed)
    power = RATIOS[result.metric.key]
    sums = (misses**power).mul(weights, axis=0).groupby(groups).sum()
    return sums ** (1 / power), weights.groupby(groups).mean()


def lead(seed, model, other):
    """The model's improvement on the other, by plain pandas."""
    result, misses, weights, _ = generated(seed)
    if result.judged_by == "rows":
        scores = scores_of(misses, weights, result.metric.key)
        return 0 if scores[model] == scores[other] else 1 - scores[model] / scores[other]
    scores, votes = by_series(seed)
    ratios = (scores[model] / scores[other]).fillna(1).clip(0.01, 100)
    return 1 - np.exp(np.average(np.log(ratios), weights=votes))


def number(text):
    return float(text.replace(",", "").replace("−", "-"))


def shows(text, value):
    """Whether a printed number is the value, to the digits that it shows."""
    return abs(number(text) - value) <= 0.5001 * 10 ** -len(text.partition(".")[2])


def said(result):
    verdict = result.verdict
    return " ".join([verdict.summary, verdict.caution or "", verdict.text])


def pair_of(result, name):
    return next(pair for pair in result.leads if pair.b == name)


def blown(result):
    return {blowup.model: blowup for blowup in result.blowups}


def wins(result, name, hair):
    small = result.leads[0].improvement < 0.01
    return name == result.best.name and not result.verdict.tied_with and bool(hair) == small


def close(result, names):
    leader, *rivals = re.findall(NAME, names)
    pairs = [pair_of(result, name) for name in rivals]
    return leader == result.best.name and all(
        not pair.clear
        and pair.improvement < 0.1
        and (pair.b not in blown(result) or not pair.difference)
        for pair in pairs
    )


def lucky(result, name):
    plain = [pair for pair in result.leads if not pair.clear and pair.b not in blown(result)]
    return name not in blown(result) and plain and all(pair.improvement >= 0.1 for pair in plain)


def huge(result, name, count):
    return result.verdict.tied_with and len(blown(result)[name].rows) == int(count)


def unbeaten(result, clearly):
    gains = np.nan_to_num(result.baseline.improvements)
    return not result.beats_baseline and (0 < gains.max() < 0.1 if clearly else gains.max() < 1e-9)


def replaces(result, champion, challenger):
    decision = result.decision
    first = next(model.name for model in result.models if model.name != champion)
    sure = decision.improvement == 1 or decision.interval[0] > decision.margin
    return challenger == first and sure and decision.improvement > decision.margin


def keeps(result, _champion):
    return all(gap.improvement <= result.margin + 1e-9 for gap in result.gaps)


def undecided(result, _champion):
    decision = result.decision
    if decision.improvement is None:
        return not result.gaps
    sure = decision.interval is not None and decision.interval[0] > decision.margin
    return decision.improvement > decision.margin and not sure


def few_rows(result):
    weights = result.predictions.weights
    return (result.rows if weights is None else weights.sum() ** 2 / (weights @ weights)) < 10


CONSTANT = "(?:a constant guess|each series' own constant)"
HEADLINES = {
    rf"({NAME}) wins on [^,]+(?:, series by series)?(, by a hair)?": wins,
    rf"Too close to call between ({NAMES})": close,
    rf"({NAME}) is ahead, but (?:it could be luck|not steadily)": lucky,
    rf"{NAME} leads: ({NAME}) has (\d+) huge miss(?:es)?": huge,
    rf"({NAME}) leads, despite (\d+) huge miss(?:es)?": huge,
    rf"(?:No model|{NAME} does not) (clearly )?beats? {CONSTANT}": unbeaten,
    rf"{NAME} is ahead of {CONSTANT}, but that is not proven": lambda result: (
        not result.beats_baseline and np.nanmax(result.baseline.improvements) >= 0.1
    ),
    rf"{NAME} beats {CONSTANT}": lambda result: (
        result.beats_baseline and (not result.previous_value or result.previous_value.beaten)
    ),
    rf"Replace ({NAME}) with ({NAME})": replaces,
    rf"Keep ({NAME})": keeps,
    rf"Not proven yet: keep ({NAME}) for now": undecided,
    "Too few rows to tell": few_rows,
    rf"{NAME} (?:leads, but there is|has) no test.*": lambda result: not result.metric.testable,
    "RMSLE is undefined here": lambda result: result.best is None,
    rf"{NAME} beats {CONSTANT}, but not (clearly )?the previous value": lambda result, clearly: (
        not result.previous_value.beaten and result.previous_value.ahead == bool(clearly)
    ),
    rf"Only {NAME} has a score on .*": lambda result: len(result.ranked) == 1 < len(result.models),
    rf"{NAME} is the only model scored": lambda result: len(result.models) == 1,
}
RARE = 3
"""The last few headlines are too rare to count on meeting."""


def claims(pattern, *, recomputed=False):
    """Each match of the pattern in any verdict, with its seed and comparison."""
    found = [
        (seed, result, *match.groups())
        for seed in SEEDS
        if (result := generated(seed)[0]).metric.key in RATIOS or not recomputed
        for match in re.finditer(pattern, said(result))
    ]
    assert found
    return found


def test_every_headline_is_a_known_one_and_true():
    met = set()
    for seed in SEEDS:
        result = generated(seed)[0]
        headline = result.verdict.headline
        [(pattern, match)] = [
            (each, found) for each in HEADLINES if (found := re.fullmatch(each, headline))
        ]
        assert HEADLINES[pattern](result, *match.groups()), (seed, headline)
        met.add(pattern)
    assert met >= set(list(HEADLINES)[:-RARE])


def test_the_leader_has_the_score_that_is_printed():
    pattern = rf"({NAME}) has the lowest (?:RMSE|MAE)[a-z ]*, ([\d,.]*\d)"
    for seed, result, name, score in claims(pattern, recomputed=True):
        scores = scores_of(*generated(seed)[1:3], result.metric.key)
        assert scores[name] == pytest.approx(scores.min()), seed
        assert shows(score, scores[name]), seed


def test_each_margin_is_the_leaders_lead_over_that_rival():
    pattern = rf"(?<!to )(?<!under )(?<!over )(?<![\d.])([\d.]+)% (?:below|better than) ({NAME})"
    pattern += rf"(?=[,.]| and \d+%)(?!, {NAME})"
    for seed, result, percent, rival in claims(pattern, recomputed=True):
        assert shows(percent, 100 * lead(seed, result.best.name, rival)), seed


def test_a_lead_is_called_clear_or_close_only_where_its_test_says_so():
    pattern = rf"((?:[\d.]+% (?:below|better than) {NAMES}(?: and )?)+), "
    pattern += "(a clear lead|which is too close)"
    for seed, result, margins, ending in claims(pattern):
        for pair in (pair_of(result, name) for name in re.findall(NAME, margins)):
            assert (pair.p_value < 0.05) == (ending == "a clear lead"), seed
            assert pair.clear or pair.improvement < 0.1, seed


def test_wins_are_counted_right():
    pattern = r"best in (\d+) of (\d+) series"
    for seed, result, count, total in claims(pattern, recomputed=True):
        scores = by_series(seed)[0]
        others = scores.drop(columns=result.best.name).min(axis=1)
        won = (scores[result.best.name] < others * (1 - 1e-12)).sum()
        assert (int(count), int(total)) == (won, len(scores)), seed


def test_huge_misses_are_described_right():
    pattern = (
        rf"(\d+) of [\d,]+ rows holds? (?:over )?(\d+)% of the (?:squared )?error of "
        rf"({NAME}), which misses by (?:up to )?([\d,.]*\d)[.;] "
        r"[Ww]ithout th\w+ rows? its \w+ is ([\d,.]*\d)"
    )
    for seed, result, count, share, name, worst, without in claims(pattern, recomputed=True):
        _, misses, weights, _ = generated(seed)
        rows, key = blown(result)[name].rows, result.metric.key
        losses = misses[name] ** RATIOS[key] * weights
        assert len(rows) == int(count), seed
        assert shows(share, min(99, 100 * losses[rows].sum() / losses.sum())), seed
        assert shows(worst, misses[name][rows].max()), seed
        assert shows(without, scores_of(misses.drop(rows), weights.drop(rows), key)[name]), seed


def test_a_decision_gives_the_challengers_true_change():
    pattern = rf"({NAME})(?:, the best of \d challengers,)? is ([\d,.]+)% (better|worse) than (m0)"
    pattern += r"(?: \(|:)"
    for seed, _, challenger, percent, way, champion in claims(pattern, recomputed=True):
        change = 100 * lead(seed, challenger, champion)
        assert shows(percent, change if way == "better" else -change), seed


def test_a_different_winner_is_one():
    for seed, result, name in claims(rf"RMSLE, which [a-z ]+, picks a different winner: ({NAME})"):
        assert (
            name
            == min(
                result.models, key=lambda each: np.nan_to_num(each.scores["rmsle"], nan=np.inf)
            ).name
        )
        assert name != result.best.name, seed
    for seed, result, name in claims(rf"Pooled \w+ picks ({NAME}) instead", recomputed=True):
        assert (
            name == scores_of(*generated(seed)[1:3], result.metric.key).idxmin() != result.best.name
        )


def test_gaps_ticks_and_stars_agree_with_the_tests():
    for seed in SEEDS:
        result = generated(seed)[0]
        verdict, stars = result.verdict, result.starred(result.metric)
        for gap in result.gaps:
            if gap.interval:
                low, high = gap.interval
                assert low - 1e-9 <= gap.improvement <= high + 1e-9, seed
                assert gap.clear == (not low <= 0 <= high), seed
        assert not stars or (stars == [result.best] and verdict.clear and not verdict.tied_with), (
            seed
        )
        assert not verdict.clear or re.search(
            "wins|Replace|Keep|^m. beats [^,]*$", verdict.headline
        ), seed
        assert verdict.rows_needed is None or verdict.rows_needed > result.rows, seed


def test_the_card_is_short_and_says_nothing_twice():
    for seed in SEEDS:
        result = generated(seed)[0]
        verdict = result.verdict
        assert verdict.summary.count(". ") <= 1, seed
        assert ". " not in (verdict.caution or ""), seed
        assert verdict.caution is None or verdict.caution not in verdict.summary, seed
        assert not re.search(
            r"nan|inf\b|None|undefined%|  ", f"{verdict.summary} {verdict.text}"
        ), seed
        json.dumps(result.to_dict(), allow_nan=False)
