"""The score table, and what each metric means."""

from collections.abc import Callable, Sequence
from heapq import nlargest
from typing import Any

import numpy as np
import pandas as pd
import streamlit as st
from pandas.io.formats.style import Styler

from rootmean.charts.lettering import shortened_apart, width_of
from rootmean.metrics import METRICS
from rootmean.metrics.wording.rounding import UNDEFINED
from rootmean.reports import sentences, tables

from .text import literal
from .view import View

BEST = "background-color: rgba(0, 158, 115, 0.16); font-weight: bold"
LONGEST_HEADING = 20
NAME_LETTERS = {"laptop": 56, "phone": 22}
MOST_PIXELS_A_LETTER = 9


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
        "The best in each column is shaded. Click a heading to sort." * (len(table.values) > 1),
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
    """Show a table that is rounded for reading, but sorts by the numbers themselves."""
    columns = narrowed(table.values) | {
        name: st.column_config.NumberColumn(help=text)
        for name, text in zip(table.values.columns, helps, strict=False)
    }
    if max(map(len, map(str, table.values.index)), default=0) <= NAME_LETTERS["phone"]:
        _show_grid(table, alt, columns, NAME_LETTERS["laptop"])
        return
    # Only the browser knows its width, so it gets one table for each, and hides the other.
    for screen, letters in NAME_LETTERS.items():
        with st.container(key=f"{screen}-{alt}"):
            _show_grid(table, alt, columns, letters)


def _show_grid(table: tables.ShadedTable, alt: str, columns: dict[str, Any], letters: int) -> None:
    """Show the table with its row names cut short, lest they push the numbers out of sight."""
    names, heading = list(map(str, table.values.index)), str(table.values.index.name)
    short = pd.Index(shortened_apart(names, letters), name=heading)
    # Left to itself, the browser keeps the width that the last table's names needed.
    longest = nlargest(10, [heading[:letters], *short], key=len)
    width = 22 + round(100 * max(width_of(name, 10) for name in longest))
    index = st.column_config.Column(width=min(width, MOST_PIXELS_A_LETTER * letters))
    st.dataframe(
        _styled(table, short),
        column_config=columns | {"_index": index},
        placeholder=UNDEFINED,
        alt=alt,
    )


def narrowed(table: pd.DataFrame) -> dict[str, Any]:
    """The column settings that cut long headings short. Each shows whole on hover."""
    names = list(map(str, table.columns))
    return {
        name: st.column_config.Column(label, width=165, help=literal(name))
        for name, label in zip(names, shortened_apart(names, LONGEST_HEADING), strict=True)
        if len(name) > LONGEST_HEADING
    }


def _styled(table: tables.ShadedTable, names: pd.Index) -> Styler:
    def format_of(name: str) -> Callable[[object], str]:
        texts = dict(zip(table.values[name], table.texts[name], strict=True))
        return lambda value: texts.get(value, UNDEFINED)

    shading = np.where(table.best, BEST, "")
    styler = table.values.set_axis(names).style.apply(lambda _: shading, axis=None)
    return styler.format({name: format_of(name) for name in table.values.columns})
