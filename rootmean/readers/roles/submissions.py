"""Make a part of each of several files: a solution and submissions, or a file for each model."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from pathlib import PurePath

from rootmean.findings import AmbiguityError, InputError, WayOut
from rootmean.metrics.scoring.labels import TEXT, fold
from rootmean.metrics.wording.rounding import some_of
from rootmean.options import Options
from rootmean.readers.file import naming
from rootmean.readers.lookup import find, named, require
from rootmean.readers.names import name_means, names_meaning, said_to_be_models
from rootmean.readers.parse.table import Table

from .actual import named_as_actual, possible_actuals, require_numbers, which_actual
from .labels import label_columns
from .long import split_by_model
from .models import free_columns, model_columns, which_models
from .part import Part, taken_columns


def file_parts(tables: Sequence[Table], options: Options) -> list[Part]:
    """The part with the actual values comes first."""
    tables = _with_leading_ids(tables, options)
    solution = _solution(tables, options)
    with naming(solution.file.short_name):
        first = _solution_parts(solution, tables, options)
    parts = list(first)
    for table in tables:
        if table is not solution:
            with naming(table.file.short_name):
                parts += _submission_parts(table, first[0], options)
    return _with_distinct_names(parts)


def _with_leading_ids(tables: Sequence[Table], options: Options) -> list[Table]:
    """Whole numbers that lead every file under one header, and never repeat, are ids."""
    one_header = len({fold(table.columns[0]) for table in tables}) == 1
    if not one_header or not all(_leads(table, options) for table in tables):
        return list(tables)
    frames = [table.frame.astype({table.columns[0]: "int64"}) for table in tables]
    return [
        replace(table, frame=frame.astype({table.columns[0]: TEXT}))
        for table, frame in zip(tables, frames, strict=True)
    ]


def _leads(table: Table, options: Options) -> bool:
    name = table.columns[0]
    if name not in table.numeric[:-1] or names_meaning(table.columns, "id") or table.dated:
        return False
    if name_means(name, "prediction", "model") or name in possible_actuals(table, options.actual):
        return False
    column = table.frame[name]
    return bool((column.abs().lt(2**53) & column.mod(1).eq(0)).all()) and column.is_unique


def _solution(tables: Sequence[Table], options: Options) -> Table:
    if options.solution:
        return _chosen_file(tables, options.solution)
    claims = (
        [table for table in tables if _called_solution(table)],
        [table for table in tables if options.actual and named(options.actual, table.columns)],
        [table for table in tables if names_meaning(named_as_actual(table), "actual")],
        [table for table in tables if named_as_actual(table)],
    )
    for claimants in claims:
        if len(claimants) == 1:
            return claimants[0]
        # Files that each bring their own actual values are checked against each other later.
        complete = [table for table in claimants if _own_actual(table, options.actual)]
        if complete and len(complete) >= len(claimants) - 1:
            return next((table for table in claimants if table not in complete), complete[0])
    names = [table.file.short_name for table in tables]
    alike = len({tuple(map(fold, table.columns)) for table in tables}) == 1
    if alike and not options.actual and len(free_columns(tables[0], None)) > 1:
        raise which_actual(tables[0], named_as_actual(tables[0]))
    raise AmbiguityError(
        "No file's name or header singles it out as holding the actual values.",
        WayOut("choose the solution file", "solution", among=tuple(names)),
    )


def _chosen_file(tables: Sequence[Table], wanted: str) -> Table:
    for found in (
        [table for table in tables if PurePath(table.file.name) == PurePath(wanted)],
        [table for table in tables if fold(table.file.short_name) == fold(PurePath(wanted).name)],
        [table for table in tables if fold(table.file.stem) == fold(wanted)],
    ):
        if len(found) == 1:
            return found[0]
    names = some_of([table.file.name for table in tables])
    raise InputError(f"The solution, {wanted}, must be just one of the files given: {names}.")


def _called_solution(table: Table) -> bool:
    name = table.file.stem
    return name_means(name, "solution_file") and not name_means(
        name, "prediction", "submission_file", "model"
    )


def _own_actual(table: Table, chosen: str | None) -> str | None:
    """A file's column of actual values, provided that it has predictions beside them."""
    found = [name] if (name := find(chosen, table.columns)) else named_as_actual(table)
    return found[0] if len(found) == 1 and model_columns(table, found[0]) else None


def _solution_parts(table: Table, tables: Sequence[Table], options: Options) -> list[Part]:
    actual = _solution_column(table, tables, options)
    models = model_columns(table, actual, taken_columns(table, options))
    others = [other for other in tables if other is not table]
    if _called_solution(table) or not all(_own_actual(other, actual) for other in others):
        # A test set comes with its features.
        models = said_to_be_models(models)
    return _parts_of(table, actual, models, options)


def _solution_column(table: Table, tables: Sequence[Table], options: Options) -> str:
    if options.actual:
        return require_numbers(table, require(options.actual, table.columns))
    free = free_columns(table, None, taken_columns(table, options))
    shared = [name for name in table.numeric if all(named(name, t.columns) for t in tables)]
    shared = [name for name in shared if name not in table.unnamed]
    found = named_as_actual(table)
    for candidates in [found] if found else [free, shared, table.numeric]:
        if len(candidates) == 1:
            return candidates[0]
    raise which_actual(table, found)


def _submission_parts(table: Table, solution: Part, options: Options) -> list[Part]:
    """The solution's header, in a submission, holds predictions unless others stand beside it."""
    namesake = named(solution.actual, table.numeric)
    actual = _own_actual(table, namesake)
    models = model_columns(table, actual, taken_columns(table, options))
    complete = actual and (solution.models or name_means(actual, "actual") or options.actual)
    if not complete and not said_to_be_models(models):
        unshared = [name for name in models if not named(name, solution.table.columns)]
        fallback = unshared or names_meaning(table.numeric, "likely_actual")
        actual, models = None, [namesake] if namesake else fallback
    if not models:
        raise which_models(table, actual or namesake)
    return _parts_of(table, actual, models, options)


def _parts_of(table: Table, actual: str | None, models: list[str], options: Options) -> list[Part]:
    if models and (labels := label_columns(table, replace(options, actual=actual))):
        return split_by_model(table, labels, actual, models)
    return [Part(table.file.short_name, table, actual, {name: name for name in models})]


def _with_distinct_names(parts: list[Part]) -> list[Part]:
    """A model goes by its file's name where several files share its header."""
    uses = Counter(fold(name) for part in parts for name in part.models)
    uses[fold(parts[0].actual or "")] += 1
    files = dict.fromkeys(part.table.file.name for part in parts)
    stems = Counter(fold(PurePath(name).name) for name in files)
    seen = {fold(parts[0].actual or "")}
    renamed = []
    for part in parts:
        file, models = part.table.file, {}
        folder = PurePath(file.name).parent.name
        own = f"{folder}/{file.stem}" if folder and stems[fold(file.short_name)] > 1 else file.stem
        for name, column in part.models.items():
            if uses[fold(name)] > 1 or column in part.table.unnamed or name == "0":
                name = own if len(part.models) == 1 and name == column else f"{own} {name}"
            models[_unused(name, seen)] = column
        renamed.append(replace(part, models=models))
    return renamed


def _unused(name: str, seen: set[str]) -> str:
    distinct, copy = name, 1
    while fold(distinct) in seen:
        copy += 1
        distinct = f"{name} ({copy})"
    seen.add(fold(distinct))
    return distinct
