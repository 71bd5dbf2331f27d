"""However the command is stopped, it ends with an exit status and no traceback."""

import io
import os
import signal
import subprocess
import sys
from pathlib import Path

import pandas as pd
import pytest

COMMAND = [sys.executable, "-m", "rootmean", "compare"]
ROOT = Path(__file__).parents[1]
SAMPLE = "sample_data/diamond_prices.csv"


def finished(*arguments, **how):
    how = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "cwd": ROOT} | how
    return subprocess.run([*COMMAND, *arguments], check=False, **how)


def test_a_reader_that_has_gone_ends_it_quietly():
    reader, writer = os.pipe()
    os.close(reader)
    run = finished(SAMPLE, stdout=writer)
    os.close(writer)
    assert (run.returncode, run.stderr) == (141, b"")


@pytest.mark.skipif(not Path("/dev/full").exists(), reason="needs a device that is always full")
def test_a_full_disk_is_one_line():
    with Path("/dev/full").open("w") as full:
        run = finished(SAMPLE, stdout=full)
    assert (run.returncode, run.stderr) == (
        2,
        b"rootmean: Cannot go on: No space left on device.\n",
    )


@pytest.mark.skipif(not hasattr(os, "mkfifo"), reason="needs a named pipe")
def test_ctrl_c_ends_it_quietly(tmp_path):
    os.mkfifo(pipe := tmp_path / "slow.csv")
    with subprocess.Popen([*COMMAND, pipe], stderr=subprocess.PIPE, cwd=ROOT) as process:
        with pipe.open("w"):  # This returns once the command is reading.
            process.send_signal(signal.SIGINT)
            errors = process.stderr.read()
        assert (process.wait(), errors) == (130, b"")


def test_a_damaged_parquet_file_is_one_line(tmp_path):
    pd.DataFrame({"actual": [1.0, 2.0], "pred": [1.5, 2.5]}).to_parquet(data := io.BytesIO())
    (tmp_path / "cut.parquet").write_bytes(data.getvalue()[:-40] + b"PAR1")
    run = finished(tmp_path / "cut.parquet")
    assert (run.returncode, run.stderr.count(b"\n")) == (2, 1)
    assert b"damaged" in run.stderr


def test_an_encoding_without_a_minus_sign_gets_a_hyphen(tmp_path):
    (tmp_path / "high.csv").write_text("actual,prédit\n1,3\n2,4\n", encoding="utf-8")
    run = finished(tmp_path / "high.csv", env=os.environ | {"PYTHONIOENCODING": "cp1252"})
    text = run.stdout.decode("cp1252")
    assert "\\u" not in text
    assert all(words in text for words in ("-2.00", "prédit", "R²"))
