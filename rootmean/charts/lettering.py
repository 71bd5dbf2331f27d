"""Measure text, and fit users' names into the room there is."""

import textwrap
from collections import Counter
from collections.abc import Collection, Sequence
from functools import lru_cache
from itertools import zip_longest

from matplotlib.font_manager import FontProperties
from matplotlib.textpath import text_to_path

from .theme import theme

LONGEST = 200
"""The most letters of a name that are ever shown."""


def width_of(line: str, size: float, bold: bool = False) -> float:
    """The width of a line of text in inches, without kerning, which would narrow it a little."""
    return size * sum(_advance(letter, bold) for letter in line) / 72


@lru_cache(maxsize=4096)
@theme()
def _advance(letter: str, bold: bool) -> float:
    """How far a letter moves the pen, as a share of the font's size."""
    font = FontProperties(size=1, weight="bold" if bold else "normal")
    with_letter, without = (
        text_to_path.get_text_width_height_descent(text, font, ismath=False)[0]
        for text in (f"|{letter}|", "||")
    )
    return with_letter - without


def printable(name: str) -> str:
    """The name on one line, without control characters such as a right-to-left override."""
    return " ".join("".join(c if c.isprintable() else " " for c in name).split())


def fitted(
    name: str,
    inches: float,
    size: float,
    *,
    bold: bool = False,
    lines: int = 1,
    among: Collection[str] = (),
) -> str:
    """The name, wrapped to fit. If it must be cut, it keeps what sets it apart `among` others."""
    name = printable(name)
    if len(name) <= LONGEST and width_of(name, size, bold) <= inches:
        return name
    others = [printable(other) for other in among]
    letters = min(len(name), LONGEST)
    while letters:
        wrapped = textwrap.wrap(name, letters)
        if len(wrapped) > lines:
            cut = _shortened(name, letters * lines, others)
            wrapped = [cut[start : start + letters] for start in range(0, len(cut), letters)]
        widest = max(width_of(line, size, bold) for line in wrapped)
        if widest <= inches:
            return "\n".join(wrapped)
        letters = min(letters - 1, int(letters * inches / widest) + 1)
    return ""


def shortened_apart(names: Sequence[str], letters: int) -> list[str]:
    """Each name in about this many letters, keeping the parts that differ. No two are equal."""
    names = [printable(name) for name in names]
    seen: Counter[str] = Counter()
    labels = []
    for label in (_shortened(name, letters, names) for name in names):
        seen[label] += 1
        while seen[label] > 1:
            label = f"{label} ({seen[label]})"
            seen[label] += 1
        labels.append(label)
    return labels


def _shortened(name: str, letters: int, others: Sequence[str]) -> str:
    """Keep the letters nearest to the name's ends, and to where it parts from the others."""
    if len(name) <= letters:
        return name
    # Past a few, the pieces would be too short to read.
    anchors = [*_forks(name, others)[-max(letters // 6, 1) :], 0, len(name) - 1]
    kept: set[int] = set()
    text = "…"
    for distance in range(letters):
        for place in (anchor + side * distance for anchor in anchors for side in (1, -1)):
            if 0 <= place < len(name) and place not in kept:
                kept.add(place)
                longer = _elided(name, kept)
                if len(longer) > letters:
                    return text
                text = longer
    return text


def _forks(name: str, others: Sequence[str]) -> list[int]:
    """The places where the name first differs from each of the others, from left to right."""
    rivals, forks = [other for other in others if other != name], []
    while rivals:
        letters = zip_longest(name, *rivals)
        fork = next(place for place, here in enumerate(letters) if len(set(here)) > 1)
        forks.append(fork)
        rivals = [rival for rival in rivals if rival[fork : fork + 1] == name[fork : fork + 1]]
    return forks


def _elided(name: str, kept: set[int]) -> str:
    """The letters at these places, with an ellipsis for each longer gap."""
    pieces, end = [], 0
    for place in (*sorted(kept), len(name)):
        pieces += [name[end:place] if place - end < 2 else "…", name[place : place + 1]]
        end = place + 1
    return "".join(pieces)
