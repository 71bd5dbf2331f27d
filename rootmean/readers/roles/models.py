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
from .evidence import Evidence, are_copies, are_whole, is_error_of
from .headers import NOT_SCORED, follows_another, is_horizon, measures, subject, without_subject
from .headers import is_index as is_index
from .headers import settings_of as settings_of

_NIXTLA_BOUND = re.compile(r"(.+)-(?:lo|hi)-[\d.]+")
_NEARLY_ALWAYS, _MOSTLY = 0.95, 0.85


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
    sure -= _errors_among(table, sure, actual)
    lone = free if len(free) == 1 else []
    return [name for name in free if name in sure] or named or _medians(table, taken) or lone


def free_columns(table: Table, actual: str | None, taken: Collection[str | None] = ()) -> list[str]:
    """The columns of numbers that have no other role."""
    names = [name for name in measures(table) if name != actual and name not in taken]
    own = {name: without_subject(name, actual) for name in names}
    plain = [name for name in names if not _has_role(own[name], table)]
    free = [
        name
        for name in names
        if name in plain
        or (actual and _may_mislead(own[name]) and _is_model(table, name, actual, plain))
    ]
    return [name for name in free if not _is_derived(name, free)]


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


def _has_role(name: str, table: Table) -> bool:
    if name_means(name, "quantile") and follows_another(name, table.columns):
        return False
    if is_horizon(name):
        return True
    if name_means(name, "prediction"):
        return name_means(name, *NOT_SCORED)
    if name_means(name, "model_column"):
        return not name_means(name, "model") or bool(names_meaning(table.numeric, "prediction"))
    return name_means(name, *NOT_SCORED, "actual", "likely_actual")


def _may_mislead(name: str) -> bool:
    """Whether a header has more to it than its role: lr_low has, and pred_lower has not."""
    if name_means(name, "quantile", "model_column"):
        return False
    rest = [word for word in stem(name, *NOT_SCORED, "prediction") if not word.isdigit()]
    if said_to_be_models([name]):
        return bool(rest)
    return bool(rest) and len(words(name)) > 1 and name_means(name, "error", "bound")


def _is_model(table: Table, name: str, actual: str, plain: list[str]) -> bool:
    """Whether the values overrule a word in the header: they track, and are no error or bound."""
    evidence = Evidence.of(table, name, actual)
    if not (evidence.on_scale and evidence.tracks) or are_copies(table, name, actual):
        return False
    if name_means(name, "error") and any(is_error_of(table, name, each, actual) for each in plain):
        return False
    if not name_means(name, "bound"):
        return bool(said_to_be_models([name])) or evidence.beats_a_constant
    own = stem(name, "prediction") - subject(actual)
    kin = (other for other in table.numeric if other != name and own & set(words(other)))
    beside = (Evidence.of(table, name, other) for other in kin)
    return not evidence.keeps_to_one_side(_MOSTLY) and not any(
        each.on_scale and each.keeps_to_one_side(_NEARLY_ALWAYS) for each in beside
    )


def _errors_among(table: Table, models: set[str], actual: str) -> set[str]:
    """Whatever its header says, a column off the scale may be the error of one that is on it."""
    each = {name: Evidence.of(table, name, actual) for name in models}
    sound = [name for name, evidence in each.items() if evidence.on_scale]
    return {
        name
        for name in models.difference(sound)
        if not each[name].constant and any(is_error_of(table, name, one, actual) for one in sound)
    }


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


def _is_derived(name: str, columns: list[str]) -> bool:
    if not name_means(name, "derived"):
        return False
    base = stem(name, "derived", "prediction")
    return any(
        not name_means(other, "derived") and stem(other, "prediction") == base for other in columns
    )
