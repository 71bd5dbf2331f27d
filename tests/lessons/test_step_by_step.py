import math
import re

import numpy as np
import pandas as pd
import pytest
from sklearn.metrics import root_mean_squared_error

from rootmean.metrics.scoring.registry import RMSE, RMSLE
from rootmean.ui.lessons.step_by_step import filled_formula, five_steps, work_out, worst_row_guess
from rootmean.ui.lessons.table import MOST_ROWS, TABLE, half_typed

EXAMPLE = (10, 20), (3, 8), (6, 1)


def table_of(*rows):
    return pd.DataFrame(rows, range(1, len(rows) + 1), ["Actual", "Predicted"], object).astype(str)


def test_the_page_opens_on_the_worked_example(learn):
    page = learn()
    worked = page.dataframe[-1].value
    assert worked.to_dict("list") == {"Error": ["−10", "−5", "5"], "Square": ["100", "25", "25"]}
    assert any("150 ÷ 3 = 50\n5. **Root**: √50 ≈ **7.07**" in text.value for text in page.markdown)
    assert page.latex[1].value.count(r"= \sqrt{\frac{(-10)² + (-5)² + 5²}{3}} ≈ 7.07") == 1


def test_both_metrics_give_the_scores_of_the_worked_example():
    plain, logs = (work_out(table_of(*EXAMPLE), metric) for metric in (RMSE, RMSLE))
    assert plain.root.value == pytest.approx(7.0710678118654755, rel=1e-14)
    assert logs.rows["Error"].tolist() == pytest.approx(np.log([11 / 21, 4 / 9, 7 / 2]))
    assert logs.root.value == pytest.approx(0.9389976146978933, rel=1e-14)
    assert "2.645 ÷ 3 ≈ 0.882" in five_steps(logs)


@pytest.mark.parametrize("metric", [RMSE, RMSLE], ids=["RMSE", "RMSLE"])
def test_a_calculator_gives_each_step_as_it_is_written(metric):
    def agrees(value, sign, written):
        slack = 1e-12 * value if sign == "=" else 0.500001 / 10 ** len(written.partition(".")[2])
        return abs(value - float(written)) <= slack

    random = np.random.default_rng(0)
    for _ in range(100):
        shape = random.integers(1, MOST_ROWS + 1), 2
        values = random.uniform(0, 10 ** random.uniform(0, 4), shape).round(random.integers(3))
        steps = work_out(table_of(*values), metric)
        text = re.sub("[,*]", "", five_steps(steps))
        total, count, sign, mean = re.search(r"(\S+) ÷ (\d+) (.) (\S+)", text).groups()
        assert agrees(float(total) / int(count), sign, mean)
        sign, root = re.search(rf"√{mean} (.) (\S+)", text).groups()
        assert agrees(math.sqrt(float(mean)), sign, root)
        scaled = np.log1p(values) if metric is RMSLE else values
        assert agrees(root_mean_squared_error(*scaled.T), sign, root)

        top = re.search(r"frac\{(.*?)\}", filled_formula(steps).replace("{,}", ""))[1]
        if "²" in top and "…" not in top:
            errors = np.array(re.findall(r"[\d.]+", top), float)
            assert agrees(math.sqrt(np.sum(errors**2) / int(count)), "≈", root)


def test_a_long_formula_keeps_its_first_and_last_terms():
    formula = filled_formula(work_out(table_of(*[(n + 100, 0) for n in range(10)]), RMSE))
    assert r"\frac{100² + … + 109²}{10}" in formula


@pytest.mark.parametrize("typed", ["1,000", " 1 000 ", "$1,000.00", "1e3"])
def test_a_number_is_read_as_people_write_it(typed):
    assert work_out(table_of((typed, "−1,000")), RMSE).root.value == 2000


@pytest.mark.parametrize(
    ("rows", "answer", "ratio"),
    [
        (EXAMPLE, "Row 3", "7 to 2"),
        (((10, 200), *EXAMPLE[1:]), "Row 1", "11 to 201"),
        ((("", ""), *EXAMPLE, (0, 4.5)), "Row 5", "1 to 5.5"),
    ],
)
def test_the_guess_follows_the_table(rows, answer, ratio):
    guess = worst_row_guess(table_of(*rows))
    assert guess.answer == answer
    assert answer in guess.options
    assert ratio in guess.reason


@pytest.mark.parametrize("rows", [[(1, 2)], [(1, 3), (3, 1)], [(1, 1), (2, 2)], [(1, 2), (1, -1)]])
def test_there_is_no_guess_without_one_worst_row(rows):
    assert worst_row_guess(table_of(*rows)) is None


def test_a_guess_is_not_marked_against_another_table(learn):
    page = learn()
    page.button_group[-1].set_value("Row 3").run()
    assert "Right." in page.markdown[-1].value
    page.button(key="Next").click().run()
    page.session_state[TABLE] = table_of((10, 200), *EXAMPLE[1:])
    page.button(key="Previous").click().run()
    assert page.markdown[-1].value.startswith("**Guess first.**")


@pytest.mark.parametrize("typed", ["", "-", "1e", "1,5", "ten", "nan"])
def test_a_half_typed_row_is_left_out_and_named(typed):
    table = table_of((10, typed), *EXAMPLE[1:], ("", ""))
    assert work_out(table, RMSE).root.value == 5
    assert half_typed(table) == [1]


@pytest.mark.parametrize(
    ("rows", "metric", "hint"),
    [
        ([], RMSE, "No row has both"),
        ([("", 1)], RMSE, "No row has both"),
        ([(1, 2)] * 11, RMSE, "up to 10 rows, and it has 11"),
        ([(3, "inf")], RMSE, "Keep the values between"),
        ([(3, 1e300)], RMSE, "Keep the values between"),
        ([(3, "−1")], RMSLE, "RMSLE is undefined"),
    ],
)
def test_a_table_with_no_score_gets_a_hint(rows, metric, hint):
    with pytest.raises(ValueError, match=hint):
        work_out(table_of(*rows), metric)
