"""What was scored, in the few words that belong beside the verdict, and what else was assumed."""

from collections.abc import Iterator

from rootmean.dataset import Dataset, LeftOut
from rootmean.findings import Note
from rootmean.metrics.wording.rounding import counted, listed

PROMINENT = (
    *("actual", "source", "sheet", "split", "filter", "quantiles", "horizons_as_models"),
    *("undo_log1p", "decimal", "zone", "patchy", "unread_model", "derived"),
)
"""The kinds of note without which a reader could take the verdict to be about other data."""

_EXPLAINS = {"split": "training", "filter": "filter"}
"""The kinds of note that give the reason for a kind of row left out."""


def scope_notes(dataset: Dataset) -> Iterator[Note]:
    """Which rows and columns the verdict is about. Nothing, for a plain file that was all used."""
    by_kind: dict[str, list[LeftOut]] = {}
    for item in dataset.left_out:
        by_kind.setdefault(item.kind, []).append(item)
    for note in dataset.notes:
        if items := by_kind.pop(_EXPLAINS.get(note.kind, ""), None):
            text = f"{note.text} That leaves out {_count(items)}."
            yield Note(note.kind, text, note.way_out or items[0].way_out)
        elif note.kind in PROMINENT:
            yield note
    for kind, items in by_kind.items():
        reasons = [item.reason for item in items]
        why = (
            listed(reasons, most=2, word="or") if len(items) <= 2 else f"{reasons[0]}, and the like"
        )
        yield Note(kind, f"{_count(items)} left out: {why}.", items[0].way_out)
    yield from scoring_notes(dataset)


def other_notes(dataset: Dataset) -> list[Note]:
    return [note for note in dataset.notes if note.kind not in PROMINENT]


def scoring_notes(dataset: Dataset) -> Iterator[Note]:
    predictions = dataset.predictions
    if predictions.weights is not None:
        yield Note("weights", f"Rows are weighted by {predictions.names.weight}.")
    if predictions.clip_negative:
        yield Note("clipping", "For RMSLE only, negative predictions are clipped to 0.")


def _count(items: list[LeftOut]) -> str:
    return counted(sum(item.count for item in items), "row")
