"""What was scored, in the few words that belong beside the verdict, and what else was assumed."""

from collections.abc import Iterator

from rootmean.dataset import Dataset, LeftOut
from rootmean.findings import Note, WayOut
from rootmean.metrics import Comparison
from rootmean.metrics.checks import Check
from rootmean.metrics.wording.rounding import counted, listed
from rootmean.results import Results

PROMINENT = (
    *("actual", "source", "sheet", "split", "filter", "quantiles"),
    *("undo_log1p", "decimal", "zone", "patchy", "unread_model", "derived"),
)
"""The kinds of note without which a reader could take the verdict to be about other data."""

MOST_CHECKS = 3

_EXPLAINS = {"split": "training", "filter": "filter"}
"""The kinds of note that give the reason for a kind of row left out."""


def scope_notes(results: Results) -> Iterator[Note]:
    """What the verdict is about, and any check that it omits. Nothing, for a plain file."""
    said = said_checks(results.comparison)
    for check in [each for each in results.comparison.checks if each not in said][:MOST_CHECKS]:
        yield Note(check.kind, check.text, results.way_out_of(check))
    if aside := results.options.drop:
        verb, them = ("is", "it") if len(aside) == 1 else ("are", "them")
        back = WayOut(f"bring {them} back", "drop", ())
        yield Note("aside", f"{listed(aside)} {verb} set aside.", back)
    yield from _reading_notes(results.dataset)


def said_checks(comparison: Comparison) -> list[Check]:
    """The checks that the verdict's summary or its caution tells of."""
    verdict = comparison.verdict
    said = f"{verdict.summary} {verdict.caution}"
    return [check for check in comparison.checks if check.text in said]


def _reading_notes(dataset: Dataset) -> Iterator[Note]:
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
