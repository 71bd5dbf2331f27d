"""Find the column of actual values by what the headers say, or ask."""

from itertools import pairwise

import numpy as np

from rootmean.findings import AmbiguityError, InputError, WayOut
from rootmean.metrics.scoring.labels import TEXT
from rootmean.metrics.wording.rounding import shortened, some_of
from rootmean.readers.lookup import find, require
from rootmean.readers.names import name_means, names_a_model, names_meaning, said_to_be_models, stem
from rootmean.readers.parse.table import Table, counts_rows

NOT_SCORED = (
    *("id", "index", "series", "fold", "date", "time", "calendar", "cutoff"),
    *("setting", "model_column", "weight", "feature", "lag", "error", "bound", "quantile"),
)
"""The meanings that give a column of numbers some role other than actual value or prediction."""


def actual_column(table: Table, chosen: str | None) -> str:
    if chosen:
        return require_numbers(table, require(chosen, table.columns))
    found = named_as_actual(table)
    if len(found) == 1:
        return found[0]
    for name in () if found else names_meaning(table.textual, "actual", "likely_actual"):
        raise not_numbers(table, name)
    raise which_actual(table, found)


def which_actual(table: Table, rivals: list[str]) -> InputError:
    if not table.numeric:
        return InputError(
            f"No column holds numbers: the columns are {some_of(table.columns)}. "
            "The table needs a column of actual values and a column for each model."
        )
    if rivals:
        cause = "Several columns could hold the actual values."
    elif table.has_header:
        cause = "No header says which column holds the actual values."
    else:
        cause = "The table has no header, so its columns go by position."
    names = rivals or [
        name
        for name in table.numeric
        if not name_means(name, "error", "bound", "prediction")
        and not (table.has_header and name in table.unnamed)
    ]
    among = tuple(names or table.numeric)
    return AmbiguityError(cause, WayOut("choose the actual column", "actual", among=among))


def require_numbers(table: Table, column: str) -> str:
    if column not in table.numeric:
        raise not_numbers(table, column)
    return column


def not_numbers(table: Table, column: str) -> InputError:
    cells = table.frame[column].dropna().astype(TEXT)
    words = cells[~cells.str.fullmatch(r"[-+]?[\d.,]+")]
    example = f": row {words.index[0]} has {shortened(words.iloc[0])}" if len(words) else ""
    return InputError(
        f"{column} does not hold numbers{example}. Put one number in each of its cells, "
        "or choose another column."
    )


def possible_actuals(table: Table, chosen: str | None) -> list[str]:
    """The chosen column if this table has it, or without a choice, those that the headers name."""
    if not chosen:
        return named_as_actual(table)
    return [name] if (name := find(chosen, table.columns)) else []


def named_as_actual(table: Table) -> list[str]:
    """The columns with the best claim. Copies of one column count once."""
    predictions = names_meaning(table.numeric, "prediction")
    free = [
        name for name in table.numeric if name not in predictions and not name_means(name, "lag")
    ]
    claims = (
        names_meaning(free, "plain_actual")
        or _twins(names_meaning(free, "actual", "possible_actual"), predictions)
        or [*_said_outright(free), *_pointed_at(table, free), *_placed_by_library(table, free)]
        or _likely(table, free)
    )
    if len(claims) > 1:
        claims = [name for name in claims if not counts_rows(table.frame[name])] or claims
    distinct: list[str] = []
    for name in claims:
        if not any(np.array_equal(table.numbers(name), table.numbers(n), True) for n in distinct):
            distinct.append(name)
    return distinct


def subject(name: str) -> frozenset[str]:
    """What a column is about: price, for both Actual Price and xgb_pred_price."""
    return stem(name, "actual", "possible_actual", "prediction", "model")


def from_old_pycaret(table: Table) -> bool:
    """Elsewhere, Label is the actual value."""
    return name_means(table.columns[-1], "old_pycaret") and not any(
        name_means(name, "prediction", "actual") or names_a_model(name) for name in table.numeric
    )


def _twins(names: list[str], predictions: list[str]) -> list[str]:
    subjects = {subject(name) for name in predictions} - {frozenset()}
    return [name for name in names if subject(name) in subjects]


def _said_outright(free: list[str]) -> list[str]:
    names = names_meaning(free, "actual")
    return [name for name in names if not name_means(name, "error", "bound")] or names


def _pointed_at(table: Table, free: list[str]) -> list[str]:
    """Weight, beside Predicted Weight."""
    predictions = [
        name for name in said_to_be_models(table.numeric) if not name_means(name, "pycaret")
    ]
    plain = [name for name in free if not name_means(name, "model") and name not in table.unnamed]
    # In price_pred_2 and price_pred_tuned, the subject is what they share.
    subjects = [subject(name) for name in predictions]
    shared = frozenset.intersection(*subjects) if len(subjects) > 1 else None
    return _twins(plain, predictions) or [
        name for name in plain if shared and subject(name) == shared
    ]


def _placed_by_library(table: Table, free: list[str]) -> list[str]:
    columns = table.columns
    for before, name in pairwise(columns):
        if name_means(name, "pycaret") and before in free:
            return [before]
    if from_old_pycaret(table) and len(free) > 1:
        # With few features, Label could as well be the actual value of a column or two of models.
        return free[-2:-1] if len(free) > 3 else free
    if names_meaning(columns, "tidymodels"):
        outcomes = [
            name for name in free if not name_means(name, *NOT_SCORED) and name not in table.unnamed
        ]
        return outcomes if len(outcomes) == 1 else []
    return []


def _likely(table: Table, free: list[str]) -> list[str]:
    names = names_meaning(free, "likely_actual")
    unexplained = [
        name
        for name in free
        if not (name in names or name in table.unnamed or name_means(name, *NOT_SCORED, "model"))
    ]
    if names_meaning(free, "coordinate") and unexplained:
        return [name for name in names if len(name) > 1]
    return names
