"""Start a Streamlit server and wait on its pages, for the benchmarks and the browser tests."""

import os
import shutil
import socket
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

from playwright.sync_api import Page

ROOTMEAN = os.environ.get("ROOTMEAN_COMMAND", str(Path(sys.executable).with_name("rootmean")))
LOOPBACK = "127.0.0.1"

_SETTLED = """() =>
    document.querySelector('[data-test-script-state="notRunning"]')
    && document.querySelector('[data-testid="stMain"] [data-testid="stElementContainer"]')
    && !document.querySelector('[data-testid="stSkeleton"], [data-stale="true"]')
    && [...document.images].every(image => image.complete)"""


@dataclass(frozen=True)
class Server:
    url: str
    process_id: int


def find_chromium() -> str | None:
    return next(filter(None, map(shutil.which, ("chromium", "chromium-browser"))), None)


@contextmanager
def serve(script: Path | None = None) -> Iterator[Server]:
    """A fresh server on a free port: Rootmean with its own settings, or a plain script."""
    with socket.socket() as probe:
        probe.bind((LOOPBACK, 0))
        port = probe.getsockname()[1]
    private = [f"--server.address={LOOPBACK}", "--browser.gatherUsageStats=false"]
    start = (
        [ROOTMEAN]
        if script is None
        else [sys.executable, "-m", "streamlit", "run", str(script), *private]
    )
    command = [*start, f"--server.port={port}", "--server.headless=true", "--logger.level=warning"]
    # Away from the checkout, so that no settings are picked up from the working folder.
    with subprocess.Popen(command, cwd=tempfile.gettempdir(), stdout=subprocess.DEVNULL) as process:
        try:
            while not _listening(port):
                if process.poll() is not None:
                    raise RuntimeError(f"{command} did not start")
                time.sleep(0.05)
            yield Server(f"http://{LOOPBACK}:{port}", process.pid)
        finally:
            process.kill()


def settle(page: Page) -> None:
    """Wait until the run that the last action started is over, and its pictures have loaded."""
    for _ in range(2):
        page.wait_for_timeout(200)
        page.wait_for_function(_SETTLED, timeout=120_000)


def _listening(port: int) -> bool:
    with socket.socket() as probe:
        return probe.connect_ex((LOOPBACK, port)) == 0
