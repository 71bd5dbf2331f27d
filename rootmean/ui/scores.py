"""The score table, and what each metric means."""

from collections.abc import Sequence
from heapq import nlargest
from typing import Any

import pandas as pd
import streamlit as st
from pandas.io.formats.style import Styler

from rootmean.charts.lettering import LONGEST, fitted, width_of
from rootmean.metrics import METRICS
from rootmean.metrics.wording.rounding import UNDEFINED
from rootmean.reports import sentences, tables

from .text import literal
from .view import View

BEST = "background-color: rgba(0, 158, 115, 0.16); font-weight: bold"
LONGEST_HEADING = 20


def show_scores(view: View) -> None:
    comparison, metrics = view.comparison, list(METRICS.values())
    table = view.remember(("scores", comparison), lambda: tables.score_table(comparison, metrics))
    readings = [f"{metric.reading} {metric.better.value.capitalize()}." for metric in metrics]
    show_table(table, "Every metric for every model", readings)
    reasons = " ".join(sentences.undefined_lines(comparison, metrics))
    shading = "The best in each column is shaded. " if len(comparison.models) > 1 else ""
    st.caption(literal(f"{shading}Click a heading to sort. {reasons}"))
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
    # Left to itself, the browser keeps the width that the last table's names needed.
    longest = nlargest(10, map(str, (table.texts.index.name, *table.texts.index)), key=len)
    inches = max(width_of(name[:LONGEST], 10) for name in longest)
    columns["_index"] = st.column_config.Column(width=min(22 + round(100 * inches), 560))
    st.dataframe(_styled(table), column_config=columns, placeholder=UNDEFINED, alt=alt)


def narrowed(table: pd.DataFrame) -> dict[str, Any]:
    """A long heading would push its column's numbers out of sight. It shows whole on hover."""
    return {
        name: st.column_config.Column(fitted(name, 1.5, 9), width=165, help=literal(name))
        for name in map(str, table.columns)
        if len(name) > LONGEST_HEADING
    }


def _styled(table: tables.ShadedTable) -> Styler:
    shading = pd.DataFrame("", table.best.index, table.best.columns).mask(table.best, BEST)
    styler = table.values.style.apply(lambda _: shading, axis=None)
    for name in table.values:
        texts = dict(zip(table.values[name], table.texts[name], strict=True))
        styler.format(lambda value, texts=texts: texts.get(value, UNDEFINED), subset=[name])  # type: ignore[misc]
    return styler
