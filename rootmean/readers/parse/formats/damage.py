"""Turn whatever a library raises for a damaged file into an InputError."""

import lzma
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager

import pyarrow as pa

from rootmean.findings import InputError

_DAMAGE = (
    *(OSError, EOFError, ValueError, LookupError, OverflowError, RuntimeError),
    *(zlib.error, lzma.LZMAError, zipfile.BadZipFile, pa.ArrowException),
)


@contextmanager
def refusing_damage(message: str, *others: type[Exception]) -> Iterator[None]:
    try:
        yield
    except InputError:
        raise
    except (*_DAMAGE, *others):
        raise InputError(message) from None
