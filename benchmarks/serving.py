"""Start a Streamlit server and wait on its pages, for the benchmarks and the browser tests."""

import os
import shutil
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

import psutil
from playwright.sync_api import Page

ROOTMEAN = os.environ.get("ROOTMEAN_COMMAND", str(Path(sys.executable).with_name("rootmean")))
LOOPBACK = "127.0.0.1"

# A slider waits 200 ms before it starts a run. Once a run has been seen, a short calm will do.
_SETTLED = """watch => {
    const now = performance.now();
    const calm = document.querySelector('[data-test-script-state="notRunning"]')
        && document.querySelector('[data-testid="stMain"] [data-testid="stElementContainer"]')
        && !document.querySelector('[data-testid="stSkeleton"], [data-stale="true"]')
        && [...document.images].every(image => image.complete);
    watch.busy ||= !calm;
    watch.began = calm ? watch.began ?? now : null;
    return calm && now - watch.began > (watch.busy ? 100 : 300);
}"""


@dataclass(frozen=True)
class Server:
    port: int
    process_id: int

    @property
    def url(self) -> str:
        return f"http://{LOOPBACK}:{self.port}"


def find_chromium() -> str | None:
    return next(filter(None, map(shutil.which, ("chromium", "chromium-browser"))), None)


@contextmanager
def serve(
    script: Path | None = None, arguments: Sequence[str] = (), port: int = 0
) -> Iterator[Server]:
    """A fresh server of `rootmean` with these arguments, or of a script. Port 0 is any port."""
    private = [f"--server.address={LOOPBACK}", "--browser.gatherUsageStats=false"]
    start = (
        [ROOTMEAN, *arguments]
        if script is None
        else [sys.executable, "-m", "streamlit", "run", str(script), *private]
    )
    command = [*start, f"--server.port={port}", "--server.headless=true", "--logger.level=warning"]
    # Away from the checkout, so that no settings are picked up from the working folder.
    with subprocess.Popen(command, cwd=tempfile.gettempdir(), stdout=subprocess.DEVNULL) as process:
        try:
            while not (ports := _ports_of(process.pid)):
                if process.poll() is not None:
                    raise RuntimeError(f"{command} did not start")
                time.sleep(0.05)
            yield Server(ports[0], process.pid)
        finally:
            process.kill()


def settle(page: Page) -> None:
    """Wait until the run that the last action started is over, and its pictures have loaded."""
    page.wait_for_function(
        _SETTLED, arg={"began": None, "busy": False}, polling=25, timeout=120_000
    )


def _ports_of(process_id: int) -> list[int]:
    sockets = psutil.Process(process_id).net_connections()
    return [each.laddr.port for each in sockets if each.status == psutil.CONN_LISTEN]
