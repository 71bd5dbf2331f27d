"""Narrow a finished Dataset to the rows that the user's conditions choose."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np
import pandas as pd

from rootmean.dataset import Dataset, LeftOut
from rootmean.findings import InputError, Note
from rootmean.metrics.scoring.labels import label_codes
from rootmean.metrics.wording.rounding import some_of

from .conditions import NO_FILTER, Condition, in_words, meeting
from .context import varying


def filtered(dataset: Dataset, where: Sequence[str]) -> Dataset:
    """The dataset with only the rows that meet the conditions.

    This comes last, so that a condition means the same here as on the table that users see.
    """
    if not where:
        return dataset
    conditions = [Condition.parse(text, dataset.table) for text in where]
    chosen, words = meeting(conditions, dataset.table), in_words(conditions)
    predictions = dataset.predictions.take(rows := np.flatnonzero(chosen))
    if not chosen.any():
        hint = _labels_hint(conditions, dataset.table)
        raise InputError(f"There is no row to score where {words}.{hint}", NO_FILTER)
    if predictions.weights is not None and not predictions.weights.any():
        raise InputError(f"{predictions.names.weight} is 0 wherever {words}.", NO_FILTER)
    # The scored columns are most of the table, and need not be copied a second time.
    scored = {predictions.names.actual: predictions.actual, **predictions.models}
    others = dataset.table.drop(columns=list(scored)).take(rows)
    columns = {name: scored[name] if name in scored else others[name] for name in dataset.table}
    table = pd.DataFrame(columns, others.index, copy=False)
    outside = LeftOut("filter", "outside the filter", dataset.table, ~chosen)
    return replace(
        dataset,
        predictions=predictions,
        table=table,
        segment_columns=tuple(varying(table, dataset.segment_columns)),
        left_out=(*dataset.left_out, outside) if outside.count else dataset.left_out,
        notes=(*dataset.notes, Note("filter", f"Only rows where {words} are scored.", NO_FILTER)),
    )


def _labels_hint(conditions: list[Condition], table: pd.DataFrame) -> str:
    """The labels that a column does have, after one that may have been mistyped."""
    for each in conditions:
        if isinstance(each.value, str) and each.operator == "=" and not each.mask(table).any():
            return (
                f" The labels of {each.column} are {some_of(label_codes(table[each.column])[1])}."
            )
    return ""
