"""The Diagnose page's views of the whole: who carries the loss, and bias against noise."""

from functools import partial

import streamlit as st

from rootmean.charts.errors import bias_alt, bias_chart, spread_alt, spread_chart
from rootmean.charts.shares import share_alt, share_chart
from rootmean.metrics.diagnosis.errors import Histograms, explain_bias
from rootmean.metrics.diagnosis.shares import Shares, explain_shares
from rootmean.metrics.scoring.registry import RMSE, RMSLE
from rootmean.ui.pictures import show_chart
from rootmean.ui.text import literal
from rootmean.ui.view import View


def show_shares(view: View) -> None:
    comparison, sizes = (
        view.comparison,
        view.analysis.diagnosis.segments(view.predictions.names.actual),
    )
    both = view.remember(
        ("shares", sizes), lambda: [Shares.of(sizes, each) for each in (RMSE, RMSLE)]
    )
    conclusion, *grounds = map(literal, explain_shares(comparison, sizes, *both))
    st.markdown("\n- ".join((f"**{conclusion}**", *grounds)))
    for column, shares in zip(st.columns(2, gap="medium"), both, strict=True):
        with column:
            draw = partial(share_chart, comparison, sizes, shares)
            show_chart(view, (comparison, shares), draw, share_alt(comparison, sizes, shares))


def show_bias(view: View) -> None:
    comparison, unit = view.comparison, view.dataset.unit
    st.markdown(literal(explain_bias(comparison.models[0], unit)))
    histograms = view.remember("histograms", lambda: Histograms.of(comparison.board))
    parts, spread = st.columns(2, gap="medium")
    with parts:
        show_chart(
            view, (comparison, "bias"), partial(bias_chart, comparison), bias_alt(comparison)
        )
    with spread:
        draw = partial(spread_chart, comparison, histograms, unit)
        show_chart(view, (comparison, "spread"), draw, spread_alt(comparison, unit))
