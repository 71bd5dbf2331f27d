"""A link carries a whole scenario, and a damaged one is refused with a reason."""

from dataclasses import replace
from urllib.parse import parse_qsl

import pytest
from hypothesis import given
from hypothesis import strategies as st

from rootmean.findings import InputError
from rootmean.scenarios.flaws import BIAS, FLAWS, NOISE
from rootmean.scenarios.link import SWITCHES, Link, from_query, own_part, query_text
from rootmean.scenarios.model import LONGEST_NAME, Model
from rootmean.scenarios.presets import DEFAULT, PRESETS
from rootmean.scenarios.scenario import MOST_MODELS, MOST_ROWS, Scenario
from rootmean.scenarios.target import Shape, Target

SPELT_OUT = "scenario=normal_10_2&rows=100&model1=noise_1~bias_-2.5&name1=Low&model2=noise_3&seed=1"


def opened(text):
    return from_query(own_part(dict(parse_qsl(text, keep_blank_values=True))))


def test_a_preset_has_a_short_link():
    assert query_text(Link(replace(DEFAULT, seed=7))) == "scenario=noisy-copies&seed=7"


def test_an_edited_scenario_is_spelt_out():
    scenario = DEFAULT.with_amount(1, BIAS, 0, -2.5).with_name(1, "Low")
    assert query_text(Link(scenario)) == SPELT_OUT
    assert opened(SPELT_OUT) == Link(scenario)


@pytest.mark.parametrize(
    "scenario",
    [
        *(preset.scenario.redrawn(41) for preset in PRESETS.values()),
        DEFAULT.without_model(1),
        DEFAULT.with_flaw(1, NOISE, present=False),
        DEFAULT.with_amount(1, NOISE, 0, 0.1 + 0.2).with_target(spread=1e-7),
        DEFAULT.with_name(1, "a&seed=2 ~_%20+é 模型 ![](x)"),
    ],
)
def test_a_link_opens_as_the_scenario_that_made_it(scenario):
    assert opened(query_text(Link(scenario))) == Link(scenario)


def test_the_largest_scenario_fits_in_a_link():
    flaws = {flaw: (1e-5 / 3,) * len(flaw.dials) for flaw in FLAWS.values()}
    models = tuple(Model(n, chr(0x1F600 + n) * LONGEST_NAME, flaws) for n in range(MOST_MODELS))
    scenario = Scenario(Target(Shape.LOGNORMAL, 1 / 3, 1 / 3), models, MOST_ROWS)
    link = Link(scenario, "mean_error", frozenset(SWITCHES))
    assert opened(query_text(link)) == link


def test_a_link_names_only_what_is_not_shown_in_the_usual_way():
    link = Link(DEFAULT, "mae", frozenset({"log_axes", "clip_negative"}))
    text = "scenario=noisy-copies&rank_by=mae&clip_negative=1&log_axes=1&seed=1"
    assert query_text(link) == text
    assert opened(f"{text}&overlay=0") == link


def test_what_others_add_to_a_link_is_ignored():
    assert opened("data=Simulate&scenario=noisy-copies&utm_source=mail") == Link(DEFAULT)


def test_a_link_cut_short_anywhere_is_refused():
    for length in range(len("scenario"), len(SPELT_OUT)):
        with pytest.raises(InputError):
            opened(SPELT_OUT[:length])


@pytest.mark.parametrize(
    ("old", "new", "reason"),
    [
        ("rows=100", "rows=99999999999", "rows must be from 2 to 10,000"),
        ("rows=100", "rows=many", "damaged"),
        ("seed=1", "seed=-1", "seed must be"),
        ("normal", "cauchy", "damaged"),
        ("normal_10_2", "normal_nan_2", "mean must be"),
        ("normal_10_2", "noisy-copies", "do not belong together"),
        ("noise_3", "noise_-3", "Noise SD must be"),
        ("noise_3", "noise_inf", "Noise SD must be"),
        ("noise_3", "noise_3_4", "number of amounts"),
        ("noise_3", "pnoise_101", "from 0 to 100"),
        ("noise_3", "wobble_3", "damaged"),
        ("&seed", "&rank_by=luck&seed", "damaged"),
        ("&seed", "&log_axes=&seed", "damaged"),
        ("name1", "name9", "do not belong together"),
        ("Low", "Model+2", "name of its own"),
        ("Low", "x" * 6000, "longer than"),
        ("&seed", "".join(f"&model{n}=perfect" for n in range(3, 8)) + "&seed", "from 1 to 6"),
    ],
    ids=lambda text: text[:20],
)
def test_a_mangled_or_oversized_link_is_refused_with_the_reason(old, new, reason):
    with pytest.raises(InputError, match=reason):
        opened(SPELT_OUT.replace(old, new))


@given(st.integers(0, len(SPELT_OUT)), st.integers(0, 2), st.text("-0.9e_~&=%a", max_size=3))
def test_any_slip_in_a_link_gives_data_or_a_reason(place, lost, added):
    try:
        scenario = opened(SPELT_OUT[:place] + added + SPELT_OUT[place + lost :]).scenario
    except InputError:
        return
    assert len(scenario.draw()) == scenario.rows


def test_an_sd_of_minus_zero_is_zero():
    assert set(opened(SPELT_OUT.replace("10_2", "10_-0")).scenario.draw().actual) == {10}
