"""Make a part of each of several files: a solution and submissions, or a file for each model."""

from collections import Counter
from collections.abc import Collection, Sequence
from dataclasses import replace
from pathlib import PurePath

from rootmean.metrics.scoring.labels import TEXT, fold
from rootmean.options import Options
from rootmean.readers.file import naming
from rootmean.readers.lookup import find, named
from rootmean.readers.names import name_means, names_meaning, said_to_be_models
from rootmean.readers.parse.table import Table

from .actual import actual_column, named_as_actual, possible_actuals, which_actual
from .evidence import hold_the_same, is_constant, same_scale
from .headers import ABOUT_MODELS, ABOUT_ROWS, by_subject, measures, says_otherwise
from .labels import label_columns
from .long import split_by_model
from .models import model_columns, which_models
from .part import Part, taken_columns
from .solution import called_solution, own_actual
from .subjects import Subjects


def file_parts(tables: Sequence[Table], options: Options, foreign: Collection[str]) -> list[Part]:
    """The first table is the solution, and the first part has its actual values."""
    solution, *others = tables
    with naming(solution.file.short_name):
        parts = _solution_parts(solution, others, options, foreign)
    for table in others:
        with naming(table.file.short_name):
            parts += _submission_parts(table, parts[0], options, foreign)
    return _with_distinct_names(parts)


def submitted(solution: Table, others: Sequence[Table], options: Options) -> Subjects:
    """The solution's columns that the other files predict, with those files' columns for each."""
    roots = _candidates(solution, options)
    found: Subjects = {}
    for table in others if len(roots) > 1 else ():
        names = names_meaning(table.numeric, "prediction") or [
            name
            for name in table.numeric
            if said_to_be_models([name]) or _is_new(table, name, solution, roots)
        ]
        for root, own in by_subject(names, roots).items():
            found.setdefault(root, []).extend(own)
    return {root: found[root] for root in roots if root in found}


def with_leading_ids(tables: Sequence[Table], options: Options) -> list[Table]:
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
    actuals = [find(options.actual, table.columns)] if options.actual else named_as_actual(table)
    if name_means(name, "prediction", "model") or name in actuals:
        return False
    column = table.frame[name]
    return bool((column.abs().lt(2**53) & column.mod(1).eq(0)).all()) and column.is_unique


def _candidates(solution: Table, options: Options) -> list[str]:
    """The columns of a solution that could be targets."""
    taken = {*taken_columns(solution, options), *said_to_be_models(solution.numeric)}
    names = [name for name in measures(solution) if name not in taken]
    return [name for name in names if not name_means(name, *ABOUT_ROWS, "lag", "feature")] or names


def _is_new(table: Table, name: str, solution: Table, roots: list[str]) -> bool:
    """Whether a column has one of the solution's headers over other values, unlike a feature."""
    namesake = named(name, roots)
    return namesake is not None and not hold_the_same(
        table.numbers(name), solution.numbers(namesake)
    )


def _solution_parts(
    table: Table, others: Sequence[Table], options: Options, foreign: Collection[str]
) -> list[Part]:
    actual = _solution_column(table, others, options)
    taken = taken_columns(table, options, foreign)
    models = model_columns(table, actual, taken)
    if called_solution(table) or not all(own_actual(other, actual) for other in others):
        # A test set comes with its features.
        models = said_to_be_models(models)
    return _parts_of(table, actual, models, options, taken)


def _solution_column(table: Table, others: Sequence[Table], options: Options) -> str:
    if options.actual:
        return actual_column(table, options)
    said = named_as_actual(table)
    candidates = said or _candidates(table, options) or table.numeric
    if len(candidates) == 1:
        return candidates[0]
    predicted = [name for name in submitted(table, others, options) if name in candidates]
    found = predicted or possible_actuals(table, replace(options, model=()))
    if len(found := found or _on_their_scale(table, candidates, others)) == 1:
        return found[0]
    raise which_actual(table, found)


def _on_their_scale(table: Table, candidates: list[str], others: Sequence[Table]) -> list[str]:
    """The rows are not paired yet, so only the scale of the predictions can be gone by."""
    predictions = [
        other.sample.numbers(name) for other in others for name in model_columns(other, None)
    ]
    found = [
        name
        for name in candidates
        if not (name_means(name, *ABOUT_MODELS) or is_constant(table, name))
        and any(same_scale(values, table.sample.numbers(name)) for values in predictions)
    ]
    return [] if len(found) == 1 and says_otherwise(found[0]) else found


def _submission_parts(
    table: Table, solution: Part, options: Options, foreign: Collection[str]
) -> list[Part]:
    """The solution's header, in a submission, holds predictions unless others stand beside it."""
    namesake = named(solution.actual, table.numeric)
    taken = taken_columns(table, options, foreign)
    # Without that header, only a name can show that a file has the actual values too.
    actual = own_actual(table, namesake) if namesake or named_as_actual(table) else None
    models = model_columns(table, actual, taken)
    complete = actual and (solution.models or name_means(actual, "actual"))
    if not complete and not said_to_be_models(models):
        unshared = [name for name in models if not named(name, solution.table.columns)]
        fallback = unshared or names_meaning(table.numeric, "likely_actual")
        actual, models = None, [namesake] if namesake else fallback
    if actual is None and len(models) > 1:
        models = _on_the_scale_of(solution, table, models)
    if not models:
        raise which_models(table, actual or namesake)
    return _parts_of(table, actual, models, options, taken)


def _on_the_scale_of(solution: Part, table: Table, models: list[str]) -> list[str]:
    """Without the features that a submission may have kept."""
    actual = solution.table.sample.numbers(solution.actual or "")
    sure = names_meaning(models, "prediction") or said_to_be_models(models)
    return [
        name for name in models if name in sure or same_scale(table.sample.numbers(name), actual)
    ] or models


def _parts_of(
    table: Table, actual: str | None, models: list[str], options: Options, taken: set[str | None]
) -> list[Part]:
    if models and (labels := label_columns(table, replace(options, actual=actual), taken)):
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
