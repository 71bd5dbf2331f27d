"""Decide each column's decimal mark, from its own numbers or else from the rest of the file."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any, Self

import pandas as pd
import pyarrow as pa

from rootmean.findings import Note, WayOut
from rootmean.metrics.wording.rounding import shortened

from .grid import Cells, bytes_of, holds, matches, sample_of
from .numbers import OTHER_MARK, are_numbers, bare

POINT_ONLY = r"^ *-?(?:\d*\.(?:\d{1,2}|\d{4,})|(?:0|\d{4,})\.\d+)(?:[eE][-+]?\d+)? *$"
"""A plain number whose point cannot be a thousands separator."""
_EITHER_WAY = r"^\D*[1-9]\d{0,2}[.,]\d{3}\D*$"
_GROUPED = r"\d[.,]\d{3}[.,]\d"
_MARKS = ".,．，"
_MARK_NAMES = {".": "point", ",": "comma"}

type Question = tuple[Any, ...]
"""The arguments of an AmbiguityError, which is raised only if the column matters."""


@dataclass(frozen=True)
class MarkEvidence:
    """What one column's cells say of its decimal mark."""

    shown: str | None = None
    """The mark that some of them can only be read with."""
    grouped: bool = False
    """Whether they look like 1.234,5, which no code or list does."""
    doubtful: str = ""
    """Where none shows the mark, the first that could be read either way, such as 1,234."""
    row: int = 0
    suggested: str = ""
    """The mark that the form of the doubtful cells suggests."""


@dataclass(frozen=True)
class Choice:
    """A column's decimal mark, and what to tell or ask the user if it is in doubt."""

    mark: str
    note: Note | None = None
    question: Question = ()


@dataclass(frozen=True)
class Convention:
    """What a whole file says of the decimal mark."""

    separator: str | None
    firm: str | None
    """The mark of the actual values and predictions, and of numbers like 1.234,5."""
    seen: frozenset[str]
    """The marks of all the columns, though 1,2 in any other may be a list of codes."""

    @classmethod
    def of(cls, separator: str | None, columns: Iterable[tuple[MarkEvidence, bool]]) -> Self:
        """From each column's evidence, and whether its name says that it is scored."""
        shown = [(each.shown, each.grouped or scored) for each, scored in columns if each.shown]
        firm = {mark for mark, sure in shown if sure}
        seen = frozenset(mark for mark, _ in shown)
        return cls(separator, firm.pop() if len(firm) == 1 else None, seen)

    def choose(self, name: str, evidence: MarkEvidence, chosen: str | None) -> Choice:
        usual, csv = "," if self.separator == ";" else ".", self.separator == ","
        if mark := evidence.shown or chosen or self.firm:
            return Choice(mark)
        plain = csv and "," not in evidence.doubtful and "," not in self.seen
        if plain or not evidence.doubtful or self.seen == {usual}:
            return Choice(usual)
        if self.seen == {evidence.suggested} and not csv:
            return Choice(evidence.suggested)
        backed = evidence.suggested == usual and (csv or not self.seen)
        return Choice(usual, _guess(usual), () if backed else _which_mark(name, evidence))


def evidence_of(cells: Cells, rows: pd.Index) -> MarkEvidence:
    """Search a sample of a column of text, and the whole of it only if that shows no mark."""
    if shown := _shown_by(sample := sample_of(cells)):
        return MarkEvidence(shown, bool(matches(sample, _GROUPED).any()))
    if not holds(bytes_of(cells), _MARKS):
        return MarkEvidence()
    text = bare(cells)
    doubtful = matches(text, _EITHER_WAY)
    others = text.filter(~doubtful)
    shown = _shown_by(sample_of(others.filter(matches(others, "[.,]"))))
    if shown or not doubtful.any():
        return MarkEvidence(shown)
    first = int(doubtful.argmax())
    cell = text[first].as_py()
    mark = "," if "," in cell else "."
    # 980 beside 1,234 suggests thousands. Three digits after every mark suggest decimals.
    suggested = OTHER_MARK[mark] if are_numbers(sample_of(others)).any() else mark
    return MarkEvidence(doubtful=cell, row=int(rows[first]), suggested=suggested)


def mixed_marks(name: str, unread: pd.Series, mark: str) -> Question:
    """Unread cells that would be numbers with the other mark cast doubt on their whole column."""
    others = unread[are_numbers(bare(pa.array(unread)), OTHER_MARK[mark])]
    if others.empty:
        return ()
    return (
        f"{name} mixes decimal marks: it is read with a {_MARK_NAMES[mark]}, but row "
        f"{others.index[0]} has {shortened(others.iloc[0])}.",
        "correct that",
        WayOut("leave such rows out by choosing the decimal mark", "decimal"),
    )


def _shown_by(cells: Cells) -> str | None:
    """The mark that more of the cells can be read with."""
    raw = bytes_of(cells)
    if not holds(raw, _MARKS):
        return None
    if b"," not in raw and matches(cells, POINT_ONLY).any():
        return "."
    text = bare(cells)
    points, commas = (are_numbers(text, mark).sum() for mark in ".,")
    return None if points == commas else "." if points > commas else ","


def _guess(mark: str) -> Note:
    other = OTHER_MARK[mark]
    return Note(
        "decimal",
        f"Numbers that could be read either way were read with a decimal {_MARK_NAMES[mark]}.",
        WayOut(f"read them with a decimal {_MARK_NAMES[other]}", "decimal", other),
    )


def _which_mark(name: str, evidence: MarkEvidence) -> Question:
    mark = "," if "," in evidence.doubtful else "."
    return (
        f"In {name}, row {evidence.row}, {shortened(evidence.doubtful)} could have a decimal "
        f"{_MARK_NAMES[mark]} or a thousands separator, and no other number tells which.",
        WayOut("choose the decimal mark", "decimal"),
    )
