"""Quicker imports of the libraries, for a process that is Rootmean's alone."""

import importlib
import sys

_UNUSED = ("scipy.stats", "scipy.cluster")
"""They serve its density estimates and cluster maps, and take nine tenths of its import time."""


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
    """Import scipy's special functions without its support for other kinds of array.

    That loads all of NumPy's test and Fortran tools, in two thirds of the time. It still loads
    when something first uses it.
    """
    if sys.version_info < (3, 15):
        return
    sys.set_lazy_imports_filter(lambda _importer, name, _names: "array_api_compat" in name)
    sys.set_lazy_imports("all")
    try:
        importlib.import_module("scipy.special")
    finally:
        sys.set_lazy_imports("normal")
        sys.set_lazy_imports_filter(None)
