"""Tell a file's format from its bytes, and hand it to that format's reader.

The readers of workbooks and Parquet are imported on use, to keep the command line's start quick.
"""

import re

from rootmean.readers.file import File
from rootmean.readers.limits import check_size
from rootmean.readers.parse.grid import Grid
from rootmean.readers.progress import Progress, between

from .arrow import read_arrow
from .delimited import read_delimited
from .feather import FEATHER_STARTS, read_feather
from .json import is_json, read_json
from .packed import unpacked

_OLD_WORKBOOK = b"\xd0\xcf\x11\xe0"
_WORKBOOK_MEMBER = re.compile(rb"xl[/\\]workbook\.|META-INF/manifest\.xml")
_DIRECTORY_BYTES = 1 << 20
"""A zip file lists its members at its end."""


def read_grid(file: File, sheet: str | None, progress: Progress, skipped: frozenset[str]) -> Grid:
    """A file's cells. `sheet` is one of `sheets_of(file)`, or None for the likeliest."""
    if file.table is not None:
        return read_arrow(file.table)
    check_size(size=len(file.data))
    data = file.data if _is_workbook(file.data) else unpacked(file.data, between(0, 0.2, progress))
    progress = between(0.2, 1, progress)
    if _is_workbook(data):
        from .workbook import read_workbook

        return read_workbook(data, sheet, progress)
    if data.startswith(b"PAR1"):
        from .parquet import read_parquet

        return read_parquet(data, progress)
    if data.startswith(FEATHER_STARTS):
        return read_feather(data)
    return read_json(data, progress) if is_json(data) else read_delimited(data, progress, skipped)


def sheets_of(file: File) -> list[str]:
    """A workbook's sheets. Other files have none."""
    if not _is_workbook(file.data):
        return []
    from .workbook import sheet_names

    return sheet_names(file.data)


def _is_workbook(data: bytes) -> bool:
    if data.startswith(b"PK\x03\x04"):
        return bool(_WORKBOOK_MEMBER.search(data[-_DIRECTORY_BYTES:]))
    return data.startswith(_OLD_WORKBOOK)
