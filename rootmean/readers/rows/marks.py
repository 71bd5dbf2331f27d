"""Read the labels or flags that mark a table's rows as training, validation or test rows."""

from dataclasses import dataclass
from enum import IntEnum

import numpy as np
from numpy.typing import NDArray

from rootmean.metrics.scoring.arrays import Mask
from rootmean.metrics.scoring.labels import BLANK, fold, label_codes
from rootmean.readers.names import name_means, names_meaning, stem
from rootmean.readers.parse.table import Table
from rootmean.readers.roles.part import Part

_MOST_LABELS = 40
_UNEVEN = 1.2


class RowUse(IntEnum):
    """What a row was used for. A later one is a fairer test of a model."""

    UNMARKED = 0
    TRAINING = 1
    DEVELOPMENT = 2
    VALIDATION = 3
    TEST = 4


_MEANINGS = {f"{use.name.lower()}_rows": use for use in RowUse if use}


@dataclass(frozen=True, eq=False)
class Marks:
    columns: tuple[str, ...]
    uses: NDArray[np.int8]
    """Each row's RowUse."""


def find_marks(part: Part) -> Marks | None:
    """Each row's use, from a column of labels under any header or from flags such as is_train."""
    table = part.table
    for name in sorted(table.textual, key=lambda name: not name_means(name, "split")):
        if any(map(_use_of, _some_labels(table, name))) and (marks := _by_label(table, name)):
            return marks
    scored = {part.actual, *part.models.values()}
    return _by_flags(table, [name for name in table.columns if name not in scored])


def unread_split(table: Table) -> tuple[str, list[str]] | None:
    """A column called split with two or three unknown labels, which are too uneven for folds."""
    for name in names_meaning(table.textual, "plain_split"):
        counts = table.frame[name].value_counts()
        if len(counts) in (2, 3) and counts.iloc[0] > _UNEVEN * counts.iloc[1] + 1:
            return name, list(map(str, counts.index[::-1]))
    return None


def find_ignored(table: Table) -> Mask | None:
    """The rows that a Kaggle solution marks as Ignored."""
    for name in table.textual:
        labels = _some_labels(table, name)
        on_leaderboard = len(labels) > 1 and labels == names_meaning(labels, "leaderboard")
        if on_leaderboard or (labels and fold(name) == "usage"):
            codes, labels = label_codes(table.frame[name])
            if any(ignored := [fold(label) == "ignored" for label in labels]):
                return np.asarray(np.array(ignored)[codes])
    return None


def _some_labels(table: Table, name: str) -> list[str]:
    labels = table.sample.frame[name].unique()
    few = labels if len(labels) <= _MOST_LABELS else ()
    return [label for label in few if isinstance(label, str)]


def _use_of(label: str) -> RowUse:
    return next((use for key, use in _MEANINGS.items() if name_means(label, key)), RowUse.UNMARKED)


def _by_label(table: Table, name: str) -> Marks | None:
    codes, labels = label_codes(table.frame[name])
    said = name_means(name, "split")
    uses = [_use_of(label) if said or _is_plain(label) else RowUse.UNMARKED for label in labels]
    known = set(uses) - {RowUse.UNMARKED}
    others = [label for label, use in zip(labels, uses, strict=True) if not use and label != BLANK]
    if len(known) == 1:
        # Among vehicles, train is alone. Only the header can make the other rows its opposite.
        if not said or len(others) > 1 or known == {RowUse.DEVELOPMENT}:
            return None
        uses = [use or _use_of_the_rest(known) for use in uses]
    elif not said and (
        len(others) > (RowUse.TRAINING in known)
        or (known == {RowUse.DEVELOPMENT, RowUse.TEST} and names_meaning(labels, "environment"))
    ):
        return None
    return Marks((name,), np.array(uses, dtype=np.int8)[codes])


def _is_plain(label: str) -> bool:
    """Training set is a plain label, and Driver training is not."""
    return all(map(str.isdigit, stem(label, *_MEANINGS, "split_filler")))


def _use_of_the_rest(marked: set[RowUse]) -> RowUse:
    rest = (use for use in (RowUse.TRAINING, RowUse.TEST, RowUse.VALIDATION) if use not in marked)
    return next(rest, RowUse.UNMARKED)


def _by_flags(table: Table, columns: list[str]) -> Marks | None:
    flags = {
        name: raised
        for name in names_meaning(columns, "split_flag")
        if _use_of(name)
        and (raised := _flag(table, name)) is not None
        and not _means_something_else(table, name, raised, columns)
    }
    if not flags:
        return None
    uses = np.full(len(table.frame), _use_of_the_rest(set(map(_use_of, flags))), dtype=np.int8)
    for name in sorted(flags, key=_use_of, reverse=True):
        uses[flags[name]] = _use_of(name)
    return Marks(tuple(flags), uses)


def _flag(table: Table, name: str) -> Mask | None:
    """Where a column of yes and no says yes. None for any other column, or one that never does."""
    if table.sample.frame[name].nunique() > 4:
        return None
    codes, labels = label_codes(table.frame[name])
    yes = np.array([name_means(label, "yes") for label in labels])
    answers = all(label == BLANK or name_means(label, "yes", "no") for label in labels)
    return np.asarray(yes[codes]) if answers and yes.any() else None


def _means_something_else(table: Table, name: str, raised: Mask, columns: list[str]) -> bool:
    """Where most rows are valid, that means sound. Beside car and bus, train is a vehicle."""
    if "valid" in stem(name):
        return bool(raised.mean() > 0.5)
    if fold(name) != "train":
        return False
    others = [_flag(table, other) for other in columns if not name_means(other, "split_flag")]
    apart = [flag for flag in others if flag is not None and not (flag & raised).any()]
    return bool(apart) and bool(np.logical_or.reduce([raised, *apart]).all())
