"""Document: a file that is parsed once, however often the choices about it change."""

from dataclasses import dataclass, field
from functools import cached_property

from rootmean.options import Options
from rootmean.readers.file import File, naming
from rootmean.readers.progress import Progress, between

from .columns import read_columns
from .formats.dispatch import read_grid, sheets_of
from .grid import Grid
from .table import Table
from .tidy import tidy


@dataclass(frozen=True, eq=False)
class Document:
    file: File
    _grids: dict[str | None, Grid] = field(default_factory=dict, repr=False)

    @cached_property
    def sheets(self) -> list[str]:
        """A workbook's sheets. Other files have none."""
        return sheets_of(self.file)

    def table(self, options: Options, progress: Progress) -> Table:
        """The chosen sheet, with each column as numbers, dates or text."""
        with naming(self.file.short_name):
            if options.sheet not in self._grids:
                grid = read_grid(self.file, options.sheet, between(0, 0.6, progress))
                self._grids[options.sheet] = tidy(grid)
            grid = self._grids[options.sheet]
            return read_columns(self.file, grid, options, between(0.6, 1, progress))
