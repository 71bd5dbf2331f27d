"""Turn Python values into cells, for workbooks, JSON and DataFrames."""

from collections import Counter
from collections.abc import Iterable, Sequence

import numpy as np
import pyarrow as pa

from rootmean.metrics.scoring.labels import fold
from rootmean.readers.names import name_means

NESTED = "(nested values)"


def cells_of(values: Sequence[object]) -> pa.Array:
    """Numbers if all the values are numbers, and otherwise text. None is an empty cell."""
    kinds = set(map(type, values)) - {type(None)}
    if kinds == {str}:
        return pa.array(values, pa.string())
    if kinds <= {float, int}:
        try:
            return pa.array(values, pa.int64() if kinds == {int} else pa.float64())
        except (OverflowError, pa.ArrowInvalid):
            pass  # Text keeps every digit of a long id.
    return text_of(values)


def text_of(values: Iterable[object]) -> pa.Array:
    return pa.array([_spell_exactly(value) or None for value in values], pa.string())


def spell(value: object) -> str:
    """A value as a spreadsheet would show it."""
    if isinstance(value, float) and value.is_integer() and abs(value) < 1e18:
        return str(int(value))
    return "" if value is None else str(value)


def flat_names(paths: Sequence[Sequence[object]]) -> list[str]:
    """One name for each header of several levels: its last, unless it takes more to tell."""
    levels = [[name for name in map(spell, path) if name] or [""] for path in paths]
    lasts = Counter(fold(names[-1]) for names in levels)
    return [
        names[-1]
        if lasts[fold(names[-1])] == 1 and not name_means(names[0], "actual")
        else " ".join(names)
        for names in levels
    ]


def _spell_exactly(value: object) -> str:
    """An exponent marks a real number's point as decimal, whatever the text cells around it use."""
    if isinstance(value, list):
        return _spell_exactly(value[0]) if len(value) == 1 else NESTED
    text = spell(value)
    real = isinstance(value, float | np.floating) and "." in text and "e" not in text
    return text + "e0" if real else text
