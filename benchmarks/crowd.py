"""One server under load: ten visitors at once, thirty uploads in a row, and a very large file."""

import time
from functools import partial
from pathlib import Path

from playwright.sync_api import Browser

from .data import MODELS, make_table, save_csv, true_rmse
from .processes import memory_of
from .serving import Server, serve, settle
from .timing import ROUNDED, duration, print_heading, print_row, require_same
from .visitor import PICTURES, chromium, shown_rmse, until_pictures, upload, visit

UPLOAD = "/?data=Upload"


def main(folder: Path) -> None:
    print_heading("One server", "Result")
    with chromium() as browser:
        for trial in (_ten_at_once, _thirty_in_a_row, _ten_million_rows):
            with serve() as server:
                trial(browser, server, folder)


def _ten_at_once(browser: Browser, server: Server, folder: Path) -> None:
    tables = [make_table(20_000, seed=seed) * (seed + 1) for seed in range(10)]
    files = [save_csv(table, folder / f"visitor{n}.csv") for n, table in enumerate(tables)]
    pages = [visit(browser, server, UPLOAD) for _ in files]
    started = time.perf_counter()
    for page, file in zip(pages, files, strict=True):
        upload(page, file)
    for page in pages:
        page.locator(PICTURES).nth(1 + MODELS).wait_for()
    seconds = time.perf_counter() - started
    pictures = set()
    for page, table in zip(pages, tables, strict=True):
        settle(page)
        require_same(shown_rmse(page), true_rmse(table), ROUNDED)
        pictures |= {image.get_attribute("src") for image in page.locator(PICTURES).all()}
        page.close()
    require_same(len(pictures), len(pages) * (2 + MODELS))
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
            until_pictures(page, partial(upload, page, file), 2 + MODELS)
            require_same(shown_rmse(page), true_rmse(table), ROUNDED)
            memory.append(memory_of(server.process_id))
    levels = ", ".join(f"{size / 1e6:,.0f}" for size in memory[9::10])
    print_row("Memory after 10, 20 and 30 uploads of 200,000 rows", f"{levels} MB")


def _ten_million_rows(browser: Browser, server: Server, folder: Path) -> None:
    table = make_table(10_000_000)
    file = save_csv(table, folder / "huge.csv")
    with visit(browser, server, UPLOAD) as page:
        seconds = until_pictures(page, partial(upload, page, file), 2 + MODELS)
        require_same(shown_rmse(page), true_rmse(table), ROUNDED)
    print_row(
        f"10,000,000 rows ({file.stat().st_size / 1e6:.0f} MB), upload to charts", duration(seconds)
    )
