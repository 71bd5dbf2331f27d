"""Link: a scenario and how it is shown, as the query of a URL and back.

A preset is `scenario=noisy-copies&seed=1`. Any other is spelt out:
`scenario=normal_10_2&rows=100&model1=noise_1~bias_-2&name1=Low&model2=noise_3&seed=1`.
Whatever is not shown in the usual way comes before the seed: `rank_by=mae&log_axes=1`.
"""

import re
from collections.abc import Mapping
from dataclasses import dataclass, replace
from urllib.parse import urlencode

from rootmean.findings import InputError
from rootmean.metrics import METRICS
from rootmean.options import DEFAULTS

from .flaws import FLAWS, Amounts
from .model import Model, usual_name
from .presets import DEFAULT, PRESETS, preset_of
from .scenario import Scenario
from .target import Shape, Target

type Query = Mapping[str, str]

LONGEST_LINK = 4000
"""In characters of query, which is room for the largest scenario."""

CLIPPING, MANY_DRAWS = "clip_negative", "many_draws"
SWITCHES = (CLIPPING, "overlay", "log_axes", "full_range", MANY_DRAWS)

_OWN = re.compile("|".join((r"scenario|rows|seed|(model|name)\d+|rank_by", *SWITCHES)))
_NO_FLAWS = "perfect"


@dataclass(frozen=True)
class Link:
    """All that decides what the Simulate page shows."""

    scenario: Scenario = DEFAULT
    rank_by: str = DEFAULTS.rank_by
    switches: frozenset[str] = frozenset()
    """Those of SWITCHES that are on."""


def own_part(query: Query) -> dict[str, str]:
    """The query without what other pages, or a mail program, have added to it."""
    return {key: value for key, value in query.items() if _OWN.fullmatch(key)}


def to_query(link: Link) -> dict[str, str]:
    """The link's parts. The seed comes last, so that its lack shows that the end was lost."""
    preset = preset_of(link.scenario)
    query = {"scenario": preset.key} if preset else _spelt_out(link.scenario)
    if link.rank_by != DEFAULTS.rank_by:
        query["rank_by"] = link.rank_by
    query |= {switch: "1" for switch in SWITCHES if switch in link.switches}
    return query | {"seed": str(link.scenario.seed)}


def query_text(link: Link) -> str:
    return urlencode(to_query(link))


def from_query(query: Query) -> Link:
    """Read a link. Raises InputError for one that is damaged or past a limit."""
    if len(urlencode(query)) > LONGEST_LINK:
        raise InputError(f"It is longer than {LONGEST_LINK:,} characters.")
    unread = dict(query)
    try:
        link = Link(
            _take_scenario(unread),
            METRICS[unread.pop("rank_by", DEFAULTS.rank_by)].key,
            frozenset(name for name in SWITCHES if {"0": False, "1": True}[unread.pop(name, "0")]),
        )
    except InputError:
        raise
    except (KeyError, ValueError):
        raise InputError("Part of it is missing or damaged.") from None
    if unread:
        raise InputError("Its parts do not belong together.")
    return link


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
    """A word and its amounts, to every digit. Only _ . - and ~ come through a URL unescaped."""
    return "_".join((word, *(repr(float(amount)).removesuffix(".0") for amount in amounts)))


def _read_term(term: str) -> tuple[str, Amounts]:
    word, *amounts = term.split("_")
    # Adding 0 turns −0 into 0, where NumPy would refuse it as a negative SD.
    return word, tuple(float(amount) + 0 for amount in amounts)
