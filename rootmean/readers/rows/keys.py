"""Find the columns that tell which rows of different parts are the same observation."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import pandas as pd

from rootmean.findings import Note
from rootmean.metrics.scoring.arrays import Codes
from rootmean.metrics.scoring.codes import combined
from rootmean.options import Options
from rootmean.readers.file import naming
from rootmean.readers.lookup import find, named, require
from rootmean.readers.names import name_means, names_meaning
from rootmean.readers.parse.table import counts_rows
from rootmean.readers.roles.headers import is_index, settings_of
from rootmean.readers.roles.part import Part, in_one_file

from .key_codes import Key, count_of, distinct, key_codes, split_like


@dataclass(frozen=True, eq=False)
class Identity:
    """Which observation each row of each part is."""

    keys: list[Key]
    codes: list[Codes]
    """Numbered in order of first appearance. A row with nothing in any key column has -1."""
    repeats: bool
    """Whether a part has two rows for one observation."""
    notes: tuple[Note, ...]

    @property
    def count(self) -> int:
        return count_of(self.codes)

    @property
    def has_id(self) -> bool:
        return any(name_means(key[0], "id") for key in self.keys)


def identify(parts: Sequence[Part], options: Options) -> Identity | None:
    """Ids, series and times identify a row. Other labels join in only while rows still repeat."""
    chosen = [tuple(_required(part, name) for part in parts) for name in options.id]
    ids, places, spares = (chosen, [], []) if chosen else _candidates(parts, options)
    identity = None
    for keys in (ids, places, *([key] for key in spares)):
        if identity and not identity.repeats:
            break
        for key in keys:
            codes, notes = key_codes(parts, key)
            # Within one file, a column whose values belong to one model each is about the model.
            trusted = keys is ids and (chosen or not in_one_file(parts))
            if trusted or _overlap(codes):
                identity = refined(identity, codes, key, notes)
    return identity


def refined(
    identity: Identity | None, codes: list[Codes], key: Key = (), notes: Sequence[Note] = ()
) -> Identity:
    """The identity by one more column, which `key` names unless it was worked out."""
    keys = [key] if key else []
    if identity:
        both = [np.concatenate(each) for each in (identity.codes, codes)]
        known = (both[0] >= 0) | ((both[1] >= 0) & bool(key))
        numbered = np.full(len(known), -1)
        numbered[known] = combined([each[known] for each in both])
        codes = split_like(numbered, codes)
        keys, notes = [*identity.keys, *keys], [*identity.notes, *notes]
    repeats = any(distinct(own) < np.count_nonzero(own >= 0) for own in codes)
    return Identity(keys, codes, repeats, tuple(notes))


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


def _overlap(codes: list[Codes]) -> bool:
    """Whether another part has any of the first part's values."""
    seen = np.zeros(count_of(codes) + 1, dtype=bool)
    seen[codes[0]] = True
    seen[-1] = False
    return any(seen[own].any() for own in codes[1:])
