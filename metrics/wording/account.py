"""The full account of a ranking: the leader's score, and each of its leads."""

from collections.abc import Iterator
from itertools import groupby

from ..scoring.metric import Better
from .phrases import TINY, Phrases
from .rounding import format_share, listed


def account_of(say: Phrases) -> Iterator[str]:
    """The sentences, in reading order. The cautions follow them."""
    yield _opening(say)
    yield from _leads(say)
    yield from _against_baseline(say)
    if (previous := say.comparison.previous_value) and previous.beaten:
        yield previous.text
    if say.comparison.decision:
        yield say.comparison.decision.describe(say.unit)


def _opening(say: Phrases) -> str:
    series = say.comparison.series
    if not say.leads:
        return (
            f"The {'pooled ' if say.scale.series else ''}{say.label} of {say.leader} is "
            f"{say.score}."
        )
    if say.scale.series and series:
        return (
            f"Judged series by series, {say.leader} ranks first on {say.label}, and is best in "
            f"{series.wins[say.leader]:,} of {series.count:,} series."
        )
    rank = {
        Better.LOWER: f"the lowest {say.label}",
        Better.HIGHER: f"the highest {say.label}",
        Better.NEAR_ZERO: f"the {say.label} closest to 0",
    }[say.metric.better]
    pooled = (
        " over all series pooled"
        if (each := say.comparison.board.series) and each.scales_differ
        else ""
    )
    return f"{say.leader} has {rank}{pooled}, {say.score}."


def _leads(say: Phrases) -> Iterator[str]:
    level = [pair.b for pair in say.leads if pair.difference == 0]
    clear = [pair for pair in say.leads if pair.clear]
    unclear, uneven = [pair for pair in say.tied if pair.difference != 0], say.unsteady
    blown = [pair for pair in unclear if say.blown(pair)]
    close = [pair for pair in unclear if pair not in uneven and pair not in blown]
    kinds = []
    if clear:
        tiny = clear[-1].improvement < TINY
        kinds.append((clear, f"a {'real but tiny' if tiny else 'clear'} lead"))
    if uneven:
        doubt = f"but the lead is too uneven {say.directions} to be sure that it would last"
        kinds.append((uneven, doubt))
    if blown:
        kinds.append((blown, "but a few huge misses leave the test in doubt"))
    for _, alike in groupby(close, lambda pair: say.doubt(pair.improvement)):
        pairs = list(alike)
        kinds.append((pairs, say.doubt(pairs[0].improvement)))
    for place, (pairs, ending) in enumerate(kinds):
        subject = "It is typically" if say.scale.series else "It is" if place else "That is"
        yield f"{subject} {say.margin(pairs)}, {ending}."
    if level:
        yield f"{listed(level)} {'has' if len(level) == 1 else 'have'} the same score."
    if fragile := [pair.b for pair in close if pair.fragile]:
        yield (
            f"A few rows carry much of {say.leader}'s error, and a few more such large misses "
            f"could undo its lead over {listed(fragile)}."
        )


def _against_baseline(say: Phrases) -> Iterator[str]:
    beaten = say.comparison.beats_baseline
    if say.comparison.baseline is None:
        return
    if beaten is False and say.hindsight and say.leads:
        return  # The caution says so, and why it is no fair rival.
    if not say.ahead_of_baseline:
        yield f"{'Yet no model does' if say.leads else 'It does no'} better than {say.guess}."
    elif not say.leads:
        subject = "It is typically" if say.scale.series else "That is"
        gain = f"{format_share(say.gain)} " if say.metric.better is Better.LOWER else ""
        strength = "a clear lead" if beaten else say.doubt(say.gain)
        yield f"{subject} {gain}better than {say.guess}, {strength}."
    elif beaten is False and say.comparison.board.enough_rows:
        yield f"It does not clearly beat {say.guess}."
