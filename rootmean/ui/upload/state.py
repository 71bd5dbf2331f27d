"""A visitor's upload: their files, their choices, and the one reading of both."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any

import streamlit as st
from streamlit.runtime.memory_uploaded_file_manager import MemoryUploadedFileManager
from streamlit.runtime.scriptrunner import get_script_run_ctx
from streamlit.runtime.uploaded_file_manager import DeletedFile, UploadedFile

from rootmean.analysis import Analysis
from rootmean.options import DEFAULTS
from rootmean.readers.file import File
from rootmean.readers.reading import Files
from rootmean.ui.view import Workspace

DETAILS_OPEN = "upload details"

OPENED: list[Analysis] = []
"""What `rootmean open` was given, if anything. Every visit starts from it."""


@dataclass
class Upload(Workspace):
    """Kept in the session and not in the uploader, which forgets its files once it is not drawn."""

    analysis: Analysis = field(default_factory=lambda: Analysis(Files(())))
    newest: tuple[File, ...] = ()
    arrivals: int = 0
    """Part of the keys of the inputs, which empties them after each use."""

    @property
    def files(self) -> list[File]:
        source = self.analysis.source
        return source.files if isinstance(source, Files) else []

    def add(self, files: Sequence[File]) -> None:
        """A file replaces an earlier one of the same name, and the choices then stay."""
        arriving = {file.name for file in files}
        options = self.analysis.options if arriving <= {f.name for f in self.files} else DEFAULTS
        kept = (file for file in self.files if file.name not in arriving)
        self.analysis, self.newest = Analysis(Files.of([*kept, *files]), options), tuple(files)
        self.arrivals += 1
        st.session_state[DETAILS_OPEN] = False

    def keep(self, files: Sequence[File]) -> None:
        self.analysis, self.newest = Analysis(Files.of(files)), ()

    def choose(self, **changes: Any) -> None:
        """Also drops the earlier choices that these make pointless."""
        if self.analysis.problem:
            st.session_state[DETAILS_OPEN] = False
        if "sheet" in changes:
            self.start_over()
        if "solution" in changes:
            changes = {"actual": None} | changes
        if changes.keys() & {"actual", "model_column"}:
            changes = {"model": ()} | changes
        models = [name for name in self.analysis.options.model if name != changes.get("weight")]
        super().choose(**{"model": models} | changes)

    def start_over(self) -> None:
        self.analysis = self.analysis.under(DEFAULTS)


def current_upload() -> Upload:
    upload: Upload = st.session_state.setdefault(
        "upload", Upload(OPENED[0]) if OPENED else Upload()
    )
    return upload


def taken_over(uploaded: Sequence[UploadedFile | DeletedFile]) -> list[File]:
    """Streamlit would otherwise hold every file's bytes until the visitor leaves."""
    # A click before the page is finished reports the files again, and by then they are deleted.
    fresh = [file for file in uploaded if isinstance(file, UploadedFile)]
    run = get_script_run_ctx()
    if run and isinstance(run.uploaded_file_mgr, MemoryUploadedFileManager):
        for file in fresh:
            run.uploaded_file_mgr.remove_file(run.session_id, file.file_id)
    return [File(file.name, file.getvalue()) for file in fresh]
