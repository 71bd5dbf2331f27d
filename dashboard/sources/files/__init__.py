"""Read the files that people have, and end in a Dataset."""

from collections.abc import Callable, Sequence

from ..dataset import Dataset
from .choices import NO_COLUMN, Choices
from .file import File

__all__ = ["NO_COLUMN", "Choices", "File", "load"]


def load(
    files: Sequence[File],
    choices: Choices = Choices(),  # noqa: B008
    progress: Callable[[float, str], None] | None = None,
) -> Dataset:
    raise NotImplementedError
