"""Simulating in a browser: from the sidebar, on the Simulate page, and by a link."""

import re

import numpy as np
import pandas as pd
import pytest
from playwright.sync_api import expect

from benchmarks.serving import settle
from benchmarks.visitor import visit
from tests.browser.steps import enter, go_to, pick, press, scores, shows


def bars(page):
    settle(page)
    return page.get_by_alt_text(re.compile("^RMSE Comparison"))


def shown_scores(page):
    listed = bars(page).get_attribute("alt").split(": ", 1)[1].removesuffix(".")
    return {name: float(text) for name, text in (s.rsplit(" ", 1) for s in listed.split("; "))}


def pictures(page):
    settle(page)
    images = page.get_by_test_id("stMain").locator("img").all()
    return [page.request.get(image.get_attribute("src")).body() for image in images]


def test_a_scenario_goes_between_the_pages_and_its_link_gives_the_same_picture(
    page, browser, server
):
    page.goto("/?data=Simulate&scenario=one-big-miss&seed=7")
    scores(page, "Rough 4.67", "Sharp 10.0")
    pick(page, "Scenario", "RMSE and RMSLE disagree")
    pick(page, "Rank by", "RMSLE")
    shows(page, "Off by a share wins on RMSLE")
    settle(page)
    page.get_by_text("Log axes", exact=True).click()
    pick(page, "Model in use", "Off by a share")

    name = "**a** ![](x) $y$"
    press(page, "Open in Simulate", "link")
    press(page, "Edit")
    enter(page, "Name", name)
    page.keyboard.press("Escape")
    expect(page.get_by_role("cell", name=name, exact=True)).to_be_visible()
    press(page, "Share")
    link = page.get_by_test_id("stCode").inner_text().strip()
    assert link == page.url
    assert link.endswith("&rank_by=rmsle&log_axes=1&seed=1")

    with visit(browser, server, link) as student:
        shows(student, "Off by a share wins on RMSLE")
        expect(student.get_by_role("switch", name="Log axes")).to_be_checked()
        assert len(pictures(student)) == 4
        assert pictures(student) == pictures(page)


def test_back_restores_each_draw_and_an_edit_flows_to_compare_but_a_mere_visit_does_not(page):
    page.goto("/simulate")
    first = pictures(page)
    press(page, "Draw again")
    second = pictures(page)
    pick(page, "Rank by", "MAE")
    shows(page, "wins on MAE")
    settle(page)
    page.get_by_text("Log axes", exact=True).click()
    expect(page).to_have_url(re.compile("rank_by=mae&log_axes=1&seed=2$"))
    for steps, earlier in (2, second), (1, first):
        for _ in range(steps):
            page.go_back()
            settle(page)
        assert pictures(page) == earlier
    expect(page.get_by_role("spinbutton", name="Seed")).to_have_value("1")

    press(page, "Add a model")
    scores(page, "Model 3")
    simulated = shown_scores(page)
    press(page, "Open in Compare")
    shows(page, "All scores")
    assert shown_scores(page) == simulated
    page.reload()
    assert shown_scores(page) == simulated

    page.goto("/simulate")
    go_to(page, "Compare")
    shows(page, "All scores")
    expect(bars(page)).not_to_have_attribute("alt", re.compile("Model 1"))


def test_a_slider_moves_its_own_model_and_the_csv_has_what_was_just_typed(page):
    page.goto("/simulate?scenario=biased-or-noisy&seed=3")
    before = shown_scores(page)
    for _ in range(10):
        page.get_by_role("slider", name="Constant bias").press("ArrowRight", delay=30)
    shows(page, "Constant bias: 5 too high")
    assert shown_scores(page) == pytest.approx(before | {"Biased but steady": 26**0.5}, rel=0.03)
    for part in (page.get_by_test_id("stSlider").first, bars(page)):
        expect(part).to_be_in_viewport(ratio=1)

    for label, text, seed in ("Rows", "37", 3), ("Seed", "42", 42):
        page.get_by_role("spinbutton", name=label).fill(text)
        with page.expect_download() as started:
            page.get_by_role("button", name="CSV").click()
        assert started.value.suggested_filename == f"simulation-seed-{seed}.csv"
        table = pd.read_csv(started.value.path())
        errors = table.drop(columns="actual").sub(table["actual"], axis="index")
        assert len(table) == 37
        rmse = np.sqrt((errors**2).mean()).to_dict()
        assert rmse == pytest.approx(shown_scores(page), rel=0.01)
