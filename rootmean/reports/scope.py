"""What was scored, in the few words that belong beside the verdict, and what else was assumed."""

from collections.abc import Iterator

from rootmean.dataset import Dataset, LeftOut
from rootmean.findings import Note
from rootmean.metrics.wording.rounding import counted

PROMINENT = (
    "actual",
    "source",
    "sheet",
    "split",
    "filter",
    "undo_log1p",
    "patchy",
    "decimal",
    "derived",
)
"""The kinds of note without which a reader could take the verdict to be about other data."""


def scope_notes(dataset: Dataset) -> Iterator[Note]:
    """Which rows and columns the verdict is about. Nothing, for a plain file that was all used."""
    yield from (note for note in dataset.notes if note.kind in PROMINENT)
    yield from _left_out(dataset)
    yield from scoring_notes(dataset)


def other_notes(dataset: Dataset) -> list[Note]:
    return [note for note in dataset.notes if note.kind not in PROMINENT]


def _left_out(dataset: Dataset) -> Iterator[Note]:
    by_kind: dict[str, list[LeftOut]] = {}
    for item in dataset.left_out:
        by_kind.setdefault(item.kind, []).append(item)
    for kind, items in by_kind.items():
        count = sum(item.count for item in items)
        reason = items[0].reason if len(items) == 1 else "a value is missing, or is not a number"
        yield Note(kind, f"{counted(count, 'row')} left out: {reason}.", items[0].way_out)


def scoring_notes(dataset: Dataset) -> Iterator[Note]:
    predictions = dataset.predictions
    if predictions.weights is not None:
        yield Note("weights", f"Rows are weighted by {predictions.names.weight}.")
    if predictions.clip_negative:
        yield Note("clipping", "For RMSLE only, negative predictions are clipped to 0.")
