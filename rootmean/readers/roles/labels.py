"""Tell a long table from a wide one, by finding the columns that name each row's model."""

import numpy as np
import pandas as pd

from rootmean.findings import Note, WayOut
from rootmean.metrics.scoring.arrays import Codes
from rootmean.metrics.scoring.labels import combined, label_codes
from rootmean.options import NO_COLUMN, Options
from rootmean.readers.limits import MOST_MODELS
from rootmean.readers.lookup import find, require
from rootmean.readers.names import name_means, names_a_model, names_meaning
from rootmean.readers.parse.table import Table

from .actual import possible_actuals
from .models import model_columns, settings_of
from .part import taken_columns

_SAMPLE_ROWS = 2_000
MOST_LABELS = 5 * MOST_MODELS
"""Enough to let the user pick from too many models."""


def label_columns(table: Table, options: Options) -> list[str]:
    """The columns that together name each row's model. A wide table has none."""
    if options.model_column is not None:
        return (
            []
            if options.model_column == NO_COLUMN
            else [require(options.model_column, table.columns)]
        )
    taken = taken_columns(table, options) | {find(options.actual, table.columns)}
    beside_predictions = table.numeric if names_meaning(table.numeric, "prediction") else []
    said = names_meaning([*table.textual, *beside_predictions], "model_column") or [
        name for name in table.textual if _lists_models(table.frame[name])
    ]
    if not said and names_meaning(table.columns, "caret"):
        said = settings_of(table)
    actual = next(iter(possible_actuals(table, options.actual)), None)
    said = said or _repeating_the_actuals(table, actual)
    said = [name for name in said if name not in taken and table.frame[name].notna().any()]
    varied = _telling(table, said)
    if not varied or any(_names_models(table.frame[name]) for name in varied):
        return varied
    values = model_columns(table, actual, {*varied, *taken})
    one_model = len(names_meaning(values, "prediction") or values) <= (1 if actual else 2)
    return varied if one_model and _rows_recur(table, varied, actual) else []


def doubted_labels(table: Table, options: Options) -> list[Note]:
    """A note for a table read as wide, though a header hints that it is long."""
    hinted = names_meaning(table.textual, "model_column") if options.model_column is None else []
    return [
        Note(
            "model_column",
            f"{name} was taken as a segment.",
            WayOut("take it as naming the models", "model_column", name),
        )
        for name in _telling(table, hinted)
    ]


def _repeating_the_actuals(table: Table, actual: str | None) -> list[str]:
    """Under any header and by any names, labels that each come with the same actual values."""
    if actual is None or actual not in table.numeric or len(model_columns(table, actual)) > 1:
        return []
    values = pd.Series(table.numbers(actual))
    for name in table.textual:
        labels = _some_labels(table.frame[name])
        if len(labels) < 2 or any(name_means(text, "fold") for text in (name, labels[0])):
            continue
        each = values.groupby(label_codes(table.frame[name])[0]).agg(["count", "sum", "std"])
        # A few distinct values, such as ratings, could agree by chance.
        if (
            np.allclose(each, each.iloc[0], 1e-9, 0)
            and 2 * values.nunique() > each["count"].max() > 2
        ):
            return [name]
    return []


def _lists_models(column: pd.Series) -> bool:
    """Under any header, labels like xgboost and lasso. One Forest among land uses is not enough."""
    labels = _some_labels(column)
    known = [
        name_means(label, "plain_actual", "prediction") or names_a_model(label) for label in labels
    ]
    return 1 < len(labels) <= MOST_MODELS and all(known)


def _names_models(column: pd.Series) -> bool:
    labels = _some_labels(column)
    known = sum(
        name_means(label, "actual", "prediction") or names_a_model(label) for label in labels
    )
    # A car's model may be called Model 3 or M5.
    vague = sum(name_means(label, "model_or_product") for label in labels)
    return known > vague and 2 * known >= len(labels)


def _some_labels(column: pd.Series) -> list[str]:
    # An even stride could land on one model of interleaved rows every time.
    rows = np.random.default_rng(0).integers(len(column), size=_SAMPLE_ROWS)
    sample = column if len(column) <= _SAMPLE_ROWS else column.take(rows)
    labels = sample.dropna().unique()
    return list(map(str, labels)) if len(labels) <= MOST_LABELS else []


def _telling(table: Table, columns: list[str]) -> list[str]:
    """The fewest of the columns that tell the models apart, with names tried before numbers."""
    kept: list[str] = []
    count = 1
    for name in sorted(columns, key=lambda name: (name_means(name, "id"), name in table.numeric)):
        codes = combined([label_codes(table.frame[column])[0] for column in (*kept, name)])
        if codes.max() + 1 > count:
            kept, count = [*kept, name], codes.max() + 1
    return kept


def _rows_recur(table: Table, columns: list[str], actual: str | None) -> bool:
    """Whether the same observations appear under most labels, as they would for models."""
    labels = row_labels(table, columns)[0]
    count, sizes = labels.max() + 1, np.bincount(labels)
    ids = [name for name in names_meaning(table.columns, "id") if name not in columns]
    marks = [actual] if actual else [*table.dated, *table.numeric]
    for name in [*ids, *marks] if count <= MOST_LABELS else []:
        rows = pd.factorize(table.frame[name], use_na_sentinel=False)[0]
        firsts = ~pd.Series(rows * count + labels).duplicated().to_numpy()
        recurring = np.bincount(rows[firsts])[rows] > count / 2
        # A few distinct values, such as ratings, recur under any labels.
        telling = 2 * (rows.max() + 1) > sizes.max() or sizes.min() == sizes.max()
        if recurring.mean() > 0.5 and telling:
            return True
    return False


def row_labels(table: Table, columns: list[str]) -> tuple[Codes, list[str]]:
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
