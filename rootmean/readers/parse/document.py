"""Document: a file that is parsed once, however often the choices about it change."""

from dataclasses import dataclass, field, replace

from rootmean.cache import Cache
from rootmean.findings import InputError, Note, WayOut
from rootmean.metrics.wording.rounding import listed
from rootmean.options import Options
from rootmean.readers.file import File, naming
from rootmean.readers.lookup import named
from rootmean.readers.progress import Progress, between

from .contents import Contents
from .formats.dispatch import read_grid, sheets_of
from .table import Table
from .tidy import tidy


@dataclass(frozen=True, eq=False)
class Document:
    """A file, with what has been parsed of it. Threads can share one, and it can be pickled."""

    file: File
    skipped: frozenset[str] = frozenset()
    """The headers of the columns of delimited text that are not parsed."""
    _cache: Cache = field(default_factory=Cache, repr=False)

    @property
    def sheets(self) -> list[str]:
        """A workbook's sheets. Other files have none."""
        with naming(self.file.short_name):
            return self._cache.remember("sheets", lambda: sheets_of(self.file))

    def table(self, options: Options, progress: Progress) -> Table:
        """The chosen sheet, with each column as numbers, dates or text."""
        sheets = self.sheets
        sheet = named(options.sheet, sheets)
        with naming(self.file.short_name):
            if options.sheet and sheets and not sheet:
                choose = WayOut("choose a sheet", "sheet", among=tuple(sheets))
                raise InputError(f"There is no sheet {options.sheet}.", choose)
            contents = self._cache.remember(("sheet", sheet), lambda: self._parse(sheet, progress))
            # The sheet that was proposed may be chosen by name next.
            self._cache.remember(("sheet", contents.outline.sheet), lambda: contents)
            table = contents.table(options)
        # A copy of this Document, with the file renamed, shares what was parsed.
        return table if table.file is self.file else replace(table, file=self.file)

    def _parse(self, sheet: str | None, progress: Progress) -> Contents:
        grid = tidy(read_grid(self.file, sheet, between(0, 0.6, progress), self.skipped))
        if others := tuple(name for name in self.sheets if name != grid.sheet):
            grid = replace(grid, notes=(_sheet_note(grid.sheet, others), *grid.notes))
        return Contents.of(self.file, grid, between(0.6, 1, progress))


def _sheet_note(sheet: str | None, others: tuple[str, ...]) -> Note:
    if len(others) == 1:
        way_out = WayOut(f"score {others[0]} instead", "sheet", others[0])
    else:
        way_out = WayOut("choose another sheet", "sheet", among=others)
    return Note("sheet", f"Sheet {sheet} was scored, and not {listed(others)}.", way_out)
