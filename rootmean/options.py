"""Options: every choice that changes a number, declared once for all the interfaces."""

import math
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field, fields, replace
from enum import Enum
from typing import Any, Self

from rootmean.findings import InputError, Value, WayOut
from rootmean.metrics import METRICS

NO_COLUMN = ""
"""As the group, the time or the model column, turns the proposed column down."""

KEEPABLE = ("training", "totals", "duplicates", "placeholders")
"""The kinds of row that are left out unless `keep` names them."""


class Stage(Enum):
    """The step that an option acts on. Its value heads the option's group in the help."""

    COLUMNS = "columns (by header, or by position from 1)"
    READING = "reading"
    ROWS = "rows"
    SCORING = "scoring"


@dataclass(frozen=True)
class Help:
    """What the interfaces need to know of an option, beside its name and default."""

    stage: Stage
    text: str
    placeholder: str = ""
    among: tuple[str, ...] = ()
    """The only values that it takes, where they are fixed."""


def _option(default: Any, *about: Any) -> Any:
    return field(default=default, metadata={"help": Help(*about)})


def _column(text: str) -> Any:
    return _option(None, Stage.COLUMNS, text, "COLUMN")


@dataclass(frozen=True)
class Options:
    """What the user has chosen. The reader proposes whatever is left unsaid.

    A field is a keyword of `rootmean.compare` and, with hyphens, a flag of the command line. One
    that holds a tuple can be repeated. Columns go by name, whatever the case and spaces, or else
    by position from 1.
    """

    actual: str | None = _column("the actual values")
    model: tuple[str, ...] = _option((), Stage.COLUMNS, "a model to compare", "NAME")
    drop: tuple[str, ...] = _option((), Stage.COLUMNS, "a model to set aside", "NAME")
    target: str | None = _option(None, Stage.COLUMNS, "one of several targets", "NAME")
    id: tuple[str, ...] = _option((), Stage.COLUMNS, "pairs rows across files or models", "COLUMN")
    weight: str | None = _column("row weights")
    group: str | None = _column("rows that belong together, such as a series")
    time: str | None = _column("puts rows in time order")
    model_column: str | None = _column("names each row's model in a long table; '' for none")

    sheet: str | None = _option(None, Stage.READING, "the workbook's sheet", "NAME")
    solution: str | None = _option(None, Stage.READING, "the file with the actual values", "FILE")
    by_position: bool = _option(False, Stage.READING, "pair files row by row, without an id")
    decimal: str | None = _option(None, Stage.READING, "the decimal mark", "MARK", (".", ","))
    undo_log1p: bool = _option(False, Stage.READING, "the values are log(1 + value); undo that")

    where: tuple[str, ...] = _option((), Stage.ROWS, "score only rows like age>=40", "CONDITION")
    keep: tuple[str, ...] = _option((), Stage.ROWS, "score rows left out as", "KIND", KEEPABLE)

    rank_by: str = _option("rmse", Stage.SCORING, "the metric that ranks", "KEY", tuple(METRICS))
    clip_negative: bool = _option(False, Stage.SCORING, "for RMSLE, raise negatives to 0")
    champion: str | None = _option(None, Stage.SCORING, "the model in use today", "NAME")
    margin: float = _option(0.0, Stage.SCORING, "how much better a challenger must be", "PERCENT")
    by_series: bool = _option(False, Stage.SCORING, "judge many series one by one")
    pooled: bool = _option(False, Stage.SCORING, "judge many series as one set of rows")
    rename: tuple[str, ...] = _option((), Stage.SCORING, "give a model another name", "OLD=NEW")
    derive: tuple[str, ...] = _option(
        (), Stage.SCORING, "add a model made from the others", "KIND", ("blend", "rescale")
    )
    by: str | None = _option(None, Stage.SCORING, "also score this column's segments", "COLUMN")
    diagnose: bool = _option(False, Stage.SCORING, "add the findings of the Diagnose page")

    def __post_init__(self) -> None:
        if self.by_series and self.pooled:
            ways_out = WayOut("one by one", "by_series"), WayOut("pooled", "pooled")
            raise InputError("Series can be judged in only one way.", *ways_out)
        if self.margin and self.champion is None:
            name_it = WayOut("name the model in use", "champion")
            raise InputError("A margin is for a challenger against a champion.", name_it)

    def changed(self, **changes: Any) -> Self:
        """A copy with these keywords, in any form that a caller may give them."""
        if unknown := [name for name in changes if name not in HELP]:
            raise InputError(f"There is no option {unknown[0]}. Choose from {', '.join(HELP)}.")
        return replace(self, **{name: _converted(name, value) for name, value in changes.items()})

    def taking(self, way_out: WayOut, value: Value = None) -> Self:
        """A copy in which the way out is taken, with `value` where it offers several."""
        value = way_out.value if value is None else value
        before = getattr(self, way_out.option)
        if isinstance(before, tuple) and isinstance(value, str):
            value = (*before, value)
        return self.changed(**{way_out.option: value})

    def given(self) -> Iterator[tuple[str, Any]]:
        """The name and value of each option that is not at its default."""
        for name in HELP:
            if (value := getattr(self, name)) != getattr(DEFAULTS, name):
                yield name, value

    @property
    def series_choice(self) -> bool | None:
        """True to judge series one by one, False to pool them, and None to go by their scales."""
        return self.by_series if self.by_series or self.pooled else None

    def for_reading(self) -> "Options":
        """Only the options that decide which rows and columns are scored."""
        reading = (item for item in self.given() if HELP[item[0]].stage is not Stage.SCORING)
        return Options(**dict(reading))


DEFAULTS = Options()
HELP: dict[str, Help] = {each.name: each.metadata["help"] for each in fields(Options)}


def _converted(name: str, value: Any) -> Any:
    default = getattr(DEFAULTS, name)
    if value is None:
        return default
    if isinstance(default, bool):
        if value not in (True, False):
            raise InputError(f"{value!r} is not a switch.", WayOut("give True or False", name))
        return bool(value)
    if isinstance(default, float):
        return _percent(name, value)
    several = isinstance(value, Iterable) and not isinstance(value, str)
    if isinstance(default, tuple):
        return tuple(dict.fromkeys(_text(name, each) for each in (value if several else [value])))
    if several:
        raise InputError("This option takes a name.", WayOut("give one, not its values", name))
    return _text(name, value)


def _text(name: str, value: object) -> str:
    text, among = str(value), HELP[name].among
    if among and text.lower() not in among:
        raise InputError(f"There is no such choice as {text}.", WayOut("choose", name, among=among))
    return text.lower() if among else text


def _percent(name: str, value: object) -> float:
    try:
        number = float(str(value).removesuffix("%"))
    except ValueError:
        number = math.nan
    if not -math.inf < number < 100:
        raise InputError(f"{value} is no percentage below 100.", WayOut("give one such as 2", name))
    return number
