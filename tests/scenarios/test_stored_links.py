"""Links that people have stored keep their numbers, whichever version of NumPy draws them."""

from urllib.parse import parse_qsl

import pytest
from sklearn.metrics import root_mean_squared_error

from rootmean.scenarios.link import Link, from_query

# The mean actual value and each RMSE, as the first release gave them. Between them, these links
# have every preset, shape and flaw. If one fails, mend the generator and leave these figures.
STORED = {
    "scenario=noisy-copies": (9.852775757, {"Model 1": 1.011220293, "Model 2": 3.086681613}),
    "scenario=independent-guesses": (99.45746777, {"Model 1": 13.82773236, "Model 2": 11.21027256}),
    "scenario=one-big-miss&seed=7": (96.54140012, {"Rough": 4.673237017, "Sharp": 10.02308635}),
    "scenario=biased-or-noisy": (
        49.26337534,
        {"Biased but steady": 4.159479774, "Unbiased but noisy": 5.971319064},
    ),
    "scenario=metrics-disagree": (
        92.4984231,
        {"Off by an amount": 10, "Off by a share": 19.46985551},
    ),
    "scenario=too-close": (49.63921923, {"Model 1": 4.700170531, "Model 2": 4.967633705}),
    "scenario=lognormal_100_50&rows=200&model1=noise_5~bias_-2&name1=Low&model2=pnoise_10&seed=1": (
        95.02199458,
        {"Low": 5.206012222, "Model 2": 10.44370694},
    ),
    "scenario=normal_10_2&rows=100&model1=noise_1~bias_-2&name1=Low&model2=noise_3&seed=1": (
        9.852775757,
        {"Low": 2.151623148, "Model 2": 3.086681613},
    ),
    "scenario=counts_3_4&rows=60&model2=pbias_-20~misses_3_-7.5&name2=%C3%A9+%26+co"
    "&model3=shrink_50~guess_3_2&model5=perfect&seed=999999": (
        2.716666667,
        {"é & co": 2.096306275, "Model 3": 3.452834747, "Model 5": 0},
    ),
    "scenario=counts_40_1&rows=30&model1=shrink_25&seed=0": (40.36666667, {"Model 1": 1.479724073}),
}


@pytest.mark.parametrize("text", STORED, ids=lambda text: text[9:40])
def test_a_stored_link_gives_the_numbers_that_it_always_gave(text):
    link, (mean, scores) = from_query(dict(parse_qsl(text))), STORED[text]
    drawn = link.scenario.draw()
    assert link == Link(link.scenario, "rmse", frozenset())
    assert drawn.actual.mean() == pytest.approx(mean, rel=1e-9)
    assert {
        name: root_mean_squared_error(drawn.actual, values) for name, values in drawn.models.items()
    } == pytest.approx(scores, rel=1e-9)
