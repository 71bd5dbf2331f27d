"""Split a long table, where a column names each row's model, into a part for each model."""

from dataclasses import replace

import numpy as np
import pandas as pd

from metrics.arrays import Codes
from metrics.labels import BLANK, label_codes

from .actual import actual_column, named_as_actual
from .choices import NO_COLUMN, Choices, UndecidedError, find, named, options, require
from .keys import combined
from .limits import MOST_MODELS, check_models
from .models import model_columns, settings_of, which_models
from .names import names_a_model, saying, says
from .parts import Part, taken_columns
from .table import Table

_SAMPLE_ROWS = 2_000


def label_columns(table: Table, choices: Choices) -> list[str]:
    """The columns that together name each row's model. A wide table has none."""
    if choices.model_column is not None:
        return (
            []
            if choices.model_column == NO_COLUMN
            else [require(choices.model_column, table.columns)]
        )
    taken = taken_columns(table, choices) | {find(choices.actual, table.columns)}
    beside_predictions = table.numeric if saying(table.numeric, "prediction") else []
    said = saying([*table.textual, *beside_predictions], "model_column") or [
        name for name in table.textual if _lists_models(table.frame[name])
    ]
    if not said and saying(table.columns, "caret"):
        said = settings_of(table)
    said = [name for name in said if name not in taken and table.frame[name].notna().any()]
    varied = _telling(table, said)
    if not varied:
        # One label throughout names a lone model.
        lone = [name for name in said if name in table.textual and not says(name, "setting")]
        return [name for name in lone if _names_models(table.frame[name])][:1]
    if any(_names_models(table.frame[name]) for name in varied):
        return varied
    return varied if _rows_recur(table, varied, choices) else []


def long_parts(table: Table, columns: list[str], choices: Choices) -> list[Part]:
    codes, labels = _labels(table, columns)
    if BLANK in labels:
        table = table.omit(codes == labels.index(BLANK), f"{columns[0]} is empty")
        codes, labels = _labels(table, columns)
    check_models(len(choices.models) or len(labels) - 1)
    truth = _label_of_actuals(table, labels, choices)
    actual = None if truth else actual_column(table, choices.actual)
    values = _value_columns(table, actual, {*columns, *taken_columns(table, choices)})
    order = np.argsort(codes, kind="stable")
    frame = table.frame.drop(columns=[*columns, *saying(table.columns, "model_column")])
    parts: list[Part] = []
    for label, rows in zip(labels, np.split(order, np.bincount(codes).cumsum()[:-1]), strict=True):
        own = replace(table, frame=frame.take(rows), omitted=() if parts else table.omitted)
        if label == truth:
            parts.append(Part(label, own, values[0], {}))
        else:
            names = [label] if len(values) == 1 else [f"{label} {name}" for name in values]
            parts.append(Part(label, own, actual, dict(zip(names, values, strict=True))))
    return sorted(parts, key=lambda part: part.name != truth)


def _lists_models(column: pd.Series) -> bool:
    """Under any header, labels like xgboost and lasso. One Forest among land uses is not enough."""
    labels = _some_labels(column)
    known = [says(label, "plain_actual", "prediction") or names_a_model(label) for label in labels]
    return 1 < len(labels) <= MOST_MODELS and all(known)


def _names_models(column: pd.Series) -> bool:
    labels = _some_labels(column)
    known = sum(says(label, "actual", "prediction") or names_a_model(label) for label in labels)
    # A car's model may be called Model 3 or M5.
    vague = sum(says(label, "model_or_product") for label in labels)
    return known > vague and 2 * known >= len(labels)


def _some_labels(column: pd.Series) -> list[str]:
    labels = column.iloc[:: max(len(column) // _SAMPLE_ROWS, 1) | 1].dropna().unique()
    return [str(label) for label in labels[: MOST_MODELS + 1]] if len(labels) <= MOST_MODELS else []


def _telling(table: Table, columns: list[str]) -> list[str]:
    """The fewest of the columns that tell the models apart, with names tried before numbers."""
    kept: list[str] = []
    count = 1
    for name in sorted(columns, key=lambda name: (says(name, "id"), name in table.numeric)):
        codes = combined([label_codes(table.frame[column])[0] for column in (*kept, name)])
        if codes.max() + 1 > count:
            kept, count = [*kept, name], codes.max() + 1
    return kept


def _rows_recur(table: Table, columns: list[str], choices: Choices) -> bool:
    """Whether the same observations appear under several labels, as they would for models."""
    actual = [find(choices.actual, table.columns)] if choices.actual else named_as_actual(table)
    marks = saying(table.columns, "id", "date", "time")
    marks = [name for name in marks if name not in columns and not table.frame[name].is_unique]
    evidence = [name for name in actual[:1] if name] or marks or table.numeric[:1]
    if not evidence:
        return False
    rows = combined(
        [pd.factorize(table.frame[name], use_na_sentinel=False)[0] for name in evidence]
    )
    labels = pd.Series(_labels(table, columns)[0])
    count = labels.max() + 1
    spread = labels.groupby(rows).nunique().to_numpy()[rows]
    sizes = np.bincount(labels)
    return bool((spread > count / 2).mean() > 0.5 and sizes.min() >= np.median(sizes) / 2)


def _labels(table: Table, columns: list[str]) -> tuple[Codes, list[str]]:
    each = [label_codes(table.frame[name]) for name in columns]
    codes = combined([own for own, _ in each])
    labels = []
    for row in np.unique(codes, return_index=True)[1]:
        pieces = [
            f"{name}={texts[own[row]]}" if name in table.numeric else texts[own[row]]
            for name, (own, texts) in zip(columns, each, strict=True)
        ]
        labels.append(", ".join(pieces))
    return codes, labels


def _label_of_actuals(table: Table, labels: list[str], choices: Choices) -> str | None:
    """A melted table lists the actual values as if they were one more model."""
    if choices.actual:
        return None if find(choices.actual, table.columns) else named(choices.actual, labels)
    said = saying(labels, "actual") or saying(labels, "likely_actual")
    melted = len(table.numeric) == 1 or not named_as_actual(table)
    return said[0] if len(said) == 1 and len(labels) > 1 and melted else None


def _value_columns(table: Table, actual: str | None, taken: set[str | None]) -> list[str]:
    values = model_columns(table, actual, taken)
    if actual is None and not values:
        values = saying(table.numeric, "likely_actual")
    if not values:
        raise which_models(table, actual)
    if len(values) > 1 and not saying(values, "prediction"):
        values = saying(values, "value") or values
    if len(values) > 1 and (actual is None or not saying(values, "prediction")):
        raise UndecidedError(
            f"Any of {options(values)} could hold the predictions. Call the right one prediction.",
            "model_column",
        )
    return values
