"""A quicker import of seaborn, for a process that is Rootmean's alone."""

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
