"""Weak spots in words. No sentence here names an id, or a segment too small to test."""

from rootmean.diagnosis.spots import words_of
from rootmean.metrics import Comparison
from rootmean.metrics.diagnosis.segments import FEWEST_ROWS
from rootmean.metrics.diagnosis.spots.measures import Loss, Misses
from rootmean.metrics.diagnosis.spots.weak import Spot
from rootmean.metrics.wording.rounding import counted, listed, rounded, with_unit
from rootmean.results import Results


def places(results: Results) -> list[list[Spot]]:
    """The spots, worst first, with those on the very same rows together."""
    found: dict[object, list[Spot]] = {}
    for spot in results.diagnosis.weak_spots.spots:
        found.setdefault(spot.clauses, []).append(spot)
    return list(found.values())


def place_words(spot: Spot, results: Results) -> str:
    return f"Where {words_of(spot, results.dataset)} ({counted(spot.rows, 'row')})"


def finding_words(spots: list[Spot], results: Results, unit: str) -> str:
    """What was found on one set of rows, starting with a model's name."""
    findings, leader = [spot.finding for spot in spots], results.comparison.models[0].name
    sentences = [
        _misses(each, leader, unit) if isinstance(each, Misses) else _loss(each, results.comparison)
        for each in findings
    ]
    subject = "It" if isinstance(findings[-1], Misses) and len(findings) == 1 else leader
    if lean := findings[0].lean:
        way = f"{'low' if lean > 0 else 'high'} there, by {_amount(abs(lean), unit)}"
    else:
        way = "neither clearly high nor low there"
    return " ".join([*sentences, f"{subject} runs {way}."])


def spot_text(spots: list[Spot], results: Results, unit: str) -> str:
    return f"{place_words(spots[0], results)}, {finding_words(spots, results, unit)}"


def searched_line(results: Results) -> str:
    """What the search covered. Where it found nothing, that is all there is to say."""
    found, comparison = results.diagnosis.weak_spots, results.comparison
    leaky = (
        f" Not searched, as made from the errors or the actual values: {listed(found.leaky)}."
        if found.leaky
        else ""
    )
    if found.rows < 2 * FEWEST_ROWS:
        return f"With {counted(found.rows, 'row')}, there are too few to search for weak spots."
    if not found.columns and (results.options.where or results.dataset.segment_columns):
        return f"No column splits these rows into groups to search for weak spots.{leaky}"
    if not found.columns:
        return f"There are no columns, such as a region or a date, to search for weak spots.{leaky}"
    count, others = len(found.columns), len(comparison.models) - 1
    columns = listed(found.columns) if count <= 3 else f"{count:,} columns"
    rival = (
        "a rival"
        if len(found.rivals) == others
        else f"one of its {len(found.rivals)} nearest rivals"
    )
    sample = f", in a sample of {found.rows:,} rows" if found.rows < comparison.rows else ""
    return (
        f"{'Searched' if found.spots else 'No clear weak spot in a search of'} {columns}"
        f"{', alone and in pairs,' if count > 1 else ''} for {FEWEST_ROWS} or more rows where "
        f"{comparison.models[0].name} is unusually far off"
        f"{f' or {rival} beats it' if found.rivals else ''}{sample}.{leaky}"
    )


def main_risk(results: Results, unit: str) -> str:
    """The leader's worst weak spot, or else its worst miss."""
    if found := places(results):
        return spot_text(found[0], results, unit)
    leader, predictions = results.comparison.models[0], results.dataset.predictions
    row = results.diagnosis.misses(leader.name)[0][0]
    error = float(predictions.actual[row] - predictions.models[leader.name][row])
    if not error:
        return f"{leader.name} is exact on every row."
    return (
        f"{leader.name}'s worst miss is {_amount(abs(error), unit)} too "
        f"{'low' if error > 0 else 'high'}, against an average miss of "
        f"{_amount(leader.scores['mae'], unit)}."
    )


def _misses(misses: Misses, leader: str, unit: str) -> str:
    opening = f"{leader} is off by {_amount(misses.mean, unit)} on average"
    if not misses.usual:
        return f"{opening}, while its other predictions of that size are exact."
    return (
        f"{opening}: {rounded(misses.mean / misses.usual, 2)} times as much as on other "
        f"predictions of that size ({_amount(misses.usual, unit)})."
    )


def _loss(loss: Loss, comparison: Comparison) -> str:
    its, own = comparison.metric.format([loss.rival_score, loss.score])
    label, leader = comparison.metric.label_for(comparison.predictions), comparison.models[0].name
    return f"{loss.rival} clearly beats {leader}, with {label} {its} against {own}."


def _amount(value: float, unit: str) -> str:
    return with_unit(rounded(value), unit)
