"""Destination: the file that `--report` writes, whole or not at all, and never over an input."""

import os
import secrets
import shutil
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path
from stat import S_ISREG
from typing import Self

from rootmean.findings import InputError

from .formats import MEDIA_TYPES


@dataclass(frozen=True)
class Destination:
    path: Path

    @classmethod
    def checked(cls, path: Path, inputs: Iterable[Path]) -> Self:
        """The destination, or an InputError if writing is already known to fail."""
        destination = cls(path)
        with destination._explained():
            if problem := destination._problem(inputs):
                raise InputError(f"The brief cannot be written: {problem}")
        return destination

    @property
    def extension(self) -> str:
        return self.path.suffix.lower()

    def write(self, data: bytes) -> None:
        target = self._target
        # Beside the target, since a rename is atomic only within one file system. And not from
        # tempfile, whose files only their owner can read.
        draft = target.with_name(f".rootmean-{secrets.token_hex(8)}.tmp")
        with self._explained():
            try:
                with draft.open("xb") as file:
                    file.write(data)
                    file.flush()
                    os.fsync(file.fileno())
                with suppress(FileNotFoundError):
                    shutil.copymode(target, draft)
                draft.replace(target)
            finally:
                draft.unlink(missing_ok=True)

    @property
    def _target(self) -> Path:
        """The real file behind the path, so that a link stays a link."""
        return Path(os.path.realpath(self.path))

    def _problem(self, inputs: Iterable[Path]) -> str | None:
        path, target = self.path, self._target
        if any(_same_file(target, source) for source in inputs):
            return f"{path} is one of the input files. Choose another name."
        if self.extension not in MEDIA_TYPES:
            return f"{path} must end in {' or '.join(MEDIA_TYPES)}."
        if not target.parent.is_dir():
            return f"there is no folder {target.parent}. Create it, or choose another."
        # Unlike `exists`, `stat` raises for a name that no file could have.
        with suppress(FileNotFoundError):
            if not S_ISREG(target.stat().st_mode):
                return f"{path} is a folder or a device. Name a file."
        if not all(os.access(each, os.W_OK) for each in (target.parent, target) if each.exists()):
            return f"you may not write to {path}. Choose another place."
        return None

    @contextmanager
    def _explained(self) -> Iterator[None]:
        try:
            yield
        except OSError as problem:
            cause = f"{self.path}: {problem.strerror or problem}"
            raise InputError(
                f"The brief cannot be written to {cause}. Choose another place."
            ) from None


def _same_file(one: Path, other: Path) -> bool:
    """Whether two paths lead to one file. A missing input is the reader's to explain."""
    try:
        return one.samefile(other)
    except OSError:
        return False
