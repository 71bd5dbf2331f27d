"""Run a command, and turn whatever stops it into one line and an exit status."""

import codecs
import io
import sys

BAD_INPUT, FAULT, INTERRUPTED, PIPE_CLOSED = 2, 70, 130, 141


def run(arguments: list[str]) -> int:
    _write_any_character()
    try:
        status = _dispatch(arguments)
        sys.stdout.flush()
    except KeyboardInterrupt:
        return INTERRUPTED
    except BrokenPipeError:
        return PIPE_CLOSED
    except OSError as problem:
        return _fail(f"Cannot go on: {problem.strerror or problem}.", BAD_INPUT)
    except MemoryError:
        return _fail("There is not enough memory. Give fewer rows or columns.", BAD_INPUT)
    except Exception as problem:
        if sys.flags.dev_mode:
            raise
        cause = f"{type(problem).__name__}: {problem}"
        return _fail(f"A fault in Rootmean ({cause}). PYTHONDEVMODE=1 shows where.", FAULT)
    return status


def _dispatch(arguments: list[str]) -> int:
    # Each branch imports its own libraries, since importing is most of a small job's time.
    if arguments[:1] == ["--version"]:
        from rootmean.metrics import __version__

        print(f"rootmean {__version__}")
        return 0
    if not arguments or (arguments[0].startswith("--") and arguments[0] != "--help"):
        from .serving import serve

        return serve(arguments)
    from rootmean.findings import InputError, as_flag

    from .arguments import parse
    from .commands import COMMANDS

    try:
        given = parse(arguments)
        return COMMANDS[given.command](given)
    except InputError as problem:
        return _fail(problem.worded(as_flag), BAD_INPUT)


def _fail(message: str, status: int) -> int:
    one_line = "".join(letter if letter.isprintable() else " " for letter in message)
    print(f"rootmean: {one_line}", file=sys.stderr, flush=True)
    return status


def _write_any_character() -> None:
    """Where the encoding lacks a sign, as on Windows once redirected, write one like it."""
    codecs.register_error("look-alike", _look_alike)
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="look-alike")


def _look_alike(problem: UnicodeError) -> tuple[str, int]:
    from anyascii import anyascii

    assert isinstance(problem, UnicodeEncodeError)
    return anyascii(problem.object[problem.start : problem.end]), problem.end
