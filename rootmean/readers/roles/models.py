"""Tell the columns of predictions from features, errors and bounds, by names and then values."""

import re
from collections.abc import Collection
from itertools import takewhile

from rootmean.findings import AmbiguityError, InputError, Note, WayOut
from rootmean.readers.names import (
    entries,
    name_means,
    names_a_model,
    names_meaning,
    said_to_be_models,
    stem,
    words,
)
from rootmean.readers.parse.table import Table

from .actual import from_old_pycaret, not_numbers
from .byproducts import without_byproducts
from .evidence import Evidence, are_identical, are_whole, look_computed
from .free import free_columns
from .headers import measures, subject, without_subject

_MANY_FEATURES = 3
"""Among this many, some will even predict the target, as reading scores do for maths."""
_NIXTLA_BOUND = re.compile(r"(.+)-(?:lo|hi)-[\d.]+")


def model_columns(
    table: Table, actual: str | None, taken: Collection[str | None] = ()
) -> list[str]:
    """The columns to score. Beside a header that says prediction, others need a model's name."""
    if from_old_pycaret(table) and actual != table.columns[-1]:
        return table.numeric[-1:]
    free = free_columns(table, actual, taken)
    if actual:
        foreign = _about_something_else(table, free, actual)
        free = [name for name in free if name not in foreign]
    own = {name: without_subject(name, actual) for name in free}
    said = [name for name in free if name_means(own[name], "prediction")]
    bounded = {found[1] for name in table.numeric if (found := _NIXTLA_BOUND.fullmatch(name))}
    named = [name for name in free if names_a_model(own[name]) or name in bounded]
    if actual is None:
        sure = {*said, *named} if said else set(free)
    else:
        sure = {*said, *(bounded & set(free))}
        earned = {name for name in named if _earns_its_name(table, name, actual, lenient=not said)}
        sure |= earned - _numbered_features(table, named, earned, actual)
        if not said:
            barred = {*named, *(names_meaning(free, "other_quantity") if named else ())}
            others = [name for name in free if name not in barred]
            if twin := _unmarked_twin(table, free, actual):
                sure.add(twin)
                others = [name for name in others if own[name] != name]
            sure |= _guesses(table, others, sure, actual)
            sure |= {name for name in others if _is_blank_twin(table, name, sure)}
    sure |= _medians(table, sure, actual).difference(taken)
    models = without_byproducts(table, [name for name in table.numeric if name in sure], actual)
    return models or named or _lone_column(table, free, actual)


def possible_models(
    table: Table, actual: str, models: Collection[str], taken: Collection[str | None]
) -> tuple[str, ...]:
    """The unused columns that could be models, though their headers did not make them so."""
    spare = [
        name
        for name in free_columns(table, actual, taken)
        if name not in models
        and Evidence.of(table, name, actual).could_be_a_guess
        and not are_identical(table, name, actual)
    ]
    kept = without_byproducts(table, [*models, *spare], actual) if spare else []
    return tuple(name for name in spare if name in kept)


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


def _about_something_else(table: Table, free: list[str], actual: str) -> set[str]:
    """The predictions that are off the scale because they are of another quantity.

    Predicted Return is one beside Predicted Price, and so is estimated_salary beside pred. But
    pred_b beside pred_a is a faulty model, as is any that moves with the target.
    """
    said = names_meaning(free, "prediction")
    target = subject(actual)
    mention = [name for name in said if target and target <= set(words(name))]
    doubted = [name for name in said if name not in mention and stem(name, "prediction", "model")]
    each = {name: Evidence.of(table, name, actual) for name in (free if doubted else ())}
    off = {name for name in doubted if not each[name].on_scale}
    if mention or not off:
        return off
    sound = [name for name in free if each[name].fits]
    marks = {word for name in sound for word in names_meaning(words(name), "prediction")}
    return {
        name
        for name in (off if sound else ())
        if not (each[name].tracks or each[name].constant or name_means(name, "model"))
        and marks.isdisjoint(words(name))
    }


def _unmarked_twin(table: Table, free: list[str], actual: str) -> str | None:
    """Where Rhine (observed) has Rhine and Elbe (observed) has Elbe, each is the simulation."""
    marked = {subject(name) for name in names_meaning(table.numeric, "actual")}
    twins = {own: name for name in table.numeric if (own := frozenset(words(name))) in marked}
    twin = twins.get(subject(actual))
    return twin if len(twins) > 1 and twin in free else None


def _earns_its_name(table: Table, name: str, actual: str, *, lenient: bool) -> bool:
    """Off the scale, lstm may be a model left in logs, but trees and M2 are features."""
    evidence = Evidence.of(table, name, actual)
    if evidence.on_scale or not evidence.values.any():
        return True
    if not lenient or name_means(name, "model_or_product"):
        return False
    return evidence.constant or (evidence.tracks and not are_whole(table, name))


def _numbered_features(table: Table, named: list[str], earned: set[str], actual: str) -> set[str]:
    """The columns like V7 that are on the scale by chance, since most of their kin are not."""
    vague = names_meaning(named, "model_or_product")
    features = set()
    for letter in {words(name)[0] for name in vague} - entries("model"):
        kin = {name for name in vague if words(name)[0] == letter}
        if len(kin - earned) >= max(_MANY_FEATURES, len(kin) / 2):
            features |= {name for name in kin & earned if not Evidence.of(table, name, actual).fits}
    return features


def _guesses(table: Table, others: list[str], models: Collection[str], actual: str) -> set[str]:
    """The columns on the scale whose headers say nothing.

    Where some are off the scale, the table has features, and a few of those will be on it by
    chance. A guess must then look like a model's output, or follow on from one that does.
    """
    each = {name: Evidence.of(table, name, actual) for name in others}
    guesses = {name for name in others if each[name].could_be_a_guess}
    features = [name for name in others if not (name in guesses or each[name].constant)]
    if not features:
        return guesses
    computed = {name for name in guesses if look_computed(table, name)}
    # Scaled features have as many digits as a model's output, which alone then prove nothing.
    doubted = _many_look_computed(table, features)
    plain = {name for name in computed if not doubted or each[name].fits}
    if len(features) < _MANY_FEATURES or not (models or computed):
        plain |= {name for name in guesses if each[name].predicts}
    if not (leaders := {*models, *plain}):
        return computed or guesses
    in_order = [name for name in table.numeric if name in each or name in models or name == actual]
    first = next(at for at, name in enumerate(in_order) if name in (models or leaders))
    onward = takewhile({*guesses, *leaders, actual}.__contains__, in_order[first:])
    backward = takewhile(computed.__contains__, reversed(in_order[:first]))
    between = in_order[in_order.index(actual) + 1 : first]
    constants = (name for name in guesses if each[name].constant)
    adjoining = {*onward, *backward, *(between if guesses >= set(between) else ())}
    return {*plain, *constants, *adjoining} - {actual}


def _many_look_computed(table: Table, features: list[str]) -> bool:
    some = features[: 4 * _MANY_FEATURES]
    computed = sum(look_computed(table, name) for name in some)
    return computed >= max(_MANY_FEATURES, len(some) / 2)


def _lone_column(table: Table, free: list[str], actual: str | None) -> list[str]:
    """The only column left is the model, unless it has nothing to do with the target."""
    if len(free) != 1:
        return []
    evidence = Evidence.of(table, free[0], actual or free[0])
    return free if evidence.on_scale or evidence.tracks or evidence.constant else []


def _is_blank_twin(table: Table, name: str, models: Collection[str]) -> bool:
    """Plan B beside Plan A, where it is all zeros, as formulas are until they are calculated."""
    if table.sample.numbers(name).any():
        return False
    return any(words(name)[:1] == words(model)[:1] for model in models)


def _medians(table: Table, models: Collection[str], actual: str | None) -> set[str]:
    """The middle quantiles of models that have no column of point predictions."""
    medians = set(names_meaning(table.numeric, "middle_quantile")) - {actual}
    if not models or actual is None:
        return set() if models else medians
    alone = len(names_meaning(table.numeric, "quantile", "middle_quantile")) == 1
    unsaid = not names_meaning(models, "prediction")

    def stands_for_a_model(name: str) -> bool:
        rest = stem(without_subject(name, actual), "prediction")
        owner = {word for word in rest if not (word.isdigit() or name_means(word, "quantile_mark"))}
        if not owner:
            return alone and unsaid
        return names_a_model(name) and not any(owner <= set(words(model)) for model in models)

    return {
        name
        for name in filter(stands_for_a_model, medians)
        if Evidence.of(table, name, actual).could_be_a_guess
    }
