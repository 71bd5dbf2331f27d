"""Choose the held-out observations: test rows if any can be scored, and else validation rows."""

from dataclasses import dataclass, field, replace

import numpy as np

from rootmean.findings import AmbiguityError, InputError, Note, WayOut
from rootmean.metrics.scoring.arrays import Mask
from rootmean.metrics.scoring.labels import label_codes
from rootmean.metrics.wording.rounding import listed
from rootmean.options import Options

from .conditions import mentioned
from .marks import RowUse, find_ignored, find_marks, unread_split
from .pairing import Pairing

_REASONS = {
    RowUse.UNMARKED: "not marked as held out",
    RowUse.TRAINING: "used for training",
    RowUse.DEVELOPMENT: "used for development",
    RowUse.VALIDATION: "used for validation",
}


@dataclass(frozen=True, eq=False)
class HeldOut:
    """What the marks on the rows come to."""

    wanted: Mask
    columns: tuple[str, ...] = ()
    """Those that mark training and held-out rows."""
    others: dict[tuple[str, str], Mask] = field(default_factory=dict)
    """The observations that are not wanted, by kind and reason."""
    training: Mask | None = None
    notes: tuple[Note, ...] = ()


def hold_out(pairing: Pairing, scorable: Mask, options: Options) -> HeldOut:
    """Set the held-out observations apart from the rest, such as the training rows.

    `scorable` marks the observations that have an actual value and some prediction.
    """
    held_out = _without_ignored(pairing)
    marked = [(place, marks) for place in pairing.places if (marks := find_marks(place.part))]
    columns = tuple(dict.fromkeys(name for _, marks in marked for name in marks.columns))
    held_out = replace(held_out, columns=columns)
    if not marked:
        _ask_about_a_split(pairing, scorable, options)
    if not marked or mentioned(options.where, columns):
        return held_out
    # A row that trained any of the models is no fair test of them.
    absent = np.int8(len(RowUse))
    uses = np.minimum.reduce([place.aligned(marks.uses, absent) for place, marks in marked])
    rows = {use: held_out.wanted & (uses == use) for use in RowUse}
    rows[RowUse.UNMARKED] |= held_out.wanted & (uses == absent) & scorable
    present = [use for use in RowUse if (scorable & rows[use]).any()]
    best, kept = max(present, default=RowUse.UNMARKED), "training" in options.keep
    if RowUse.TRAINING in present and (kept or best is RowUse.TRAINING):
        return replace(held_out, notes=(_flattery_note(listed(list(columns)), best, options),))
    earlier = {use: rows[use] for use in RowUse if use < best and rows[use].any()}
    return _leaving_out(held_out, earlier, best) if earlier and not kept else held_out


def _ask_about_a_split(pairing: Pairing, scorable: Mask, options: Options) -> None:
    """Codes such as 0, 1 and 2 follow no convention, so only the user knows which is held out."""
    first = pairing.places[0]
    if "training" in options.keep or not (found := unread_split(first.part.table)):
        return
    name, labels = found
    codes = first.aligned(label_codes(first.part.table.frame[name])[0], -1)
    if np.unique(codes[scorable]).size > 1 and not mentioned(options.where, [name]):
        among = tuple(f"{name}={label}" for label in labels)
        raise AmbiguityError(
            f"{name} seems to mark training and held-out rows, but does not say which are which.",
            WayOut("score them all", "keep", "training"),
            WayOut("choose the held-out rows", "where", among=among),
        )


def _without_ignored(pairing: Pairing) -> HeldOut:
    first = pairing.places[0]
    if (ignored := find_ignored(first.part.table)) is None:
        return HeldOut(np.ones(pairing.count, dtype=bool))
    ignored = first.aligned(ignored, False)
    if ignored.all():
        raise InputError(f"Every row of {first.part.name} is marked Ignored, so none is scored.")
    return HeldOut(~ignored, others={("ignored", "marked Ignored"): ignored})


def _leaving_out(held_out: HeldOut, earlier: dict[RowUse, Mask], best: RowUse) -> HeldOut:
    note = Note(
        "split",
        f"Only the {best.name.lower()} rows are scored, as marked in "
        f"{listed(list(held_out.columns))}.",
    )
    # A model that is validated and has no training rows was fitted to its calibration rows.
    calibrated = earlier.get(RowUse.DEVELOPMENT) if best is RowUse.VALIDATION else None
    return HeldOut(
        held_out.wanted & ~np.logical_or.reduce(list(earlier.values())),
        held_out.columns,
        held_out.others | {("training", _REASONS[use]): rows for use, rows in earlier.items()},
        earlier.get(RowUse.TRAINING, calibrated),
        (note,),
    )


def _flattery_note(source: str, best: RowUse, options: Options) -> Note:
    why = "which flatters a model that has memorised them"
    if best is RowUse.TRAINING:
        return Note("split", f"By {source}, there are only training rows to score, {why}.")
    keep = tuple(kind for kind in options.keep if kind != "training")
    undo = WayOut("score only the held-out rows", "keep", keep)
    return Note("split", f"The training rows in {source} are scored too, {why}.", undo)
