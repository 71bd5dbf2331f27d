"""What `rootmean compare` and `rootmean open` do with their arguments."""

import sys
from argparse import Namespace
from collections.abc import Iterator
from contextlib import contextmanager

from rootmean.analysis import Analysis
from rootmean.findings import AmbiguityError, InputError
from rootmean.libraries import preloading
from rootmean.readers.file import File
from rootmean.readers.reading import Files
from rootmean.reports.brief.cover import Cover
from rootmean.reports.brief.destination import Destination
from rootmean.reports.exports import result_json
from rootmean.reports.terminal import plain, result_text

from .arguments import options_of
from .lean import lean_analysis

GATE_CLOSED = 1


def compare(given: Namespace) -> int:
    options = options_of(given)
    _check_output(given)
    with _status_line():
        with preloading(charts=bool(given.report)):
            files = list(map(File.open, given.files))
            lean = None if given.report else lean_analysis(files, options, _show_progress)
            analysis = lean or Analysis(Files.of(files), options)
            analysis.read(_show_progress)
        text = result_json(analysis) if given.json else result_text(analysis, given.unit)
        if given.report:
            _show_status("Drawing the brief")
            analysis.report(given.report, title=given.title, note=given.note, unit=given.unit)
    print(text)
    if given.report and not given.json:
        print(f"\nThe brief is in {plain(str(given.report))}.")
    decisions = (each.comparison.decision for each in analysis.covered)
    passed = all(decision and decision.outcome == "replace" for decision in decisions)
    return GATE_CLOSED if given.gate and not passed else 0


def open_dashboard(given: Namespace) -> int:
    """A question is left for the page to ask. Any other problem stops the start."""
    from rootmean.ui.upload.opened import OPENED, without_folders

    from .serving import serve

    analysis = without_folders(list(map(File.open, given.files)), options_of(given))
    with _status_line():
        analysis.read(_show_progress)
    if (problem := analysis.problem) and not isinstance(problem, AmbiguityError):
        raise problem
    OPENED.append(analysis)
    return serve(given.server_options)


COMMANDS = {"compare": compare, "open": open_dashboard}


def _check_output(given: Namespace) -> None:
    """Refuses whatever can be known to fail, ahead of the slow work."""
    if given.gate and given.champion is None:
        raise InputError("--gate needs the model in use. Add --champion NAME.")
    for name in "title", "note":
        if getattr(given, name) and given.report is None:
            raise InputError(f"--{name} is for a brief. Add --report OUT.pdf or OUT.html.")
    Cover(given.title, given.note, given.unit)
    if given.report:
        Destination.checked(given.report, given.files)


@contextmanager
def _status_line() -> Iterator[None]:
    """Leaves the terminal's line clear, for the result or an error."""
    try:
        yield
    finally:
        _show_status("")


def _show_progress(done: float, step: str) -> None:
    _show_status(f"{done:4.0%} {plain(step)}")


def _show_status(line: str) -> None:
    """Rewrite one line of a terminal. Scripts get nothing on standard error but errors."""
    if sys.stderr.isatty():
        print(f"\r\x1b[K{line}", end="", file=sys.stderr, flush=True)
