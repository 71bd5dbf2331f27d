"""The Compare and Diagnose pages."""

import re

import numpy as np
import pandas as pd
from playwright.sync_api import expect

from benchmarks.serving import settle
from benchmarks.visitor import upload


def choose(page, box, option):
    page.get_by_role("combobox", name=box).click()
    page.get_by_role("option", name=option, exact=True).click()
    settle(page)


def click(page, text):
    page.get_by_text(text, exact=True).first.click()
    settle(page)


def test_settings_change_the_verdict_and_charts_and_survive_a_tour_of_the_pages(page):
    page.goto("/")
    expect(
        page.get_by_alt_text("Linear: RMSE 1,118, RMSLE undefined: 218 predictions")
    ).to_be_visible()
    choose(page, "Rank by", "RMSLE")
    for text in (
        "Clip negatives for RMSLE",
        "MAPE",
        "One panel",
        "Learn",
        "Simulate",
        "Diagnose",
        "Compare",
    ):
        click(page, text)
    expect(
        page.get_by_role("heading", name="Boosted (log) wins on RMSLE (clipped)")
    ).to_be_visible()
    expect(page.get_by_alt_text("RMSLE (clipped) Comparison")).to_be_visible()
    expect(page.get_by_alt_text("MAPE Comparison")).to_be_visible()
    expect(page.get_by_alt_text("Scatterplot")).to_have_count(1)


def test_the_pairwise_tests_are_one_click_away(page):
    page.goto("/")
    click(page, "How sure is this?")
    expect(page.get_by_text("Boosted against Linear")).to_be_attached()
    expect(page.get_by_text("The verdict allows for")).to_be_visible()


def test_names_appear_as_typed_and_an_upload_follows_the_visitor(page, tmp_path):
    names = ["**a** $x_1$", "![](x) :smile: www.example.com", "<b>_base</b> -> :red[a@b.co]"]
    actual = np.arange(1.0, 201)
    models = {name: actual + size * np.cos(actual**2) for size, name in enumerate(names, 1)}
    pd.DataFrame({"actual": actual, **models}).to_csv(tmp_path / "names.csv", index=False)
    page.goto("/?data=Upload")
    upload(page, tmp_path / "names.csv")
    verdict = page.get_by_text("has the lowest RMSE")
    assert all(name in verdict.inner_text().replace("\u2060", "") for name in names)
    assert verdict.locator("*").count() == 0
    for link in ("Learn", "Diagnose"):
        click(page, link)
    expect(page.get_by_text("**a** $x_1$ leads in every segment")).to_be_visible()


def test_diagnose_names_where_the_winner_loses_and_selects_rows_by_dragging(page):
    page.goto("/diagnose")
    expect(page.get_by_text("RMSE mostly judges the large values")).to_be_visible()
    expect(
        page.get_by_text("Boosted clearly loses where actual price is 351 to 840")
    ).to_be_visible()

    chart = page.get_by_test_id("stVegaLiteChart")
    chart.scroll_into_view_if_needed()
    box = chart.bounding_box()
    page.mouse.move(box["x"] + box["width"] * 0.6, box["y"] + 30)
    page.mouse.down()
    page.mouse.move(box["x"] + box["width"] * 0.9, box["y"] + 100, steps=5)
    page.mouse.up()
    expect(page.get_by_text(re.compile(r"^\d+ selected rows, worst first"))).to_be_visible()
