"""How long each control takes in a browser, from the click to the finished picture."""

import statistics
import time
from functools import partial
from pathlib import Path

import numpy as np
from playwright.sync_api import Browser, Locator, Page

from .data import make_table, save_csv
from .serving import Server, serve, settle
from .timing import RACE, duration, print_heading, print_race, print_row
from .visitor import chromium, print_ratio, until_charts, until_pictures, upload, visit

PEER = Path(__file__).parent / "peers" / "plain_slider.py"


def main(folder: Path) -> None:
    with chromium() as browser, serve() as server:
        print_heading("Browser", "Time")
        with browser.new_page() as page:
            first = until_charts(page, partial(page.goto, server.url), 3)
        print_row("First load of a fresh server", duration(first))
        with visit(browser, server, "/simulate") as page:
            button = page.get_by_role("button", name="Draw 200 times")
            print_row("Draw 200 times", duration(until_pictures(page, button.click, 1)))

        print_heading("Browser, against lmplot through st.pyplot", *RACE)
        with serve(PEER) as peer:
            slides = []
            for where in (server, "/learn?lesson=one-big-miss"), (peer, "/"):
                with visit(browser, *where) as page:
                    slides.append(_slide(page))
        print_race("A lesson's slider", 100, slides, 2)

        small, large = (_steps(browser, server, folder, rows) for rows in (1000, 1_000_000))
        print_heading("Browser, with 5 models", "1,000 rows", "1,000,000", "Ratio")
        for step, seconds in small.items():
            print_row(
                step, duration(seconds), duration(large[step]), f"{large[step] / seconds:.2f}"
            )

        print_heading("Browser, at 1,000,000 rows", "Time", "The upload", "Ratio", "At most")
        rounds = [_changes(browser, server, folder, seed) for seed in range(3)]
        times = {step: statistics.median(each[step] for each in rounds) for step in rounds[0]}
        uploading = times.pop("Upload")
        for change, seconds in times.items():
            print_ratio(change, seconds, uploading, 0.5)


def _steps(browser: Browser, server: Server, folder: Path, rows: int) -> dict[str, float]:
    file = save_csv(make_table(rows), folder / "interaction.csv")
    with visit(browser, server, "/?data=Upload") as page:
        steps = {"Upload to charts": until_charts(page, partial(upload, page, file))}
        steps["Rank by another metric"] = statistics.median(
            until_pictures(page, _option(page, "Rank by", label).click, 1)
            for label in ("MAE", "MAPE", "R²", "MSE", "Error SD")
        )
        page.get_by_text("Chart style").click()
        steps["Change the point size"] = _slide(page, "Point size")
        with page.expect_download():
            started = time.perf_counter()
            page.get_by_role("button", name="Download brief").click()
        steps["Download the PDF"] = time.perf_counter() - started
        link = partial(page.get_by_role, "link")
        started = time.perf_counter()
        link(name="Diagnose").first.click()
        page.locator('[data-testid="stVegaLiteChart"] :is(canvas, svg.marks)').first.wait_for()
        steps["Open Diagnose"] = time.perf_counter() - started
        settle(page)
        steps["Return to Compare"] = until_charts(page, link(name="Compare").first.click)
    return steps


def _changes(browser: Browser, server: Server, folder: Path, seed: int) -> dict[str, float]:
    """The seconds that an upload of two targets takes, and each change to what is scored."""
    table = make_table(1_000_000, seed=seed)
    table["audited"] = (table["actual"] * 1.01).round(3)
    table["target"] = np.resize(["sales", "returns"], len(table))
    file = save_csv(table, folder / "changes.csv")
    with visit(browser, server, "/?data=Upload") as page:
        steps = {"Upload": until_charts(page, partial(upload, page, file))}
        steps["Change the target"] = until_charts(
            page, _option(page, "Target to look at", "returns").click
        )
        page.get_by_role("button", name="Columns and rows").click()
        steps["Change a column"] = until_charts(
            page, _option(page, "Actual values", "audited").click
        )
        page.get_by_role("tab", name="Rows").click()
        _option(page, "Score only the rows where", "audited").click()
        value = page.get_by_role("textbox", name="Value", exact=True)
        value.fill("50")
        value.press("Enter")
        settle(page)
        steps["Add a filter"] = until_charts(
            page, page.get_by_role("button", name="Add filter").click
        )
    return steps


def _option(page: Page, menu: str, label: str) -> Locator:
    """Open a menu, and find an option that is ready to be clicked."""
    settle(page)
    page.get_by_role("combobox", name=menu).click()
    option = page.get_by_role("option", name=label, exact=True)
    option.scroll_into_view_if_needed()
    settle(page)
    return option


def _slide(page: Page, name: str | None = None) -> float:
    slider = page.get_by_role("slider", name=name).first
    step = partial(slider.press, "ArrowLeft")
    return statistics.median(until_pictures(page, step, 1) for _ in range(5))
