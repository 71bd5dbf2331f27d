"""The verdict: a ranking and its tests, put into words for someone who has two minutes."""

from __future__ import annotations

from dataclasses import dataclass
from typing import TYPE_CHECKING

from .account import account_of
from .cautions import cautions_of, notes_of
from .headline import conclusion_of
from .phrases import Phrases

if TYPE_CHECKING:
    from ..comparison import Comparison

_IN_THE_ACCOUNT = ("baseline", "few")
"""The cautions that the account or the notes already give in their own words."""


@dataclass(frozen=True)
class Verdict:
    """Which model is best, how sure that is, and what to do about it.

    Show `headline`, `summary` and `caution` together; `text` and `notes` are for whoever asks.

    Attributes
    ----------
    best : str or None
        The leader. None where no model has a score.
    tied_with : tuple of str
        The models that the data cannot tell apart from the leader.
    beats_baseline : bool or None
        Whether the leader beats the best constant, beyond luck. None where there is no test.
    headline : str
        The answer in a few words.
    summary : str
        One or two short sentences on the size of the lead, and on what to do.
    caution : str or None
        The one thing most likely to change a reader's mind.
    text : str
        The full account, with every lead and every caution.
    notes : tuple of str
        What the tests assumed.
    rows_needed : int or None
        Roughly how many rows would settle a close call. None where the lead is clear, or where
        nothing would settle it.
    clear : bool
        Whether the headline recommends one model, and nothing found undermines that.

    Examples
    --------
    >>> from rootmean.metrics import compare
    >>> actual = range(0, 500, 10)
    >>> verdict = compare(actual, {"near": range(1, 501, 10), "far": range(4, 504, 10)}).verdict
    >>> verdict.headline, verdict.clear
    ('near wins on RMSE', True)
    """

    best: str | None
    tied_with: tuple[str, ...]
    beats_baseline: bool | None
    headline: str
    summary: str
    caution: str | None
    text: str
    notes: tuple[str, ...] = ()
    rows_needed: int | None = None
    clear: bool = False


def verdict_of(comparison: Comparison, unit: str = "") -> Verdict:
    if comparison.best is None:
        return _unrankable(comparison)
    say = Phrases(comparison, unit)
    conclusion, cautions = conclusion_of(say), list(cautions_of(say))
    rest = [caution.text for caution in cautions if caution.topic not in _IN_THE_ACCOUNT]
    if any(check.headline for check in comparison.checks):
        # Until that is settled, only another slip is worth a reader's attention.
        cautions = [each for each in cautions if each.topic.startswith("check")]
    return Verdict(
        say.leader,
        tuple(pair.b for pair in say.tied),
        comparison.beats_baseline,
        conclusion.headline,
        conclusion.summary,
        next((caution.text for caution in cautions if caution.topic != conclusion.covers), None),
        " ".join((*account_of(say), *rest)),
        tuple(notes_of(say)),
        say.rows_needed,
        conclusion.settled and say.sound,
    )


def _unrankable(comparison: Comparison) -> Verdict:
    metric, first = comparison.metric, comparison.models[0]
    whose = (
        f"for {first.name}, " if comparison.scale.can_clip and len(comparison.models) > 1 else ""
    )
    way_out = "Clip negative predictions to 0, or rank" if comparison.scale.can_clip else "Rank"
    text = (
        f"No model can be ranked by {comparison.scale.label}: "
        f"{whose}{first.undefined[metric.key]}. "
        f"{way_out} by another metric."
    )
    return Verdict(None, (), None, f"{metric.label} is undefined here", text, None, text)
