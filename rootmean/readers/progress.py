"""Tell the user how far a long read has come."""

from collections.abc import Callable

type Progress = Callable[[float, str], None]
"""Takes the fraction done and the step in hand."""


def silent(done: float, step: str) -> None:
    """For reads that nobody watches, or that are over before anyone could."""


def between(start: float, end: float, progress: Progress) -> Progress:
    """The progress of one stage, as part of the whole."""
    return lambda done, step: progress(start + (end - start) * done, step)
