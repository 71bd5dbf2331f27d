"""Tell the columns of predictions from features, errors and bounds, by their names alone."""

import re
from collections.abc import Collection

from rootmean.findings import AmbiguityError, InputError, Note, WayOut
from rootmean.readers.names import (
    name_means,
    names_a_model,
    names_meaning,
    said_to_be_models,
    stem,
    words,
)
from rootmean.readers.parse.table import Table, counts_rows

from .actual import NOT_SCORED, from_old_pycaret, not_numbers, subject

_NIXTLA_BOUND = re.compile(r"(.+)-(?:lo|hi)-[\d.]+")
_NOT_A_PREDICTION = ("error", "bound", "quantile", "id", "lag", "feature", "calendar", "cutoff")
"""These hold even for a name that says it is a prediction, as prediction_error does."""


def model_columns(
    table: Table, actual: str | None, taken: Collection[str | None] = ()
) -> list[str]:
    """Where some headers say that they are predictions, other columns need a model's name."""
    if from_old_pycaret(table) and actual != table.columns[-1]:
        return table.numeric[-1:]
    names = {name: _own_name(name, actual) for name in free_columns(table, actual, taken)}
    if not names_meaning(names.values(), "prediction"):
        return list(names)
    bounded = {found[1] for name in table.numeric if (found := _NIXTLA_BOUND.fullmatch(name))}
    return [
        name
        for name, own in names.items()
        if name_means(own, "prediction") or names_a_model(own) or name in bounded
    ]


def free_columns(table: Table, actual: str | None, taken: Collection[str | None] = ()) -> list[str]:
    """The columns of numbers that have no other role."""
    others = _other_targets(table, actual)
    free = [
        name
        for name in table.numeric
        if name != actual
        and name not in taken
        and not is_index(table, name)
        and not (name in table.unnamed and table.has_header)
        and not _has_role(_own_name(name, actual), table)
        and subject(name) not in others
    ]
    return [name for name in free if not _is_derived(name, free)]


def is_index(table: Table, name: str) -> bool:
    """A column that numbers the rows, as pandas and R write one."""
    if name_means(name, "index"):
        return True
    if name != table.columns[0] or name_means(name, "prediction", "model", "id", "date", "time"):
        return False
    if name in table.unnamed and table.has_header:
        return name not in table.dated
    return name in table.numeric and len(table.frame) > 4 and counts_rows(table.frame[name])


def settings_of(table: Table) -> list[str]:
    """The tuned parameters that caret and tidymodels save."""
    from_caret = names_meaning(table.columns, "caret")
    return names_meaning(table.columns, "setting", *(["caret_setting"] if from_caret else []))


def wordy_models(table: Table) -> list[Note]:
    """A note on each column that is named like a model and has digits, but was not readable."""
    return [
        Note(
            "unread_model",
            f"{name} is named like a model, but its cells are not numbers, so it was not scored.",
        )
        for name in said_to_be_models(table.textual)
        if not name_means(name, "model_column", "id")
        and table.frame[name].iloc[:100].str.contains(r"\d").mean() > 0.5
    ]


def which_models(table: Table, actual: str | None) -> InputError:
    for name in names_meaning(table.textual, "prediction"):
        return not_numbers(table, name)
    cause = "No column holds predictions."
    if others := tuple(name for name in table.numeric if name != actual):
        return AmbiguityError(cause, WayOut("choose the models", "model", among=others))
    return InputError(cause, "add a column of numbers for each model", "give the models' files too")


def _own_name(name: str, actual: str | None) -> str:
    """Without the target's words: beside Actual Loss, Predicted Loss is no error."""
    target = subject(actual) if actual else frozenset()
    own = [word for word in words(name) if word not in target]
    shares = target and target <= set(words(name)) and not all(map(str.isdigit, target))
    return " ".join(own) if shares and own else name


def _has_role(name: str, table: Table) -> bool:
    if name_means(name, "model_despite_its_words"):
        return False
    if name_means(name, "quantile") and _follows_another(name, table.columns):
        return False
    if name_means(name, "prediction"):
        return name_means(name, *_NOT_A_PREDICTION)
    if name_means(name, "model_column"):
        return bool(names_meaning(table.numeric, "prediction"))
    if name_means(name, "model"):
        return name_means(name, "error", "bound", "quantile", "id", "actual", "setting")
    return name_means(name, *NOT_SCORED, "actual", "likely_actual") or name in settings_of(table)


def _follows_another(name: str, columns: list[str]) -> bool:
    """After p9, p10 is the tenth model and not the tenth percentile."""
    numbered = re.fullmatch(r"(\D+)(\d{1,3})", name)
    return bool(numbered and f"{numbered[1]}{int(numbered[2]) - 1}" in columns)


def _other_targets(table: Table, actual: str | None) -> set[frozenset[str]]:
    """In a file with several targets, the predictions of the others are not models of this one."""
    if actual is None or not subject(actual):
        return set()
    predicted = {subject(name) for name in names_meaning(table.numeric, "prediction")}
    if subject(actual) not in predicted:
        return set()
    targets = {
        subject(name) for name in table.numeric if not name_means(name, "prediction", "model")
    }
    return targets & predicted - {subject(actual), frozenset()}


def _is_derived(name: str, columns: list[str]) -> bool:
    if not name_means(name, "derived"):
        return False
    base = stem(name, "derived", "prediction")
    return any(
        not name_means(other, "derived") and stem(other, "prediction") == base for other in columns
    )
