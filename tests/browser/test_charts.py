"""Charts on the page: their theme, their files, and the controls for outliers and many models."""

import io
import re
from xml.etree import ElementTree

import numpy as np
from PIL import Image
from playwright.sync_api import expect

from benchmarks.data import make_table, save_csv
from benchmarks.serving import settle
from benchmarks.visitor import PICTURES, until_charts, until_pictures, upload
from tests.browser.steps import go_to, pick


def papers(page):
    """The colours that the page's pictures are drawn on."""
    sources = [image.get_attribute("src") for image in page.locator(PICTURES).all()]
    files = [io.BytesIO(page.request.get(source).body()) for source in sources]
    return {Image.open(file).getpixel((0, 0)) for file in files}


def test_charts_follow_the_theme_and_download_on_white(page):
    page.goto("/")
    settle(page)
    for name, paper in (("Light", (255, 255, 255)), ("Dark", (14, 17, 23))):
        page.emulate_media(color_scheme="dark")
        settle(page)
        page.get_by_test_id("stMainMenu").click()
        until_charts(page, page.get_by_role("menuitemradio", name=name).click, 1)
        page.keyboard.press("Escape")
        assert papers(page) == {paper}

    go_to(page, "Diagnose")
    buttons = page.get_by_test_id("stDownloadButton").get_by_role("button")
    assert buttons.filter(has_text="SVG").count() == page.locator(PICTURES).count() + 1 > 3
    files = {}
    for kind in ("PNG", "SVG"):
        with page.expect_download() as download:
            buttons.filter(has_text=kind).first.click()
        files[kind] = download.value.path()
    assert Image.open(files["PNG"]).getpixel((0, 0)) == (255, 255, 255)
    assert ElementTree.parse(files["SVG"]).getroot().tag.endswith("svg")


def test_the_chart_style_outlasts_its_panel_and_the_page(page):
    def bars():
        settle(page)
        return page.get_by_alt_text("RMSE Comparison").get_attribute("src")

    page.goto("/")
    usual = bars()
    page.get_by_text("Chart style").click()
    until_charts(page, lambda: pick(page, "Palette", "Greys, for print"), 1)
    grey = bars()
    page.get_by_text("Chart style").click()
    go_to(page, "Diagnose")
    chart = page.get_by_test_id("stVegaLiteChart").first
    files = chart.locator("xpath=following::button[contains(., 'PNG')]").first
    assert files.bounding_box()["y"] >= chart.bounding_box()["y"] + chart.bounding_box()["height"]
    go_to(page, "Compare")
    assert bars() == grey != usual
    page.get_by_text("Chart style").click()
    expect(page.get_by_role("combobox", name="Palette")).to_have_value("Greys, for print")
    assert bars() == grey


def test_other_models_and_the_full_range_are_offered_only_where_they_matter(page, tmp_path):
    table = make_table(200, models=12)
    table["model_11"] = np.append(1.7e308, table["model_11"][1:])
    page.goto("/?data=Upload")
    upload(page, save_csv(table, tmp_path / "many.csv"))
    panels, full_range = page.get_by_alt_text("Scatterplot"), page.get_by_text("Full range")
    expect(page.get_by_text("These are the best 6 of 12 models")).to_be_visible()
    expect(panels).to_have_count(6)
    expect(full_range).to_have_count(0)

    pick(page, "Add others", "model_11")
    page.keyboard.press("Escape")
    expect(panels).to_have_count(7)
    expect(page.get_by_alt_text("RMSLE Comparison")).to_have_attribute(
        "alt", re.compile("model_11")
    )
    beyond = page.get_by_text("Triangles mark rows beyond the axes")
    expect(beyond).to_be_visible()
    until_pictures(page, full_range.click, 7)
    expect(beyond).to_have_count(0)
