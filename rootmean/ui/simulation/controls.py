"""The controls that edit a scenario, for the Simulate page and the sidebar alike."""

from dataclasses import replace

import streamlit as st

from rootmean.charts.style import Style
from rootmean.scenarios.data import OWN_TITLE
from rootmean.scenarios.flaws import FLAWS, Flaw
from rootmean.scenarios.model import LONGEST_NAME, Model
from rootmean.scenarios.presets import PRESETS, preset_of
from rootmean.scenarios.scenario import (
    FEWEST_ROWS,
    LAST_SEED,
    MOST_MODELS,
    MOST_ROWS,
    Scenario,
)
from rootmean.scenarios.target import LARGEST, Shape, Target
from rootmean.ui.text import literal

from .state import edit, editing


def preset_control(scenario: Scenario) -> None:
    preset = preset_of(scenario)
    st.selectbox(
        "Scenario",
        list(PRESETS),
        list(PRESETS).index(preset.key) if preset else None,
        format_func=lambda key: PRESETS[key].title,
        placeholder=OWN_TITLE,
        filter_mode=None,
        **editing(
            "preset", preset and preset.key, lambda old, key: PRESETS[key].scenario if key else old
        ),
    )


def draw_controls(scenario: Scenario, field_width: int) -> None:
    """The rows, the seed and Draw again, which takes the rest of the line or the next one."""
    line = st.container(horizontal=True, vertical_alignment="bottom", gap="xsmall")
    line.number_input(
        "Rows",
        FEWEST_ROWS,
        MOST_ROWS,
        scenario.rows,
        step=10,
        width=field_width,
        **editing("rows", scenario.rows, lambda old, rows: replace(old, rows=rows)),
    )
    line.number_input(
        "Seed",
        0,
        LAST_SEED,
        scenario.seed,
        help="The same seed always gives the same data.",
        width=field_width,
        **editing("seed", scenario.seed, lambda old, seed: replace(old, seed=seed)),
    )
    line.button(
        "Draw again", on_click=edit, args=(Scenario.redrawn,), type="primary", width="stretch"
    )


def target_controls(target: Target) -> None:
    st.selectbox(
        "Shape",
        list(Shape),
        list(Shape).index(target.shape),
        format_func=lambda shape: shape.value,
        filter_mode=None,
        **editing("shape", target.shape, lambda old, shape: old.with_target(shape=shape)),
    )
    with st.container(horizontal=True, gap="xsmall"):
        _target_number("Mean", "centre", target.centre, -LARGEST, "The centre of the values.")
        _target_number("SD", "spread", target.spread, 0, "Standard deviation: their spread.")


def model_controls(scenario: Scenario, style: Style | None = None) -> None:
    """A card for each model, marked with its colour where the charts' style is given."""
    for position, model in enumerate(scenario.models):
        dot = f':color[●]{{foreground="{style.colour(position)}"}} ' if style else ""
        with st.container(border=True, gap="xxsmall", key=f"model-{model.number}"):
            with st.container(horizontal=True, vertical_alignment="center", gap="xsmall"):
                st.markdown(f"{dot}**{literal(model.name)}**", width="stretch")
                with st.popover("Edit", type="tertiary", size="small", key=f"edit {model.number}"):
                    _model_editor(model, removable=len(scenario.models) > 1)
            for flaw, amounts in model.listed_flaws:
                for index in range(len(amounts)):
                    _slider(model, flaw, index, scenario.target)
    st.button(
        "Add a model",
        on_click=edit,
        args=(Scenario.with_new_model,),
        disabled=len(scenario.models) == MOST_MODELS,
        type="tertiary",
        icon=":material/add:",
    )


def _target_number(label: str, field: str, value: float, least: float, meaning: str) -> None:
    st.number_input(
        label,
        float(least),
        LARGEST,
        float(value),
        step=1.0,
        format="%g",
        help=meaning,
        **editing(field, value, lambda old, new: old.with_target(**{field: new + 0})),
    )


def _model_editor(model: Model, *, removable: bool) -> None:
    number = model.number
    with st.container(horizontal=True, vertical_alignment="bottom", gap="xsmall"):
        st.text_input(
            "Name",
            model.name,
            LONGEST_NAME,
            width=190,
            **editing(f"name {number}", model.name, lambda old, name: old.with_name(number, name)),
        )
        st.button(
            "Remove",
            f"remove {number}",
            on_click=edit,
            args=(lambda old: old.without_model(number),),
            disabled=not removable,
        )
    with st.container(gap="xxsmall"):
        for flaw in FLAWS.values():
            _flaw_box(model, flaw)


def _flaw_box(model: Model, flaw: Flaw) -> None:
    st.checkbox(
        flaw.label,
        flaw in model.flaws,
        help=flaw.meaning,
        **editing(
            f"has {model.number} {flaw.key}",
            flaw in model.flaws,
            lambda old, on: old.with_flaw(model.number, flaw, present=on),
        ),
    )


def _slider(model: Model, flaw: Flaw, index: int, target: Target) -> None:
    dial, amount = flaw.dials[index], model.amount(flaw, index)
    travel = dial.travel(target)
    st.slider(
        f"{dial.label}: {dial.describe(amount)}" if dial.has_side else dial.label,
        float(min(travel.low, amount)),
        float(max(travel.high, amount)),
        float(amount),
        float(travel.step),
        format="%g" + dial.suffix.replace("%", "%%"),
        help=None if index else flaw.meaning,
        **editing(
            f"dial {model.number} {flaw.key} {index}",
            amount,
            lambda old, new: old.with_amount(model.number, flaw, index, new),
        ),
    )
