"""From an upload to finished charts in a browser, against a plain Streamlit script."""

import statistics
from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path

from playwright.sync_api import Browser, Page

from rootmean.charts.selection import BEST_FEW

from .data import MODELS, make_table, save_csv
from .serving import Server, serve
from .timing import RACE, ROUNDED, print_heading, print_race, require_same
from .visitor import (
    chromium,
    print_ratio,
    shown_rmse,
    until_charts,
    until_pictures,
    upload,
    visit,
)

PEER = Path(__file__).parent / "peers" / "plain_upload.py"


def main(folder: Path) -> None:
    path = folder / "upload.csv"
    with chromium() as browser, serve() as ours, serve(PEER) as peer:

        def against_peer(rows: int, seed: int) -> list[float]:
            file = save_csv(make_table(rows, seed=seed), path)
            (seconds, scores), (peers, theirs) = (
                _ours(browser, ours, file),
                _peer(browser, peer, file),
            )
            require_same(scores, theirs, ROUNDED)
            return [seconds, peers]

        def many_against_few(rows: int, seed: int) -> list[float]:
            return [
                _ours(browser, ours, save_csv(make_table(rows, models, seed), path), panels)[0]
                for models, panels in ((100, BEST_FEW), (MODELS, MODELS))
            ]

        against_peer(100, 0)  # Both servers finish their imports.
        print_heading("Browser, against a plain Streamlit script", *RACE)
        for rows, rounds, goal in ((1000, 9, 3), (100_000, 3, 20)):
            print_race("Upload to charts", rows, _medians(against_peer, rows, rounds), goal)
        print_heading("Browser, upload to charts", "100 models", "5 models", "Ratio", "At most")
        for rows in (1000, 10_000):
            many, few = _medians(many_against_few, rows, 3)
            print_ratio(f"{rows:,} rows", many, few, 3)


def _medians(race: Callable[[int, int], Sequence[float]], rows: int, rounds: int) -> list[float]:
    times = zip(*(race(rows, seed) for seed in range(rounds)), strict=True)
    return [statistics.median(each) for each in times]


def _ready(browser: Browser, server: Server) -> Page:
    """The upload page, after the second that a visitor takes to choose a file."""
    page = visit(browser, server, "/?data=Upload")
    page.wait_for_timeout(1000)
    return page


def _ours(
    browser: Browser, server: Server, file: Path, panels: int = MODELS
) -> tuple[float, list[float]]:
    """The seconds until the charts are there, and the RMSEs in them."""
    with _ready(browser, server) as page:
        return until_charts(page, partial(upload, page, file), panels), shown_rmse(page)


def _peer(browser: Browser, server: Server, file: Path) -> tuple[float, list[float]]:
    with _ready(browser, server) as page:
        seconds = until_pictures(page, partial(upload, page, file), 2 + MODELS)
        return seconds, [float(text) for text in page.get_by_test_id("stText").inner_text().split()]
