"""The end of the Diagnose page: training scores, what drives the metrics, segments and bias."""

from functools import partial

import streamlit as st

from rootmean.charts.errors import bias_alt, bias_chart, models_shown, spread_alt, spread_chart
from rootmean.charts.shares import share_alt, share_chart
from rootmean.metrics.diagnosis.errors import bias_matters, explain_bias
from rootmean.metrics.diagnosis.shares import explain_shares
from rootmean.metrics.inference.scoreboard import ModelScores
from rootmean.metrics.scoring.registry import RMSE, RMSLE
from rootmean.reports.training import training_line, training_texts
from rootmean.ui.pictures import show_chart
from rootmean.ui.text import literal
from rootmean.ui.view import View

from .segments import has_segments, show_segments


def show_topics(view: View) -> None:
    """Show each topic that has a finding, and then the others, folded."""
    topics = [
        ("What drives RMSE and RMSLE?", _show_shares, view.analysis.diagnosis.disagreement),
        ("Scores by segment", show_segments, has_segments(view)),
        ("Bias or noise?", _show_bias, _biased_models(view)),
    ]
    for title, show, finding in topics:
        if finding:
            st.subheader(title, anchor=False)
            show(view)
    with st.container(gap="xsmall"):
        for title, show, finding in topics:
            if not finding and (fold := st.expander(title, key=title, on_change="rerun")).open:
                with fold:
                    show(view)


def show_training(view: View) -> None:
    """Show training scores beside held-out ones, if the data has training rows."""
    if view.analysis.diagnosis.training_scores:
        st.subheader("Training against held-out rows", anchor=False)
        st.markdown(literal(training_line(view.analysis)))
        texts = training_texts(view.analysis)
        columns = dict.fromkeys(texts.columns, st.column_config.TextColumn(alignment="right"))
        st.dataframe(texts, width="content", column_config=columns, alt="Training scores")


def _show_shares(view: View) -> None:
    analysis, diagnosis = view.analysis, view.analysis.diagnosis
    shares = diagnosis.shares(RMSE), diagnosis.shares(RMSLE)
    conclusion, *grounds = explain_shares(view.comparison, diagnosis.sizes, *shares)
    if diagnosis.disagreement:
        st.info(literal(diagnosis.disagreement.text))
    st.markdown(f"**{literal(conclusion)}** {literal(' '.join(grounds))}")
    for column, metric in zip(st.columns(2, gap="medium"), (RMSE, RMSLE), strict=True):
        draw = partial(share_chart, analysis, metric=metric)
        with column:
            alt = share_alt(analysis, view.style, metric)
            show_chart(view, (view.comparison, "shares", metric), draw, alt, f"{metric.key}-shares")


def _biased_models(view: View) -> list[ModelScores]:
    models, _ = models_shown(view.analysis, view.style)
    return [model for model in models if bias_matters(model)]


def _show_bias(view: View) -> None:
    """Say how the leader leans. The charts are drawn only where some model's bias matters."""
    analysis, style, biased = view.analysis, view.style, _biased_models(view)
    explained = {model.name: model for model in (view.comparison.models[0], *biased[:1])}.values()
    st.markdown(literal(" ".join(explain_bias(model, view.dataset.unit) for model in explained)))
    if not biased:
        return
    charts = {"bias": (bias_chart, bias_alt), "spread": (spread_chart, spread_alt)}
    for column, (name, (draw, alt)) in zip(
        st.columns(2, gap="medium"), charts.items(), strict=True
    ):
        with column:
            key = (view.comparison, name)
            show_chart(view, key, partial(draw, analysis), alt(analysis, style), f"error-{name}")
