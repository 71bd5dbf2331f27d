"""Where the best model loses, told without giving away any row."""

from dataclasses import dataclass

from dashboard.sources.dataset import Dataset, InputError
from metrics import Comparison
from metrics.labels import fold
from metrics.segments import FEWEST_ROWS, Segments, Upset, describe_upsets, upsets_in

MOST_COLUMNS = 3


@dataclass(frozen=True)
class WeakSpots:
    """What one column shows. Every upset has FEWEST_ROWS rows or more, so none is one row."""

    sentence: str
    upsets: tuple[Upset, ...] = ()


def weak_spots(dataset: Dataset, comparison: Comparison, by: str | None) -> list[WeakSpots]:
    """By the chosen column; without one, by the likeliest columns and the actual value's size."""
    if not comparison.leads or not comparison.metric.testable:
        return []
    if by is not None and not _names_rows(dataset, by):
        return [_look(dataset, comparison, by)]
    columns = [name for name in dataset.segment_columns if not _names_rows(dataset, name)]
    usual = dict.fromkeys([*columns[:MOST_COLUMNS], comparison.predictions.names.actual])
    refusal = [] if by is None else [WeakSpots(f"{by} is an id, so the brief does not list it.")]
    return [*refusal, *(_look(dataset, comparison, column) for column in usual)]


def _look(dataset: Dataset, comparison: Comparison, column: str) -> WeakSpots:
    try:
        segments = Segments.of(comparison.predictions, dataset.split(column))
    except InputError:
        return WeakSpots(f"{column} has too many different labels to split by.")
    upsets = upsets_in(segments, comparison)
    return WeakSpots(describe_upsets(segments, comparison, upsets), tuple(upsets))


def _names_rows(dataset: Dataset, column: str) -> bool:
    """Part of an id is a fair segment if many rows share each label, like a city's months."""
    ids = (name for name in dataset.id_columns if fold(name) == fold(column))
    return any(dataset.table[name].nunique() * FEWEST_ROWS > dataset.rows_used for name in ids)
