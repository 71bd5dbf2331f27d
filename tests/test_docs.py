"""The docs' examples run, and their links lead somewhere."""

import os
import re
import subprocess
import sys
from pathlib import Path
from urllib.parse import parse_qsl

import pytest

from rootmean.scenarios.link import from_query, to_query
from rootmean.ui.lessons.navigation import place_in

ROOT = Path(__file__).parents[1]
PAGES = {
    path: path.read_text(encoding="utf-8") for path in (ROOT / "README.md", *ROOT.glob("docs/*.md"))
}
TEXT = "\n".join(PAGES.values())


def blocks(language):
    return re.findall(rf"```{language}\n(.*?)```", TEXT, re.DOTALL)


@pytest.mark.parametrize("code", blocks("python"), ids=lambda code: code.splitlines()[0])
def test_a_python_example_prints_its_result(code, tmp_path):
    (tmp_path / "sample_data").symlink_to(ROOT / "sample_data")
    printed = subprocess.check_output([sys.executable, "-c", code], cwd=tmp_path, text=True)
    promised = re.findall(r"print\(.*\)  # (.*)", code)
    assert printed.splitlines() == promised if promised else re.match(r"\d\.\d", printed)


def test_the_compare_commands_give_a_verdict(tmp_path):
    (tmp_path / "sample_data").symlink_to(ROOT / "sample_data")
    script = "".join(block for block in blocks("sh") if block.startswith("rootmean compare"))
    path = {"PATH": f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"}
    output = subprocess.check_output(["sh", "-ec", script], cwd=tmp_path, env=os.environ | path)
    assert (
        output.count(b"has the lowest")
        >= script.count("rootmean compare") - script.count("--json")
        > 0
    )


def test_links_to_files_lead_to_files():
    for page, text in PAGES.items():
        for target in re.findall(r"\]\(([^)#]+)", text):
            assert (page.parent / target).exists(), f"{page.name}: {target}"


@pytest.mark.parametrize(("page", "query"), re.findall(r"/(learn|simulate)\?([^`\s]+)", TEXT))
def test_a_link_opens_its_lesson_or_scenario(page, query):
    asked = dict(parse_qsl(query))
    opened = place_in(asked).query if page == "learn" else to_query(from_query(asked))
    assert asked.items() <= opened.items()
