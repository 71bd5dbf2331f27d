"""Part: the rows of one file, or of one model in a long table, with what they have to score."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, replace

from rootmean.findings import InputError
from rootmean.options import Options
from rootmean.readers.lookup import find, require
from rootmean.readers.parse.table import Table

from .actual import actual_column, require_numbers
from .models import model_columns, which_models


@dataclass(frozen=True, eq=False)
class Part:
    name: str
    """What messages call it: its file's name, or its label."""
    table: Table
    actual: str | None
    models: Mapping[str, str]
    """Each model's name, and the column that holds its predictions."""


def wide_part(table: Table, options: Options, taken: Collection[str | None]) -> Part:
    actual = actual_column(table, options, taken)
    if options.model:
        models = [require_numbers(table, require(name, table.columns)) for name in options.model]
    else:
        models = model_columns(table, actual, taken)
    if actual in models:
        raise InputError(
            f"{actual} is chosen both as the actual values and as a model. Choose it for one only."
        )
    if not models:
        raise which_models(table, actual)
    return Part(table.file.short_name, table, actual, {name: name for name in models})


def in_one_file(parts: Sequence[Part]) -> bool:
    return all(part.table.file is parts[0].table.file for part in parts)


def model_names(parts: Sequence[Part]) -> list[str]:
    return [name for part in parts for name in part.models]


def taken_columns(table: Table, options: Options, foreign: Collection[str] = ()) -> set[str | None]:
    """The columns that the user has given another role, and those of other targets."""
    chosen = (options.weight, options.group, options.time, options.model_column, *options.id)
    return {*foreign, *(find(name, table.columns) for name in chosen)}


def with_only(parts: Sequence[Part], kept: Collection[str]) -> list[Part]:
    """The parts that still have a say, once only these models are left."""
    narrowed = [
        replace(part, models={name: part.models[name] for name in part.models if name in kept})
        for part in parts
    ]
    needed = [
        part for part, old in zip(narrowed, parts, strict=True) if part.models or not old.models
    ]
    return needed if any(part.actual for part in needed) else [narrowed[0], *needed]
