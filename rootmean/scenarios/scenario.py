"""Scenario: a target, some flawed models and a seed, which together always give the same data."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from functools import partial
from itertools import count
from operator import attrgetter
from typing import Any, Self

import numpy as np

from rootmean.findings import InputError
from rootmean.metrics import Predictions
from rootmean.metrics.scoring.labels import fold

from .flaws import FLAWS, MISSES, NOISE, Flaw
from .model import Model, usual_name
from .target import Target, plain, require_within

ACTUAL = "actual"
FEWEST_ROWS, MOST_ROWS = 2, 10_000
MOST_MODELS = 6
LAST_SEED = 999_999


@dataclass(frozen=True)
class Scenario:
    target: Target
    models: tuple[Model, ...]
    rows: int
    seed: int = 1

    def __post_init__(self) -> None:
        require_within("The number of rows", self.rows, FEWEST_ROWS, MOST_ROWS)
        require_within("The number of models", len(self.models), 1, MOST_MODELS)
        require_within("The seed", self.seed, 0, LAST_SEED)
        if len({ACTUAL, *(fold(model.name) for model in self.models)}) <= len(self.models):
            raise InputError(f"Each model needs a name of its own, other than “{ACTUAL}”.")

    def draw(self) -> Predictions:
        actual = self.target.draw(np.random.default_rng(self.seed), self.rows)
        models = {
            model.name: model.predict(actual, self.target, partial(self._random, model))
            for model in self.models
        }
        return Predictions(actual, models)

    def redrawn(self, steps: int = 1) -> Self:
        return replace(self, seed=(self.seed + steps) % (LAST_SEED + 1))

    def expected_rmse(self) -> dict[str, float]:
        return {model.name: model.expected_rmse(self.target, self.rows) for model in self.models}

    def with_target(self, **changes: Any) -> Self:
        return replace(self, target=replace(self.target, **changes))

    def with_new_model(self) -> Self:
        numbers = {model.number for model in self.models}
        names = {fold(model.name) for model in self.models}
        number = next(n for n in count(1) if n not in numbers and fold(usual_name(n)) not in names)
        new = Model(number, usual_name(number), {NOISE: NOISE.usual(self.target)})
        return replace(self, models=tuple(sorted((*self.models, new), key=attrgetter("number"))))

    def without_model(self, number: int) -> Self:
        return replace(self, models=tuple(model for model in self.models if model.number != number))

    def with_name(self, number: int, name: str) -> Self:
        return self._with_changed(number, lambda model: replace(model, name=name.strip()))

    def with_flaw(self, number: int, flaw: Flaw, *, present: bool = True) -> Self:
        amounts = flaw.usual(self.target) if present else ()
        return self._with_changed(number, lambda model: model.with_amounts(flaw, amounts))

    def with_amount(self, number: int, flaw: Flaw, dial: int, amount: float) -> Self:
        return self._with_changed(number, lambda model: model.with_amount(flaw, dial, amount))

    def hints(self) -> Iterator[str]:
        """Where an extreme setting gives something other than what one might expect."""
        target = self.target
        if target.mean != target.centre:
            yield f"This shape needs a mean above 0, so the mean is {plain(target.mean)}."
        if target.sd != target.spread:
            yield f"Counts vary by at least the root of their mean, so the SD is {target.sd:.3g}."
        if target.lacks_zeros:
            yield "Zeros are rare in these counts. For more, lower the mean or raise the SD."
        if not target.sd:
            yield "With an SD of 0 the actual values are all equal, so there is nothing to predict."
        for model in self.models:
            if not model.expected_rmse(target, self.rows):
                yield f"{model.name} is perfect. Give it a flaw to see it miss."
            elif 2 * model.missed_rows(self.rows) > self.rows and model.amount(MISSES, 1):
                yield f"{model.name} has a large miss on most rows, so they act more like a bias."

    def _with_changed(self, number: int, change: Callable[[Model], Model]) -> Self:
        models = (change(model) if model.number == number else model for model in self.models)
        return replace(self, models=tuple(models))

    def _random(self, model: Model, flaw: Flaw) -> np.random.Generator:
        stream = (model.number, list(FLAWS).index(flaw.key))
        return np.random.default_rng(np.random.SeedSequence(self.seed, spawn_key=stream))

    def __str__(self) -> str:
        return (
            ". ".join(
                (f"{self.rows:,} rows", f"Actual values: {self.target}", *map(str, self.models))
            )
            + "."
        )
