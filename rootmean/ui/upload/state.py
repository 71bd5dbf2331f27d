"""A visitor's own files, kept for as long as their session lasts."""

from collections.abc import Sequence
from dataclasses import dataclass

import streamlit as st
from streamlit.runtime.memory_uploaded_file_manager import MemoryUploadedFileManager
from streamlit.runtime.scriptrunner import get_script_run_ctx
from streamlit.runtime.uploaded_file_manager import DeletedFile, UploadedFile

from rootmean.analysis import Analysis
from rootmean.readers.file import File
from rootmean.readers.parse.document import Document
from rootmean.readers.progress import Progress, silent
from rootmean.readers.reading import Files
from rootmean.ui.view import News, Workspace

from .arrival import Documents, documents_of, named_apart, received
from .opened import OPENED


@dataclass
class Upload(Workspace):
    """The workspace of a visitor's files. The uploader would forget them once it is not drawn."""

    arriving: Documents = ()
    """Files that have yet to be read."""
    arrivals: int = 0
    """Part of the keys of the inputs, which empties them after each use."""

    @property
    def documents(self) -> Documents:
        return documents_of(self.analysis)

    def add(self, files: Sequence[File]) -> None:
        parsed = {document.file: document for document in self.documents}
        new = (parsed.get(file) or Document(file) for file in files)
        self.arriving = named_apart([*self.arriving, *new])
        self.arrivals += 1

    def remove(self, document: Document) -> None:
        self.load(Files(tuple(each for each in self.documents if each is not document)))
        self.news = News(f"Removed {document.file.short_name}.")

    def checked(self, progress: Progress = silent) -> Analysis:
        if self.arriving:
            analysis, news = received(self.analysis, self.arriving, progress)
            self.move_to(analysis)
            self.news, self.arriving = news, ()
        return super().checked(progress)


def current_upload() -> Upload:
    start = OPENED[0] if OPENED else Analysis(Files(()))
    upload: Upload = st.session_state.setdefault("upload", Upload(start))
    return upload


def taken_over(uploaded: Sequence[UploadedFile | DeletedFile]) -> list[File]:
    """Take the files from Streamlit, which would hold their bytes until the visitor leaves."""
    # A click before the page is finished reports the files again, and by then they are deleted.
    fresh = [file for file in uploaded if isinstance(file, UploadedFile)]
    run = get_script_run_ctx()
    if run and isinstance(run.uploaded_file_mgr, MemoryUploadedFileManager):
        for file in fresh:
            run.uploaded_file_mgr.remove_file(run.session_id, file.file_id)
    return [File(file.name, file.getvalue()) for file in fresh]
