"""Start a Streamlit server and wait on its pages, for the benchmarks and the browser tests."""

import shutil
import socket
import subprocess
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

from playwright.sync_api import Page

APP = Path(__file__).resolve().parents[1] / "app.py"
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
def serve(script: Path = APP) -> Iterator[Server]:
    """A fresh server on a free port, with the settings that lie beside the script."""
    with socket.socket() as probe:
        probe.bind((LOOPBACK, 0))
        port = probe.getsockname()[1]
    options = [f"--server.port={port}", f"--server.address={LOOPBACK}", "--server.headless=true"]
    command = [sys.executable, "-m", "streamlit", "run", script.name, *options]
    command.append("--browser.gatherUsageStats=false")
    with subprocess.Popen(command, cwd=script.parent, stdout=subprocess.DEVNULL) as process:
        try:
            while not _listening(port):
                if process.poll() is not None:
                    raise RuntimeError(f"the server for {script.name} did not start")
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
