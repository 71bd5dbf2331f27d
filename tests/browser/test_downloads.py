"""Downloads from the Compare page."""

import json

import numpy as np
import pandas as pd
import pytest
from bs4 import BeautifulSoup
from playwright.sync_api import expect
from pypdf import PdfReader

from benchmarks.serving import settle
from rootmean.metrics import METRICS, Comparison, Scoreboard
from rootmean.samples import FOLDER, sample_files
from tests.browser.steps import download, go_to, pick

COVER = "Add a title, a note or a unit"


@pytest.fixture
def compare(page):
    page.goto("/")
    settle(page)
    return page


def brief_text(page, label):
    """The click waits for nothing, so that it can come straight after some typing."""
    with page.expect_download() as started:
        page.get_by_role("button", name=label).first.click()
    file = started.value
    if file.suggested_filename.endswith(".pdf"):
        text = " ".join(sheet.extract_text() for sheet in PdfReader(file.path()).pages)
    else:
        text = BeautifulSoup(file.path().read_bytes(), "html.parser").body.get_text(" ")
    return " ".join(text.split())


def verdict_by(key):
    board = Scoreboard(sample_files("Diamond prices").read().result().predictions)
    return Comparison.of(board, METRICS[key]).verdict_in("$").summary


def test_both_formats_hold_the_verdict_on_screen(compare):
    for label in ("Download brief", "Brief as PDF", "Brief as HTML"):
        assert verdict_by("rmse") in brief_text(compare, label)
    pick(compare, "Rank by", "MAE")
    settle(compare)
    assert verdict_by("mae") in brief_text(compare, "Download brief")


def test_words_typed_just_before_the_click_are_kept_and_do_not_follow_other_data(compare):
    compare.get_by_text(COVER).click()
    expect(compare.get_by_role("textbox", name="Unit")).to_have_value("$")
    for field, words, label in [
        ("Title", "Spring prices", "Brief as HTML"),
        ("Note", "Ship <b>Boosted", "Download brief"),
        ("Unit", "florins", "Brief as PDF"),
    ]:
        compare.get_by_role("textbox", name=field).fill(words)
        assert words in brief_text(compare, label)
    go_to(compare, "Learn")
    go_to(compare, "Compare")
    assert "Spring prices" in brief_text(compare, "Brief as HTML")
    compare.get_by_text("Texas home sales").click()
    settle(compare)
    text = brief_text(compare, "Brief as HTML")
    assert "Spring prices" not in text
    assert "Ship" not in text
    assert " homes" in text


def test_the_data_agrees_with_the_sample_and_the_html_fits_a_phone_offline(compare, tmp_path):
    sample = pd.read_csv(FOLDER / "diamond_prices.csv")
    errors = sample["actual price"] - sample["Linear"]
    rmse = pytest.approx(np.sqrt(np.square(errors).mean()))
    scores = download(compare, "Scores CSV")
    assert scores.suggested_filename == "diamond-prices-scores.csv"
    assert pd.read_csv(scores.path(), index_col="Model").loc["Linear", "RMSE"] == rmse
    assert np.allclose(pd.read_csv(download(compare, "Errors CSV").path())["Linear error"], errors)
    models = json.loads(download(compare, "JSON").path().read_bytes())["models"]
    assert {model["name"]: model["scores"]["rmse"] for model in models}["Linear"] == rmse

    file = tmp_path / "brief.html"
    download(compare, "Brief as HTML").save_as(file)
    phone, requests = compare.context.new_page(), []
    phone.set_viewport_size({"width": 360, "height": 640})
    phone.on("request", lambda request: requests.append(request.url))
    phone.goto(file.as_uri())
    assert phone.evaluate("document.documentElement.scrollWidth") == 360
    assert phone.evaluate("[...document.images].filter(image => image.naturalWidth).length") == 6
    assert [url for url in requests if not url.startswith("data:")] == [file.as_uri()]
