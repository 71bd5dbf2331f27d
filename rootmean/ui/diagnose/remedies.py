"""What would help: a blend and a correction, each one click from joining the comparison."""

import streamlit as st

from rootmean.metrics.diagnosis.remedies import Remedy
from rootmean.reports.remedies import remedies_line, remedy_text
from rootmean.ui.text import literal
from rootmean.ui.view import View


def show_remedies(view: View) -> None:
    diagnosis = view.analysis.diagnosis
    remedies, own = diagnosis.remedies, diagnosis.own_comparison
    added = view.analysis.options.derive
    offered = [each for each in remedies if each.helps or each.kind in added]
    for remedy in sorted(offered, key=lambda each: (not each.clear, -each.test.improvement)):
        with st.container(border=remedy.clear, gap="xxsmall"):
            mark = ":green[:material/check_circle:] **Recommended.** " if remedy.clear else ""
            st.markdown(mark + literal(remedy_text(remedy, own)))
            _show_button(view, remedy, added)
    if others := [remedy_text(each, own) for each in remedies if each not in offered]:
        st.markdown(literal(" ".join(others)))
    if offered or not remedies:
        (st.caption if remedies else st.markdown)(literal(remedies_line(remedies, own)))


def _show_button(view: View, remedy: Remedy, added: tuple[str, ...]) -> None:
    if remedy.kind in added:
        label, icon = "Remove it from the comparison", ":material/remove:"
    else:
        label, icon = "Add it to the comparison", ":material/add:"
    st.button(
        label,
        f"derive {remedy.kind}",
        on_click=view.workspace.choose,
        kwargs={"derive": sorted({*added} ^ {remedy.kind})},
        type="tertiary",
        icon=icon,
    )
