"""Choices about the data, and which of them still apply once something else has changed."""

from collections.abc import Container, Iterable
from dataclasses import dataclass
from typing import Self

import numpy as np

from rootmean.analysis import Analysis
from rootmean.findings import AmbiguityError
from rootmean.metrics import Predictions
from rootmean.metrics.wording.rounding import listed, shortened
from rootmean.options import Options
from rootmean.readers.reading import Reading

LABELS = {
    "sheet": "Sheet",
    "decimal": "Decimal mark",
    "solution": "File with the actual values",
    "by_position": "Pair rows by position",
    "model_column": "Model column",
    "target": "Target",
    "actual": "Actual values",
    "id": "Id",
    "model": "Models",
    "drop": "Set aside",
    "weight": "Weight",
    "group": "Group",
    "time": "Time",
    "undo_log1p": "Undo log1p",
    "keep": "Rows kept",
    "where": "Filter",
    "rename": "Rename",
    "derive": "Added model",
    "champion": "Model in use",
    "by_series": "Judge by series",
    "pooled": "Pool the series",
    "by": "Split by",
}
"""The options that are about one set of data. Each may rest on those above it."""


@dataclass(frozen=True)
class Choice:
    """An option's value, or one of the values of an option that can be repeated."""

    option: str
    value: str | bool | tuple[str, ...]

    @property
    def words(self) -> str:
        """The choice as the page names it, such as "Weight: sales"."""
        label, value = LABELS[self.option], self.value
        if isinstance(value, bool):
            return label
        return (
            f"{label}: {shortened(listed(value) if isinstance(value, tuple) else value) or 'none'}"
        )


@dataclass(frozen=True)
class Subject:
    """What some data is about: the name and the range of its actual values."""

    actual: str
    lowest: float
    highest: float

    @classmethod
    def of(cls, predictions: Predictions) -> Self:
        return cls(predictions.names.actual, predictions.actual.min(), predictions.actual.max())

    def fits(self, reading: Reading) -> bool:
        """Whether other data is about the same thing, as far as it could be read."""
        if reading.dataset is None:
            return not reading.columns or self.actual in reading.columns
        other = reading.dataset.predictions
        middle = float(np.median(other.actual))
        return other.names.actual == self.actual and self.lowest <= middle <= self.highest


def choices_in(options: Options, whole: Container[str] = ("id",)) -> list[Choice]:
    """The choices made, in the order of LABELS. An option in `whole` is a single choice."""
    given = dict(options.given())
    return [
        Choice(option, value)
        for option in LABELS
        if option in given
        for value in (
            given[option]
            if isinstance(given[option], tuple) and option not in whole
            else [given[option]]
        )
    ]


def describe_change(old: Options, new: Options) -> str:
    """The choices that were made and cleared, as a sentence such as "Set aside: forest"."""
    before, after = (choices_in(each, whole=("id", "model")) for each in (old, new))
    made = [choice for choice in after if choice not in before]
    cleared = [choice for choice in before if choice not in after]
    if made:
        return "; ".join(choice.words for choice in made) + "."
    return f"Cleared {'; '.join(choice.words for choice in cleared)}." if cleared else ""


def without(options: Options, choices: Iterable[Choice]) -> Options:
    for choice in choices:
        now = getattr(options, choice.option)
        one_of_many = isinstance(now, tuple) and isinstance(choice.value, str)
        rest = [value for value in now if value != choice.value] if one_of_many else None
        margin = {"margin": None} if choice.option == "champion" else {}
        options = options.changed(**{choice.option: rest}, **margin)
    return options


def reconciled(
    old: Analysis, new: Analysis, subject: Subject | None
) -> tuple[Analysis, list[Choice]]:
    """The new analysis less the old one's choices that no longer apply, and those choices."""
    earlier = choices_in(old.options)
    carried = [choice for choice in choices_in(new.options) if choice in earlier]
    if not carried:
        return new, []
    kept, lost = _without_stale(new, carried) if new.problem else (new, [])
    if old.source is new.source or subject is None or subject.fits(kept.read()):
        return kept, lost
    return new.under(without(new.options, carried)), carried


def _without_stale(analysis: Analysis, carried: list[Choice]) -> tuple[Analysis, list[Choice]]:
    """Take the choices away, and put back one at a time those that do no harm."""
    kept = analysis.under(without(analysis.options, carried))
    stale: list[Choice] = []
    for place, choice in enumerate(carried):
        trial = kept.under(without(analysis.options, [*stale, *carried[place + 1 :]]))
        if _failure(trial) in (None, _failure(kept)) or _answers(choice, kept):
            kept = trial
        else:
            stale.append(choice)
    # If it fails even so, the fault lies elsewhere, and the choices may apply once it is mended.
    return (analysis, []) if _failure(kept) else (kept, stale)


def _failure(analysis: Analysis) -> str | None:
    """The message of any problem that is more than a question."""
    problem = analysis.problem
    return None if problem is None or isinstance(problem, AmbiguityError) else str(problem)


def _answers(choice: Choice, analysis: Analysis) -> bool:
    """Whether it settles the open question, so that any failure is a later step's."""
    question = analysis.problem
    if not isinstance(question, AmbiguityError) or question.option != choice.option:
        return False
    return choice.value in (*question.ways_out[-1].among, *analysis.read().columns)
