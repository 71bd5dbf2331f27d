"""Tell the columns of predictions from features, errors and bounds, by names and then values."""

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
from rootmean.readers.parse.table import Table

from .actual import from_old_pycaret, not_numbers
from .evidence import Evidence, are_copies, are_whole
from .free import errors_among, free_columns
from .headers import measures, subject, without_subject

_NIXTLA_BOUND = re.compile(r"(.+)-(?:lo|hi)-[\d.]+")


def model_columns(
    table: Table, actual: str | None, taken: Collection[str | None] = ()
) -> list[str]:
    """Where some headers say that they are predictions, other columns need a model's name."""
    if from_old_pycaret(table) and actual != table.columns[-1]:
        return table.numeric[-1:]
    free = free_columns(table, actual, taken)
    own = {name: without_subject(name, actual) for name in free}
    said = [name for name in free if name_means(own[name], "prediction")]
    bounded = {found[1] for name in table.numeric if (found := _NIXTLA_BOUND.fullmatch(name))}
    named = [name for name in free if names_a_model(own[name]) or name in bounded]
    if actual is None:
        return [name for name in free if not said or name in said or name in named]
    sure = {*_about_the_target(table, said, actual), *(bounded & set(free))}
    sure |= {name for name in named if _earns_its_name(table, name, actual, lenient=not said)}
    if not said:
        barred = {*named, *(names_meaning(free, "other_quantity") if named else ())}
        others = [name for name in free if name not in barred]
        sure |= {name for name in others if Evidence.of(table, name, actual).could_be_a_guess}
        sure |= {name for name in others if _is_blank_twin(table, name, sure)}
    sure -= errors_among(table, sure, actual)
    lone = free if len(free) == 1 else []
    return [name for name in free if name in sure] or named or _medians(table, taken) or lone


def possible_models(
    table: Table, actual: str, models: Collection[str], taken: Collection[str | None]
) -> tuple[str, ...]:
    """The unused columns that could be models, though their headers did not make them so."""
    unused = [name for name in free_columns(table, actual, taken) if name not in models]
    return tuple(
        name
        for name in unused
        if Evidence.of(table, name, actual).could_be_a_guess and not are_copies(table, name, actual)
    )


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
    others = tuple(name for name in measures(table) if name != actual)
    if len(others) > 1:
        return AmbiguityError(cause, WayOut("choose the models", "model", among=others))
    ways_out = (WayOut(f"take {name} as a model all the same", "model", name) for name in others)
    return InputError(
        cause, "add a column of numbers for each model", "give the models' files too", *ways_out
    )


def _about_the_target(table: Table, said: list[str], actual: str) -> list[str]:
    """Beside Actual Price and Predicted Price, Predicted Return is not a model on a wrong scale."""
    target = subject(actual)
    mention = [name for name in said if target and target <= set(words(name))]
    return [
        name
        for name in said
        if not mention
        or name in mention
        or not stem(name, "prediction", "model")
        or Evidence.of(table, name, actual).on_scale
    ]


def _earns_its_name(table: Table, name: str, actual: str, *, lenient: bool) -> bool:
    """Off the scale, lstm may be a model left in logs, but trees and M2 are features."""
    evidence = Evidence.of(table, name, actual)
    if evidence.on_scale or not evidence.values.any():
        return True
    if not lenient or name_means(name, "model_or_product"):
        return False
    return evidence.constant or (evidence.tracks and not are_whole(table, name))


def _is_blank_twin(table: Table, name: str, models: Collection[str]) -> bool:
    """Plan B beside Plan A, where it is all zeros, as formulas are until they are calculated."""
    if table.sample.numbers(name).any():
        return False
    return any(words(name)[:1] == words(model)[:1] for model in models)


def _medians(table: Table, taken: Collection[str | None]) -> list[str]:
    """Where there are only quantiles, the middle one is the prediction."""
    return [name for name in names_meaning(table.numeric, "middle_quantile") if name not in taken]
