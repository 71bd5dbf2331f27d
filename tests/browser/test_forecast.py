"""The chart over time, in a real browser."""

from pathlib import Path

import pandas as pd
from playwright.sync_api import expect

from benchmarks.serving import settle
from tests.browser.steps import go_to

SALES = pd.read_csv(Path(__file__).parents[2] / "sample_data" / "home_sales.csv")


def test_hovering_gives_a_row_of_the_file_and_the_chart_can_be_saved(page):
    page.goto("/")
    page.get_by_text("Texas home sales").click()
    settle(page)
    go_to(page, "Diagnose")
    picker = page.get_by_role("combobox", name="Series, worst first")
    picker.scroll_into_view_if_needed()
    settle(page)
    picker.click()
    picker.fill("Abilene")
    page.get_by_role("option", name="Abilene").click()
    settle(page)
    chart = page.get_by_test_id("stVegaLiteChart").filter(has_text="80% interval")
    expect(chart).to_contain_text("200")  # Its axis, which the worst series never reaches.
    chart.hover()
    tooltip = page.locator("#vg-tooltip-element")
    expect(tooltip).to_contain_text("80% interval")
    date, _, actual, *_ = tooltip.locator(".value").all_inner_texts()
    assert int(actual) == SALES.set_index(["city", "date"])["actual sales"]["Abilene", date]

    with page.expect_download() as started:
        blocks = page.get_by_test_id("stVerticalBlock").filter(has=chart)
        blocks.last.get_by_role("button", name="SVG").click()
    assert started.value.suggested_filename == "over-time.svg"
