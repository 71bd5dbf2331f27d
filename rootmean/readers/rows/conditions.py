"""Conditions such as `age>=40`, which choose rows. They are parsed, and never evaluated."""

import math
import operator
import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Any, Self

import numpy as np
import pandas as pd

from rootmean.findings import InputError, WayOut
from rootmean.metrics.scoring.arrays import Floats, Mask
from rootmean.metrics.scoring.labels import BLANK, has_label
from rootmean.metrics.wording.rounding import shortened, some_of
from rootmean.readers.lookup import named

type Operand = str | float | pd.Timestamp | pd.Period | None

OPERATORS = {
    "=": ("is", "is"),
    "!=": ("is not", "is not"),
    "<": ("is below", "is before"),
    "<=": ("is at most", "is no later than"),
    ">": ("is above", "is after"),
    ">=": ("is at least", "is no earlier than"),
}
"""Each operator's words, for numbers and for dates."""

NO_FILTER = WayOut("clear the filter", "where", ())

_TESTS = {
    "=": operator.eq,
    "<": operator.lt,
    "<=": operator.le,
    ">": operator.gt,
    ">=": operator.ge,
}
_OPERATOR = re.compile(r"(?=(==|[!<>]=|[=<>]))")
_PERIODS = {r"\d{4}": "Y", r"\d{4}-\d\d": "M", r"\d{4}-\d\d-\d\d": "D"}


@dataclass(frozen=True)
class Condition:
    """A test of one column's values. `!=` holds wherever `=` does not, gaps included."""

    column: str
    operator: str
    """A key of OPERATORS."""
    value: Operand
    """None is a missing value. A Period is a whole day, month or year."""

    @classmethod
    def parse(cls, text: str, table: pd.DataFrame) -> Self:
        """Read a condition on one of the table's columns. Raises InputError if it is none."""
        columns = list(map(str, table.columns))
        if pieces := _pieces(text, columns):
            name, operator, value = pieces
            return cls._read(table[name], operator, value)
        if (cut := _OPERATOR.search(text)) is None:
            raise InputError(
                f"{shortened(text)} is not a condition.",
                WayOut("write a column, one of = != < <= > >=, and a value", "where"),
            )
        raise InputError(
            f"There is no column {text[: cut.start()].strip()} to filter by.",
            f"choose from {some_of(columns)}",
            NO_FILTER,
        )

    @classmethod
    def on(cls, column: pd.Series, operator: str, value: Any) -> Self:
        """The condition that compares a column with a value of its kind, or with None or NaN."""
        if pd.isna(value):
            return cls._read(column, operator, "")
        if column.dtype.kind == "M":
            value = pd.Timestamp(value)
            midnight = value == value.normalize()
            if midnight and (operator in ("<", ">=") or _whole_days(column)):
                value = value.date()
        return cls._read(column, operator, str(value).strip())

    @classmethod
    def _read(cls, column: pd.Series, operator: str, text: str) -> Self:
        name, exact = str(column.name), operator in ("=", "!=")
        if exact and text in ("", BLANK):
            return cls(name, operator, None)
        if exact and _holds_labels(column):
            return cls(name, operator, text)
        dated = column.dtype.kind == "M"
        try:
            return cls(name, operator, _date(text) if dated else _number(text))
        except ValueError:
            wanted = "a date such as 2024-07-01" if dated else "a number"
            raise InputError(
                f"{name}{operator}{shortened(text)} cannot be tested.",
                f"put {wanted} after {operator}",
                NO_FILTER,
            ) from None

    @property
    def text(self) -> str:
        """The condition as `where` takes it. Parsing this gives the same condition."""
        gap = " " if self._value_text.startswith("=") else ""
        return f"{self.column}{self.operator}{gap}{self._value_text}"

    @property
    def words(self) -> str:
        """In plain words, such as "region is North"."""
        dated = isinstance(self.value, pd.Timestamp | pd.Period)
        return f"{self.column} {OPERATORS[self.operator][dated]} {self.value_words}"

    @property
    def _value_text(self) -> str:
        if isinstance(self.value, float):
            return repr(float(self.value)).removesuffix(".0")
        return "" if self.value is None else str(self.value)

    @property
    def value_words(self) -> str:
        """The value for a sentence. An amount has its commas, but a year or a code has none."""
        if isinstance(self.value, float) and abs(self.value) >= 10_000 and self.operator[0] in "<>":
            return f"{self.value:,}".removesuffix(".0")
        return self._value_text or "missing"

    def mask(self, table: pd.DataFrame) -> Mask:
        """Whether each row of the table meets the condition."""
        if self.operator == "!=":
            return ~self._holds(table[self.column], "=")
        return self._holds(table[self.column], self.operator)

    def _holds(self, column: pd.Series, operator: str) -> Mask:
        test, value = _TESTS[operator], self.value
        if _holds_labels(column):
            if not isinstance(value, float):
                return has_label(column, str(value or BLANK))
            return np.asarray(test(_as_numbers(column), value))
        if value is None:
            return column.isna().to_numpy()
        if isinstance(value, pd.Period):
            column = column.dt.tz_localize(None).dt.to_period(value.freqstr)
        elif isinstance(value, pd.Timestamp) and not (value.tz and column.dt.tz):
            column, value = column.dt.tz_localize(None), value.tz_localize(None)
        return np.asarray(test(column, value).to_numpy(bool, na_value=False))


def meeting(conditions: Iterable[Condition], table: pd.DataFrame) -> Mask:
    """The rows that meet the conditions. Several `=` on one column are alternatives."""
    rows = np.ones(len(table), dtype=bool)
    for alternatives in _clauses(conditions):
        rows &= np.logical_or.reduce([condition.mask(table) for condition in alternatives])
    return rows


def in_words(conditions: Iterable[Condition]) -> str:
    """Conditions in words, such as "region is North or South and age is at least 40"."""
    return " and ".join(
        " or ".join([first.words, *(other.value_words for other in others)])
        for first, *others in _clauses(conditions)
    )


def mentioned(texts: Iterable[str], columns: Sequence[str]) -> list[str]:
    """The conditions, as written, that are on one of these columns."""
    return [text for text in texts if _pieces(text, columns)]


def _pieces(text: str, columns: Sequence[str]) -> tuple[str, str, str] | None:
    """The column, operator and value. A column's own name may hold an operator, as mtry=2 does."""
    for cut in reversed(list(_OPERATOR.finditer(text))):
        if name := named(text[: cut.start()], columns):
            return name, cut[1].replace("==", "="), text[cut.end(1) :].strip()
    return None


def _clauses(conditions: Iterable[Condition]) -> list[list[Condition]]:
    clauses: dict[str | Condition, list[Condition]] = {}
    for each in dict.fromkeys(conditions):
        clauses.setdefault(each.column if each.operator == "=" else each, []).append(each)
    return list(clauses.values())


def _holds_labels(column: pd.Series) -> bool:
    return column.dtype.kind not in "iufM"


def _whole_days(column: pd.Series) -> bool:
    return bool(column.dt.normalize().equals(column))


def _number(text: str) -> float:
    if math.isnan(number := float(text)):
        raise ValueError(text)
    return number


def _date(text: str) -> pd.Timestamp | pd.Period:
    """ISO 8601 only, since 01/07/2024 is a different day in different countries."""
    if not text[:1].isdigit():
        raise ValueError(text)
    moment = pd.to_datetime(text, format="ISO8601")
    units = (unit for pattern, unit in _PERIODS.items() if re.fullmatch(pattern, text))
    return next(map(moment.to_period, units), moment)


def _as_numbers(column: pd.Series) -> Floats:
    """Ids and other codes are held as text, but can be compared by size where they are digits."""
    codes, labels = pd.factorize(column)
    numbers = pd.to_numeric(pd.Series(labels), errors="coerce").to_numpy(np.float64)
    if len(labels) and np.isnan(numbers).all():
        cause = f"{column.name} holds labels, which have no order."
        raise InputError(cause, "use = or !=", NO_FILTER)
    return np.append(numbers, np.nan)[codes]
