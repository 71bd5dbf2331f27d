"""What only a simulation can show: the RMSE that theory expects, and who wins over many draws."""

from functools import partial

import pandas as pd
import streamlit as st

from rootmean.charts.wins import Outcome, wins_alt, wins_chart
from rootmean.metrics.scoring.registry import RMSE
from rootmean.metrics.wording.rounding import counted
from rootmean.scenarios.link import MANY_DRAWS
from rootmean.scenarios.scenario import Scenario
from rootmean.scenarios.wins import DRAWS, Wins, count_wins
from rootmean.ui.pictures import show_shared_chart
from rootmean.ui.text import literal
from rootmean.ui.view import View


def show_notice(view: View) -> None:
    if story := view.dataset.story:
        st.markdown(f":primary[:material/visibility: **Notice**] {literal(story)}")


def show_hints(scenario: Scenario) -> None:
    if hints := " ".join(scenario.hints()):
        st.info(literal(hints), icon=":material/lightbulb:")


def show_expected(view: View, scenario: Scenario) -> None:
    observed, expected = view.comparison.formatted(RMSE), scenario.expected_rmse()
    table = pd.DataFrame(
        {
            "Model": map(literal, observed),
            "RMSE in this draw": observed.values(),
            "RMSE that theory expects": RMSE.format(expected[name] for name in observed),
        }
    )
    st.table(table, border="horizontal", hide_index=True, alt="Observed and expected RMSE")


def show_wins(view: View, scenario: Scenario) -> None:
    """Offer to count each model's wins. The counts then follow the controls until hidden."""
    shown = st.session_state.get(MANY_DRAWS, False)
    st.button(
        f"Hide the {DRAWS} draws" if shown else f"Draw {DRAWS} times",
        "wins",
        on_click=lambda: st.session_state.update({MANY_DRAWS: not shown}),
        icon=":material/casino:",
    )
    if not shown:
        return
    clip = view.predictions.clip_negative
    with st.spinner("Drawing"):
        contests = view.remember(("wins", clip), lambda: count_wins(scenario, clip_negative=clip))
    for column, (metric, wins) in zip(st.columns(2, gap="medium"), contests.items(), strict=True):
        label, outcomes = metric.label_for(view.predictions), _outcomes(view, wins)
        with column:
            draw = partial(wins_chart, label, outcomes)
            show_shared_chart(draw, wins_alt(label, outcomes))
            _show_undefined(label, wins)


def _outcomes(view: View, wins: Wins) -> tuple[Outcome, ...]:
    """The models in the order of the bars above, then any draws that nobody won."""
    models = view.comparison.models
    others = (Outcome("A tie", wins.tied), Outcome("Undefined for every model", wins.unscored))
    return (
        *(Outcome(model.name, wins.won[model.name], model.position) for model in models),
        *(outcome for outcome in others if outcome.draws),
    )


def _show_undefined(label: str, wins: Wins) -> None:
    gaps = [f"for {name} in {counted(n, 'draw')}" for name, n in wins.undefined.items() if n]
    if gaps:
        text = f"{label} was undefined {', '.join(gaps)}. A model with no score cannot win."
        st.caption(literal(text))
