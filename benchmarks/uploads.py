"""From an upload to finished charts in a browser, against a plain Streamlit script."""

import statistics
from functools import partial
from pathlib import Path

from .data import MODELS, make_table, save_csv
from .serving import serve
from .timing import RACE, ROUNDED, print_heading, print_race, require_same
from .visitor import chromium, shown_rmse, until_pictures, upload, visit

PEER = Path(__file__).parent / "peers" / "plain_upload.py"
PICTURES = 2 + MODELS


def main(folder: Path) -> None:
    print_heading("Browser, against a plain Streamlit script", *RACE)
    with chromium() as browser, serve() as ours, serve(PEER) as peer:

        def race(rows: int, seed: int) -> list[float]:
            file = save_csv(make_table(rows, seed=seed), folder / "upload.csv")
            with visit(browser, ours, "/?data=Upload") as one, visit(browser, peer) as other:
                seconds = [
                    until_pictures(page, partial(upload, page, file), PICTURES)
                    for page in (one, other)
                ]
                theirs = [
                    float(text) for text in other.get_by_test_id("stText").inner_text().split()
                ]
                require_same(shown_rmse(one), theirs, ROUNDED)
            return seconds

        race(100, 0)  # Both servers finish their imports.
        for rows, rounds, goal in ((1000, 5, 2), (100_000, 3, 10)):
            times = zip(*(race(rows, seed) for seed in range(rounds)), strict=True)
            print_race("Upload to charts", rows, [statistics.median(each) for each in times], goal)
