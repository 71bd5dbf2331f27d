"""Decide each column's decimal mark from the evidence of the whole file."""

from collections.abc import Mapping

import pandas as pd
import pyarrow.compute as pc

from rootmean.findings import AmbiguityError, Note, WayOut
from rootmean.metrics.wording.rounding import shortened

from .grid import Cells, Grid, matches, sample_of
from .numbers import OTHER_MARK, are_numbers, bare

_EITHER_WAY = r"^\D*[1-9]\d{0,2}[.,]\d{3}\D*$"
_POINT_ONLY = r"^-?(?:\d*\.(?:\d{1,2}|\d{4,})|(?:0|\d{4,})\.\d+)$"
MARK_NAMES = {".": "point", ",": "comma"}


def decimal_marks(
    columns: Mapping[str, Cells], grid: Grid, chosen: str | None
) -> tuple[dict[str, str], tuple[Note, ...]]:
    """A mark for each column of numbers, and a note if that took more than the numbers show."""
    shown = {name: _shown_by(sample_of(cells)) for name, cells in columns.items()}
    seen = set(shown.values()) - {None}
    if not (chosen or seen or _plain_csv(columns, grid)):
        shown = {name: _shown_by(cells) for name, cells in columns.items()}
        seen = set(shown.values()) - {None}
    if chosen or len(seen) == 1:
        usual = chosen or seen.pop() or "."
        return {name: mark or usual for name, mark in shown.items()}, ()
    marks = {name: mark or grid.usual_decimal for name, mark in shown.items()}
    if not seen and _plain_csv(columns, grid):
        return marks, ()
    doubts = [name for name in columns if not shown[name] and _doubt(name, columns[name], grid)]
    mark, other = grid.usual_decimal, OTHER_MARK[grid.usual_decimal]
    note = Note(
        "decimal",
        f"Numbers that could be read either way were read with a decimal {MARK_NAMES[mark]}.",
        WayOut(f"read them with a decimal {MARK_NAMES[other]}", "decimal", other),
    )
    return marks, (note,) if doubts else ()


def refuse_mixed_marks(name: str, unread: Cells, rows: pd.Index, mark: str) -> None:
    """Cells that would be numbers with the other mark cast doubt on the whole column."""
    others = are_numbers(bare(unread), OTHER_MARK[mark])
    if others.any():
        first = int(others.argmax())
        raise AmbiguityError(
            f"{name} mixes decimal marks: it is read with a {MARK_NAMES[mark]}, but row "
            f"{rows[first]} has {shortened(unread[first].as_py())}.",
            "correct that",
            WayOut("leave such rows out by choosing the decimal mark", "decimal"),
        )


def _shown_by(cells: Cells) -> str | None:
    """The mark that more of the cells can be read with."""
    if not (marked := matches(cells, "[.,．，]")).any():
        return None
    if matches(cells, _POINT_ONLY).any() and not matches(cells, ",").any():
        return "."
    text = bare(cells.filter(marked))
    points, commas = (are_numbers(text, mark).sum() for mark in ".,")
    return None if points == commas else "." if points > commas else ","


def _plain_csv(columns: Mapping[str, Cells], grid: Grid) -> bool:
    """Between commas, 1.234 is what it seems, unless a number has a comma of its own."""
    return grid.comma_separated and not any(
        pc.any(pc.match_substring(cells, ",")).as_py() for cells in columns.values()
    )


def _doubt(name: str, cells: Cells, grid: Grid) -> bool:
    """Whether cells such as 1,234 are there. Asks, unless their form backs up the separator."""
    text = bare(cells)
    doubtful = matches(text, _EITHER_WAY)
    if not doubtful.any():
        return False
    first = int(doubtful.argmax())
    cell = text[first].as_py()
    mark = "," if "," in cell else "."
    # 980 beside 1,234 suggests thousands. Three digits after every mark suggest decimals.
    grouping = (are_numbers(text) & ~doubtful).any()
    if (OTHER_MARK[mark] if grouping else mark) != grid.usual_decimal:
        raise AmbiguityError(
            f"In {name}, row {grid.rows[first]}, {shortened(cell)} could have a decimal "
            f"{MARK_NAMES[mark]} or a thousands separator, and no other number tells which.",
            WayOut("choose the decimal mark", "decimal"),
        )
    return True
