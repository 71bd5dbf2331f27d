"""The `rootmean` command's entry point."""

import gc
import os
import sys
from typing import NoReturn

from rootmean.cli.main import run


def main() -> NoReturn:
    # Searching the libraries for garbage as they load would slow a small job.
    gc.set_threshold(200_000)
    # BLAS has no work here that is worth sharing, and its idle threads spin on the other cores.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    # Everything is written by then. An orderly exit is slow, and one of Arrow's threads can abort
    # it by asking for the interpreter after that has gone.
    os._exit(run(sys.argv[1:]))


if __name__ == "__main__":
    main()
