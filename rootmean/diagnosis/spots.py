"""Weak spots in a dataset: which columns are searched, and each spot as conditions on them."""

from collections.abc import Sequence

import pandas as pd

from rootmean.dataset import Dataset
from rootmean.metrics import Comparison
from rootmean.metrics.diagnosis.segments import FEWEST_ROWS
from rootmean.metrics.diagnosis.spots.spans import Clause
from rootmean.metrics.diagnosis.spots.weak import Spot, WeakSpots, find_weak_spots
from rootmean.metrics.scoring.arrays import Mask
from rootmean.metrics.scoring.labels import fold
from rootmean.readers.names import name_means
from rootmean.readers.rows.conditions import OPERATORS, Condition, meeting


def search(dataset: Dataset, comparison: Comparison) -> WeakSpots:
    table, predictions = dataset.table, dataset.predictions
    features = table[searchable_columns(dataset)]
    if predictions.weights is not None and not predictions.weights.all():
        features = features[predictions.weights > 0]
    codes = {predictions.names.group, *dataset.id_columns} - {predictions.names.time}
    return find_weak_spots(
        comparison, features, lambda clauses: rows_of(clauses, features), set(filter(None, codes))
    )


def searchable_columns(dataset: Dataset) -> list[str]:
    """Every column that describes the rows: no id, model, weight, actual value or named error."""
    table, predictions = dataset.table, dataset.predictions
    # A mark such as "yes" or nothing has one label, and its gaps are what varies.
    marks = (name for name in table.columns if _is_a_mark(table[name]))
    others = (n for n in (*dataset.unused_columns, *marks) if not name_means(n, "error", "id"))
    scored = {predictions.names.actual, predictions.names.weight, *predictions.models}
    return [
        name
        for name in dict.fromkeys((*dataset.segment_columns, *others))
        if name not in scored and not names_rows(dataset, name)
    ]


def names_rows(dataset: Dataset, column: str) -> bool:
    """Whether a column is an id. A time is none, and nor is a label that many rows share."""
    ids = (name for name in dataset.id_columns if fold(name) == fold(column))
    return column != dataset.predictions.names.time and any(
        dataset.table[name].nunique() * FEWEST_ROWS > dataset.rows_used for name in ids
    )


def rows_of(clauses: Sequence[Clause], table: pd.DataFrame) -> Mask:
    return meeting((each for clause in clauses for each in _conditions(clause, table)), table)


def where_of(spot: Spot, dataset: Dataset, in_force: Sequence[str]) -> tuple[str, ...]:
    """The conditions that select a spot's rows, together with the filter in force.

    Several `=` on one column are alternatives, so the spot's takes the place of the filter's.
    """
    own = [each for clause in spot.clauses for each in _conditions(clause, dataset.table)]
    settled = {each.column for each in own if each.operator == "="}

    def stays(text: str) -> bool:
        condition = Condition.parse(text, dataset.unfiltered)
        return not (condition.operator == "=" and condition.column in settled)

    return (*filter(stays, in_force), *(each.text for each in own))


def words_of(spot: Spot, dataset: Dataset) -> str:
    """A spot in words, such as "region is North and age is from 40 to 45"."""
    return " and ".join(_clause_words(_conditions(each, dataset.table)) for each in spot.clauses)


def _clause_words(conditions: list[Condition]) -> str:
    if len(conditions) == 1:
        return conditions[0].words
    low, high = conditions
    start, end = low.value_words, high.value_words
    if low.operator == ">=":
        dated = isinstance(high.value, pd.Timestamp | pd.Period)
        short_of = "" if high.operator == "<=" else "before " if dated else "under "
        return f"{low.column} is from {start} to {short_of}{end}"
    return f"{low.words} and {OPERATORS[high.operator][0].removeprefix('is ')} {end}"


def _conditions(clause: Clause, table: pd.DataFrame) -> list[Condition]:
    name, limits = clause
    return [Condition.on(table[name], operator, value) for operator, value in limits]


def _is_a_mark(column: pd.Series) -> bool:
    start = column.iloc[:1000]
    return column.dtype.kind == "O" and start.hasnans and start.nunique() == 1
