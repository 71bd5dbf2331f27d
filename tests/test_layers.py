"""A module imports only from its own layer and those below."""

import ast
import json
import subprocess
import sys
from pathlib import Path

import pytest

import rootmean

ROOT = Path(__file__).parents[1]
LAYERS = [
    "app pages __main__",
    "cli",
    "ui.lessons",
    "ui",
    "analysis",
    "reports",
    "charts",
    "results",
    "diagnosis forecast renaming samples scenarios",
    "readers.reading",
    "readers.rows",
    "readers.roles",
    "readers.parse",
    "readers",
    "dataset spreadsheet cache libraries",
    "options",
    "findings",
    "metrics",
]
"""From the top. Names on one line are side by side, and do not import each other."""

DEPTHS = {name: depth for depth, line in enumerate(LAYERS) for name in line.split()}
SOURCES = [
    ROOT / "app.py",
    *(path for top in ("pages", "rootmean", "metrics") for path in (ROOT / top).rglob("*.py")),
]
MODULES = {
    ".".join(path.relative_to(ROOT).with_suffix("").parts).removeprefix("rootmean."): path
    for path in SOURCES
    if path != ROOT / "rootmean" / "__init__.py"
}


def layer_of(module):
    return max((name for name in DEPTHS if f"{module}.".startswith(f"{name}.")), default=None)


def imports_of(module):
    for node in ast.walk(ast.parse(MODULES[module].read_text(encoding="utf-8"))):
        if isinstance(node, ast.Import):
            yield from (alias.name.removeprefix("rootmean.") for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            package = module.split(".")[: -node.level] if node.level else []
            yield ".".join(filter(None, [*package, node.module])).removeprefix("rootmean.")


def test_every_module_has_a_layer():
    assert [module for module in MODULES if layer_of(module) is None] == []


@pytest.mark.parametrize("layer", DEPTHS)
def test_imports_point_down(layer):
    own = [module for module in MODULES if layer_of(module) == layer]
    imported = {name for module in own for name in imports_of(module)}
    others = {layer_of(name) for name in imported} - {layer, None}
    libraries = {name.split(".")[0] for name in imported}
    assert {other for other in others if DEPTHS[other] <= DEPTHS[layer]} == set()
    assert DEPTHS[layer] <= DEPTHS["ui"] or "streamlit" not in libraries
    assert layer != "metrics" or not libraries & {"matplotlib", "seaborn", "pathlib", "io"}


def test_comparing_on_the_command_line_loads_no_drawing_library():
    script = (
        "import sys; from rootmean.cli.main import run;"
        "run(['compare', 'sample_data/home_sales.csv']);"
        "print({'matplotlib', 'seaborn', 'streamlit', 'scipy.stats'} & set(sys.modules))"
    )
    output = subprocess.check_output([sys.executable, "-c", script], cwd=ROOT)
    assert output.splitlines()[-1] == b"set()"


def test_the_command_gives_the_same_results_with_parts_of_scipy_put_off():
    sample = ROOT / "sample_data" / "home_sales.csv"
    command = [sys.executable, "-m", "rootmean", "compare", sample, "--json", "--diagnose"]
    printed = json.loads(subprocess.check_output(command, cwd=ROOT))
    assert printed == rootmean.compare(sample, diagnose=True).to_dict()
