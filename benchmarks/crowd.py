"""One server under load: a class on one link, many uploads, and a very large file."""

import time
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from itertools import count
from pathlib import Path

from playwright.sync_api import Browser

from .data import MODELS, make_table, save_csv, true_rmse
from .headless import open_link
from .processes import memory_of
from .serving import Server, serve, settle
from .timing import ROUNDED, duration, print_heading, print_row, require_same
from .visitor import PICTURES, chromium, print_ratio, shown_rmse, until_charts, upload, visit

UPLOAD = "/?data=Upload"
CLASS = 30
PAGES = {"Simulate": "/simulate?", "Compare": "/?data=Simulate&"}


def main(folder: Path) -> None:
    print_heading("Thirty visitors open one link", "The last", "One alone", "Ratio", "At most")
    with serve() as server:
        _class_of_thirty(server)
    print_heading("One server", "Result")
    with chromium() as browser:
        for trial in (_ten_at_once, _thirty_in_a_row, _ten_million_rows):
            with serve() as server:
                trial(browser, server, folder)


def _class_of_thirty(server: Server) -> None:
    """Were each visitor served in turn, the last would wait thirty times as long as one alone."""
    seeds = count(1)
    for name, path in PAGES.items():
        warm_up, alone, together = (
            f"{path}scenario=noisy-copies&seed={next(seeds)}" for _ in range(3)
        )
        open_link(server, warm_up)
        lone, _ = open_link(server, alone)
        with ThreadPoolExecutor(CLASS) as pool:
            waits, pictures = zip(
                *pool.map(partial(open_link, server), [together] * CLASS), strict=True
            )
        require_same(len(set(pictures)), 1)
        print_ratio(name, max(waits), lone, CLASS / 3)


def _ten_at_once(browser: Browser, server: Server, folder: Path) -> None:
    tables = [make_table(20_000, seed=seed) * (seed + 1) for seed in range(10)]
    files = [save_csv(table, folder / f"visitor{n}.csv") for n, table in enumerate(tables)]
    pages = [visit(browser, server, UPLOAD) for _ in files]
    started = time.perf_counter()
    for page, file in zip(pages, files, strict=True):
        upload(page, file)
    for page in pages:
        page.get_by_alt_text("Scatterplot").nth(MODELS - 1).wait_for()
    seconds = time.perf_counter() - started
    pictures = []
    for page, table in zip(pages, tables, strict=True):
        settle(page)
        require_same(shown_rmse(page), true_rmse(table), ROUNDED)
        pictures += [image.get_attribute("src") for image in page.locator(PICTURES).all()]
        page.close()
    require_same(len(set(pictures)), len(pictures))
    print_row(
        "Ten visitors upload 20,000 rows at once",
        f"each has their own scores and charts in {duration(seconds)}",
    )


def _thirty_in_a_row(browser: Browser, server: Server, folder: Path) -> None:
    memory = []
    with visit(browser, server, UPLOAD) as page:
        for seed in range(30):
            table = make_table(200_000, seed=seed)
            file = save_csv(table, folder / "again.csv")
            until_charts(page, partial(upload, page, file))
            require_same(shown_rmse(page), true_rmse(table), ROUNDED)
            memory.append(memory_of(server.process_id))
    levels = ", ".join(f"{size / 1e6:,.0f}" for size in memory[9::10])
    print_row("Memory after 10, 20 and 30 uploads of 200,000 rows", f"{levels} MB")


def _ten_million_rows(browser: Browser, server: Server, folder: Path) -> None:
    table = make_table(10_000_000)
    file = save_csv(table, folder / "huge.csv")
    with visit(browser, server, UPLOAD) as page:
        seconds = until_charts(page, partial(upload, page, file))
        require_same(shown_rmse(page), true_rmse(table), ROUNDED)
    print_row(
        f"10,000,000 rows ({file.stat().st_size / 1e6:.0f} MB), upload to charts", duration(seconds)
    )
