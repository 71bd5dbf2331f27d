"""Analysis: a comparison's results, with its tables, charts and brief."""

from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING, Any

import pandas as pd

from rootmean.options import DEFAULTS
from rootmean.readers.parse.frames import files_from
from rootmean.readers.reading import Files
from rootmean.reports.brief.cover import Cover
from rootmean.reports.brief.destination import Destination
from rootmean.reports.exports import result_dict, score_frame, segment_frame
from rootmean.results import Results

# The plotting libraries take longer to import than most comparisons take to run, so each method
# that draws imports its own.
if TYPE_CHECKING:
    pass


def compare(*data: Any, **options: Any) -> "Analysis":
    """Compare the models in some prediction files or DataFrames."""
    analysis = Analysis(Files.of(files_from(data)), DEFAULTS.changed(**options))
    _ = analysis.verdict
    return analysis


class Analysis(Results):
    """What `compare` returns, and what the dashboard and the command line present."""

    @property
    def scores(self) -> pd.DataFrame:
        return score_frame(self.comparison)

    def segments(self, column: str) -> pd.DataFrame:
        return segment_frame(self.diagnosis.segments(column), self.comparison)

    def to_dict(self) -> dict[str, Any]:
        return result_dict(self)

    def report(
        self, path: str | PathLike[str], *, title: str = "", note: str = "", unit: str = ""
    ) -> None:
        inputs = self.source.files if isinstance(self.source, Files) else []
        destination = Destination.checked(Path(path), [Path(file.name) for file in inputs])
        cover = Cover(title, note, unit)
        from rootmean.charts.style import Style
        from rootmean.reports.brief.contents import outline_of
        from rootmean.reports.brief.drawings import Drawings
        from rootmean.reports.brief.formats import render

        destination.write(
            render(outline_of(self, Drawings.of(self, Style()), cover), destination.extension)
        )
