"""`rootmean compare --report`, against Evidently."""

import os
import statistics
from pathlib import Path

from .data import make_table, save_csv
from .processes import rootmean, run
from .timing import RACE, print_heading, print_race, require_same

HERE = Path(__file__).parent
EVIDENTLY = HERE.parent / ".venv-evidently" / "bin" / "python"


def main(folder: Path) -> None:
    os.environ.update(DO_NOT_TRACK="1", PYTHONWARNINGS="ignore")
    print_heading("Command line, against Evidently", *RACE)
    run(EVIDENTLY, "-c", "import evidently.presets")  # So that its files are in the disk cache.
    for rows, goal in {1000: 2, 100_000: 6, 1_000_000: 30}.items():
        file = save_csv(make_table(rows), folder / "report.csv")
        ours = [rootmean(file, "--report", folder / "brief.html") for _ in range(3)]
        peer = run(EVIDENTLY, HERE / "peers" / "evidently_report.py", file)
        require_same(ours[0].rmse(), [float(line) for line in peer.output.split()])
        seconds = statistics.median(each.seconds for each in ours)
        print_race("`--report out.html`", rows, (seconds, peer.seconds), goal)
