"""Find what separates the fields of a text file."""

import csv
import re
from itertools import compress, islice

from rootmean.findings import InputError
from rootmean.readers.limits import check_size
from rootmean.readers.parse.header import HEAD_ROWS, number_cells

ONE_COLUMN = "\x1f"
"""Stands in for the separator of a file that has none."""

_HEAD_CELLS = 40_000
"""In a wide table, fewer rows than HEAD_ROWS are enough, and far quicker."""
_DECLARED = re.compile(r'"?sep=([ -~\t])"?[,;\t]*\s*', re.IGNORECASE)
_SEPARATORS = "\t;|,"
"""The later ones are the likelier to turn up inside a field."""


def find_separator(lines: list[str]) -> str:
    """The one that leaves the most digits in cells that are numbers."""
    if declared := declared_separator(lines[0]):
        return declared
    filled = [line for line in lines if line.strip()][:HEAD_ROWS]
    present = [mark for mark in _SEPARATORS if any(mark in line for line in filled)]
    if present == [","] and _one_column_of_decimals(filled):
        return ONE_COLUMN
    if len(present) == 1 and all(present[0] in line for line in filled[:-1]):
        return present[0]
    scores = {mark: _digits_found(filled, mark) for mark in present}
    if any(scores.values()):
        return max(scores, key=scores.__getitem__)
    if _digits_found(filled, " ") and not number_cells(filled[-1:]).all():
        return " "
    return max(present, key=filled[0].count, default=ONE_COLUMN)


def declared_separator(line: str) -> str | None:
    """Excel takes a first line such as sep=; as an instruction."""
    declared = _DECLARED.fullmatch(line)
    return declared[1] if declared and declared[1] != '"' else None


def split(lines: list[str], separator: str) -> tuple[list[list[str]], list[int]]:
    """The first rows, and the line on which each starts, with one more for the end."""
    reader = csv.reader(lines, delimiter=separator)
    rows, starts = [], [0]
    try:
        for row in islice(reader, HEAD_ROWS):
            check_size(columns=len(row))
            rows.append(row)
            starts.append(reader.line_num)
            if sum(map(len, rows)) > _HEAD_CELLS:
                break
    except csv.Error:
        raise InputError(
            f"Row {len(rows) + 1} has a field too long to be a cell. "
            "Check that the file is a table, and that every quote in it is closed."
        ) from None
    return rows, starts


def _one_column_of_decimals(lines: list[str]) -> bool:
    return "," not in lines[0] and len(lines) > 1 and bool(number_cells(lines[1:]).all())


def _digits_found(lines: list[str], separator: str) -> int:
    try:
        rows = list(csv.reader(lines, delimiter=separator, skipinitialspace=True))
    except csv.Error:
        return 0
    cells = [cell for row in rows if len(row) > 1 for cell in row]
    return sum(map(len, compress(cells, number_cells(cells))))
