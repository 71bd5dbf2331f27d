"""Tell a long table from a wide one, by finding the columns that name each row's model."""

from collections.abc import Collection

import numpy as np
import pandas as pd

from rootmean.findings import Note, WayOut
from rootmean.metrics.scoring.arrays import Codes
from rootmean.metrics.scoring.codes import combined
from rootmean.metrics.scoring.labels import label_codes
from rootmean.options import NO_COLUMN, Options
from rootmean.readers.limits import MOST_MODELS
from rootmean.readers.lookup import find, require
from rootmean.readers.names import name_means, names_a_model, names_meaning
from rootmean.readers.parse.table import Table

from .actual import possible_actuals
from .headers import is_horizon, settings_of
from .models import model_columns
from .recurrence import MOST, NEARLY_ALL, codes_of, key_columns, neighbours, recurrence

MOST_LABELS = 5 * MOST_MODELS
"""Enough to let the user pick from too many models."""
_MOST_SEARCHED, _MOST_TRIED = 100, 5
"""How many columns are looked at as labels under any header, and followed through every row."""
_SPLITS = ("fold", "training_rows", "validation_rows", "test_rows")


def label_columns(table: Table, options: Options, taken: Collection[str | None]) -> list[str]:
    """The columns that together name each row's model. A wide table has none."""
    if options.model_column == NO_COLUMN:
        return []
    if options.model_column is not None:
        return [require(options.model_column, table.columns)]
    barred = {*taken, find(options.actual, table.columns)}
    said = _telling(table, [name for name in _proposed(table) if name not in barred])
    sure = any(names_models(some_labels(table, name)) for name in said)
    barred |= {*said, *(names_meaning(table.columns, "model_column") if said else ())}
    searched = [*table.textual, *table.numeric][:_MOST_SEARCHED]
    others = [name for name in searched if name not in barred and _could_label(table, name)]
    if not others and (sure or not said):
        return said
    found = possible_actuals(table, options, {*said, *taken})
    actual = found[0] if found and found[0] in table.numeric else None
    values = model_columns(table, actual, {*said, *taken})
    one_model = len(names_meaning(values, "prediction") or values) <= (1 if actual else 2)
    if not (sure or (said and one_model and _recur(table, said, actual))):
        said = []
    if actual is None or not one_model or table.sample.frame[actual].nunique() < 3:
        return said
    for name in [name for name in others if name not in (actual, *values)][:_MOST_TRIED]:
        if recurrence(table, [name], actual, within=said) > NEARLY_ALL:
            return [*said, name]
    return said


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


def row_labels(table: Table, columns: list[str], actual: str | None) -> tuple[Codes, list[str]]:
    """Each row's model as a number, and each number's name."""
    each = [_spelled_codes(table, name, actual) for name in columns]
    codes = combined([own for own, _ in each])
    labels = []
    for row in pd.Series(codes).drop_duplicates().index:
        pieces = [
            f"{name}={texts[own[row]]}" if name in table.numeric else texts[own[row]]
            for name, (own, texts) in zip(columns, each, strict=True)
        ]
        labels.append(", ".join(pieces))
    return codes, labels


def some_labels(table: Table, column: str) -> list[str]:
    """The labels in the table's sample, unless they are too many to be models."""
    labels = table.sample.frame[column].dropna().unique()
    return list(map(str, labels)) if len(labels) <= MOST_LABELS else []


def names_models(labels: list[str]) -> bool:
    known = sum(
        name_means(label, "actual", "prediction") or names_a_model(label) for label in labels
    )
    # A car's model may be called Model 3 or M5.
    vague = sum(name_means(label, "model_or_product") for label in labels)
    return known > vague and 2 * known >= len(labels)


def _proposed(table: Table) -> list[str]:
    """The columns whose headers or labels say that they name models."""
    beside_predictions = table.numeric if names_meaning(table.numeric, "prediction") else []
    said = names_meaning([*table.textual, *beside_predictions], "model_column")
    said = said or [name for name in table.textual if _lists_models(table, name)]
    if settings := settings_of(table):
        # A column that was joined on later differs between observations, but never within one.
        key = names_meaning(names_meaning(table.columns, "caret"), "id")
        rows = neighbours(table, key, settings)
        varied = rows.groupby(key)[settings].nunique(dropna=False).gt(1).any()
        said += [name for name in settings if varied[name] and name not in said]
    return said


def _lists_models(table: Table, column: str) -> bool:
    """Under any header, labels like xgboost and lasso. One Forest among land uses is not enough."""
    labels = some_labels(table, column)
    known = (
        name_means(label, "plain_actual", "prediction") or names_a_model(label) for label in labels
    )
    return 1 < len(labels) <= min(MOST_MODELS, len(table.frame) / 2) and all(known)


def _could_label(table: Table, name: str) -> bool:
    """Whether a column has a few labels, each about as common, that are not folds or horizons."""
    if name_means(name, "calendar", "cutoff", "date", "time", "quantile_level") or is_horizon(name):
        return False
    codes, labels = pd.factorize(table.sample.frame[name])
    if not 1 < len(labels) <= min(MOST_MODELS, len(table.frame) / 3):
        return False
    # Runs with numbers are repeats of one model, and runs with names are different models.
    named_runs = name_means(name, "run") and not any(str(label).isdigit() for label in labels)
    if name_means(name, "fold") and not named_runs:
        return False
    counts = np.bincount(codes[codes >= 0])
    even = bool(4 * counts.min() >= counts.max())
    return even and not all(name_means(str(label), *_SPLITS) for label in labels)


def _recur(table: Table, columns: list[str], actual: str | None) -> bool:
    if recurrence(table, columns, actual) > MOST:
        return True
    # A few distinct values, such as ratings, with no id: each label must have just the same ones.
    if actual is None:
        return False
    each = table.frame.groupby(columns, dropna=False)[actual].agg(["count", "sum"])
    return bool(np.allclose(each, each.iloc[0], 1e-9, 0))


def _telling(table: Table, columns: list[str]) -> list[str]:
    """The fewest of the columns that tell the models apart, with names tried before numbers."""
    kept: list[str] = []
    count = 1
    for name in sorted(columns, key=lambda name: (name_means(name, "id"), name in table.numeric)):
        # The sample can prove that a column tells more, but not that it does not.
        for frame in (table.sample.frame, table.frame):
            if (more := int(codes_of(frame, [*kept, name]).max(initial=0)) + 1) > count:
                kept, count = [*kept, name], more
                break
    return kept


def _spelled_codes(table: Table, column: str, actual: str | None) -> tuple[Codes, list[str]]:
    """RF and rf are one model, unless each has its own prediction for the same observations."""
    exact, spellings = pd.factorize(table.frame[column], use_na_sentinel=False)
    merged, texts = label_codes(pd.Series(spellings))
    if len(texts) == len(spellings):
        return exact, texts
    key = [name for name in (actual, *key_columns(table)) if name and name != column]
    pairs = pd.DataFrame({"row": codes_of(table.frame, key) if key else exact, "spelling": exact})
    pairs = pairs.drop_duplicates().assign(label=lambda rows: merged[rows["spelling"]])
    twice = pairs.duplicated(["row", "label"], keep=False).groupby(pairs["spelling"]).mean()
    if (twice > MOST).any():
        return exact, [
            str(text).strip() if twice[place] > MOST else texts[merged[place]]
            for place, text in enumerate(spellings)
        ]
    return label_codes(table.frame[column])
