"""Run the speed benchmarks, or those named, and print the tables in docs/performance.md."""

import sys
import tempfile
from collections.abc import Callable
from pathlib import Path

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
for name in sys.argv[1:] or SUITES:
    with tempfile.TemporaryDirectory() as folder:
        SUITES[name](Path(folder))
