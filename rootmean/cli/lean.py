"""Skip the measurements in a large file that have no part in its comparison.

Parsing them is most of the work. A trial on an excerpt finds them, and whatever could depend on
them after all has the file read whole.
"""

from dataclasses import replace
from operator import attrgetter

import numpy as np
import pandas as pd

from rootmean.analysis import Analysis
from rootmean.dataset import Dataset
from rootmean.options import Options
from rootmean.readers.file import File
from rootmean.readers.limits import MOST_MODELS
from rootmean.readers.names import names_meaning
from rootmean.readers.parse.document import Document
from rootmean.readers.parse.grid import spread
from rootmean.readers.progress import Progress
from rootmean.readers.reading import Files, Reading
from rootmean.readers.rows.totals import MOST_MEASURES

FEWEST_BYTES = 30_000_000
_SHORTEST_LINE = 300
"""The bytes in a line that has enough columns to be worth a trial."""
_END_BYTES = 1 << 18
_MIDDLE_LINES = 200
_FAR = 10
"""A factor well beyond that within which the reader takes two columns to be on one scale."""


def lean_analysis(files: list[File], options: Options, progress: Progress) -> Analysis | None:
    """The usual scores and checks from fewer columns, or None if the files must be read whole."""
    file, *others = files
    needs_all = options.where or options.by or options.diagnose
    if others or needs_all or not _is_large_and_wide(file.data):
        return None
    excerpt = replace(file, data=_excerpt(file.data))
    trial = Files.of([excerpt]).read(options.for_reading())
    if trial.problem or trial.paired or trial.targets or not (spare := _spare(trial.result())):
        return None
    analysis = Analysis(Files((Document(file, spare),)), options)
    reading = analysis.read(progress)
    # An option that goes by position may now mean another column.
    roles_in = attrgetter("actual", "model", *dict(options.given()))
    if reading.problem or roles_in(reading.proposal) != roles_in(trial.proposal):
        return None
    # Rows may differ, or be filled, in a skipped column alone, and a quote there may swallow lines.
    repeats = any(item.kind == "duplicates" for item in reading.result().left_out)
    lines_lost = _other_lines(file, reading) != _other_lines(excerpt, trial)
    return None if repeats or lines_lost else analysis


def _is_large_and_wide(data: bytes) -> bool:
    start = data[:_END_BYTES]
    wide = 0 < start.count(b"\n") < len(start) / _SHORTEST_LINE
    return len(data) >= FEWEST_BYTES and wide and b"\0" not in start


def _excerpt(data: bytes) -> bytes:
    """Both ends of the text, and lines from all over its middle."""

    def next_line(place: int) -> int:
        return data.find(b"\n", place) + 1 or len(data)

    first, last = next_line(_END_BYTES), next_line(len(data) - _END_BYTES)
    starts = {next_line(first + place) for place in spread(last - first, _MIDDLE_LINES).tolist()}
    middle = (data[start : next_line(start)] for start in sorted(starts) if start < last)
    return b"".join([data[:first], *middle, data[last:]])


def _spare(trial: Dataset) -> frozenset[str]:
    """The unused columns that other rows could not give a role."""
    unused = [name for name in trial.unused_columns if name not in trial.possible_models]
    # The search for totals adds up the first few.
    names = np.array(unused[MOST_MEASURES:], dtype=object)
    values = np.sort(trial.table[names].to_numpy(np.float64), axis=0)
    # Whole numbers, or a few values that recur, may yet name each row's series or model.
    distinct = (values[1:] > values[:-1]).sum(axis=0) + 1
    spare = (distinct > MOST_MODELS) & (np.floor(values) < values).any(axis=0)
    # Where no header says prediction, any column of about the right size may be a model.
    if not names_meaning(trial.predictions.models, "prediction"):
        sizes = pd.DataFrame(np.abs(values)).mean().to_numpy()
        target = np.abs(trial.predictions.actual).mean()
        spare &= (sizes > _FAR * target) | (_FAR * sizes < target)
    return frozenset(names[spare])


def _other_lines(file: File, reading: Reading) -> int:
    """How many lines are not rows, such as the header."""
    # Several times as quick as bytes.count.
    parts = np.array_split(np.frombuffer(file.data, np.uint8), len(file.data) // _END_BYTES + 1)
    lines = sum(int(np.count_nonzero(part == ord("\n"))) for part in parts)
    return lines - reading.result().rows_read
