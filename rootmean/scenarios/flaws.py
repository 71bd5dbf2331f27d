"""The flaws that a simulated model can have, and the dials that say how much of each."""

import math
from dataclasses import dataclass
from enum import Enum, auto
from typing import NamedTuple

from .target import LARGEST, Target, plain, require_within

type Amounts = tuple[float, ...]
"""One for each of a flaw's dials."""


class Measure(Enum):
    PERCENT = auto()
    ROWS = auto()
    DISTANCE = auto()
    """In the target's unit. A dial's travel is a multiple of the target's SD."""
    LEVEL = auto()
    """The same, but counted from the target's mean."""


class Travel(NamedTuple):
    low: float
    high: float
    start: float
    step: float


@dataclass(frozen=True)
class Dial:
    label: str
    measure: Measure
    low: float
    high: float
    start: float

    @property
    def suffix(self) -> str:
        return "%" if self.measure is Measure.PERCENT else ""

    @property
    def has_side(self) -> bool:
        """Whether its sign says if predictions are too high or too low."""
        return self.low < 0 and self.measure is not Measure.LEVEL

    def describe(self, amount: float) -> str:
        """An amount in words, such as "20% too low"."""
        if self.has_side and amount:
            return f"{plain(abs(amount))}{self.suffix} too {'high' if amount > 0 else 'low'}"
        return plain(amount) + self.suffix

    def travel(self, target: Target) -> Travel:
        """Round numbers that suit the target's scale."""
        if self.measure in (Measure.PERCENT, Measure.ROWS):
            return Travel(self.low, self.high, self.start, 1)
        sd = _round_up(max(target.sd, 0.001) if target.sd else 1)
        step = 10.0 ** math.floor(math.log10(sd * self.high / 35))
        origin = round(target.mean / step) * step if self.measure is Measure.LEVEL else 0
        low, high, start = (round(origin + sd * at, 9) for at in (self.low, self.high, self.start))
        return Travel(low, high, start, step)

    def check(self, amount: float) -> None:
        """Refuse an impossible amount. One past its travel may stand, as the target can change."""
        if self.measure in (Measure.PERCENT, Measure.ROWS):
            require_within(self.label, amount, self.low, self.high)
        else:
            farthest = 100 * LARGEST
            require_within(self.label, amount, -farthest if self.low < 0 else 0, farthest)


@dataclass(frozen=True)
class Flaw:
    key: str
    label: str
    meaning: str
    dials: tuple[Dial, ...]

    def usual(self, target: Target) -> Amounts:
        """Enough of the flaw to show in the charts."""
        return tuple(dial.travel(target).start for dial in self.dials)

    def describe(self, amounts: Amounts) -> str:
        return ", ".join(
            f"{dial.label[0].lower()}{dial.label[1:]} {dial.describe(amount)}"
            for dial, amount in zip(self.dials, amounts, strict=True)
        )


def _round_up(value: float) -> float:
    power = 10.0 ** math.floor(math.log10(value))
    return next(power * digit for digit in (1, 2, 5, 10) if power * digit >= value)


NOISE = Flaw(
    "noise",
    "Noise",
    "Adds a random miss to every row, of the same typical size for small and large values.",
    (Dial("Noise SD", Measure.DISTANCE, 0, 3, 0.5),),
)
PROPORTIONAL_NOISE = Flaw(
    "pnoise",
    "Proportional noise",
    "Misses by a random share of each value, so large values get large misses.",
    (Dial("Proportional noise", Measure.PERCENT, 0, 100, 20),),
)
BIAS = Flaw(
    "bias",
    "Constant bias",
    "Predicts the same amount too high on every row, or too low if below 0.",
    (Dial("Constant bias", Measure.DISTANCE, -2, 2, 0.5),),
)
PROPORTIONAL_BIAS = Flaw(
    "pbias",
    "Proportional bias",
    "Predicts the same share too high on every row, or too low if below 0.",
    (Dial("Proportional bias", Measure.PERCENT, -100, 100, 20),),
)
MISSES = Flaw(
    "misses",
    "Rare large misses",
    "Predicts far too high on a few rows, picked at random, or too low if the size is below 0.",
    (
        Dial("Rows with a large miss", Measure.ROWS, 0, 50, 2),
        Dial("Size of a large miss", Measure.DISTANCE, -10, 10, 5),
    ),
)
SHRINKING = Flaw(
    "shrink",
    "Shrinks toward the mean",
    "Plays safe by pulling each prediction toward the mean. At 100% it always predicts the mean.",
    (Dial("Shrinking toward the mean", Measure.PERCENT, 0, 100, 50),),
)
GUESSING = Flaw(
    "guess",
    "Ignores the actual value",
    "Guesses at random from a normal distribution, without looking at the actual value.",
    (
        Dial("Mean of blind guesses", Measure.LEVEL, -3, 3, 0),
        Dial("SD of blind guesses", Measure.DISTANCE, 0, 3, 1),
    ),
)

# A flaw's place here picks its random numbers, so a new one goes last, or shared links change.
FLAWS = {
    flaw.key: flaw
    for flaw in (NOISE, PROPORTIONAL_NOISE, BIAS, PROPORTIONAL_BIAS, MISSES, SHRINKING, GUESSING)
}
