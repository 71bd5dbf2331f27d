"""Numbers and lists as people read them: 1,118 and 0.0911, never 1.1e+03."""

import math
from collections.abc import Iterable, Sequence

UNDEFINED = "undefined"
_SUPERSCRIPT = str.maketrans("-0123456789", "⁻⁰¹²³⁴⁵⁶⁷⁸⁹")


def rounded(
    value: float, digits: int = 3, *, decimals: int | None = None, trim: bool = False
) -> str:
    """At least `digits` significant digits, or exactly `decimals` decimals.

    With `trim`, 2.50 is 2.5.
    """
    if not math.isfinite(value):
        return UNDEFINED
    mantissa, exponent = f"{value:.{digits - 1}e}".split("e")
    power = ""
    if decimals is not None:
        text = f"{value:z,.{decimals}f}"
    elif value == 0:
        text = "0"
    elif -6 <= int(exponent) < 15:
        text = f"{value:,.{max(digits - 1 - int(exponent), 0)}f}"
    else:
        text, power = mantissa, "×10" + str(int(exponent)).translate(_SUPERSCRIPT)
    if trim and "." in text:
        text = text.rstrip("0").rstrip(".")
    return text.replace("-", "−") + power


def digits_apart(values: Sequence[float], most: int = 6) -> int:
    """The fewest significant digits, from 3, that tell apart as many values as `most` would."""
    if len({rounded(value) for value in values}) == len(values):
        return 3
    distinct = len({rounded(value, most) for value in values})
    enough = (n for n in range(3, most) if len({rounded(value, n) for value in values}) >= distinct)
    return next(enough, most)


def format_apart(
    values: Iterable[float], *, percent: bool = False, decimals: int | None = None
) -> list[str]:
    scaled = [value * 100 if percent else value for value in values]
    digits = digits_apart(scaled)
    texts = [rounded(value, digits, decimals=decimals) for value in scaled]
    return [text + "%" if percent and text != UNDEFINED else text for text in texts]


def format_share(share: float) -> str:
    """A fraction as a round percentage that never passes for 0% or 100% when it is not."""
    percent = 100 * share
    if 0 < percent < 1:
        return "under 0.01%" if percent < 0.01 else f"{rounded(percent, 1)}%"
    return "over 99%" if 99.5 <= percent < 100 else f"{percent:,.0f}%"


def format_p_value(p_value: float) -> str:
    return "< 0.001" if p_value < 0.001 else f"{p_value:.3f}"


def with_unit(number: str, unit: str) -> str:
    """A formatted number with its unit on the right side: $278, 278% or 278 homes."""
    if unit and unit[-1] in "$€£¥₹₩":
        return f"−{unit}{number[1:]}" if number.startswith("−") else unit + number
    return number + unit if unit in ("", "%") else f"{number} {unit}"


def counted(count: int, noun: str, verb: str = "") -> str:
    """A count with its noun and verb in agreement: "1 row is", "2 rows are"."""
    if count != 1:
        noun += "es" if noun.endswith("ss") else "s"
        verb = {"is": "are", "has": "have", "holds": "hold"}.get(verb, verb)
    return f"{count:,} {noun} {verb}".rstrip()


def shortened(text: str) -> str:
    """A user's text, at a length that fits in a message."""
    return text if len(text) <= 60 else text[:59] + "…"


def some_of(names: Sequence[str]) -> str:
    """Names to choose from, as many as fit in a message."""
    return listed([shortened(name) for name in names], most=20)


def listed(names: Sequence[str], most: int = 3, word: str = "and") -> str:
    """Names as a list in a sentence: "A, B and C", or "A, B and 5 more"."""
    if len(names) > most:
        names = [*names[: most - 1], f"{len(names) - most + 1} more"]
    return f" {word} ".join(filter(None, [", ".join(names[:-1]), *names[-1:]]))
