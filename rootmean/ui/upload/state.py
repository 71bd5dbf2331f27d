"""A visitor's upload: their files, their choices, and the one reading of both."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any

import streamlit as st
from streamlit.runtime.memory_uploaded_file_manager import MemoryUploadedFileManager
from streamlit.runtime.scriptrunner import get_script_run_ctx
from streamlit.runtime.uploaded_file_manager import DeletedFile, UploadedFile

from rootmean.readers.choices import Choices
from rootmean.readers.file import File
from rootmean.readers.reading import Reading

DETAILS_OPEN = "upload details"


@dataclass
class Upload:
    """Kept in the session and not in the uploader, which forgets its files once it is not drawn."""

    files: tuple[File, ...] = ()
    newest: tuple[File, ...] = ()
    choices: Choices = field(default_factory=Choices)
    reading: Reading | None = None
    """None until the files have been read with these choices."""
    arrivals: int = 0
    """Part of the keys of the inputs, which empties them after each use."""

    def add(self, files: Sequence[File]) -> None:
        """A file replaces an earlier one of the same name, and the choices then stay."""
        arriving = {file.name for file in files}
        if not arriving <= {file.name for file in self.files}:
            self.choices = Choices()
        self.files = (*(file for file in self.files if file.name not in arriving), *files)
        self.newest, self.reading = tuple(files), None
        self.arrivals += 1
        st.session_state[DETAILS_OPEN] = False

    def keep(self, files: Sequence[File]) -> None:
        self.files, self.newest = tuple(files), ()
        self.start_over()

    def choose(self, **changes: Any) -> None:
        if self.reading and self.reading.problem:
            st.session_state[DETAILS_OPEN] = False
        self.choices, self.reading = self.choices.changed(**changes), None

    def start_over(self) -> None:
        self.choices, self.reading = Choices(), None


def current_upload() -> Upload:
    upload: Upload = st.session_state.setdefault("upload", Upload())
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
