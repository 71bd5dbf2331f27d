"""The Diagnose page."""

import re

import numpy as np
import pandas as pd
from playwright.sync_api import expect

from benchmarks.serving import settle
from tests.browser.steps import go_to, paste, pick, press, scores, shows, upload


def sales(**columns):
    """Forest is the better model, but far off in one region, and wild in three rows."""
    random = np.random.default_rng(0)
    region = random.choice(
        ["North", "South", "East", "West", "**Isles**"], 2000, p=[0.23] * 4 + [0.08]
    )
    actual = random.uniform(100, 200, 2000)
    models = {
        "forest": actual + random.normal(0, np.where(region == "**Isles**", 4, 1)),
        "linear": actual + random.normal(0, 2, 2000),
    }
    return pd.DataFrame({**columns, "region": region, "actual": actual, **models})


def test_a_weak_spot_filters_the_comparison_and_back_returns_to_the_same_data(page):
    table = sales()
    isles = table[table.region == "**Isles**"]
    page.goto("/")
    press(page, "Upload", "radio")
    upload(page, {"sales.csv": table.to_csv(index=False)})
    scores(page, "forest")
    go_to(page, "Diagnose")
    shows(page, f"Where region is **Isles** ({len(isles)} rows), forest is off by")
    shows(page, "linear clearly beats forest")
    settle(page)
    page.get_by_text("Show the rows").click()
    shows(page, f"{len(isles)} rows, worst first")
    press(page, "Compare on these rows")
    scores(page, f"forest {np.sqrt(np.mean((isles.actual - isles.forest) ** 2)):.2f}")
    settle(page)
    page.go_back()
    shows(page, "The biggest misses")
    expect(page.get_by_text("Only rows where region is")).to_be_in_viewport()
    press(page, "Clear the filter")
    shows(page, f"({len(isles)} rows), forest is off by")


def test_a_blend_is_added_and_removed_a_new_file_forgets_the_column_and_a_plain_one_is_short(page):
    page.goto("/diagnose?data=Upload")
    upload(page, {"sales.csv": sales(shop=np.resize(list("abc"), 2000)).to_csv(index=False)})
    shows(page, "Recommended. A blend of")
    press(page, "Add it to the comparison")
    shows(page, "Blend (derived) is off by")
    press(page, "Remove it from the comparison")
    shows(page, "forest is off by")
    pick(page, "Split by", "shop")
    shows(page, "by shop")
    upload(page, {"other.csv": sales(shop=np.resize(list("xy"), 2000)).to_csv(index=False)})
    shows(page, "clearly loses where region is")

    plain = sales()[["actual", "linear"]].rename(columns={"actual": "y_true", "linear": "y_pred"})
    paste(page, (2 * plain[:200]).to_csv(index=False))
    shows(page, "There are no columns")
    settle(page)
    main = page.get_by_test_id("stMain")
    expect(main.get_by_role("heading", level=3)).to_have_count(3)
    expect(main.get_by_role("combobox").or_(main.locator("img"))).to_have_count(0)
    page.get_by_text("Scores by segment").click()
    expect(page.get_by_alt_text("RMSE by y_true")).to_be_visible()


def test_rows_are_selected_by_dragging_a_box(page):
    page.goto("/diagnose")
    shows(page, "mainly because of the size of the values")
    pick(page, "Split by", "actual price")
    shows(page, "Boosted clearly loses where actual price is 351 to 840")
    settle(page)
    chart = page.get_by_test_id("stVegaLiteChart").first
    chart.scroll_into_view_if_needed()
    expect(chart.locator("svg.marks, canvas")).to_be_visible()
    settle(page)
    box = chart.bounding_box()
    page.mouse.move(box["x"] + box["width"] * 0.5, box["y"] + 30)
    page.mouse.down()
    page.mouse.move(box["x"] + box["width"] * 0.9, box["y"] + 100, steps=5)
    page.mouse.up()
    expect(page.get_by_text(re.compile(r"^\d+ selected rows, worst first"))).to_be_visible()
