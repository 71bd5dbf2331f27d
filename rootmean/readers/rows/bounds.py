"""Find each model's prediction intervals among the columns beside it, by their headers."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import lru_cache

import numpy as np

from rootmean.readers.names import name_means, words

from .observations import Sides

_NUMBER = re.compile(r"(\d+(?:\.\d+)?|%)")
_MEDIANS = ("50", "0.5", "0.50", "median", "mean")
_MOSTLY = 0.8


@dataclass(frozen=True)
class BoundColumns:
    """The two columns of a prediction interval, and the level that their headers state."""

    lower: str
    upper: str
    level: float | None


@dataclass(frozen=True)
class _End:
    """What a header says of its column, apart from whose it is."""

    column: str
    side: str | None
    """Lower or upper, or None for a quantile."""
    number: str | None


def bound_columns(sides: Sides, actual: str) -> list[BoundColumns]:
    """One model's intervals, narrowest first.

    Headers that have its whole name are believed. Those with only the telling part of it, or
    with none where it is the only model, must also lie on both sides of its predictions.
    """
    marked = [name for name in sides.names if _marks_an_end(name)]
    if len(marked) < 2:
        return []
    rivals = [name for name in sides.place.part.models.values() if name != sides.header]
    others = [*rivals, *set(sides.names).difference(marked)]
    own = _tokens(sides.header)
    target = ("y", *(() if name_means(actual, "plain_actual") else _tokens(actual)))

    def named(name: Sequence[str]) -> list[BoundColumns]:
        ends = filter(None, (_end(column, name, target) for column in marked))
        return _paired([end for end in ends if not _is_of_another(end.column, own, others)])

    if found := named(own):
        return found
    stem = _stem(sides.header, target)
    if any(_stem(rival, target) == stem for rival in rivals):
        return []
    found = named(stem) or ([] if rivals else named(()))
    return [columns for columns in found if _surround(columns, sides)]


def _stem(header: str, target: Sequence[str]) -> list[str]:
    """A model's name without the words that any prediction could have."""
    return [
        token
        for token in _tokens(header)
        if token not in (*target, *_MEDIANS)
        and not name_means(token, "prediction", "quantile_mark")
    ]


def _is_of_another(column: str, own: Sequence[str], others: Iterable[str]) -> bool:
    """`yhat_lower` belongs to `yhat`, even when that is not among the models."""
    return any(
        _without(_tokens(column), name) is not None and _without(own, name) is None
        for name in map(_tokens, others)
    )


def _end(column: str, name: Sequence[str], target: Sequence[str]) -> _End | None:
    """None unless the header has this name, and otherwise only the words of a bound."""
    rest = _without(_tokens(column), name)
    if rest is None:
        return None
    rest = [token for token in rest if token not in target]
    numbers = [token for token in rest if token[0].isdigit()]
    sides = list(filter(None, map(_side, rest)))
    fillers = [t for t in rest if name_means(t, "interval_word", "quantile_mark", "prediction")]
    if len(numbers) > 1 or len(sides) > 1 or len(numbers + sides + fillers) != len(rest):
        return None
    if sides:
        telling = name or len(rest) > 1 or name_means(rest[0], "lower_bound", "upper_bound")
    else:
        telling = numbers and _marks_an_end(" ".join(rest))
    return _End(column, next(iter(sides), None), next(iter(numbers), None)) if telling else None


def _paired(ends: Sequence[_End]) -> list[BoundColumns]:
    """Two ends with one number state a level. Ends with different numbers are quantiles."""
    columns = {(end.side, end.number): end.column for end in ends}
    found = [
        BoundColumns(column, columns["upper", number], _level(number))
        for (side, number), column in columns.items()
        if side == "lower" and ("upper", number) in columns
    ]
    taken = {name for each in found for name in (each.lower, each.upper)}
    quantiles = {
        _quantile(end.number): end.column for end in ends if end.number and end.column not in taken
    }
    lows = [share for share in quantiles if 0 < share < 0.5]
    highs = [share for share in quantiles if 0.5 < share < 1]
    found += [
        BoundColumns(quantiles[low], quantiles[high], round(high - low, 6))
        for low in lows
        for high in highs
        if round(low + high, 6) == 1 or len(lows) == len(highs) == 1
    ]
    return sorted(found, key=lambda each: each.level or 1)


def _level(number: str | None) -> float | None:
    """80 and 0.8 state a level. 0.05 may be one tail or both, and 2 may be standard deviations."""
    value = float(number or 0)
    return value if 0.5 <= value < 1 else round(value / 100, 6) if 10 <= value < 100 else None


def _quantile(number: str) -> float:
    """0.1 and 10 are both a tenth. 025 and 975 have lost their decimal point."""
    if number.startswith("0."):
        return float(number)
    return round(float(number) / (1000 if number in ("025", "975", "005", "995") else 100), 6)


def _surround(columns: BoundColumns, sides: Sides) -> bool:
    lower, own, upper = (
        sides.numbers(name)[:2000] for name in (columns.lower, sides.header, columns.upper)
    )
    given = int(np.count_nonzero(np.isfinite(lower) & np.isfinite(upper)))
    return bool(np.count_nonzero((lower <= own) & (own <= upper)) >= _MOSTLY * max(given, 1))


@lru_cache(maxsize=8192)
def _tokens(name: str) -> tuple[str, ...]:
    """A header's words and numbers, with decimals kept whole."""
    pieces = enumerate(_NUMBER.split(name[:200]))
    return tuple(token for at, piece in pieces for token in ([piece] if at % 2 else words(piece)))


def _without(tokens: Sequence[str], run: Sequence[str]) -> list[str] | None:
    """The tokens around the first such run of them, or None if there is none."""
    for start in range(len(tokens) - len(run) + 1):
        if tuple(tokens[start : start + len(run)]) == tuple(run):
            return [*tokens[:start], *tokens[start + len(run) :]]
    return None


@lru_cache(maxsize=8192)
def _marks_an_end(name: str) -> bool:
    return any(
        _side(token) or name_means(token, "quantile_mark") or token.startswith("0.")
        for token in _tokens(name)
        if not token.isdigit()
    )


def _side(token: str) -> str | None:
    if name_means(token, "lower_bound", "low_end"):
        return "lower"
    return "upper" if name_means(token, "upper_bound", "high_end") else None
