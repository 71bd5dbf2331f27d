"""Lesson: a title, and the parts that each fill one screen."""

import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass


@dataclass(frozen=True)
class Lesson:
    title: str
    parts: Mapping[str, Callable[[], None]]
    """What draws each part, by its title. The title of an only part is not shown."""


def slug(title: str) -> str:
    """The title as it appears in a URL."""
    return "-".join(re.findall(r"[a-z0-9]+", title.lower().replace("’", "")))
