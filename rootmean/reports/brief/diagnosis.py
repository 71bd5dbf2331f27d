"""Where the best model loses, told without giving away any row."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice

from rootmean.charts.style import Style
from rootmean.dataset import Dataset
from rootmean.findings import InputError
from rootmean.metrics import Comparison
from rootmean.metrics.diagnosis.segments import (
    FEWEST_ROWS,
    SegmentLoss,
    Segments,
    describe_losses,
    segment_losses,
)
from rootmean.metrics.scoring.labels import fold
from rootmean.reports import tables
from rootmean.results import Results

from .blocks import table_block
from .outline import Block, Caption, Paragraph

MOST_COLUMNS = 3
MOST_UPSETS = 8


@dataclass(frozen=True)
class WeakSpots:
    """What one column shows. Every loss has FEWEST_ROWS rows or more, so none is one row."""

    sentence: str
    losses: tuple[SegmentLoss, ...] = ()


def diagnosis_sections(results: Results, style: Style, unit: str) -> dict[str, Iterator[Block]]:
    """Each section's blocks, by its heading. One with no blocks is left out."""
    losses = _losses(results.dataset, results.comparison, results.options.by)
    return {"Does the leader lose anywhere?": losses}


def _losses(dataset: Dataset, comparison: Comparison, by: str | None) -> Iterator[Block]:
    for spots in sorted(weak_spots(dataset, comparison, by), key=lambda spots: not spots.losses):
        yield Paragraph(spots.sentence)
        if (count := len(spots.losses)) > 1:
            yield table_block(tables.loss_texts(comparison, spots.losses[:MOST_UPSETS]))
        if count > MOST_UPSETS:
            yield Caption(f"The first {MOST_UPSETS} of {count} such segments.")


def weak_spots(dataset: Dataset, comparison: Comparison, by: str | None) -> list[WeakSpots]:
    """By the chosen column, and then by the usual ones."""
    if not comparison.leads or not comparison.metric.testable:
        return []
    columns = {fold(name): name for name in (by, *usual_columns(dataset)) if name}
    return [_look(dataset, comparison, column) for column in columns.values()]


def usual_columns(dataset: Dataset) -> list[str]:
    """Where to look unasked: the likeliest columns, and the actual value's size."""
    columns = (name for name in dataset.segment_columns if not _names_rows(dataset, name))
    return [*islice(columns, MOST_COLUMNS), dataset.predictions.names.actual]


def _look(dataset: Dataset, comparison: Comparison, column: str) -> WeakSpots:
    if _names_rows(dataset, column):
        return WeakSpots(f"{column} is an id, so the brief does not list it.")
    try:
        segments = Segments.of(comparison.predictions, dataset.split(column))
    except InputError:
        return WeakSpots(f"{column} has too many different labels to split by.")
    losses = segment_losses(segments, comparison)
    return WeakSpots(describe_losses(segments, comparison, losses), tuple(losses))


def _names_rows(dataset: Dataset, column: str) -> bool:
    """Part of an id is a fair segment if many rows share each label, like a city's months."""
    ids = (name for name in dataset.id_columns if fold(name) == fold(column))
    return any(dataset.table[name].nunique() * FEWEST_ROWS > dataset.rows_used for name in ids)
