"""Number the values of one key column alike in all parts, however each spells them."""

from collections.abc import Sequence

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from rootmean.findings import InputError, Note
from rootmean.metrics.scoring.arrays import Codes
from rootmean.metrics.scoring.labels import TEXT
from rootmean.readers.names import name_means
from rootmean.readers.roles.part import Part

from .fingerprints import value_codes

type Key = tuple[str, ...]
"""One column of a key, by its name in each part."""


def key_codes(parts: Sequence[Part], key: Key) -> tuple[list[Codes], list[Note]]:
    """For each part, its rows' values as numbers in order of appearance, with -1 for a gap."""
    tables = [(part.table, name) for part, name in zip(parts, key, strict=True)]
    zoned = [name in table.offsets for table, name in tables]
    codes = _codes([table.instants(name) for table, name in tables], key)
    if all(zoned) or not any(zoned):
        return codes, []
    local = _codes([table.frame[name] for table, name in tables], key)
    if all(map(np.array_equal, codes, local)):
        return codes, []
    # Times without a zone are either local or UTC. The right reading leaves fewer unmatched.
    has, lacks = (parts[zoned.index(each)].name for each in (True, False))
    cause = f"{key[0]} has a time zone in {has} and none in {lacks}"
    if count_of(codes) == count_of(local):
        raise InputError(f"{cause}, so its times could be local or UTC.", "give both files a zone")
    reading, codes = ("UTC", codes) if count_of(codes) < count_of(local) else ("local", local)
    return codes, [Note("zone", f"{cause}, whose times were taken as {reading}.")]


def count_of(codes: Sequence[Codes]) -> int:
    """How many different values the parts have between them."""
    return max(int(own.max(initial=-1)) for own in codes) + 1


def distinct(codes: Codes) -> int:
    """How many different values one part has."""
    seen = np.zeros(codes.max(initial=-1) + 2, dtype=bool)
    seen[codes] = True
    return int(np.count_nonzero(seen[:-1]))


def split_like(codes: Codes, pieces: Sequence[Codes | pd.Series]) -> list[Codes]:
    return np.split(codes, np.cumsum([len(piece) for piece in pieces[:-1]]))


def _codes(columns: list[pd.Series], key: Key) -> list[Codes]:
    if len({column.dtype.kind for column in columns}) > 1:
        columns = [column.astype(TEXT) for column in columns]
    if all(column.array.equals(columns[0].array) for column in columns[1:]):
        return [value_codes(columns[0])] * len(columns)
    values = pd.concat(columns, ignore_index=True)
    codes = value_codes(values)
    exact = split_like(codes, columns)
    counts = list(map(distinct, exact))
    if values.dtype.kind != "O" or min(counts) == count_of(exact):
        return exact
    examples = np.empty(count_of(exact) + 1, dtype=np.intp)
    examples[codes] = np.arange(len(codes))
    merged = np.append(value_codes(_loosely(values.take(examples[:-1]))), -1)
    loose = [merged[own] for own in exact]
    # Ids that one file tells apart, such as aB and Ab, are different ids.
    return exact if name_means(key[0], "id") and list(map(distinct, loose)) != counts else loose


def _loosely(ids: pd.Series) -> pd.Series:
    """As they would be after a trip through a spreadsheet: 007 and 7.0 are 7, and a1 is A1."""
    plain = ids.str.lower()
    respelled = plain.str.contains(r"^0\d|^\d+[.,]")
    plain[respelled] = plain[respelled].str.replace(r"^0*(\d+?)(?:[.,]0*)?$", r"\1", regex=True)
    ascii_only = pc.all(pc.string_is_ascii(pa.array(plain))).as_py()
    return plain if ascii_only else plain.str.normalize("NFKC")
