"""`rootmean compare --report`."""

import errno
import json
import os
import subprocess
import sys
from pathlib import Path

import pytest
from bs4 import BeautifulSoup
from pypdf import PdfReader

from rootmean.cli.main import run
from rootmean.reports.brief.destination import Destination

ROOT = Path(__file__).resolve().parents[2]
TABLE = "actual,forest,linear\n10,11,14\n20,19,25\n30,31,27\n"


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("in.csv").write_text(TABLE)
    return tmp_path


@pytest.fixture
def refusal(capsys):
    def refusal(*arguments):
        assert run(["compare", *arguments]) == 2
        printed = capsys.readouterr()
        assert printed.out == ""
        (message,) = printed.err.splitlines()
        return message

    return refusal


def test_a_report_leaves_the_json_alone_and_holds_its_verdict(capsys, extension):
    out = f"out{extension.upper()}"
    words = ["--title", "Spring", "--note", "Ship it", "--unit", "kWh"]
    assert run(["compare", "in.csv", "--json", "--report", out, *words]) == 0
    verdict = json.loads(capsys.readouterr().out)["verdict"]["headline"]
    if extension == ".pdf":
        text = PdfReader(out).pages[0].extract_text()
    else:
        text = BeautifulSoup(Path(out).read_bytes(), "html.parser").get_text(" ")
    for phrase in (verdict, "Spring", "Ship it", "1.00 kWh"):
        assert phrase in " ".join(text.split())
    assert {path.name for path in Path().iterdir()} == {"in.csv", out}


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        (["--report", "out.docx"], ".pdf or .html"),
        (["--report", "nowhere/out.pdf"], "no folder"),
        (["--report", "in.csv/out.pdf"], "no folder"),
        (["--report", "taken.pdf"], "is a folder"),
        (["--report", f"{'x' * 300}.pdf"], "cannot be written"),
        (["--report", "out.pdf", "--note", "x" * 601], "Shorten"),
        (["--title", "Spring"], "Add --report"),
    ],
)
def test_a_bad_option_is_refused_before_any_file_is_read(refusal, options, cause):
    Path("taken.pdf").mkdir()
    assert cause in refusal("missing.csv", *options)


@pytest.mark.parametrize("out", ["in.html", "sub/../in.html", "soft.html", "hard.pdf"])
def test_an_input_is_never_overwritten_by_any_name(refusal, folder, out):
    source = Path("in.csv").rename("in.html")
    Path("sub").mkdir()
    Path("soft.html").symlink_to(source)
    Path("hard.pdf").hardlink_to(source)
    assert "input" in refusal(str(folder / source), "--report", out)
    assert source.read_text() == TABLE


def test_a_failed_write_keeps_the_old_report_and_leaves_nothing_behind(refusal, monkeypatch):
    def full_disk(_descriptor):
        raise OSError(errno.ENOSPC, "No space left on device")

    Path("out.html").write_text("old")
    monkeypatch.setattr(os, "fsync", full_disk)
    assert "No space left" in refusal("in.csv", "--report", "out.html")
    assert Path("out.html").read_text() == "old"
    assert {path.name for path in Path().iterdir()} == {"in.csv", "out.html"}


def test_a_new_report_has_the_permissions_of_any_new_file():
    Destination(Path("out.pdf")).write(b"new")
    assert Path("out.pdf").stat().st_mode == Path("in.csv").stat().st_mode


def test_replacing_a_report_keeps_its_permissions_and_links_to_it():
    private = Path("private.pdf")
    private.touch(0o600)
    Path("latest.pdf").symlink_to(private)
    Destination(Path("latest.pdf")).write(b"new")
    assert (private.read_bytes(), private.stat().st_mode & 0o777) == (b"new", 0o600)
    assert Path("latest.pdf").is_symlink()


@pytest.mark.parametrize(
    ("options", "unused"),
    [
        ([], {"matplotlib", "seaborn", "jinja2", "fpdf", "streamlit"}),
        (["--report", "out.html"], {"fpdf", "streamlit"}),
    ],
)
def test_the_command_imports_only_the_libraries_that_it_uses(options, unused):
    script = (
        "import sys; from rootmean.cli.main import run;"
        "assert run(sys.argv[1:]) == 0; print(*sys.modules)"
    )
    command = [sys.executable, "-c", script, "compare", "in.csv", *options]
    printed = subprocess.run(command, capture_output=True, text=True, check=True).stdout
    modules = set(printed.splitlines()[-1].split())
    assert "numpy" in modules
    assert not modules & unused
