"""Among several files, find the one that holds the actual values."""

from collections.abc import Sequence
from pathlib import PurePath

from rootmean.findings import AmbiguityError, InputError, WayOut
from rootmean.metrics.scoring.labels import fold
from rootmean.metrics.wording.rounding import some_of
from rootmean.options import DEFAULTS, Options
from rootmean.readers.lookup import named
from rootmean.readers.names import name_means, names_meaning, stem, words
from rootmean.readers.parse.table import Table

from .actual import named_as_actual, possible_actuals, which_actual
from .evidence import hold_the_same
from .free import free_columns
from .models import model_columns
from .subjects import subjects_of


def solution_of(tables: Sequence[Table], options: Options) -> Table:
    """The first kind of claim that only one file makes settles it."""
    if options.solution:
        return _chosen_file(tables, options.solution)
    said = {table: named_as_actual(table) for table in tables}
    claims = (
        [table for table in tables if called_solution(table)],
        [table for table in tables if options.actual and named(options.actual, table.columns)],
        [table for table in tables if names_meaning(said[table], "actual")],
        [table for table in tables if names_meaning(table.columns, "kaggle_usage")],
        _hinted(tables),
        [table for table in tables if said[table] or own_actual(table, None)],
        [table for table in tables if not names_meaning(table.numeric, "prediction")],
    )
    for claimants in claims:
        if len(claimants) == 1:
            return claimants[0]
        # Files that each bring their own actual values are checked against each other later.
        complete = [table for table in claimants if own_actual(table, options.actual)]
        if complete and len(complete) >= len(claimants) - 1:
            return next((table for table in claimants if table not in complete), complete[0])
    if not options.actual and _share_a_column(*tables[:2]):
        raise which_actual(tables[0], possible_actuals(tables[0], options))
    among = claims[0] or [table for table in tables if not _called_submission(table)]
    raise AmbiguityError(
        "No file's name or header singles it out as holding the actual values.",
        choose_solution(among if len(among) > 1 else tables),
    )


def choose_solution(tables: Sequence[Table]) -> WayOut:
    names = [table.file.short_name for table in tables]
    if len(set(names)) < len(names):
        names = [table.file.name for table in tables]
    return WayOut("choose the solution file", "solution", among=tuple(names))


def called_solution(table: Table) -> bool:
    """Whether a file is named as the solution.

    truth.csv, test_labels.csv and solution.csv are. team1_solution.csv may be an entry.
    """
    name = table.file.stem
    return name_means(name, "solution_file") and not (
        _called_submission(table) or name_means(name, "model")
    )


def own_actual(table: Table, chosen: str | None) -> str | None:
    """A file's column of actual values, provided that it has predictions beside them."""
    found = possible_actuals(table, DEFAULTS.changed(actual=chosen))
    if len(found) > 1:
        found = [name for name in found if name in subjects_of(table)]
    if not found or found[0] not in table.numeric:
        return None
    return found[0] if model_columns(table, found[0]) else None


def _share_a_column(one: Table, other: Table) -> bool:
    """Whether two files are alike but for some columns, as when each has one model's results."""
    free = free_columns(one, None)
    if one.numeric != other.numeric or len(free) < 2:
        return False
    return any(hold_the_same(one.numbers(name), other.numbers(name)) for name in free)


def _called_submission(table: Table) -> bool:
    return name_means(table.file.stem, "prediction", "submission_file")


def _hinted(tables: Sequence[Table]) -> list[Table]:
    """housing_solution.csv, unless test.csv is there too, or it is named like housing_2.csv."""
    rivals = [table for table in tables if not _called_submission(table)]
    hinted = [table for table in rivals if name_means(table.file.stem, "solution_word")]
    if len(hinted) != 1:
        return []
    own = stem(hinted[0].file.stem, "solution_word")
    others = [table.file.stem for table in rivals if table is not hinted[0]]
    doubts = (
        name_means(name, "test_file") or own & set(words(name))
        for name in others
        if not name_means(name, "model")
    )
    return [] if any(doubts) or name_means(hinted[0].file.stem, "model") else hinted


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
