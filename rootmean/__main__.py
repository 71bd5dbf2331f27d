"""The `rootmean` command's entry point."""

import atexit
import gc
import sys

from rootmean.cli.main import run


def main() -> int:
    # Searching the libraries for garbage, as they load and at exit, would slow a small job.
    gc.set_threshold(200_000)
    atexit.register(gc.freeze)
    return run(sys.argv[1:])


if __name__ == "__main__":
    sys.exit(main())
