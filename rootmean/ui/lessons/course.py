"""The lessons, in the order they are taught."""

from . import (
    bias_and_variance,
    in_code,
    one_big_miss,
    rmse_or_rmsle,
    rmsle_surprises,
    step_by_step,
    which_to_use,
)

LESSONS = (
    step_by_step.LESSON,
    one_big_miss.LESSON,
    bias_and_variance.LESSON,
    rmse_or_rmsle.LESSON,
    rmsle_surprises.LESSON,
    which_to_use.LESSON,
    in_code.LESSON,
)
