"""Find the rows that repeat an earlier row whole, id included."""

from dataclasses import replace

import numpy as np
import pandas as pd

from rootmean.metrics.scoring.arrays import Codes
from rootmean.metrics.scoring.codes import combined, occurrences
from rootmean.readers.names import name_means, names_meaning
from rootmean.readers.parse.table import Table
from rootmean.readers.roles.headers import is_index
from rootmean.readers.roles.part import Part

from .fingerprints import fingerprints, recurring, value_codes

_NEARLY_ALL = 0.9
_MOST_COLUMNS = 3


def without_duplicates(part: Part) -> Part:
    """Two rows with the same numbers and no id are two observations, and both stay."""
    table = part.table
    if not (labels := _identifying(table)) or not (repeated := copy_numbers(part) > 0).any():
        return part
    # An id that other rows share too, such as a store's, does not name one observation.
    if _row_codes(table, labels).max() + 1 < _NEARLY_ALL * (~repeated).sum():
        return part
    return replace(
        part, table=table.leave_out(repeated, "duplicates", "a repeat of an earlier row")
    )


def copy_numbers(part: Part) -> Codes:
    """For each row, how many earlier rows are the same in every cell."""
    table = part.table
    scored = [*filter(None, [part.actual]), *part.models.values()][:_MOST_COLUMNS]
    prints = fingerprints(
        (table.numbers(name).view(np.uint64) for name in scored), len(table.frame)
    )
    copies = np.zeros(len(prints), dtype=np.intp)
    # The numbers alone rule out nearly all rows, and far quicker than text would.
    if len(shared := recurring(prints)):
        alike = pd.Series(prints).isin(shared).to_numpy()
        some = replace(table, frame=table.frame[alike])
        copies[alike] = occurrences(_row_codes(some, _compared(table)))
    return copies


def _compared(table: Table) -> list[str]:
    """Beside a real id, an index that pandas counted afresh does not make a row new."""
    first = table.columns[0]
    has_id = names_meaning(table.columns[1:], "id") or table.dated
    return table.columns[1:] if has_id and is_index(table, first) else table.columns


def _identifying(table: Table) -> list[str]:
    """The columns that say what a row is about, provided that one of them is an id or a time."""
    columns = _compared(table)
    ids = [name for name in columns if name_means(name, "id", "time")]
    if not (ids or table.dated or is_index(table, columns[0])):
        return []
    numeric = set(table.numeric)
    return [
        name
        for name in columns
        if name not in numeric
        or name in ids
        or name_means(name, "calendar")
        or is_index(table, name)
    ]


def _row_codes(table: Table, columns: list[str]) -> Codes:
    codes = np.zeros(len(table.frame), dtype=np.intp)
    for name in columns:
        codes = combined([codes, value_codes(table.instants(name))])
        if codes.max() + 1 == len(codes):
            break
    return codes
