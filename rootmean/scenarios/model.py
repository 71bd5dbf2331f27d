"""Model: a mix of flaws, what it predicts, and the RMSE that theory expects of it."""

import math
from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from typing import Self

import numpy as np

from rootmean.findings import InputError
from rootmean.metrics.scoring.arrays import Floats

from .flaws import (
    BIAS,
    FLAWS,
    GUESSING,
    MISSES,
    NOISE,
    PROPORTIONAL_BIAS,
    PROPORTIONAL_NOISE,
    SHRINKING,
    Amounts,
    Flaw,
)
from .target import Target, factors

LONGEST_NAME = 30


@dataclass(frozen=True)
class Model:
    number: int
    """Picks the model's random numbers, which so outlast a new name or a change of neighbours."""
    name: str
    flaws: Mapping[Flaw, Amounts]

    def __post_init__(self) -> None:
        if not (self.name.strip() and len(self.name) <= LONGEST_NAME and self.name.isprintable()):
            raise InputError(f"A model's name needs 1 to {LONGEST_NAME} visible characters.")
        for flaw, amounts in self.flaws.items():
            if len(amounts) != len(flaw.dials):
                raise InputError(f"The flaw “{flaw.label}” has the wrong number of amounts.")
            for dial, amount in zip(flaw.dials, amounts, strict=True):
                dial.check(amount)

    @property
    def listed_flaws(self) -> list[tuple[Flaw, Amounts]]:
        """In one order, whichever was added first."""
        return [(flaw, self.flaws[flaw]) for flaw in FLAWS.values() if flaw in self.flaws]

    def amount(self, flaw: Flaw, dial: int = 0) -> float:
        return self.flaws[flaw][dial] if flaw in self.flaws else 0.0

    def with_amounts(self, flaw: Flaw, amounts: Amounts) -> Self:
        """No amounts take the flaw away."""
        flaws = {**self.flaws, flaw: amounts}
        return replace(self, flaws={each: held for each, held in flaws.items() if held})

    def with_amount(self, flaw: Flaw, dial: int, amount: float) -> Self:
        amounts = [self.amount(flaw, index) for index in range(len(flaw.dials))]
        amounts[dial] = amount
        return self.with_amounts(flaw, tuple(amounts))

    def missed_rows(self, rows: int) -> int:
        return min(round(self.amount(MISSES)), rows)

    def predict(
        self, actual: Floats, target: Target, random: Callable[[Flaw], np.random.Generator]
    ) -> Floats:
        """Each flaw has random numbers of its own, so changing one leaves the rest alone."""
        rows, predicted = len(actual), actual.copy()
        if GUESSING in self.flaws:
            mean, sd = self.flaws[GUESSING]
            predicted = random(GUESSING).normal(mean, sd, rows)
        predicted += self.amount(SHRINKING) / 100 * (target.mean - predicted)
        predicted *= 1 + self.amount(PROPORTIONAL_BIAS) / 100
        if percent := self.amount(PROPORTIONAL_NOISE):
            predicted *= factors(random(PROPORTIONAL_NOISE), percent / 100, rows)
        predicted += self.amount(BIAS)
        if sd := self.amount(NOISE):
            predicted += random(NOISE).normal(0, sd, rows)
        if missed := self.missed_rows(rows):
            predicted[random(MISSES).permutation(rows)[:missed]] += self.amount(MISSES, 1)
        return predicted

    def expected_rmse(self, target: Target, rows: int) -> float:
        """The root of the expected MSE, which is the squared bias plus independent variances."""
        guessing = GUESSING in self.flaws
        mean, sd = self.flaws[GUESSING] if guessing else (target.mean, target.sd)
        kept, gain = 1 - self.amount(SHRINKING) / 100, 1 + self.amount(PROPORTIONAL_BIAS) / 100
        mean, sd = gain * (target.mean + kept * (mean - target.mean)), gain * kept * sd
        share, size = self.missed_rows(rows) / rows, self.amount(MISSES, 1)
        return math.hypot(
            mean + self.amount(BIAS) + share * size - target.mean,
            # A guess varies apart from the actual value. Any other prediction varies with it.
            math.hypot(sd, target.sd) if guessing else sd - target.sd,
            self.amount(PROPORTIONAL_NOISE) / 100 * math.hypot(mean, sd),
            self.amount(NOISE),
            size * math.sqrt(share * (1 - share)),
        )

    def __str__(self) -> str:
        flaws = ", ".join(flaw.describe(amounts) for flaw, amounts in self.listed_flaws)
        return f"{self.name}: {flaws or 'no flaws'}"


def usual_name(number: int) -> str:
    return f"Model {number}"
