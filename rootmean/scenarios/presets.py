"""The ready-made scenarios, each with a line on what to notice."""

from dataclasses import dataclass, replace

from .flaws import BIAS, GUESSING, MISSES, NOISE, PROPORTIONAL_NOISE
from .model import Model
from .scenario import Scenario
from .target import Shape, Target


@dataclass(frozen=True)
class Preset:
    key: str
    title: str
    notice: str
    """True of nearly every seed."""
    scenario: Scenario


NOISY_COPIES = Preset(
    "noisy-copies",
    "Noisy copies",
    "Each model is the actual value plus noise. Its RMSE comes out close to the SD of that noise.",
    Scenario(
        Target(Shape.NORMAL, 10, 2),
        (Model(1, "Model 1", {NOISE: (1,)}), Model(2, "Model 2", {NOISE: (3,)})),
        rows=100,
    ),
)
INDEPENDENT_GUESSES = Preset(
    "independent-guesses",
    "Independent guesses",
    "Neither model looks at the data. Model 2 has the lower RMSE, as it guesses more narrowly, "
    "yet both lose to always predicting the mean.",
    Scenario(
        Target(Shape.NORMAL, 100, 10),
        (Model(1, "Model 1", {GUESSING: (100, 10)}), Model(2, "Model 2", {GUESSING: (100, 5)})),
        rows=1000,
    ),
)
ONE_BIG_MISS = Preset(
    "one-big-miss",
    "One big miss",
    "Sharp is closer on most rows, but one big miss gives it the higher RMSE. "
    "On MAE, which does not square the misses, Sharp comes first.",
    Scenario(
        Target(Shape.NORMAL, 100, 20),
        (Model(1, "Rough", {NOISE: (5,)}), Model(2, "Sharp", {NOISE: (1,), MISSES: (1, 100)})),
        rows=100,
    ),
)
BIASED_OR_NOISY = Preset(
    "biased-or-noisy",
    "Biased but steady against unbiased but noisy",
    "One model is nearly always too high, and still has a lower RMSE than the one that is right "
    "on average.",
    Scenario(
        Target(Shape.NORMAL, 50, 10),
        (
            Model(1, "Biased but steady", {BIAS: (4,), NOISE: (1,)}),
            Model(2, "Unbiased but noisy", {NOISE: (6,)}),
        ),
        rows=200,
    ),
)
METRICS_DISAGREE = Preset(
    "metrics-disagree",
    "RMSE and RMSLE disagree",
    "Missing by 10 is little for a large value and a lot for a small one. RMSE prefers that to "
    "missing by 15%, and RMSLE does not. Rank by each, and use log axes to see what RMSLE sees.",
    Scenario(
        Target(Shape.LOGNORMAL, 100, 100),
        (
            Model(1, "Off by an amount", {BIAS: (10,)}),
            Model(2, "Off by a share", {PROPORTIONAL_NOISE: (15,)}),
        ),
        rows=500,
    ),
)
TOO_CLOSE = Preset(
    "too-close",
    "Too close to call",
    "Model 1 is truly a little better, but so few rows can rarely show it. "
    "Draw again, and watch the lead change hands.",
    Scenario(
        Target(Shape.NORMAL, 50, 10),
        (Model(1, "Model 1", {NOISE: (5,)}), Model(2, "Model 2", {NOISE: (5.1,)})),
        rows=50,
    ),
)

PRESETS = {
    preset.key: preset
    for preset in (
        NOISY_COPIES,
        INDEPENDENT_GUESSES,
        ONE_BIG_MISS,
        BIASED_OR_NOISY,
        METRICS_DISAGREE,
        TOO_CLOSE,
    )
}
DEFAULT = NOISY_COPIES.scenario


def preset_of(scenario: Scenario) -> Preset | None:
    """The preset that the scenario still is. Any change but the seed could undo its claim."""
    for preset in PRESETS.values():
        if replace(preset.scenario, seed=scenario.seed) == scenario:
            return preset
    return None
