"""Layout: which target, actual values and models are scored, in tables of any shape."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from rootmean.findings import InputError, Note, WayOut
from rootmean.metrics.wording.rounding import listed
from rootmean.options import Options
from rootmean.readers.lookup import find, named
from rootmean.readers.names import name_means
from rootmean.readers.parse.table import Table

from .actual import named_as_actual
from .headers import measures
from .labels import doubted_labels, label_columns, some_labels
from .long import long_parts
from .models import possible_models, wordy_models
from .part import Part, model_names, taken_columns, wide_part, with_only
from .solution import choose_solution, solution_of
from .submissions import file_parts, with_leading_ids
from .targets import Target, chosen_target, foreign_columns, side_by_side, stacked, unobserved


@dataclass(frozen=True, eq=False)
class Layout:
    parts: list[Part]
    """With only the models to score. The first has the actual values."""
    labels: list[str]
    """The columns that name each row's model, in a long table."""
    paired: bool
    """Whether the rows come from several files, or from a long table."""
    offered: tuple[str, ...]
    """Whatever could be chosen as a model."""
    targets: tuple[str, ...]
    """Where there are several."""
    target: str | None
    foreign: frozenset[str]
    """The columns that belong to other targets."""
    possible_models: tuple[str, ...]
    """The columns that could be models, but were not taken for any."""
    notes: tuple[Note, ...]


def find_layout(tables: Sequence[Table], options: Options) -> Layout:
    if len(tables) > 1:
        tables = with_leading_ids(tables, options)
        solution = solution_of(tables, options)
        tables = [solution, *(table for table in tables if table is not solution)]
    found = side_by_side(tables, options)
    several = found if len(found) > 1 else stacked(tables[0], options)
    observed, notes = _observed(tables[0], several, options)
    targets = _in_play(observed, options) if len(found) > 1 else observed
    if not targets:
        layout = _layout(tables, options, found)
        actual = layout.parts[0].actual or ""
        chosen_target([t for t in found if t.actual == actual] or [Target(actual)], options.target)
        return layout
    target = chosen_target(targets, options.target)
    own = replace(
        options,
        actual=target.actual or options.actual,
        model=_for_target(options.model, target, found, tables),
        drop=_for_target(options.drop, target, found, tables),
    )
    layout = _layout([target.rows_in(table) for table in tables], own, found)
    names = tuple(each.name for each in targets) if len(targets) > 1 else ()
    layout = replace(layout, targets=names, target=target.name, notes=(*layout.notes, *notes))
    return _with_short_names(layout, target)


def _observed(
    table: Table, found: list[Target], options: Options
) -> tuple[list[Target], list[Note]]:
    """The targets that have actual values, if several do, and a note on the others."""
    empty = unobserved(table, found, options)
    if not empty or len(found) - len(empty) < 2:
        return found, []
    names = listed([each.name for each in empty], most=12)
    text = f"Not scored, for lack of actual values: {names}."
    return [each for each in found if each not in empty], [Note("no_actuals", text)]


def _in_play(found: list[Target], options: Options) -> list[Target]:
    """Of targets side by side, those to choose from: none, where the actual column says which."""
    if options.actual:
        return []
    wanted = [each for each in found if any(map(each.column_of, options.model))]
    return found if options.target else wanted or found


def _for_target(
    wanted: Sequence[str], target: Target, found: list[Target], tables: Sequence[Table]
) -> tuple[str, ...]:
    """The user's names for models, without those that only other targets have."""
    if target.label_column and len(tables) == 1:
        return tuple(name for name in wanted if not _only_in_other_rows(name, target, tables[0]))
    columns = {name: target.column_of(name) for name in wanted}
    return tuple(
        column or name
        for name, column in columns.items()
        if column or not any(other.column_of(name) for other in found)
    )


def _only_in_other_rows(name: str, target: Target, table: Table) -> bool:
    own = target.rows_in(table)
    return any(
        named(name, some_labels(table, column)) and not named(name, some_labels(own, column))
        for column in own.textual
    )


def _layout(tables: Sequence[Table], options: Options, targets: list[Target]) -> Layout:
    first = tables[0]
    said = [find(options.actual, first.columns)] if options.actual else named_as_actual(first)
    foreign = foreign_columns(first, targets, said[0] if len(said) == 1 else None)
    taken = taken_columns(first, options, foreign)
    labels = label_columns(first, options, taken) if len(tables) == 1 else []
    if len(tables) > 1:
        parts = file_parts(tables, options, foreign)
    elif labels:
        parts = long_parts(first, labels, options, taken)
    else:
        parts = [wide_part(first, options, taken)]
    paired, actual = len(tables) > 1 or bool(labels), parts[0].actual or ""
    others = [name for name in first.numeric if name != actual and name not in foreign]
    offered = model_names(parts) if paired else others
    notes = _source_note(tables, parts)
    if actual not in said and parts[0].models and not options.actual:
        notes += _actual_note(first, parts)
    if not paired:
        notes += [*doubted_labels(first, options), *wordy_models(first)]
    spare = (
        () if paired or options.model else possible_models(first, actual, parts[0].models, taken)
    )
    kept = with_only(parts, _kept(model_names(parts), offered, options, paired=paired))
    return Layout(kept, labels, paired, tuple(offered), (), None, foreign, spare, tuple(notes))


def _kept(models: list[str], offered: list[str], options: Options, *, paired: bool) -> list[str]:
    """The models that the user chose, less those set aside. No other column changes its role."""
    if paired and options.model:
        models = [_known(name, offered, models, "model") for name in options.model]
    dropped = [_known(name, offered, models, "drop") for name in options.drop]
    if not (kept := [name for name in models if name not in dropped]):
        raise InputError("Every model is set aside.", WayOut("keep at least one", "drop", ()))
    return kept


def _known(wanted: str, offered: list[str], models: list[str], option: str) -> str:
    if (name := named(wanted, offered)) is None:
        choose = WayOut("choose", option, among=tuple(models))
        raise InputError(f"There is no model {wanted}.", choose)
    return name


def _with_short_names(layout: Layout, target: Target) -> Layout:
    short = {
        name: target.model_name(name) for name in (*layout.offered, *model_names(layout.parts))
    }
    if len(set(short.values())) < len(short):
        return layout
    parts = [
        replace(part, models={short[name]: column for name, column in part.models.items()})
        for part in layout.parts
    ]
    return replace(layout, parts=parts, offered=tuple(short[name] for name in layout.offered))


def _actual_note(table: Table, parts: list[Part]) -> list[Note]:
    actual = parts[0].actual
    others = [name for name in measures(table) if name != actual]
    others = [name for name in others if not name_means(name, "prediction")]
    unused = [name for name in others if name not in parts[0].models.values()]
    among = tuple(unused or others)
    text = f"No header says which column holds the actual values, so {actual} was taken for them."
    if len(among) == 1:
        return [Note("actual", text, WayOut(f"take {among[0]} instead", "actual", among[0]))]
    return [
        Note("actual", text, WayOut("choose another", "actual", among=among) if among else None)
    ]


def _source_note(tables: Sequence[Table], parts: list[Part]) -> list[Note]:
    if len(tables) == 1:
        return []
    scored = dict.fromkeys(part.table.file.name for part in parts if part.models)
    files = [table.file.short_name for table in tables if table.file.name in scored]
    text = (
        f"The actual values are {parts[0].actual} in {tables[0].file.short_name}, "
        f"and the predictions are from {listed(files)}."
    )
    return [Note("source", text, choose_solution(tables))]
