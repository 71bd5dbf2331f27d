"""The Diagnose page's sections for forecasts: time, horizons and prediction intervals."""

from functools import partial

import streamlit as st

from rootmean.charts.course import MOST_MODELS, course_chart, course_remarks, course_title
from rootmean.charts.course_spec import course_points, course_spec
from rootmean.charts.horizons import horizon_chart, horizon_title
from rootmean.forecast import Forecast
from rootmean.reports.forecast import coverage_texts
from rootmean.ui.pictures import offering_files, show_chart
from rootmean.ui.text import literal
from rootmean.ui.view import View

MOST_SERIES = 5000
"""A longer list makes the picker slow."""


def show_forecast(view: View) -> None:
    """Show whichever sections the data has the times, horizons or prediction intervals for."""
    forecast = view.analysis.forecast
    if forecast.has_course:
        st.subheader("How does it do over time?", anchor=False)
        if text := forecast.time_text:
            st.markdown(literal(text))
        _show_course(view)
    parts = {_show_horizons: forecast.horizon_text, _show_intervals: forecast.coverage_text()}
    if shown := [show for show, text in parts.items() if text]:
        for show, column in zip(shown, st.columns(2, gap="medium"), strict=False):
            with column:
                show(view)


@st.fragment
def _show_course(view: View) -> None:
    forecast = view.analysis.forecast
    with st.container(horizontal=True):
        place, models = _pick_series(forecast), _pick_models(forecast)
    course, title = forecast.course(place, models), course_title(forecast, place)
    points, spec = course_points(forecast, course), course_spec(forecast, course, view.style)
    with offering_files(partial(course_chart, forecast, course, title), view.style, "over-time"):
        st.vega_lite_chart(points, spec, alt=title)
    hint = "Hover for the values. Hold Ctrl and scroll to zoom."
    st.caption(" ".join([*course_remarks(course), hint]))


def _pick_series(forecast: Forecast) -> int:
    if (series := forecast.series) is None:
        return 0
    count, label = len(series.labels), series.metric.label_for(forecast.predictions)
    some = f"the worst {MOST_SERIES:,} of {count:,}" if count > MOST_SERIES else "worst first"
    scores = [series.metric.format([score])[0] for score in series.scores[:MOST_SERIES].tolist()]
    return st.selectbox(
        f"Series, {some} by the leader's {label}",
        range(len(scores)),
        format_func=lambda place: f"{series.labels[place]} ({scores[place]})",
        width=340,
    )


def _pick_models(forecast: Forecast) -> list[str]:
    names = [model.name for model in forecast.comparison.models]
    if len(names) == 1:
        return names
    label = "Models; the first shows its intervals" if forecast.inputs.bounds else "Models"
    return st.multiselect(
        label, names, names[:1], max_selections=MOST_MODELS, placeholder=names[0], width=420
    )


def _show_horizons(view: View) -> None:
    results = view.analysis
    text = results.forecast.horizon_text or ""
    st.subheader("How far ahead?", anchor=False)
    st.markdown(literal(text))
    draw, alt = partial(horizon_chart, results), f"{horizon_title(results)}. {text}"
    show_chart(view, ("horizons", view.comparison), draw, alt)


def _show_intervals(view: View) -> None:
    forecast = view.analysis.forecast
    st.subheader("Do the prediction intervals hold?", anchor=False)
    st.markdown(literal(forecast.coverage_text() or ""))
    if len(table := coverage_texts(forecast)) > 1:
        st.dataframe(table, alt="The coverage and width of each prediction interval")
