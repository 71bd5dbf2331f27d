"""The `rootmean` command's entry point."""

import atexit
import gc
import sys
from pathlib import Path


def main() -> int:
    """Import the code by the names that Streamlit gives it, so a process holds one copy."""
    sys.path.insert(0, str(Path(__file__).resolve().parents[1]))
    # Searching the libraries for garbage, as they load and at exit, would slow a small job.
    gc.set_threshold(200_000)
    atexit.register(gc.freeze)
    from dashboard.cli import run

    return run(sys.argv[1:])


if __name__ == "__main__":
    sys.exit(main())
