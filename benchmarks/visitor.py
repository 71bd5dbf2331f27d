"""Use a page as a visitor does, timing each action until its pictures are finished."""

import re
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path

from playwright.sync_api import Browser, Page, sync_playwright

from .data import MODELS
from .serving import Server, find_chromium, settle
from .timing import duration, print_row

PICTURES = '[data-testid="stMain"] [data-testid="stImage"] img'
_CHARTS = f'{PICTURES}:is([alt^="Scatterplot"], [alt*="a bar chart"])'
_SOURCES = "pictures => [...document.querySelectorAll(pictures)].map(image => image.src)"
_FINISHED = f"""([pictures, before, count]) =>
    ({_SOURCES})(pictures).filter(source => !before.includes(source)).length >= count
    && [...document.images].every(image => image.complete)"""


@contextmanager
def chromium() -> Iterator[Browser]:
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=find_chromium())


def visit(browser: Browser, server: Server, path: str = "/") -> Page:
    page = browser.new_page(base_url=server.url, viewport={"width": 1280, "height": 720})
    page.set_default_timeout(120_000)
    page.goto(path)
    settle(page)
    return page


def until_pictures(
    page: Page, action: Callable[[], object], count: int, pictures: str = PICTURES
) -> float:
    """Seconds from the action until `count` new pictures have loaded."""
    before = page.evaluate(_SOURCES, pictures)
    started = time.perf_counter()
    action()
    page.wait_for_function(_FINISHED, arg=[pictures, before, count])
    seconds = time.perf_counter() - started
    settle(page)
    return seconds


def until_charts(page: Page, action: Callable[[], object], panels: int = MODELS) -> float:
    """Seconds from the action until Compare has new scatterplots, and its two new bar charts."""
    return until_pictures(page, action, panels + 2, _CHARTS)


def upload(page: Page, file: Path) -> None:
    page.locator("input[type=file]").set_input_files(file)


def shown_rmse(page: Page) -> list[float]:
    """Each model's rounded RMSE from the bars' alt text, in the order of the models' names."""
    alt = page.get_by_alt_text("RMSE Comparison").get_attribute("alt") or ""
    return [
        float(text.replace(",", ""))
        for _, text in sorted(re.findall(r"(model_\d+) ([\d,]+\.?\d+)", alt))
    ]


def print_ratio(work: str, seconds: float, usual: float, most: float) -> None:
    """Print a row for work that should take at most `most` times as long as the usual."""
    missed = "" if seconds <= most * usual else ", missed"
    print_row(
        work, duration(seconds), duration(usual), f"{seconds / usual:.2f}", f"{most:g}{missed}"
    )
