"""What the user has said about their files. The reader proposes whatever is left unsaid."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any, Self

from rootmean.dataset import InputError
from rootmean.metrics.scoring.labels import fold
from rootmean.metrics.wording.rounding import listed

NO_COLUMN = ""
"""As the group, the time or the model column, turns the proposed column down."""


@dataclass(frozen=True)
class Choices:
    """Columns go by name, whatever the case and spaces, or else by position from 1."""

    actual: str | None = None
    models: tuple[str, ...] = ()
    ids: tuple[str, ...] = ()
    weight: str | None = None
    group: str | None = None
    time: str | None = None
    sheet: str | None = None
    solution: str | None = None
    """The name or path of the file that holds the actual values."""
    undo_log1p: bool = False
    by_position: bool = False
    """Pair the rows of several files in order, whatever their ids."""
    decimal: str | None = None
    """The decimal mark, "." or ",", for a file whose numbers could be read either way."""
    model_column: str | None = None
    """The column that names each row's model in a long table."""

    def changed(self, **changes: Any) -> Self:
        """With these changes, and without the earlier choices that they make pointless."""
        if "sheet" in changes:
            return type(self)(undo_log1p=self.undo_log1p, **changes)
        if "solution" in changes:
            changes = {"actual": None} | changes
        if changes.keys() & {"actual", "model_column"}:
            changes = {"models": ()} | changes
        changes.setdefault("models", tuple(m for m in self.models if m != changes.get("weight")))
        return replace(self, **changes)


class UndecidedError(InputError):
    """Input that is sound, but can be read in several ways until the user makes a choice."""

    def __init__(self, message: str, choice: str) -> None:
        super().__init__(message)
        self.choice = choice
        """The field of Choices that settles it."""


def named(wanted: str | None, names: Sequence[str]) -> str | None:
    """The one of `names` that the user means."""
    if not wanted:
        return None
    if wanted in names:
        return wanted
    return next((name for name in names if fold(name) == fold(wanted)), None)


def find(wanted: str | None, columns: Sequence[str]) -> str | None:
    """The column that the user means, by its name or its position."""
    positions = {str(place): name for place, name in enumerate(columns, 1)}
    return named(wanted, columns) or positions.get((wanted or "").strip())


def require(wanted: str, columns: Sequence[str]) -> str:
    if (column := find(wanted, columns)) is None:
        raise InputError(f"There is no column {wanted}. Choose from {options(columns)}.")
    return column


def options(names: Sequence[str]) -> str:
    return listed([shortened(name) for name in names], most=20)


def shortened(text: str) -> str:
    """A user's text, at a length that fits in a message."""
    return text if len(text) <= 60 else text[:59] + "…"
