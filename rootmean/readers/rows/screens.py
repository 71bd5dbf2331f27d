"""Clear a table of the rows that are not observations: totals and other quantiles."""

from dataclasses import replace

from rootmean.options import Options
from rootmean.readers.lookup import find
from rootmean.readers.parse.table import Table
from rootmean.readers.roles.layout import Layout
from rootmean.readers.roles.part import Part

from .quantiles import folded
from .totals import find_totals


def screened(table: Table, options: Options) -> Table:
    """The table with one row for each observation (and model, in a long table)."""
    return _without_totals(folded(table, options), options)


def screened_parts(layout: Layout, options: Options) -> list[Part]:
    """Look again at each model or target that shares a table: its totals add up its own rows."""
    files = [id(part.table.file) for part in layout.parts]
    return [
        replace(part, table=_without_totals(part.table, options))
        if layout.labels or layout.targets or files.count(file) > 1
        else part
        for part, file in zip(layout.parts, files, strict=True)
    ]


def _without_totals(table: Table, options: Options) -> Table:
    if "totals" in options.keep:
        return table
    models = find(options.model_column, table.columns)
    totals = table.cache.remember(("totals", models), lambda: find_totals(table, models))
    return table.leave_out(totals, "totals", "a total or average of other rows")
