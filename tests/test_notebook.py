"""The example notebook runs, and shows each result exactly once."""

from pathlib import Path

import nbformat
from nbclient import NotebookClient

NOTEBOOK = Path(__file__).parents[1] / "examples" / "compare_models.ipynb"


def test_the_example_notebook_runs_and_shows_each_result_once(tmp_path):
    notebook = nbformat.read(NOTEBOOK, as_version=4)
    NotebookClient(notebook, resources={"metadata": {"path": tmp_path}}).execute()
    shown = [
        [output.get("name") or min(output.data) for output in cell.outputs]
        for cell in notebook.cells
        if cell.cell_type == "code"
    ]
    assert shown == [[], ["text/html"], ["image/png"], ["text/html"], ["stdout", "image/png"], []]
    assert (tmp_path / "brief.pdf").read_bytes().startswith(b"%PDF")
