"""What the user has said about their files. The reader proposes whatever is left unsaid."""

from dataclasses import dataclass

NO_COLUMN = ""
"""As the group or the time, turns the proposed column down."""


@dataclass(frozen=True)
class Choices:
    """Columns go by name, whatever the case and spaces; with no header, by position from 1."""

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
