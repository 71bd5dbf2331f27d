"""Find the column, sheet or model that the user means."""

from collections.abc import Sequence

from rootmean.findings import InputError
from rootmean.metrics.scoring.labels import fold
from rootmean.metrics.wording.rounding import some_of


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
        raise InputError(f"There is no column {wanted}. Choose from {some_of(columns)}.")
    return column
