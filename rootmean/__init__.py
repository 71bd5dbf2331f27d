"""Which regression model is better, by how much, and can you trust that?"""

from pathlib import Path
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from .analysis import Analysis, compare
    from .findings import InputError

__all__ = ["Analysis", "InputError", "compare"]

HOME = Path(__file__).parent
"""Holds app.py, pages, metrics and sample_data: this package in a wheel, or else the checkout."""

if not (HOME / "metrics").is_dir():
    HOME = HOME.parent
    __path__.append(str(HOME))


def __getattr__(name: str) -> Any:
    """Import the engine on first use, so that `import rootmean` costs nothing."""
    from importlib import import_module

    if name == "metrics":
        return import_module(".metrics", __name__)
    if name in __all__:
        module = ".findings" if name == "InputError" else ".analysis"
        return getattr(import_module(module, __name__), name)
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")


def __dir__() -> list[str]:
    return [*__all__, "metrics"]
