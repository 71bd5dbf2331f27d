"""Simulating in a browser: from the sidebar, on the Simulate page, and by a link."""

import re

import numpy as np
import pandas as pd
import pytest
from playwright.sync_api import expect

from benchmarks.serving import settle


def visit(page, address):
    page.goto(address)
    settle(page)


def press(page, name):
    page.get_by_role("button", name=name).first.click()
    settle(page)


def go_to(page, title):
    page.get_by_role("link", name=title).first.click()
    settle(page)


def enter(page, role, label, text):
    field = page.get_by_role(role, name=label, exact=True)
    field.fill(text)
    field.press("Enter")
    settle(page)


def bars(page):
    return page.get_by_alt_text(re.compile("^RMSE Comparison"))


def scores(page):
    listed = bars(page).get_attribute("alt").split(": ", 1)[1].removesuffix(".")
    return {name: float(text) for name, text in (s.rsplit(" ", 1) for s in listed.split("; "))}


def pictures(page):
    images = page.get_by_test_id("stMain").locator("img").all()
    return [page.request.get(image.get_attribute("src")).body() for image in images]


def test_the_sidebar_simulates_and_the_same_seed_brings_the_same_data_back(page):
    visit(page, "/")
    page.get_by_test_id("stSidebar").get_by_text("Simulate", exact=True).click()
    page.get_by_role("combobox", name="Scenario").click()
    page.get_by_role("option", name="Independent guesses").click()
    expect(page.get_by_role("heading", name="No model beats a constant guess")).to_be_visible()
    settle(page)
    first = scores(page)
    assert first == pytest.approx({"Model 1": 200**0.5, "Model 2": 125**0.5}, rel=0.08)

    press(page, "Draw again")
    assert scores(page) != first
    enter(page, "spinbutton", "Seed", "1")
    assert scores(page) == first

    page.get_by_text("Means, SDs and flaws").click()
    enter(page, "spinbutton", "Mean", "200")
    assert scores(page) == pytest.approx({"Model 1": 101, "Model 2": 101}, rel=0.02)
    expect(page.get_by_text("Neither model looks at the data")).to_have_count(0)


def test_a_shared_link_gives_a_second_visitor_the_same_picture(page, browser, server):
    name = "**a** ![](x) $y$"
    visit(page, "/simulate")
    press(page, "Draw again")
    press(page, "Edit")
    page.get_by_text("Constant bias").click()
    settle(page)
    enter(page, "textbox", "Name", name)
    page.keyboard.press("Escape")
    press(page, "Share")
    link = page.get_by_test_id("stCode").inner_text().strip()
    assert link == page.url

    student = browser.new_page(base_url=server.url)
    visit(student, link)
    assert len(pictures(student)) == 4
    assert pictures(student) == pictures(page)
    expect(student.get_by_text(f"{name} has the lowest RMSE")).to_be_visible()
    expect(student.get_by_role("cell", name=name, exact=True)).to_be_visible()
    student.close()


@pytest.mark.parametrize(
    "query", ["scenario=normal_10_2&rows=100&model1=noi", f"scenario={'x' * 6000}"], ids=len
)
def test_a_mangled_or_oversized_link_gets_a_message_and_the_defaults(page, query):
    visit(page, f"/simulate?{query}")
    message = page.get_by_text("This link could not be opened")
    expect(message).to_be_visible()
    expect(page).to_have_url(re.compile(r"\?scenario=noisy-copies&seed=1$"))
    assert scores(page) == pytest.approx({"Model 1": 1, "Model 2": 3}, rel=0.2)
    press(page, "Draw again")
    expect(message).to_have_count(0)


def test_an_edit_flows_to_compare_and_diagnose_but_a_mere_visit_does_not(page):
    visit(page, "/simulate")
    go_to(page, "Compare")
    expect(bars(page)).not_to_have_attribute("alt", re.compile("Model 1"))

    go_to(page, "Simulate")
    press(page, "Add a model")
    simulated = scores(page)
    assert set(simulated) == {"Model 1", "Model 2", "Model 3"}
    go_to(page, "Compare")
    assert scores(page) == simulated
    page.reload()
    settle(page)
    assert scores(page) == simulated
    go_to(page, "Diagnose")
    expect(page.get_by_test_id("stMain")).to_contain_text("Your own scenario")


def test_the_button_opens_the_scenario_in_compare(page):
    visit(page, "/simulate")
    simulated = scores(page)
    press(page, "Open in Compare")
    expect(page.get_by_role("heading", name="All scores")).to_be_visible()
    assert scores(page) == simulated


def test_a_slider_moves_its_own_model_beside_its_picture_and_back_undoes_it(page):
    visit(page, "/simulate?scenario=noisy-copies&seed=3")
    before = scores(page)
    for _ in range(10):
        page.get_by_role("slider").first.press("ArrowRight", delay=30)
    expect(page).to_have_url(re.compile("model1=noise_2&"))
    settle(page)
    assert scores(page) == pytest.approx(before | {"Model 1": 2 * before["Model 1"]}, rel=0.01)
    panel = page.get_by_alt_text(re.compile("^Scatterplot")).last
    for part in (page.get_by_test_id("stSlider").last, bars(page), panel):
        expect(part).to_be_in_viewport(ratio=1)

    press(page, "Draw again")
    page.go_back()
    expect(page.get_by_role("spinbutton", name="Seed")).to_have_value("3")


def test_200_draws_own_up_to_undefined_scores_and_the_data_downloads(page):
    visit(page, "/simulate")
    press(page, "Draw 200 times")
    expect(
        page.get_by_alt_text("Wins on RMSE, a bar chart: Model 1 200; Model 2 0.")
    ).to_be_visible()
    expect(page.get_by_text(re.compile(r"RMSLE was undefined for Model 2 in \d+"))).to_be_visible()
    expect(page.get_by_role("button", name="Draw again")).to_be_in_viewport()

    with page.expect_download() as download:
        press(page, "CSV")
    table = pd.read_csv(download.value.path())
    errors = table.drop(columns="actual").sub(table["actual"], axis="index")
    assert np.sqrt((errors**2).mean()).to_dict() == pytest.approx(scores(page), rel=0.01)
