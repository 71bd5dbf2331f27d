"""The command line's grammar. The options of a comparison come from their one declaration."""

import argparse
from pathlib import Path
from typing import Any, NoReturn

from rootmean.findings import InputError, as_flag
from rootmean.options import DEFAULTS, HELP, Options, Stage


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        raise InputError(f"{message}. See {self.prog} --help.")


def parse(arguments: list[str]) -> argparse.Namespace:
    """`server_options` holds whatever `rootmean open` passes on to Streamlit."""
    parser = _parser()
    own, server = _without_server_options(arguments) if arguments[0] == "open" else (arguments, [])
    return parser.parse_args(own, argparse.Namespace(server_options=server))


def options_of(given: argparse.Namespace) -> Options:
    return DEFAULTS.changed(**{name: getattr(given, name) for name in HELP})


def _without_server_options(arguments: list[str]) -> tuple[list[str], list[str]]:
    """Streamlit's options all have a dot in their name, and all take a value."""
    own: list[str] = []
    server: list[str] = []
    words = iter(arguments)
    for word in words:
        name, equals, _ = word.partition("=")
        if name.startswith("--") and "." in name:
            server += [word] if equals else [word, next(words, "")]
        else:
            own.append(word)
    return own, server


def _parser() -> argparse.ArgumentParser:
    parser = _Parser(
        prog="rootmean",
        description="With no command, start the dashboard. Other options go to `streamlit run`.",
    )
    commands = parser.add_subparsers(dest="command", required=True)
    compare = commands.add_parser(
        "compare",
        help="compare the models in prediction files",
        description="Say which model is better, by how much, and whether to trust that.",
        allow_abbrev=False,
    )
    _add_comparison(compare)
    add = compare.add_argument_group("output").add_argument
    add("--json", action="store_true", help="print one JSON object instead of text")
    add("--gate", action="store_true", help="exit with 1 unless the champion should be replaced")
    add("--report", metavar="OUT", type=Path, help="also write a brief, as .html or .pdf")
    add("--title", default="", help="the brief's title")
    add("--note", default="", help="a note from the brief's author")
    add("--unit", default="", help="the target's unit, such as $ or kWh")
    _add_comparison(
        commands.add_parser(
            "open",
            help="start the dashboard on prediction files",
            description="Start the dashboard on this comparison, for every visitor. "
            "Options such as --server.port go to `streamlit run`.",
            allow_abbrev=False,
        )
    )
    return parser


def _add_comparison(command: argparse.ArgumentParser) -> None:
    command.add_argument("files", nargs="+", type=Path, metavar="FILE")
    groups = {stage: command.add_argument_group(stage.value) for stage in Stage}
    for name, about in HELP.items():
        default = getattr(DEFAULTS, name)
        text = about.text + (f": {' | '.join(about.among)}" if about.among else "")
        form: dict[str, Any] = {"metavar": about.placeholder}
        if isinstance(default, bool):
            form = {"action": "store_true"}
        elif isinstance(default, tuple):
            form["action"], text = "append", f"{text} (repeatable)"
        groups[about.stage].add_argument(as_flag(name, None), help=text, **form)
