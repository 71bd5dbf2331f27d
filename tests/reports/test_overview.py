"""The overview of several targets, in each output."""

import numpy as np
import pandas as pd
import pytest
from streamlit.testing.v1 import AppTest

import rootmean
from rootmean.charts.style import Style
from rootmean.reports.brief.contents import outline_of
from rootmean.reports.brief.cover import Cover
from rootmean.reports.brief.outline import Paragraph
from rootmean.reports.notebook import notebook_html
from rootmean.reports.terminal import result_text

OMITTED = "Not scored, for lack of actual values: salt."


@pytest.fixture(scope="module")
def analysis():
    fat, water = np.random.default_rng(0).normal(30, 5, (2, 40))
    actual = {"fat": fat, "water": water, "salt": np.nan}
    predicted = {"pred_fat": fat + 1, "pred_water": water - 1, "pred_salt": fat / 10}
    return rootmean.compare(pd.DataFrame(actual | predicted))


def test_the_terminal_names_an_unscored_target_before_the_first_result(analysis):
    assert OMITTED in result_text(analysis).partition("=== fat ===")[0]


def test_the_notebook_names_an_unscored_target_before_the_first_result(analysis):
    assert OMITTED in notebook_html(analysis).partition("Below is fat")[0]


def test_the_brief_names_an_unscored_target_on_its_first_page(analysis):
    assert Paragraph(OMITTED) in outline_of(analysis, Style(), Cover()).first_page


def test_the_page_names_an_unscored_target_under_the_overview(analysis):
    def page(analysis, style):
        from rootmean.ui.targets import show_overview
        from rootmean.ui.view import View, Workspace

        show_overview(View(Workspace(analysis), analysis, style))

    app = AppTest.from_function(page, args=(analysis, Style())).run(timeout=30)
    assert [each.value.replace("\\", "") for each in app.caption] == [OMITTED]
