"""Unpack a compressed file, without ever holding more than the limit allows."""

import bz2
import gzip
import io
import lzma
import zipfile
import zlib
from collections.abc import Callable
from typing import IO, Any

from rootmean.findings import InputError
from rootmean.readers.limits import check_size
from rootmean.readers.parse.header import HEAD_ROWS
from rootmean.readers.progress import Progress

DAMAGED = (OSError, EOFError, ValueError, RuntimeError, zlib.error, zipfile.BadZipFile)
"""What the standard library raises for a damaged, encrypted or unusual archive."""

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
    b"\x1f\x8b": gzip.open,
    b"BZh9": bz2.open,
    b"\xfd7zXZ": lzma.open,
    b"PK\x03\x04": _only_member,
}


def unpacked(data: bytes, progress: Progress) -> bytes:
    """The bytes inside, or the same bytes if they are not packed."""
    opener = next((_OPENERS[magic] for magic in _OPENERS if data.startswith(magic)), None)
    if opener is None:
        return data
    packed = io.BytesIO(data)
    try:
        stream, size, lines = opener(packed), 0, 0
        # A first pass only measures, since a header's word on the size can be wrong.
        while chunk := stream.read(CHUNK_BYTES):
            size, lines = size + len(chunk), lines + chunk.count(b"\n")
            check_size(size=size, rows=lines - HEAD_ROWS)
            progress(packed.tell() / len(data), "Unpacking")
        stream.seek(0)
        return bytes(stream.read(size))
    except InputError:
        raise
    except (*DAMAGED, lzma.LZMAError):
        raise InputError("The archive is damaged, cut short or locked. Pack it again.") from None
