"""The Compare page."""

import json
import shlex

import numpy as np
import pandas as pd
from playwright.sync_api import expect

from rootmean.cli.main import run
from tests.browser.steps import pick, press, scores, shows, upload

ACTUAL = np.arange(100.0, 300)
WOBBLE = (-1) ** np.arange(200)


def table(**columns):
    return pd.DataFrame(columns).to_csv(index=False)


def headline(page, words):
    expect(page.get_by_role("heading", name=words)).to_be_visible()


def test_settings_change_the_verdict_and_charts_and_survive_a_tour_of_the_pages(page):
    page.goto("/")
    expect(page.get_by_alt_text("Linear: RMSE 1,118, RMSLE undefined: 218")).to_be_visible()
    page.get_by_text("How sure is this?").click()
    expect(page.get_by_text("Boosted against Linear")).to_be_attached()
    pick(page, "Rank by", "RMSLE")
    for text in "Clip negatives for RMSLE", "MAPE", "One panel":
        page.get_by_text(text, exact=True).first.click()
    for name in "Learn", "Simulate", "Diagnose", "Compare":
        press(page, name, "link")
    headline(page, "Boosted (log) wins on RMSLE (clipped)")
    expect(page.get_by_alt_text("RMSLE (clipped) Comparison")).to_be_visible()
    expect(page.get_by_alt_text("MAPE Comparison")).to_be_visible()
    expect(page.get_by_alt_text("Scatterplot")).to_have_count(1)


def test_names_appear_as_typed(page):
    names = ["**a** $x_1$", "![](x) :smile: www.example.com <b>_base</b> -> :red[a@b.co]"]
    models = {name: ACTUAL + size * WOBBLE for size, name in enumerate(names, 1)}
    page.goto("/?data=Upload")
    upload(page, {"names.csv": table(actual=ACTUAL, **models)})
    summary = page.get_by_text("Its typical error")
    assert names[1] in summary.inner_text().replace("\u2060", "")
    assert summary.locator("*").count() == 0
    headline(page, f"{names[0]} wins")


def test_each_finding_is_one_click_from_its_way_out_and_the_command_follows(
    page, tmp_path, monkeypatch, capsys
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
    scores(page, "pred_forest 7.00")
    press(page, "Score them too")
    scores(page, "pred_forest 5.00")

    page.get_by_text("Reproduce it").click()
    command = page.get_by_test_id("stCode").filter(has_text="rootmean compare").inner_text()
    with page.expect_download() as started:
        press(page, "JSON")
    monkeypatch.chdir(tmp_path)
    (tmp_path / "my results.csv").write_text(text)
    assert run([*shlex.split(command)[1:], "--json"]) == 0
    assert json.loads(capsys.readouterr().out) == json.loads(started.value.path().read_bytes())


def test_several_targets_open_on_an_overview_and_a_blown_up_model_links_to_its_rows(page):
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
    press(page, "See the biggest misses of pred_a")
    expect(
        page.get_by_alt_text("errors of pred_a").or_(page.get_by_label("errors of pred_a")).first
    ).to_be_attached()
