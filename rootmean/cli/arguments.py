"""The command line: `rootmean` serves the dashboard, and `rootmean compare` prints a comparison."""

import argparse
import io
import sys
from pathlib import Path
from typing import NoReturn

from rootmean import HOME

APP = HOME / "app.py"
BAD_INPUT = 2


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        self.exit(BAD_INPUT, f"rootmean: {message}. See rootmean compare --help.\n")


def run(arguments: list[str]) -> int:
    # Each branch imports its own libraries, since importing is most of a small job's time.
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="backslashreplace")
    if arguments[:1] == ["--version"]:
        from rootmean.metrics import __version__

        print(f"rootmean {__version__}")
        return 0
    if not arguments or (arguments[0].startswith("--") and arguments[0] != "--help"):
        from streamlit.web.cli import main

        main(["run", str(APP), *arguments], prog_name="streamlit")
        return 0
    options = _parser().parse_args(arguments)
    from rootmean.dataset import InputError
    from rootmean.reports.terminal import plain

    from .command import compare_files

    try:
        print(compare_files(options))
    except InputError as problem:
        print(f"rootmean: {plain(str(problem))}", file=sys.stderr)
        return BAD_INPUT
    return 0


def _parser() -> argparse.ArgumentParser:
    parser = _Parser(
        prog="rootmean",
        description="With no command, start the dashboard. Other options go to `streamlit run`.",
    )
    compare = parser.add_subparsers(required=True).add_parser(
        "compare",
        help="compare the models in prediction files",
        description="Say which model is better, by how much, and whether to trust that.",
        allow_abbrev=False,
    )
    compare.add_argument("files", nargs="+", type=Path, metavar="FILE")

    add = compare.add_argument_group("columns (by header, or by position from 1)").add_argument
    add("--actual", metavar="COLUMN", help="the actual values")
    add("--model", metavar="NAME", action="append", default=[], help="a model; repeatable")
    add("--id", metavar="COLUMN", action="append", default=[], help="pairs rows; repeatable")
    add("--weight", metavar="COLUMN", help="row weights")
    add("--group", metavar="COLUMN", help="rows that belong together, such as a series")
    add("--time", metavar="COLUMN", help="puts rows in time order")
    add("--model-column", metavar="COLUMN", help="names each row's model; '' for none")
    add("--by", metavar="COLUMN", help="also score each segment of this column")

    add = compare.add_argument_group("reading").add_argument
    add("--sheet", metavar="NAME", help="the workbook's sheet")
    add("--solution", metavar="FILE", help="which of the files holds the actual values")
    add("--by-position", action="store_true", help="pair files row by row, without an id")
    add("--decimal", choices=[".", ","], metavar="MARK", help="the decimal mark: . or ,")
    add("--undo-log1p", action="store_true", help="the values are log(1 + value); undo that")

    add = compare.add_argument_group("scoring and output").add_argument
    add("--rank-by", metavar="KEY", default="rmse", help="the metric that ranks (default: rmse)")
    add("--clip-negative", action="store_true", help="for RMSLE, raise negative predictions to 0")
    add("--json", action="store_true", help="print one JSON object instead of text")
    add("--report", metavar="OUT", type=Path, help="also write a brief, as .html or .pdf")
    add("--title", default="", help="the brief's title")
    add("--note", default="", help="a note from the brief's author")
    add("--unit", default="", help="the target's unit in the brief, such as $ or kWh")
    return parser
