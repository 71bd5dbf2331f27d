"""The lessons, in the order they are taught."""

from . import (
    bias_and_variance,
    held_out,
    in_code,
    one_big_miss,
    real_lead,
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
    real_lead.LESSON,
    held_out.LESSON,
    in_code.LESSON,
)
