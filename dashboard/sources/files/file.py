"""File: a name and its bytes."""

from dataclasses import dataclass
from pathlib import Path
from typing import Self


@dataclass(frozen=True)
class File:
    name: str
    data: bytes

    @classmethod
    def open(cls, path: Path) -> Self:
        return cls(str(path), path.read_bytes())
