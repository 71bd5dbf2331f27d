"""Unpack a compressed file, without ever holding more than the limit allows."""

import bz2
import gzip
import io
import lzma
import re
import zipfile
from collections.abc import Callable
from typing import IO, Any

import pyarrow as pa

from rootmean.findings import InputError
from rootmean.readers.limits import check_size
from rootmean.readers.parse.header import HEAD_ROWS
from rootmean.readers.progress import Progress

from .damage import refusing_damage

CHUNK_BYTES = 1 << 24


def _only_member(packed: io.BytesIO) -> IO[bytes]:
    archive = zipfile.ZipFile(packed)
    members = [
        member
        for member in archive.infolist()
        if not member.is_dir() and not member.filename.startswith("__MACOSX")
    ]
    if len(members) != 1:
        raise InputError(f"The archive holds {len(members)} files. Unpack it, and give the tables.")
    check_size(size=members[0].file_size)
    return archive.open(members[0])


_OPENERS: dict[bytes, Callable[[io.BytesIO], Any]] = {
    rb"\x1f\x8b": gzip.open,
    rb"BZh[1-9]": bz2.open,
    rb"\xfd7zXZ": lzma.open,
    rb"\x28\xb5\x2f\xfd|[P-_]\*M\x18": lambda packed: pa.CompressedInputStream(packed, "zstd"),
    rb"PK\x03\x04": _only_member,
}
"""By the pattern that a format starts with."""


def unpacked(data: bytes, progress: Progress) -> bytes:
    """The bytes inside, or the same bytes if they are not packed."""
    opener = next((_OPENERS[start] for start in _OPENERS if re.match(start, data)), None)
    if opener is None:
        return data
    with refusing_damage("The archive is damaged, cut short or locked. Pack it again."):
        stream, size, lines = opener(packed := io.BytesIO(data)), 0, 0
        # A first pass only measures, since a header's word on the size can be wrong.
        while chunk := stream.read(CHUNK_BYTES):
            size, lines = size + len(chunk), lines + chunk.count(b"\n")
            check_size(size=size, rows=lines - HEAD_ROWS)
            progress(packed.tell() / len(data), "Unpacking")
        return bytes(opener(io.BytesIO(data)).read(size))
