"""Working that a reader can follow on a calculator, though its numbers are rounded."""

import math
from collections.abc import Callable
from dataclasses import dataclass

from rootmean.metrics.wording.rounding import rounded

MOST_DIGITS = 15


@dataclass(frozen=True)
class Shown:
    """A number, and the significant digits that it is written with."""

    value: float
    digits: int = 3

    def __str__(self) -> str:
        return rounded(self.value, self.digits, trim=True)

    def __float__(self) -> float:
        """The number as it is read back. Whole digits are never rounded away."""
        digits = max(self.digits, len(str(int(abs(self.value)))))
        return float(f"{self.value:.{digits}g}")


def leading_to(result: Shown, operation: Callable[..., float], *values: float) -> list[Shown]:
    """The values, with the fewest digits from which the operation gives the result as written."""
    for digits in range(result.digits, MOST_DIGITS + 1):
        shown = [Shown(value, digits) for value in values]
        if str(Shown(operation(*map(float, shown)), result.digits)) == str(result):
            break
    return shown


def equals(*numbers: Shown) -> str:
    """The sign for a step of working: "=", or "≈" if any of its numbers is rounded."""
    exact = all(math.isclose(float(number), number.value, rel_tol=1e-14) for number in numbers)
    return "=" if exact else "≈"
