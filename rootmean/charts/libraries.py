"""Import seaborn on first use, and without the parts of scipy that it can do without."""

import importlib
import sys
from types import ModuleType

_OPTIONAL = ("scipy.stats", "scipy.cluster")
"""They serve its density estimates and cluster maps, and take nine tenths of its import time."""


def seaborn() -> ModuleType:
    hidden = [name for name in _OPTIONAL if name not in sys.modules]
    # Python takes None here to mean that a module is not installed.
    sys.modules.update(dict.fromkeys(hidden))  # type: ignore[arg-type]
    try:
        return importlib.import_module("seaborn")
    finally:
        for name in hidden:
            sys.modules.pop(name, None)
