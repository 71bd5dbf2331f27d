"""The Compare page."""

import json
import re
import shlex

import numpy as np
import pandas as pd
import pytest
from playwright.sync_api import expect

import rootmean
from benchmarks.serving import settle
from rootmean.cli.main import run
from tests.browser.steps import WIDE, download, go_to, pick, press, scores, shows, upload

ACTUAL = np.arange(100.0, 300)
WOBBLE = (-1) ** np.arange(200)
LEFT_EDGES = """(element, words) => words.map(word => {
    const text = [...element.childNodes].find(node => node.data?.includes(word));
    const range = new Range();
    range.setStart(text, text.data.indexOf(word));
    range.setEnd(text, text.data.indexOf(word) + word.length);
    return range.getBoundingClientRect().left;
})"""


def table(**columns):
    return pd.DataFrame(columns).to_csv(index=False)


def headline(page, words):
    expect(page.get_by_role("heading", name=words)).to_be_visible()


@pytest.fixture
def assert_reproduced(tmp_path, monkeypatch, capsys):
    """The page's command and its Python call each give the page's JSON."""

    def check(page, name, text):
        settle(page)
        page.get_by_text("Reproduce it").click()
        command, call = (
            page.get_by_test_id("stCode").filter(has_text=start).inner_text()
            for start in ("rootmean compare", "rootmean.compare")
        )
        shown = json.loads(download(page, "JSON").path().read_bytes())
        monkeypatch.chdir(tmp_path)
        (tmp_path / name).write_text(text)
        assert run([*shlex.split(command)[1:], "--json"]) == 0
        assert json.loads(capsys.readouterr().out) == shown
        assert eval(call.strip().splitlines()[-1], {"rootmean": rootmean}).to_dict() == shown

    return check


def test_settings_change_the_verdict_and_charts_and_survive_a_tour_of_the_pages(page):
    page.goto("/")
    expect(page.get_by_alt_text("Linear: RMSE 1,118, RMSLE undefined: 218")).to_be_visible()
    settle(page)
    page.get_by_text("How sure is this?").click()
    expect(page.get_by_text("Boosted against Linear")).to_be_attached()
    pick(page, "Rank by", "RMSLE")
    for text in "Clip negatives for RMSLE", "MAPE", "One panel":
        settle(page)
        page.get_by_text(text, exact=True).first.click()
    for name in "Learn", "Simulate", "Diagnose", "Compare":
        go_to(page, name)
    headline(page, "Boosted (log) wins on RMSLE (clipped)")
    expect(page.get_by_alt_text("RMSLE (clipped) Comparison")).to_be_visible()
    expect(page.get_by_alt_text("MAPE Comparison")).to_be_visible()
    expect(page.get_by_alt_text("Scatterplot")).to_have_count(1)


def test_names_appear_as_typed_and_cannot_reverse_the_words_after_them(page):
    names = ["**a** $x_1$", "![](x) :smile: www.example.com <b>_base</b> -> :red[a@b.co]"]
    models = {name: ACTUAL + size * WOBBLE for size, name in enumerate(names, 1)}
    page.goto("/?data=Upload")
    upload(page, {"names.csv": table(actual=ACTUAL, **models)})
    summary = page.get_by_text("Its typical error")
    assert names[1] in summary.inner_text().replace("\u2060", "")
    assert summary.locator("*").count() == 0
    headline(page, f"{names[0]} wins")

    upload(page, {"names.csv": WIDE.replace("forest", "for\u202eest")})
    verdict = page.get_by_test_id("stMain").get_by_text(re.compile("for.?est .* linear")).first
    edges = verdict.evaluate(LEFT_EDGES, ["for", "est", "linear"])
    assert edges == sorted(edges)


def test_each_finding_is_one_click_from_its_way_out_and_the_command_follows(
    page, assert_reproduced
):
    held_out = np.arange(200) % 2 == 0
    text = table(
        split=np.where(held_out, "test", "train"),
        actual=ACTUAL,
        pred_logs=np.log(ACTUAL + WOBBLE),
        pred_forest=ACTUAL + np.where(held_out, 7, 1),
    )
    page.goto("/?data=Upload")
    upload(page, {"my results.csv": text})
    headline(page, "pred_logs looks to be on another scale")
    press(page, "Set pred_logs aside")
    shows(page, "pred_logs is set aside.")
    press(page, "Bring it back")
    headline(page, "pred_logs looks to be on another scale")
    press(page, "Set pred_logs aside")
    scores(page, "pred_forest 7.00")
    press(page, "Score them too")
    scores(page, "pred_forest 5.00")
    press(page, "Undo")
    scores(page, "pred_forest 7.00")
    press(page, "Score them too")
    scores(page, "pred_forest 5.00")

    assert_reproduced(page, "my results.csv", text)


def test_several_targets_open_on_an_overview_and_a_blown_up_model_links_to_its_rows(
    page, assert_reproduced
):
    blown = np.where(np.arange(200) == 150, 9000, 2 * WOBBLE)
    columns = {"fat": ACTUAL, "fat_pred_a": ACTUAL + WOBBLE, "fat_pred_b": ACTUAL + 4 * WOBBLE}
    water = 1000 + 50 * np.cos(ACTUAL**2)
    columns |= {"water": water, "water_pred_a": water + blown, "water_pred_b": water + 3 * WOBBLE}
    page.goto("/?data=Upload")
    upload(page, {"meat.csv": table(**columns)})
    shows(page, "2 targets, each scored on its own")
    scores(page, "pred_a 1.00")
    pick(page, "Target to look at", "water")
    headline(page, "1 huge miss")
    assert_reproduced(page, "meat.csv", table(**columns))
    press(page, "See the biggest misses of pred_a")
    expect(page.get_by_role("combobox", name="Model", exact=True)).to_have_value("pred_a")
    expect(page.get_by_text("Errors against")).to_be_in_viewport()
    expect(
        page.get_by_alt_text("errors of pred_a").or_(page.get_by_label("errors of pred_a")).first
    ).to_be_attached()
