"""The score table, and what each metric means."""

from collections.abc import Callable, Sequence
from heapq import nlargest
from typing import Any

import numpy as np
import pandas as pd
import streamlit as st
from pandas.io.formats.style import Styler

from rootmean.charts.lettering import LONGEST, printable, shortened_apart, width_of
from rootmean.metrics import METRICS
from rootmean.metrics.wording.rounding import UNDEFINED
from rootmean.reports import sentences, tables

from .text import literal
from .view import View

BEST = "background-color: rgba(0, 158, 115, 0.16); font-weight: bold"
LONGEST_HEADING = 20
LONGEST_NAME = 24
WIDEST_NAMES = 210


def show_scores(view: View) -> None:
    comparison, place = view.comparison, st.container()
    with st.container(horizontal=True, vertical_alignment="center"):
        caption = st.empty()
        every = st.toggle("MSE and Error SD", key="every_metric", persist_state="session")
    shown = METRICS.values() if every else tables.usual_metrics(comparison)
    # The ranking metric leads, since a phone has room for only the first few.
    metrics = list(dict.fromkeys([comparison.metric, *shown]))
    table = view.remember(
        ("scores", comparison, every), lambda: tables.score_table(comparison, metrics)
    )
    readings = [f"{metric.reading} {metric.better.value.capitalize()}." for metric in metrics]
    with place:
        show_table(table, "Each model's score on each metric", readings)
    remarks = [
        "These scores pool the rows of all series." * (comparison.judged_by == "series"),
        "The best in each column is shaded." * (len(comparison.models) > 1),
        "Click a heading to sort.",
        *sentences.undefined_lines(comparison, metrics),
    ]
    caption.caption(literal(" ".join(remarks)))
    with st.expander("What each metric means", type="compact"):
        st.markdown(
            "\n".join(
                f"- **{metric.label}**, {metric.name}. {reading}"
                for metric, reading in zip(metrics, readings, strict=True)
            )
        )


def show_table(table: tables.ShadedTable, alt: str, helps: Sequence[str] = ()) -> None:
    """Rounded for reading, but sorted by the numbers themselves."""
    columns = narrowed(table.values) | {
        name: st.column_config.NumberColumn(help=text)
        for name, text in zip(table.values.columns, helps, strict=False)
    }
    table, heading = _with_short_names(table), str(table.values.index.name)
    # Left to itself, the browser keeps the width that the last table's names needed.
    longest = nlargest(10, [heading[:LONGEST], *table.values.index], key=len)
    width = min(22 + round(100 * max(width_of(name, 10) for name in longest)), WIDEST_NAMES)
    columns["_index"] = st.column_config.Column(width=width, help=literal(heading))
    st.dataframe(_styled(table), column_config=columns, placeholder=UNDEFINED, alt=alt)


def _with_short_names(table: tables.ShadedTable) -> tables.ShadedTable:
    """Long names would push the numbers off a phone's screen, so they move to a last column."""
    names = list(map(str, table.values.index))
    short = pd.Index(shortened_apart(names, LONGEST_NAME), name=table.values.index.name)
    values, texts, best = (each.set_axis(short) for each in (table.values, table.texts, table.best))
    if max(map(len, names), default=0) > LONGEST_NAME:
        whole = tables.unused("Full name", values.columns)
        values[whole], texts[whole], best[whole] = names, list(map(printable, names)), False
    return tables.ShadedTable(values, texts, best)


def narrowed(table: pd.DataFrame) -> dict[str, Any]:
    """A long heading would push its column's numbers out of sight. It shows whole on hover."""
    names = list(map(str, table.columns))
    return {
        name: st.column_config.Column(label, width=165, help=literal(name))
        for name, label in zip(names, shortened_apart(names, LONGEST_HEADING), strict=True)
        if len(name) > LONGEST_HEADING
    }


def _styled(table: tables.ShadedTable) -> Styler:
    def format_of(name: str) -> Callable[[object], str]:
        texts = dict(zip(table.values[name], table.texts[name], strict=True))
        return lambda value: texts.get(value, UNDEFINED)

    shading = np.where(table.best, BEST, "")
    styler = table.values.style.apply(lambda _: shading, axis=None)
    return styler.format({name: format_of(name) for name in table.values.columns})
