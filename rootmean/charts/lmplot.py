"""Have seaborn's lmplot draw points on a figure of ours, which pyplot never sees."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import matplotlib.pyplot as plt
import numpy as np
import pandas as pd
import seaborn as sns
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from .plan import Plan
from .theme import theme


@theme()
def plot_points(figure: Figure, plan: Plan, *, apart: bool) -> list[Axes]:
    """Plot each model's points, on axes of its own if `apart`, and return the axes, still hidden.

    It leaves out lmplot's own line, which is slow to band and wrong far from 0.
    """
    style, positions = plan.style, [panel.model.position for panel in plan.panels]
    clouds = [panel.cloud for panel in plan.panels]
    # lmplot would skip a model with no rows. It drops this missing one, and plots no points.
    missing = (np.nan, np.nan)
    points = [np.c_[cloud.points[:, ~cloud.beyond(*plan.limits)], missing] for cloud in clouds]
    order = list(range(len(points)))
    table = pd.DataFrame(np.hstack(points).T, columns=["actual", "predicted"])
    table["model"] = np.repeat(order, [each.shape[1] for each in points])
    panels: dict[str, Any] = {"col": "model", "col_order": order} if apart else {}
    with _drawing_on(figure):
        sns.lmplot(
            table,
            x="actual",
            y="predicted",
            hue="model",
            hue_order=order,
            palette=[style.colour(position) for position in positions],
            markers=[style.shape(position) for position in positions],
            fit_reg=False,
            legend=False,
            scatter_kws={"s": style.point_size**2, "alpha": style.opacity, "linewidths": 0},
            # Hidden axes cost its layout passes nothing. They get their places and limits later.
            facet_kws={
                "sharex": False,
                "sharey": False,
                "despine": False,
                "subplot_kws": {"visible": False},
            },
            **panels,
        )
    return figure.axes


class _Pyplot(threading.local):
    """Stands in for pyplot. A thread that sets no attribute of its own gets pyplot's."""

    def __getattr__(self, name: str) -> Any:
        return getattr(plt, name)


@contextmanager
def _drawing_on(figure: Figure) -> Iterator[None]:
    """Make this the figure that seaborn gets when it asks pyplot for one.

    lmplot takes no figure. Through pyplot it would load a backend, which in a notebook changes the
    user's settings, and it could be handed a figure that another thread is drawing on.
    """
    stand_in = _Pyplot()
    vars(stand_in).update(figure=lambda **_: figure, sca=lambda _: None)
    sns.axisgrid.plt = stand_in
    try:
        yield
    finally:
        sns.axisgrid.plt = plt
