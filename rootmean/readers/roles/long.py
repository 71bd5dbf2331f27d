"""Split a long table, where a column names each row's model, into a part for each model."""

from collections.abc import Collection
from dataclasses import replace

import numpy as np

from rootmean.findings import AmbiguityError, InputError, WayOut
from rootmean.metrics.wording.rounding import some_of
from rootmean.options import Options
from rootmean.readers.limits import MOST_MODELS
from rootmean.readers.lookup import find, named
from rootmean.readers.names import name_means, names_meaning
from rootmean.readers.parse.table import Table

from .actual import actual_column, named_as_actual
from .headers import names_only_a_bound
from .labels import MOST_LABELS, row_labels
from .models import model_columns, which_models
from .part import Part


def long_parts(
    table: Table, columns: list[str], options: Options, taken: Collection[str | None]
) -> list[Part]:
    taken = {*columns, *taken}
    truth = _label_of_actuals(table, columns, options)
    actual = None if truth else actual_column(table, options, taken)
    values = _value_columns(table, actual, taken)
    parts = split_by_model(table, columns, actual, values)
    solution = [replace(part, actual=values[0], models={}) for part in parts if part.name == truth]
    return [*solution, *(part for part in parts if part.name != truth)]


def split_by_model(
    table: Table, columns: list[str], actual: str | None, values: list[str]
) -> list[Part]:
    table = table.leave_out(
        table.frame[columns[0]].isna().to_numpy(), "missing", f"{columns[0]} is empty"
    )
    codes, labels = row_labels(table, columns, actual)
    if not 0 < len(labels) <= MOST_LABELS:
        raise InputError(
            f"{columns[0]} names {len(labels):,} models, and the limit is {MOST_MODELS}.",
            WayOut("choose another column as the one that names them", "model_column"),
        )
    about_models = {*columns, *names_meaning(table.columns, "model_column")} - {actual, *values}
    frame = table.frame.drop(columns=list(about_models))
    if (np.diff(codes) < 0).any():
        # Small codes are sorted in one pass.
        frame = frame.take(np.argsort(codes.astype(np.int16), kind="stable"))
    ends = np.bincount(codes).cumsum()
    parts: list[Part] = []
    for label, start, end in zip(labels, [0, *ends], ends, strict=False):
        if len(labels) > 2 and any(map(names_only_a_bound, label.split(", "))):
            continue
        own = replace(table, frame=frame.iloc[start:end], left_out=() if parts else table.left_out)
        names = [label] if len(values) == 1 else [f"{label} {name}" for name in values]
        parts.append(Part(label, own, actual, dict(zip(names, values, strict=True))))
    if not parts:
        raise which_models(table, actual)
    return parts


def _label_of_actuals(table: Table, columns: list[str], options: Options) -> str | None:
    """A melted table lists the actual values as if they were one more model."""
    if options.actual and find(options.actual, table.columns):
        return None
    if not options.actual and len(table.numeric) > 1 and named_as_actual(table):
        return None
    labels = row_labels(table, columns, None)[1]
    if options.actual:
        return named(options.actual, labels)
    said = names_meaning(labels, "actual") or names_meaning(labels, "likely_actual")
    return said[0] if len(said) == 1 and len(labels) > 1 else None


def _value_columns(table: Table, actual: str | None, taken: set[str | None]) -> list[str]:
    values = model_columns(table, actual, taken)
    if actual is None and not values:
        values = names_meaning(table.numeric, "likely_actual")
    if not values:
        raise which_models(table, actual)
    # The labels name the models, so a median beside a mean is the same forecast again.
    values = [name for name in values if not name_means(name, "median")] or values
    if len(values) > 1 and not names_meaning(values, "prediction"):
        values = names_meaning(values, "value") or values
    if len(values) > 1 and (actual is None or not names_meaning(values, "prediction")):
        raise AmbiguityError(
            f"Any of {some_of(values)} could hold the predictions.",
            "call the right one prediction",
            WayOut("choose another model column", "model_column"),
        )
    return values
