"""Know errors, bounds and training fits by their values, where their headers pass for models."""

import re

import numpy as np

from rootmean.readers.limits import MOST_MODELS
from rootmean.readers.names import names_meaning, said_to_be_models, words
from rootmean.readers.parse.table import Table

from .evidence import Evidence, is_error_of
from .free import NEARLY_ALWAYS
from .headers import follows_another

_LEVEL = re.compile(r"(\D+)(\d\d?)")
_MOST_CONSULTED = 12


def without_byproducts(table: Table, models: list[str], actual: str | None) -> list[str]:
    """The models, less the columns that only came with one of them."""
    spent = {*_numbered_bounds(table, models), *_training_fits(table, models)}
    if len(models) <= 3 * MOST_MODELS:
        spent |= _surrounding(table, models) | (_errors(table, models, actual) if actual else set())
    return [name for name in models if name not in spent]


def _errors(table: Table, models: list[str], actual: str) -> set[str]:
    each = {name: Evidence.of(table, name, actual) for name in models}
    said, errors = said_to_be_models(models), set()
    sound: list[str] = []
    # A model is also the error of its own error, so the likelier model is taken first.
    for name in sorted(models, key=lambda name: (not each[name].on_scale, name not in said)):
        evidence = each[name]
        doubted = not (evidence.on_scale and name in said)
        if doubted and any(is_error_of(table, name, one, actual) for one in sound):
            errors.add(name)
        elif evidence.on_scale and not evidence.constant and len(sound) < _MOST_CONSULTED:
            sound.append(name)
    return errors


def _surrounding(table: Table, models: list[str]) -> set[str]:
    """In any language, columns named after a model that keep below it and above it."""
    own, bounds = {name: set(words(name)) for name in models}, set()
    for model in models:
        kin = [name for name in models if own[model] < own[name]]
        below = {name for name in kin if _is_below(table, name, model)}
        above = {name for name in kin if _is_below(table, model, name)}
        if below and above:
            bounds |= below | above
    return bounds


def _numbered_bounds(table: Table, models: list[str]) -> set[str]:
    """pred_5 and pred_95 are an interval, where one is always below the other."""
    bounds = set()
    for name in models:
        if (found := _LEVEL.fullmatch(name)) and not follows_another(name, table.columns):
            other = f"{found[1]}{100 - int(found[2]):0{len(found[2])}}"
            if other != name and other in models and _is_below(table, name, other):
                bounds |= {name, other}
    return bounds


def _is_below(table: Table, name: str, other: str) -> bool:
    evidence = Evidence.of(table, name, other)
    return not evidence.scant and bool(np.mean(evidence.values < evidence.actual) >= NEARLY_ALWAYS)


def _training_fits(table: Table, models: list[str]) -> set[str]:
    """train_pred, where it fills only rows that test_pred leaves empty."""
    held_out = names_meaning(models, "test_rows", "validation_rows")
    return {
        name
        for name in names_meaning(models, "training_rows")
        if any(not len(Evidence.of(table, name, other).values) for other in held_out)
    }
