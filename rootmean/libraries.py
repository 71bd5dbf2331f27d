"""Quicker imports of the libraries, for a process that is Rootmean's alone."""

import importlib
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from threading import Thread

_UNUSED = ("scipy.stats", "scipy.cluster")
"""They serve seaborn's density estimates and cluster maps, and take most of its import time."""


@contextmanager
def preloading(*, charts: bool) -> Iterator[None]:
    """Import what scoring and perhaps drawing will need, while the files are read."""

    def load() -> None:
        preload_scipy()
        if charts:
            preload_seaborn()

    thread = Thread(target=load, daemon=True)
    thread.start()
    yield
    thread.join()


def preload_seaborn() -> None:
    """Import seaborn without scipy. Never call it where a user's code runs: `clustermap` breaks."""
    hidden = [name for name in _UNUSED if name not in sys.modules]
    # Python takes None here to mean that a module is not installed.
    sys.modules.update(dict.fromkeys(hidden))  # type: ignore[arg-type]
    try:
        importlib.import_module("seaborn")
    finally:
        for name in hidden:
            del sys.modules[name]


def preload_scipy() -> None:
    """Import scipy, and leave its slowest parts to load only if something uses them.

    Those are its support for other kinds of array, which loads all of NumPy's test and Fortran
    tools, and every optimiser but the one that a blend needs.
    """
    if sys.version_info < (3, 15):
        return
    sys.set_lazy_imports_filter(_can_wait)
    sys.set_lazy_imports("all")
    try:
        importlib.import_module("scipy.special")
        importlib.import_module("scipy.optimize")
    finally:
        sys.set_lazy_imports("normal")
        sys.set_lazy_imports_filter(None)


def _can_wait(importer: str | None, name: str, _names: object) -> bool:
    return "array_api_compat" in name or str(importer).startswith("scipy.optimize")
