import pytest

from rootmean.metrics.wording.rounding import (
    format_apart,
    format_share,
    listed,
    rounded,
    with_unit,
)


@pytest.mark.parametrize(
    ("value", "text"),
    [
        (1118.0027471, "1,118"),
        (0.091134, "0.0911"),
        (9.996, "10.0"),
        (-2.5, "−2.50"),
        (0, "0"),
        (1.234e-13, "1.23×10⁻¹³"),
        (float("nan"), "undefined"),
    ],
)
def test_numbers_are_rounded_for_people(value, text):
    assert rounded(value) == text


def test_close_scores_get_the_digits_that_tell_them_apart():
    assert format_apart([0.52311, 0.52338, 0.9]) == ["0.5231", "0.5234", "0.9000"]
    assert format_apart([0.0712], percent=True) == ["7.12%"]


def test_a_share_never_passes_for_none_or_all():
    assert [format_share(share) for share in (0.003, 0.53, 0.999)] == ["0.3%", "53%", "over 99%"]


def test_units_and_lists_read_naturally():
    assert [with_unit("−278", unit) for unit in ("$", "kWh", "")] == ["−$278", "−278 kWh", "−278"]
    assert listed(list("ABCDE")) == "A, B and 3 more"
