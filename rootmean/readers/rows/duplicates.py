"""Find the rows that repeat an earlier row whole, id included."""

import numpy as np
import pandas as pd

from rootmean.metrics.scoring.arrays import Codes
from rootmean.metrics.scoring.labels import combined, occurrences
from rootmean.readers.names import name_means, names_meaning
from rootmean.readers.parse.grid import Mask
from rootmean.readers.parse.table import Table
from rootmean.readers.roles.models import is_index

_NEARLY_ALL = 0.9
_MOST_HASHED = 4
_ODD_MULTIPLIER = np.uint64(0x9E3779B97F4A7C15)


def find_duplicates(table: Table) -> Mask:
    """Two rows with the same numbers and no id are two observations, and so are not found."""
    none = np.zeros(len(table.frame), dtype=bool)
    labels = _identifying(table)
    if not labels or _numbers_differ(table):
        return none
    repeated = copy_numbers(table) > 0
    # An id that other rows share too, such as a store's, does not name one observation.
    if repeated.any() and _row_codes(table, labels).max() + 1 >= _NEARLY_ALL * (~repeated).sum():
        return repeated
    return none


def copy_numbers(table: Table) -> Codes:
    """For each row, how many earlier rows are the same in every cell."""
    return occurrences(_row_codes(table, _compared(table)))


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


def _numbers_differ(table: Table) -> bool:
    """Whether the numbers alone tell all rows apart, which is far quicker to see than with text."""
    compared = set(_compared(table))
    numeric = [name for name in table.numeric if name in compared]
    hashes = np.zeros(len(table.frame), dtype=np.uint64)
    for name in [*names_meaning(numeric, "prediction", "model"), *numeric[::-1]][:_MOST_HASHED]:
        hashes *= _ODD_MULTIPLIER
        hashes += table.numbers(name).view(np.uint64)
    hashes.sort()
    return bool((hashes[1:] != hashes[:-1]).all())


def _row_codes(table: Table, columns: list[str]) -> Codes:
    codes = np.zeros(len(table.frame), dtype=np.intp)
    for name in columns:
        codes = combined([codes, pd.factorize(table.instants(name))[0]])
        if codes.max() + 1 == len(codes):
            break
    return codes
