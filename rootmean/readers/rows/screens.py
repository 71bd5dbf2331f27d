"""Clear a table of the rows that are not observations: totals, repeats and other quantiles."""

from dataclasses import replace

from rootmean.options import Options
from rootmean.readers.lookup import find
from rootmean.readers.parse.table import Table
from rootmean.readers.roles.layout import Layout
from rootmean.readers.roles.part import Part

from .duplicates import find_duplicates
from .quantiles import folded
from .totals import find_totals


def screened(table: Table, options: Options) -> Table:
    """The table with one row for each observation (and model, in a long table)."""
    return _without_extras(folded(table, options), options)


def screened_parts(layout: Layout, options: Options) -> list[Part]:
    """Look again at each model or target that shares a table: its totals add up its own rows."""
    files = [id(part.table.file) for part in layout.parts]
    return [
        replace(part, table=_without_extras(part.table, options))
        if layout.labels or layout.targets or files.count(file) > 1
        else part
        for part, file in zip(layout.parts, files, strict=True)
    ]


def _without_extras(table: Table, options: Options) -> Table:
    # Where position pairs the rows, taking a repeat out of one file would shift all below it.
    if "duplicates" not in options.keep and not options.by_position:
        table = table.leave_out(find_duplicates(table), "duplicates", "a repeat of an earlier row")
    if "totals" not in options.keep:
        totals = find_totals(table, find(options.model_column, table.columns))
        table = table.leave_out(totals, "totals", "a total or average of other rows")
    return table
