"""The answer for someone who has two minutes: a headline, and a sentence or two on what to do."""

from dataclasses import dataclass

from ..inference.pairs import FEWEST_ROWS, Pair
from ..scoring.metric import Better
from .cautions import HORIZONS
from .decision import decision_headline
from .phrases import LARGE, TINY, Phrases, capitalised
from .rounding import counted, format_share, listed

LONGEST_LIST = 70
"""The letters that a headline has for names."""


@dataclass(frozen=True)
class Conclusion:
    """A headline and its summary."""

    headline: str
    summary: str
    settled: bool = False
    """Whether it recommends one model, with a test behind it."""
    covers: str = ""
    """The topic of a caution that it has already dealt with."""


def conclusion_of(say: Phrases) -> Conclusion:
    """The first that applies: a check, horizons, the decision, no test, no skill, the ranking."""
    comparison = say.comparison
    if check := next((check for check in comparison.checks if check.headline), None):
        return Conclusion(
            check.headline or "",
            f"{check.text} Settle that before relying on the scores.",
            covers=f"check {check.text}",
        )
    if comparison.ranks_horizons:
        headline = "These look like horizons of one forecast, not rival models"
        return Conclusion(headline, f"{_standing(say)} {HORIZONS}", covers="horizons")
    if decision := comparison.decision:
        short = decision.interval is not None and decision.interval[1] < decision.margin
        settled = decision.outcome == "replace" or short
        return Conclusion(decision_headline(decision), decision.describe(say.unit), settled)
    if not comparison.board.enough_rows:
        weighted = comparison.rows >= FEWEST_ROWS
        advice = (
            f"{'Even out the weights' if weighted else 'Score more rows'} before relying on it."
        )
        return Conclusion(
            "Too few rows to tell", f"{_standing(say)} {advice}", covers="" if weighted else "rows"
        )
    if not say.metric.testable:
        verb = "leads, but there is no test" if say.leads else f"has no test on {say.label}"
        advice = "That rests on one row, so rank by another metric before choosing."
        return Conclusion(f"{say.leader} {verb}", f"{_standing(say)} {advice}")
    if comparison.beats_baseline is False and not (say.leads and say.hindsight):
        return _no_skill(say)
    if not say.leads:
        return _alone(say)
    return _in_doubt(say) if say.tied else _win(say)


def _standing(say: Phrases, pair: Pair | None = None, subject: str = "") -> str:
    """The leader's score in plain terms, and its margin over one rival: by default the next."""
    pair = pair or next(iter(say.leads), None)
    series = say.comparison.series
    if pair is None:
        return f"The {say.noun} of {say.leader} is {say.score}."
    if pair.difference == 0:
        same = "in a typical series" if say.scale.series else f"of {say.score}"
        return f"{say.leader} and {pair.b} have the same {say.noun} {same}."
    following = ", the next best" if pair is say.leads[0] and len(say.leads) > 1 else ""
    margin = say.margin([pair]) + following
    if say.scale.series and series:
        wins = f"{series.wins[say.leader]:,} of {series.count:,} series"
        return f"{say.leader} is typically {margin}, and best in {wins}."
    subject = subject or f"The {say.noun} of {say.leader}"
    return f"{subject} is {say.score}, {margin}."


def _its_standing(say: Phrases) -> str:
    return _standing(say, subject=f"Its {say.noun}")


def _win(say: Phrases) -> Conclusion:
    headline = f"{say.leader} wins on {say.label}{', series by series' if say.scale.series else ''}"
    if say.leads[0].improvement < TINY:
        advice = "The lead is real, but cost or simplicity may matter more."
        return Conclusion(f"{headline}, by a hair", f"{_its_standing(say)} {advice}", settled=True)
    advice = "The lead is too steady to be luck, so it is the one to pick."
    previous = say.comparison.previous_value
    if not say.sound or (previous and not previous.ahead):
        advice = "The lead is too steady to be luck, but read the caution before you pick it."
    return Conclusion(headline, f"{_its_standing(say)} {advice}", settled=True)


def _in_doubt(say: Phrases) -> Conclusion:
    plain = [pair for pair in say.tied if not say.blown(pair)]
    if not plain and say.tied[0].difference:
        return _blown_up(say)
    close = [pair for pair in plain or say.tied if pair.improvement < LARGE]
    needed = say.rows_needed
    settle = f"{say.scale.more_data(needed)} would settle it" if needed else ""
    if close:
        names = listed([say.leader, *(pair.b for pair in close)])
        rivals = names if len(names) <= LONGEST_LIST else f"{len(close) + 1} models"
        advice = (
            f"Choose on cost or simplicity{'; ' + settle if settle else _at_most(say, close[0])}."
        )
        return Conclusion(
            f"Too close to call between {rivals}", f"{_standing(say, close[0])} {advice}"
        )
    standing = _standing(say, plain[0], f"Its {say.noun}")
    if say.unsteady:
        advice = f"It is the better bet, but the lead varies too much {say.directions} to count on."
        return Conclusion(f"{say.leader} is ahead, but not steadily", f"{standing} {advice}")
    advice = f"It is the better bet for now{'; ' + settle if settle else ''}."
    return Conclusion(f"{say.leader} is ahead, but it could be luck", f"{standing} {advice}")


def _at_most(say: Phrases, pair: Pair) -> str:
    """Where no number of rows would settle it, how small any lead must be."""
    if pair.interval is None or not pair.difference:
        return ""
    widest = max(map(abs, pair.interval))
    if say.metric.better is not Better.LOWER:
        return f": any true lead is likely under {say.scale.amounts([widest], say.unit)[0]}"
    most = widest / abs(pair.difference) * pair.improvement
    return f": any true lead is likely under {format_share(most)}" if 1e-4 <= most < 0.99 else ""


def _blown_up(say: Phrases) -> Conclusion:
    blowup = say.blown(say.tied[0])
    assert blowup is not None
    misses = counted(len(blowup.rows), "huge miss")
    headline = f"{say.leader} leads: {blowup.model} has {misses}"
    if blowup.model == say.leader:
        headline = f"{say.leader} leads, despite {misses}"
    summary = f"{say.huge_misses(blowup)}. {capitalised(say.without(blowup))}"
    advice = f"so find the cause before relying on {blowup.model}"
    return Conclusion(headline, f"{summary}, {advice}.", covers=f"blowup {blowup.model}")


def _no_skill(say: Phrases) -> Conclusion:
    several = bool(say.leads)
    standing = _against_guess(say)
    if say.gain >= LARGE:
        headline = f"{say.leader} is ahead of {say.constant}, but that is not proven"
        return Conclusion(headline, f"{standing} Test it on more data first.", covers="baseline")
    clearly = "clearly " if say.ahead_of_baseline else ""
    subject = f"No model {clearly}beats" if several else f"{say.leader} does not {clearly}beat"
    advice = "Do not rely on any of them yet." if several else "Do not rely on it yet."
    if say.hindsight:
        advice = "That is known only in hindsight, so add a naive forecast as a fairer rival."
    return Conclusion(f"{subject} {say.constant}", f"{standing} {advice}", covers="baseline")


def _against_guess(say: Phrases) -> str:
    side = "no better"
    if say.ahead_of_baseline:
        side = f"{format_share(say.gain)} better" if say.metric.better is Better.LOWER else "better"
    who = f"{say.leader}, the best," if say.leads else say.leader
    if say.scale.series:
        return f"In a typical series, {who} is {side} than {say.guess}."
    return f"The {say.noun} of {who} is {say.score}, {side} than {say.guess}."


def _alone(say: Phrases) -> Conclusion:
    comparison, previous = say.comparison, say.comparison.previous_value
    standing = _against_guess(say) if comparison.beats_baseline else _standing(say)
    if len(comparison.models) > 1:
        return Conclusion(f"Only {say.leader} has a score on {say.label}", standing)
    if not comparison.beats_baseline:
        advice = "Add another model to compare it with."
        return Conclusion(f"{say.leader} is the only model scored", f"{standing} {advice}")
    if previous and not previous.beaten:
        rival = "the value at the cutoff" if previous.at_cutoff else "the previous value"
        headline = (
            f"{say.leader} beats {say.constant}, but not "
            f"{'clearly ' if previous.ahead else ''}{rival}"
        )
        advice = "It has yet to earn its place over that simple rule."
        return Conclusion(headline, f"{previous.text} {advice}", covers="previous")
    advice = "To see whether that is good enough, add a rival model."
    if previous:
        advice = f"It also clearly beats {previous.rival}."
    return Conclusion(f"{say.leader} beats {say.constant}", f"{standing} {advice}", settled=True)
