"""Run the speed benchmarks, or those named, and print the tables in docs/performance.md."""

import compileall
import sys
import tempfile
from collections.abc import Callable
from pathlib import Path

import rootmean

from . import crowd, interaction, library, report, scale, shapes, uploads, weak_spots

SUITES: dict[str, Callable[[Path], None]] = {
    "library": lambda _: library.main(),
    "uploads": uploads.main,
    "report": report.main,
    "interaction": interaction.main,
    "shapes": shapes.main,
    "weak_spots": weak_spots.main,
    "scale": scale.main,
    "crowd": crowd.main,
}

if unknown := set(sys.argv[1:]) - set(SUITES):
    sys.exit(f"There is no benchmark {unknown.pop()}. Choose from {', '.join(SUITES)}.")
# As an installer does, and has done for the peers. A checkout may be set to keep no bytecode.
for package in rootmean, rootmean.metrics:
    compileall.compile_dir(package.__path__[0], quiet=1)
for name in sys.argv[1:] or SUITES:
    with tempfile.TemporaryDirectory() as folder:
        SUITES[name](Path(folder))
