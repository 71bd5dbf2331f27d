"""Contents: a Grid with its columns read, which gives a Table under any options at little cost."""

from collections.abc import Callable, Iterator, Mapping
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field, replace
from typing import Any, Self

import pandas as pd
import pyarrow as pa

from rootmean.cache import Cache
from rootmean.findings import AmbiguityError, Note
from rootmean.metrics.wording.rounding import listed
from rootmean.options import Options
from rootmean.readers.file import File
from rootmean.readers.lookup import find
from rootmean.readers.names import name_means, names_meaning
from rootmean.readers.progress import Progress

from .columns import SCORED, Column, Draft, Kind, Use, is_settled, kind_of, read_column
from .decimals import Convention, MarkEvidence
from .grid import Cells, Grid
from .table import Table

_MOST_THREADS = 4
_SHORT_ROWS = 5_000
"""The most rows at which columns are best read in turn, and copied into one block."""

type Change = tuple[str, Kind, str | None]
"""A column's name, with the kind and the decimal mark to read it by."""


@dataclass(frozen=True, eq=False)
class Contents:
    """Each column as it is read by default, and the cells of those that a choice could change."""

    outline: Table
    """The table without its columns."""
    columns: Mapping[str, Column]
    drafts: Mapping[str, Draft]
    convention: Convention
    cache: Cache = field(default_factory=Cache)

    @classmethod
    def of(cls, file: File, grid: Grid, progress: Progress) -> Self:
        names, rows = _names(grid.headers), grid.rows

        def draft(name: str, cells: Cells) -> Draft:
            return Draft.of(name, cells, kind_of(name, cells), rows)

        columns = {}
        with ThreadPoolExecutor(min(pa.cpu_count(), _MOST_THREADS)) as pool:
            each_of: Callable[..., Iterator[Any]] = pool.map if len(rows) > _SHORT_ROWS else map
            drafts = list(each_of(draft, names, grid.columns))
            convention = _convention(drafts, grid.separator)
            read = each_of(lambda each: read_column(each, rows, convention, None), drafts)
            for name, column in zip(names, read, strict=True):
                columns[name] = column
                if len(columns) % (len(names) // 20 + 1) == 0:
                    progress(len(columns) / len(names), "Reading columns")
        unnamed = frozenset(names).difference(grid.headers)
        outline = Table(file, pd.DataFrame(index=rows), {}, unnamed, grid.sheet, notes=grid.notes)
        unsettled = {each.name: each for each in drafts if not is_settled(each, columns[each.name])}
        return cls(outline, columns, unsettled, convention)

    def table(self, options: Options) -> Table:
        """The same Table again, unless the options change how some column is read."""
        uses = _uses(options, list(self.columns))
        changes = tuple(self._changes(uses, options.decimal))
        columns = {**self.columns, **{change[0]: self._read_again(change) for change in changes}}
        if not options.decimal:
            _ask(columns, uses)
        return self.cache.remember(("table", changes), lambda: _filled(self.outline, columns))

    def _changes(self, uses: Mapping[str, Use], decimal: str | None) -> Iterator[Change]:
        for name, draft in self.drafts.items():
            kind = kind_of(name, draft.cells, uses[name]) if name in uses else draft.kind
            unmarked = not draft.evidence.shown and self.columns[name].unread is not None
            if kind is not draft.kind or (decimal and (draft.evidence.doubtful or unmarked)):
                yield name, kind, decimal

    def _read_again(self, change: Change) -> Column:
        (name, kind, decimal), rows = change, self.outline.frame.index

        def read() -> Column:
            draft = self.drafts[name]
            draft = draft if kind is draft.kind else Draft.of(name, draft.cells, kind, rows)
            return read_column(draft, rows, self.convention, decimal)

        return self.cache.remember(change, read)


def _names(headers: list[str]) -> list[str]:
    names, any_named = [], any(headers)
    for place, header in enumerate(headers, 1):
        name = header or (f"column {place}" if any_named else str(place))
        while not header and name in headers:
            name += "′"
        names.append(name)
    return names


def _convention(drafts: list[Draft], separator: str | None) -> Convention:
    def evidence(draft: Draft) -> MarkEvidence:
        # The parser takes numbers only with a point, but a workbook's numbers have no mark.
        parsed = separator and pa.types.is_floating(draft.cells.type)
        return MarkEvidence(".") if parsed else draft.evidence

    return Convention.of(
        separator, [(evidence(each), name_means(each.name, *SCORED, "model")) for each in drafts]
    )


def _uses(options: Options, names: list[str]) -> dict[str, Use]:
    chosen = {
        Use.LABEL: (options.group, options.model_column, *options.id),
        Use.SCORE: (options.actual, options.weight, *options.model),
    }
    found = ((find(name, names), use) for use in chosen for name in chosen[use] if name)
    return {name: use for name, use in found if name}


def _ask(columns: Mapping[str, Column], uses: Mapping[str, Use]) -> None:
    """Ask for the decimal mark of any column in doubt, unless others are plainly those to score."""
    doubtful = [name for name, column in columns.items() if column.question]
    if not doubtful:
        return
    actual = names_meaning(columns, "actual", "likely_actual")
    models = names_meaning(columns, "prediction", "model")
    for name in doubtful:
        if name in (*actual, *models) or uses.get(name) is Use.SCORE or not (actual and models):
            raise AmbiguityError(*columns[name].question)


def _filled(outline: Table, columns: Mapping[str, Column]) -> Table:
    values = {name: column.values for name, column in columns.items()}
    notes = [*outline.notes, *(column.note for column in columns.values() if column.note)]
    if percent := [name for name, column in columns.items() if column.percentages]:
        text = f"Percentages were read as fractions, so 50% is 0.5, in {listed(percent)}."
        notes.append(Note("percentages", text))
    return replace(
        outline,
        frame=pd.DataFrame(values, outline.frame.index, copy=len(outline.frame) <= _SHORT_ROWS),
        unread={name: each.unread for name, each in columns.items() if each.unread is not None},
        offsets={name: each.offsets for name, each in columns.items() if each.offsets is not None},
        notes=tuple(dict.fromkeys(notes)),
    )
