"""A scenario as the query of a link, and back.

A preset is `scenario=noisy-copies&seed=1`. Any other is spelt out:
`scenario=normal_10_2&rows=100&model1=noise_1~bias_-2&name1=Low&model2=noise_3&seed=1`.
"""

import re
from collections.abc import Mapping
from dataclasses import replace
from urllib.parse import urlencode

from rootmean.findings import InputError

from .flaws import FLAWS, Amounts
from .model import Model, usual_name
from .presets import PRESETS, preset_of
from .scenario import Scenario
from .target import Shape, Target

Query = Mapping[str, str]

LONGEST_LINK = 4000
"""In characters of query, which is room for the largest scenario."""

_OWN = re.compile(r"scenario|rows|seed|(model|name)\d+")
_NO_FLAWS = "perfect"


def own_part(query: Query) -> dict[str, str]:
    """Without what other pages, or a mail program, have added to the link."""
    return {key: value for key, value in query.items() if _OWN.fullmatch(key)}


def to_query(scenario: Scenario) -> dict[str, str]:
    """The seed comes last, so that a link that has lost its end is known by the lack of it."""
    preset = preset_of(scenario)
    query = {"scenario": preset.key} if preset else _spelt_out(scenario)
    return query | {"seed": str(scenario.seed)}


def query_text(scenario: Scenario) -> str:
    return urlencode(to_query(scenario))


def from_query(query: Query) -> Scenario:
    """Raises InputError for a link that is damaged or past a limit."""
    if len(urlencode(query)) > LONGEST_LINK:
        raise InputError(f"It is longer than {LONGEST_LINK:,} characters.")
    unread = dict(query)
    try:
        scenario = _take_scenario(unread)
    except InputError:
        raise
    except (KeyError, ValueError):
        raise InputError("Part of it is missing or damaged.") from None
    if unread:
        raise InputError("Its parts do not belong together.")
    return scenario


def _spelt_out(scenario: Scenario) -> dict[str, str]:
    target = scenario.target
    query = {
        "scenario": _term(target.shape.name.lower(), (target.centre, target.spread)),
        "rows": str(scenario.rows),
    }
    for model in scenario.models:
        terms = [_term(flaw.key, amounts) for flaw, amounts in model.listed_flaws]
        query[f"model{model.number}"] = "~".join(terms) or _NO_FLAWS
        if model.name != usual_name(model.number):
            query[f"name{model.number}"] = model.name
    return query


def _take_scenario(unread: dict[str, str]) -> Scenario:
    word, amounts = _read_term(unread.pop("scenario"))
    if word in PRESETS and not amounts:
        scenario = PRESETS[word].scenario
        return replace(scenario, seed=int(unread.pop("seed", scenario.seed)))
    centre, spread = amounts
    numbers = sorted(int(key.removeprefix("model")) for key in unread if key.startswith("model"))
    return Scenario(
        Target(Shape[word.upper()], centre, spread),
        tuple(_take_model(unread, number) for number in numbers),
        int(unread.pop("rows")),
        int(unread.pop("seed")),
    )


def _take_model(unread: dict[str, str], number: int) -> Model:
    text = unread.pop(f"model{number}")
    terms = [] if text == _NO_FLAWS else map(_read_term, text.split("~"))
    name = unread.pop(f"name{number}", usual_name(number)).strip()
    return Model(number, name, {FLAWS[word]: amounts for word, amounts in terms})


def _term(word: str, amounts: Amounts) -> str:
    """Only _ . - and ~ come through a URL unescaped. repr keeps every digit."""
    return "_".join((word, *(repr(float(amount)).removesuffix(".0") for amount in amounts)))


def _read_term(term: str) -> tuple[str, Amounts]:
    word, *amounts = term.split("_")
    # Adding 0 turns −0 into 0, where NumPy would refuse it as a negative SD.
    return word, tuple(float(amount) + 0 for amount in amounts)
