"""Line up the rows of several parts, by id or by position, so that each row is one observation."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from rootmean.findings import AmbiguityError, InputError, Note, WayOut
from rootmean.metrics.scoring.arrays import Codes, Floats, Mask
from rootmean.metrics.scoring.labels import TEXT
from rootmean.metrics.wording.rounding import counted, listed, shortened
from rootmean.options import NO_COLUMN, Options
from rootmean.readers.roles.part import Part, in_one_file

from .duplicates import copy_numbers, without_duplicates
from .keys import Identity, identify, refined


@dataclass(frozen=True, eq=False)
class Placed:
    """A part, and where it has each observation."""

    part: Part
    positions: Codes | None = None
    """-1 where it has none. None when its rows are the observations, in order."""

    @property
    def lacking(self) -> int:
        """How many observations the part has no row for."""
        return 0 if self.positions is None else len(self.positions) - len(self.part.table.frame)

    def aligned(self, values: NDArray[Any], absent: Any) -> NDArray[Any]:
        """One value per row of the part, rearranged as one per observation."""
        if self.positions is None:
            return values
        padded = np.append(values, absent) if self.lacking else values
        return np.asarray(padded[self.positions])

    def rows_at(self, observations: Codes) -> Codes:
        """The positions of some observations in the part, or -1."""
        return observations if self.positions is None else self.positions[observations]

    def numbers(self, column: str) -> Floats:
        return self.aligned(self.part.table.numbers(column), np.nan)

    def row_numbers(self, observations: Codes) -> Codes:
        """0 for an observation that the part lacks."""
        return np.asarray(self.aligned(self.part.table.frame.index.to_numpy(), 0)[observations])


@dataclass(frozen=True, eq=False)
class Pairing:
    places: list[Placed]
    """The first has the actual values, and sets the order."""
    ids: tuple[str, ...] = ()
    """The columns that paired the rows, as the first part calls them."""
    notes: tuple[Note, ...] = ()

    @property
    def count(self) -> int:
        """The number of observations."""
        return len(self.places[0].part.table.frame) + self.places[0].lacking

    @property
    def in_one_file(self) -> bool:
        return in_one_file([place.part for place in self.places])


def pair(parts: Sequence[Part], options: Options) -> Pairing:
    keep_repeats = "duplicates" in options.keep
    if len(parts) == 1:
        return Pairing([Placed(parts[0] if keep_repeats else without_duplicates(parts[0]))])
    if options.by_position:
        return _checked(_by_position(parts, "as asked"), options)
    identity = identify(parts, options)
    if identity and identity.repeats and keep_repeats:
        identity = refined(identity, [copy_numbers(part) for part in parts])
    elif identity and identity.repeats:
        parts, before = list(map(without_duplicates, parts)), list(parts)
        identity = identity if parts == before else identify(parts, options)
    by_id = _by_id(parts, identity) if identity and not identity.repeats else None
    if by_id and _agrees(by_id):
        return by_id
    # Ids have the last word. Other labels give way to rows that agree in order.
    has_ids = identity is not None and (bool(options.id) or identity.has_id)
    in_long_table = by_id is None and in_one_file(parts)
    if (not has_ids or in_long_table) and _confirmed_in_order(parts):
        return _by_position(parts, "which their actual values confirm")
    if by_id:
        return _checked(by_id, options)
    if identity and (has_ids or identity.count > len(parts[0].table.frame) / 2):
        raise _repeated_id(parts, identity)
    raise _unpaired(parts)


def _by_id(parts: Sequence[Part], identity: Identity) -> Pairing:
    places, order = [], np.arange(identity.count)
    for part, name, codes in zip(parts, identity.keys[0], identity.codes, strict=True):
        if np.array_equal(codes, order):
            places.append(Placed(part))
            continue
        table = part.table.leave_out(codes < 0, "missing", f"{name} is empty in {part.name}")
        positions = np.full(len(order), -1)
        positions[codes[codes >= 0]] = order[: len(table.frame)]
        places.append(Placed(replace(part, table=table), positions))
    if any(place.lacking for place in places) and not in_one_file(parts):
        _refuse_misread_dates(places, identity)
    return Pairing(places, tuple(key[0] for key in identity.keys), identity.notes)


def _refuse_misread_dates(places: list[Placed], identity: Identity) -> None:
    """With day and month swapped, a few dates such as 1 January would still find a match."""
    fewest = min(len(place.part.table.frame) for place in places)
    everyone = np.arange(identity.count)
    shared = np.logical_and.reduce([place.rows_at(everyone) >= 0 for place in places]).sum()
    for place, names in zip(places, zip(*identity.keys, strict=True), strict=True):
        table = place.part.table
        guessed = any(note.kind == "dates" for note in table.notes)
        if guessed and set(names) & set(table.dated) and 2 * shared < fewest:
            raise InputError(
                f"Few dates in {place.part.name} have a match, and its days and months could be "
                "the other way round.",
                "write its dates like 2024-07-01",
            )


def _by_position(parts: Sequence[Part], why: str) -> Pairing:
    first = parts[0]
    for part in parts[1:]:
        if len(part.table.frame) != len(first.table.frame):
            raise InputError(
                f"{_lengths(first, part)}, so they cannot be paired by position.",
                "give them the same rows",
                WayOut("pair them by an id column", "id"),
            )
    return Pairing(
        [Placed(part) for part in parts],
        notes=(Note("pairing", f"Rows were paired by position, {why}."),),
    )


def _confirmed_in_order(parts: Sequence[Part]) -> bool:
    if len({len(part.table.frame) for part in parts}) > 1 or not all(p.actual for p in parts):
        return False
    return _agrees(Pairing([Placed(part) for part in parts])) and all(
        np.isfinite(part.table.numbers(part.actual or "")).any() for part in parts
    )


def _agrees(pairing: Pairing) -> bool:
    return _first_dispute(pairing) is None


def _first_dispute(pairing: Pairing) -> tuple[Placed, Mask] | None:
    first, *others = [place for place in pairing.places if place.part.actual]
    actual = first.numbers(first.part.actual or "")
    for place in others:
        own = place.numbers(place.part.actual or "")
        disputed = (own != actual) & np.isfinite(own) & np.isfinite(actual)
        if disputed.any():
            disputed &= ~_same_but_for_precision(own, actual)
        if disputed.any():
            return place, disputed
    return None


def _same_but_for_precision(own: Floats, actual: Floats) -> Mask:
    """One file may have been through float32. Near 1e9 that could hide a real difference."""
    with np.errstate(all="ignore"):
        spread = actual[np.isfinite(actual)].std()
        size = np.abs(actual)
        return np.asarray(np.abs(own - actual) <= np.clip(1e-3 * spread, 1e-13 * size, 1e-6 * size))


def _checked(pairing: Pairing, options: Options) -> Pairing:
    """Refuse parts that disagree on the actual values, unless the user has named a solution."""
    if (dispute := _first_dispute(pairing)) is None:
        return pairing
    first, (other, disputed) = pairing.places[0], dispute
    if options.solution:
        note = (
            f"{other.part.name} has other actual values on {counted(int(disputed.sum()), 'row')}. "
            f"Those of {first.part.name} were used."
        )
        return replace(pairing, notes=(*pairing.notes, Note("solution", note)))
    cause, correct = _dispute(first, other, disputed), "correct the wrong one"
    if in_one_file([first.part, other.part]):
        raise InputError(cause, correct, WayOut("choose the columns that identify a row", "id"))
    raise AmbiguityError(cause, correct, WayOut("choose the solution file", "solution"))


def _dispute(first: Placed, other: Placed, disputed: Mask) -> str:
    where = np.flatnonzero(disputed)[:1]
    sides = [
        f"{place.numbers(place.part.actual or '')[where[0]]:.12g} in row "
        f"{place.row_numbers(where)[0]} for {place.part.name}"
        for place in (first, other)
    ]
    return (
        f"The actual values disagree on {counted(int(disputed.sum()), 'row')}: "
        f"{first.part.actual} is {sides[0]}, but {sides[1]}."
    )


def _repeated_id(parts: Sequence[Part], identity: Identity) -> InputError:
    each = identity.codes
    twice = [pd.Series(codes).duplicated().to_numpy() & (codes >= 0) for codes in each]
    index = next(place for place, found in enumerate(twice) if found.any())
    rows = parts[index].table.frame[each[index] == each[index][twice[index].argmax()]]
    value = ", ".join(
        f"{key[index]} {shortened(str(rows[key[index]].iloc[:1].astype(TEXT).iloc[0]))}"
        for key in identity.keys
    )
    return InputError(
        f"{parts[index].name} repeats {value}, in rows {listed(list(map(str, rows.index[:9])))}, "
        "so its rows cannot be paired.",
        "remove the repeats",
        WayOut("choose columns that together identify a row", "id"),
        WayOut("pair by position", "by_position", True),
    )


def _unpaired(parts: Sequence[Part]) -> InputError:
    first = parts[0]
    ways_out: list[WayOut | str] = ["add an id column", WayOut("choose one", "id")]
    if in_one_file(parts):
        ways_out.append(WayOut("say that these are not models", "model_column", NO_COLUMN))
    for part in parts[1:]:
        if len(part.table.frame) != len(first.table.frame):
            return InputError(f"{_lengths(first, part)}, and no id pairs them.", *ways_out)
    if dispute := _first_dispute(Pairing([Placed(part) for part in parts])):
        return InputError(f"No id pairs the rows. {_dispute(Placed(first), *dispute)}", *ways_out)
    return AmbiguityError(
        f"No id pairs the rows of {listed([part.name for part in parts])}.",
        *ways_out,
        WayOut("pair them by position if they are in the same order", "by_position", True),
    )


def _lengths(first: Part, other: Part) -> str:
    sizes = [counted(len(part.table.frame), "row") for part in (first, other)]
    return f"{first.name} has {sizes[0]} and {other.name} has {sizes[1]}"
