"""File: a name and its bytes."""

import hashlib
import re
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path, PurePath
from typing import Self

import pyarrow as pa

from rootmean.findings import InputError

from .limits import MOST_BYTES, check_size

TEMPLATE = """\
id,region,actual,model A,model B
1,North,120,118.5,131
2,North,95,101.2,88.4
3,South,240,228,251.7
4,South,180,186.9,164.3
"""

_EXTENSIONS = re.compile(r"(?<=.)(\.[a-z]\w{1,6})?(\.(gz|bz2|xz|zst|zip))?$", re.IGNORECASE)


@dataclass(frozen=True)
class File:
    """One input, as it was uploaded, opened or passed in."""

    name: str
    """As the user gave it, with any folders."""
    data: bytes = field(repr=False)
    table: pa.Table | None = field(default=None, repr=False)
    """In place of the bytes, for a DataFrame that was never saved."""

    @classmethod
    def open(cls, path: Path) -> Self:
        with naming(path.name or str(path)):
            try:
                check_size(size=path.stat().st_size)
                with path.open("rb") as stream:
                    # A pipe has no size to check beforehand.
                    data = stream.read(-1 if path.is_file() else MOST_BYTES + 1)
            except OSError as problem:
                raise InputError(f"{problem.strerror}. Check the path: {path}") from None
        return cls(str(path), data)

    @classmethod
    def pasted(cls, text: str) -> Self:
        return cls("Pasted table", text.encode(errors="replace"))

    @cached_property
    def digest(self) -> str:
        return hashlib.sha256(self.data).hexdigest()

    @property
    def short_name(self) -> str:
        return PurePath(self.name).name

    @property
    def stem(self) -> str:
        return _EXTENSIONS.sub("", self.short_name, count=1)


@contextmanager
def naming(name: str) -> Iterator[None]:
    """Put a file's name before the message of any fault found inside."""
    try:
        yield
    except InputError as problem:
        problem.args = (f"{name}: {problem.args[0]}", *problem.args[1:])
        raise
