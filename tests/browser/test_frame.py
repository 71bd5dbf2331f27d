"""What every page has: its links and sidebar, at laptop and phone width, for every visitor."""

from pprint import pformat

from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from benchmarks.serving import settle
from tests.browser.steps import PHONE, WIDE, go_to, pick, press, scores, upload


def violations(page):
    settle(page)
    # Streamlit's uploader has a label on an element with no role.
    options = {
        "resultTypes": ["violations"],
        "rules": {"presentation-role-conflict": {"enabled": False}},
    }
    found = Axe().run(page, options=options).response["violations"]
    return [(node["html"], node["failureSummary"]) for rule in found for node in rule["nodes"]]


def test_each_page_is_accessible_and_has_a_sidebar_only_if_it_has_settings(page):
    page.goto("/?data=Upload")
    found = {"Welcome": violations(page)}
    press(page, "Sample", "radio")
    press(page, "Columns and rows")
    for name, sidebars in ("Compare", 1), ("Learn", 0), ("Diagnose", 1), ("Simulate", 0):
        go_to(page, name)
        found[name] = violations(page)
        expect(page.get_by_test_id("stSidebar")).to_have_count(sidebars)
    page.emulate_media(color_scheme="dark")
    go_to(page, "Compare")
    found["Dark"] = violations(page)
    assert not any(found.values()), pformat(found, width=200)


def test_a_phone_reaches_everything_by_its_name_and_keeps_the_result_in_view(page):
    page.set_viewport_size(PHONE)
    page.goto("/")
    press(page, "Upload", "radio")
    expect(page.get_by_role("button", name="Choose files")).to_be_in_viewport()
    start = "pred_gradient_boosting_with_early_stopping_{}_tuned_for_a_week"
    upload(
        page,
        {"a.csv": WIDE.replace("forest", start.format("v3")).replace("linear", start.format("v4"))},
    )
    headline = page.get_by_role("heading", level=2)
    scores(page, "3.00")
    settle(page)
    expect(headline).to_be_in_viewport()

    page.get_by_test_id("stExpandSidebarButton").click()
    pick(page, "Rank by", "MAE")
    expect(page.get_by_alt_text("MAE Comparison")).to_be_attached()
    assert headline.bounding_box()["y"] < page.get_by_test_id("stSidebar").bounding_box()["y"] - 50
    press(page, "Collapse sidebar")

    # The table is a canvas, which lists for screen readers only the cells that are in view.
    table = page.get_by_role("region", name="Each model's score")
    table.scroll_into_view_if_needed()
    expect(table.locator("tbody tr").last.locator("td")).to_contain_text(["v4", "7", "7"])

    go_to(page, "Learn")
    expect(page.get_by_test_id("stExpandSidebarButton")).to_be_hidden()
    expect(page.get_by_role("link", name="Simulate").first).to_be_in_viewport()

    go_to(page, "Simulate")
    expect(page.get_by_role("heading", level=2).first).to_be_in_viewport(ratio=1)
    tops = [
        part.first.bounding_box()["y"]
        for part in (headline, page.get_by_test_id("stSlider"), page.get_by_alt_text("Comparison"))
    ]
    assert tops == sorted(tops)
