"""Time a whole process, from start to exit, and watch its memory."""

import contextlib
import json
import subprocess
import time
from concurrent.futures import ThreadPoolExecutor, wait
from dataclasses import dataclass
from pathlib import Path

import psutil

from .serving import ROOTMEAN


@dataclass(frozen=True)
class Run:
    seconds: float
    peak_bytes: int
    output: str

    def rmse(self) -> list[float]:
        return self.scores("rmse")

    def scores(self, metric: str) -> list[float]:
        """From Rootmean's JSON, in the order of the models' names."""
        models = sorted(json.loads(self.output)["models"], key=lambda model: model["name"])
        return [model["scores"][metric] for model in models]


def run(*command: str | Path) -> Run:
    started, peak = time.perf_counter(), 0
    with (
        subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as process,
        ThreadPoolExecutor() as pool,
    ):
        ending = pool.submit(process.communicate)
        while wait([ending], timeout=0.01).not_done:
            peak = max(peak, memory_of(process.pid))
    if process.returncode:
        raise subprocess.CalledProcessError(process.returncode, command)
    return Run(time.perf_counter() - started, peak, ending.result()[0])


def rootmean(*arguments: str | Path) -> Run:
    return run(ROOTMEAN, "compare", *arguments, "--json")


def memory_of(process_id: int) -> int:
    with contextlib.suppress(psutil.NoSuchProcess):
        return int(psutil.Process(process_id).memory_info().rss)
    return 0
