"""Choosing rows and the way of judging, for data of any source."""

import numpy as np
import pandas as pd
from playwright.sync_api import expect

from rootmean.samples import FOLDER
from tests.browser.steps import enter, pick, press, scores, shows, upload


def test_a_sample_is_filtered_and_a_filter_that_leaves_nothing_is_undone(page):
    diamonds = pd.read_csv(FOLDER / "diamond_prices.csv")

    def shows_rows(query):
        rows = diamonds.query(query)
        rmse = np.sqrt(np.square(rows["actual price"] - rows["Linear"]).mean())
        scores(page, f"Linear {rmse:,.0f}")

    page.goto("/")
    press(page, "Columns and rows")
    press(page, "Rows", "tab")
    pick(page, "Score only the rows where", "cut")
    pick(page, "Value", "Ideal")
    page.keyboard.press("Escape")
    press(page, "Add filter")
    shows_rows("cut == 'Ideal'")

    pick(page, "Score only the rows where", "actual price")
    enter(page, "Value", "heavy")
    press(page, "Add filter")
    shows(page, "heavy cannot be tested")
    enter(page, "Value", "100000")
    press(page, "Add filter")
    expect(page.get_by_alt_text("RMSE Comparison")).to_have_count(0)
    press(page, "Undo")
    shows_rows("cut == 'Ideal'")
    press(page, "Filter: cut=Ideal")
    shows_rows("index >= 0")


def test_the_margin_and_the_series_switch_appear_only_where_they_apply(page):
    # Large wins the one large series, which decides a pooled score, and small wins the others.
    rows = [
        (
            f"s{series}",
            day,
            value,
            value + scale * misses[0] * sign,
            value + scale * misses[1] * sign,
        )
        for series, scale, misses in [(0, 1000, (1, 2)), *((n, n, (2, 1)) for n in range(1, 9))]
        for day in pd.date_range("2024-01-01", periods=12)
        for value, sign in [(scale * (50 + day.day**2 % 31), (-1) ** day.day)]
    ]
    table = pd.DataFrame(rows, columns=["unique_id", "ds", "y", "large", "small"])
    switch, margin = (
        page.get_by_text("Judge by series"),
        page.get_by_role("spinbutton", name="Margin"),
    )
    headline = page.get_by_role("heading", level=2).first

    page.goto("/")
    scores(page, "Boosted")
    expect(switch.or_(margin)).to_have_count(0)
    pick(page, "Model in use", "Linear")
    expect(headline).to_contain_text("Replace Linear")
    enter(page, "Margin, in %", "90", "spinbutton")
    expect(headline).to_contain_text("Keep Linear")

    press(page, "Upload", "radio")
    upload(page, {"backtest.csv": table.to_csv(index=False)})
    expect(page.get_by_role("switch", name="Judge by series")).to_be_checked()
    shows(page, "These scores pool the rows of all series")
    switch.click()
    expect(page.get_by_text("These scores pool the rows")).to_have_count(0)
    expect(page.get_by_role("switch", name="Judge by series")).not_to_be_checked()

    headings = page.get_by_role("region", name="Each model's score").locator("th")
    expect(headings.filter(has_text="RMSLE")).to_be_attached()
    expect(headings.filter(has_text="Error SD")).to_have_count(0)
    page.get_by_text("MSE and Error SD").click()
    expect(headings.filter(has_text="Error SD")).to_be_attached()
