"""A module imports only from its own layer's folder and the layers below."""

import ast
import subprocess
import sys
import tomllib
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]
LAYERS = {
    "app": 0,
    "pages": 0,
    "dashboard.lessons": 1,
    "dashboard.widgets": 2,
    "dashboard.cli": 2,
    "dashboard.brief": 3,
    "dashboard.charts": 4,
    "dashboard.sources": 4,
    "metrics": 5,
}
COMMAND_LINE = {"dashboard.__main__", "dashboard.command"}
SOURCES = [
    ROOT / "app.py",
    *(path for top in ("pages", "dashboard", "metrics") for path in (ROOT / top).rglob("*.py")),
]
MODULES = {".".join(path.relative_to(ROOT).with_suffix("").parts): path for path in SOURCES}


def folder_of(module):
    module = "dashboard.cli" if module in COMMAND_LINE else module
    return next((name for name in LAYERS if f"{module}.".startswith(f"{name}.")), None)


def imports_of(module):
    for node in ast.walk(ast.parse(MODULES[module].read_text(encoding="utf-8"))):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            package = module.split(".")[: -node.level] if node.level else []
            yield ".".join(filter(None, [*package, node.module]))


@pytest.mark.parametrize("folder", LAYERS)
def test_imports_point_down(folder):
    imported = {
        name for module in MODULES if folder_of(module) == folder for name in imports_of(module)
    }
    others = {folder_of(name) for name in imported} - {folder, None}
    libraries = {name.split(".")[0] for name in imported}
    assert imported
    assert all(LAYERS[other] > LAYERS[folder] for other in others), others
    assert LAYERS[folder] < LAYERS["dashboard.brief"] or "streamlit" not in libraries
    assert folder != "metrics" or not libraries & {"matplotlib", "seaborn", "pathlib", "io"}


def test_every_folder_of_code_is_installed():
    settings = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))
    folders = {f"rootmean.{module}".rpartition(".")[0] for module in MODULES}
    assert set(settings["tool"]["setuptools"]["packages"]) == folders


def test_comparing_on_the_command_line_loads_no_drawing_library():
    script = (
        "import sys; from dashboard.cli import run; run(['compare', 'sample_data/home_sales.csv']);"
        "print({'matplotlib', 'seaborn', 'streamlit', 'scipy.stats'} & set(sys.modules))"
    )
    output = subprocess.check_output([sys.executable, "-c", script], cwd=ROOT)
    assert output.splitlines()[-1] == b"set()"
