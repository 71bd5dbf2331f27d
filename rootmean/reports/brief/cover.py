"""Cover: what the author of a brief adds to it."""

from dataclasses import dataclass

from rootmean.dataset import Dataset
from rootmean.findings import InputError, WayOut

LONGEST = {"title": 120, "note": 600, "unit": 24}
"""In characters. More would crowd the verdict off the first page."""


@dataclass(frozen=True)
class Cover:
    title: str = ""
    note: str = ""
    unit: str = ""
    """The target's unit, such as "$" or "kWh"."""

    def __post_init__(self) -> None:
        for name, longest in LONGEST.items():
            if (length := len(getattr(self, name))) > longest:
                shorten = WayOut(f"shorten it to {longest}", name)
                raise InputError(f"The {name} has {length:,} characters.", shorten)


def usual_title(dataset: Dataset) -> str:
    return f"Model comparison: {dataset.title}"
