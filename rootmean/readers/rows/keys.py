"""Find the columns that tell which rows of different parts are the same observation."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import pandas as pd

from rootmean.metrics.scoring.arrays import Codes
from rootmean.metrics.scoring.labels import TEXT, combined
from rootmean.options import Options
from rootmean.readers.file import naming
from rootmean.readers.lookup import find, named, require
from rootmean.readers.names import name_means, names_meaning
from rootmean.readers.parse.grid import Mask
from rootmean.readers.parse.table import counts_rows
from rootmean.readers.roles.models import is_index, settings_of
from rootmean.readers.roles.part import Part, in_one_file

Key = tuple[str, ...]
"""One column of a key, by its name in each part."""


@dataclass(frozen=True, eq=False)
class Identity:
    """Which observation each row is, through the rows of all parts in turn."""

    keys: list[Key]
    codes: Codes
    """Numbered in order of first appearance."""
    blank: Mask
    """The rows with nothing in any key column."""
    ends: Codes

    @property
    def count(self) -> int:
        return int(self.codes.max()) + 1

    @property
    def has_id(self) -> bool:
        return any(name_means(key[0], "id") for key in self.keys)

    def of_each_part(self) -> list[Codes]:
        return np.split(np.where(self.blank, -1, self.codes), self.ends[:-1])

    def repeats(self) -> bool:
        return any(_repeats(codes) for codes in self.of_each_part())


def identify(parts: Sequence[Part], options: Options) -> Identity | None:
    """Ids, series and times identify a row. Other labels join in only while rows still repeat."""
    if options.id:
        chosen = [tuple(_required(part, name) for part in parts) for name in options.id]
        return _identity(parts, [(key, _key_codes(parts, key)) for key in chosen])
    ids, places, spares = _candidates(parts, options)
    columns: list[tuple[Key, Codes]] = []
    identity = None
    for keys in (ids, places, *([key] for key in spares)):
        if identity and not identity.repeats():
            break
        coded = [(key, _key_codes(parts, key)) for key in keys]
        # Within one file, a column whose values belong to one model each is about the model.
        apart = in_one_file(parts) or keys is not ids
        coded = [(key, codes) for key, codes in coded if not apart or _overlap(parts, codes)]
        if coded:
            columns += coded
            identity = _identity(parts, columns)
    return identity


def _required(part: Part, name: str) -> str:
    with naming(part.name):
        return require(name, part.table.columns)


def _candidates(parts: Sequence[Part], options: Options) -> tuple[list[Key], list[Key], list[Key]]:
    first = parts[0].table
    free = [
        [name for name in part.table.columns if name not in (part.actual, *part.models.values())]
        for part in parts
    ]
    shared = {
        name: key
        for name in free[0]
        if len(key := tuple(filter(None, (named(name, own) for own in free)))) == len(parts)
        and name not in settings_of(first)
    }
    indexes = [name for name in shared if is_index(first, name)]
    names = [name for name in shared if name not in indexes]
    ids = [shared[name] for name in names_meaning(names, "id")] or _lone_ids(free)
    chosen = {find(options.group, first.columns), find(options.time, first.columns)}
    places = [
        name
        for name in names
        if shared[name] not in ids
        and (
            name in first.dated
            or name in chosen
            or name_means(name, "series", "date", "time", "cutoff")
        )
    ]
    labels = [name for name in names if name not in places and shared[name] not in ids]
    spares = [name for name in labels if name in first.textual or name_means(name, "calendar")]
    spares += [name for name in indexes if _index_identifies(parts, shared[name])]
    if all(part.actual for part in parts):
        spares += [name for name in labels if name not in spares and _whole(first.frame[name])]
    return ids, [shared[name] for name in places], [shared[name] for name in spares]


def _lone_ids(columns: list[list[str]]) -> list[Key]:
    """Id in one file and row_id in another, where each has no other."""
    ids = [names_meaning(own, "id") for own in columns]
    return [tuple(own[0] for own in ids)] if all(len(own) == 1 for own in ids) else []


def _index_identifies(parts: Sequence[Part], key: Key) -> bool:
    """An index that counts from 0 is only a position, which proves nothing by itself."""
    counting = [counts_rows(part.table.frame[name]) for part, name in zip(parts, key, strict=True)]
    return not any(counting) or all(part.actual for part in parts)


def _whole(column: pd.Series) -> bool:
    return (
        not name_means(str(column.name), "error", "bound") and not column.iloc[:1000].mod(1).any()
    )


def _key_codes(parts: Sequence[Part], key: Key) -> Codes:
    """Each row's value as a number, or -1. A looser match is taken only if it merges nothing."""
    columns = [part.table.frame[name] for part, name in zip(parts, key, strict=True)]
    if len({column.dtype.kind for column in columns}) > 1:
        columns = [column.astype(TEXT) for column in columns]
    codes, values = pd.factorize(pd.concat(columns, ignore_index=True))
    own = np.split(codes, np.cumsum([len(column) for column in columns])[:-1])
    counts = [_count(part) for part in own]
    if values.dtype.kind != "O" or min(counts) == len(values):
        return codes
    loose = np.append(pd.factorize(_loosely(pd.Series(values)))[0], -1)
    merges = any(_count(loose[part]) < count for part, count in zip(own, counts, strict=True))
    return codes if merges and name_means(key[0], "id") else loose[codes]


def _loosely(ids: pd.Series) -> pd.Series:
    """As they would be after a trip through a spreadsheet: 007 and 7.0 are 7, and a1 is A1."""
    plain = ids.str.lower().str.replace(r"^0*(\d+?)(?:[.,]0*)?$", r"\1", regex=True)
    return plain if plain.str.isascii().all() else plain.str.normalize("NFKC")


def _identity(parts: Sequence[Part], columns: list[tuple[Key, Codes]]) -> Identity:
    codes = [codes for _, codes in columns]
    blank = np.logical_and.reduce([column < 0 for column in codes])
    ends = np.cumsum([len(part.table.frame) for part in parts])
    numbered = np.zeros(len(blank), dtype=np.intp)
    numbered[~blank] = pd.factorize(combined(codes)[~blank])[0]
    return Identity([key for key, _ in columns], numbered, blank, ends)


def _overlap(parts: Sequence[Part], codes: Codes) -> bool:
    first = len(parts[0].table.frame)
    seen = np.zeros(codes.max() + 2, dtype=bool)
    seen[codes[:first]] = True
    seen[-1] = False
    return bool(seen[codes[first:]].any())


def _count(codes: Codes) -> int:
    return int(np.count_nonzero(np.bincount(codes + 1)[1:]))


def _repeats(codes: Codes) -> bool:
    return bool(np.bincount(codes + 1)[1:].max(initial=0) > 1)
