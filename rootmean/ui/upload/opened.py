"""The comparison that `rootmean open` was given, which every visit starts from."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from pathlib import PurePath

from rootmean.analysis import Analysis
from rootmean.options import Options
from rootmean.readers.file import File
from rootmean.readers.parse.document import Document
from rootmean.readers.reading import Files

from .arrival import named_apart

OPENED: list[Analysis] = []
"""Empty, or the one comparison. Its files are in memory, so a visit reads no path."""


def without_folders(files: Sequence[File], options: Options) -> Analysis:
    """The files' analysis, with no folders shown but the last of files that share a name."""
    uses = Counter(file.short_name for file in files)
    paths = [PurePath(file.name) for file in files]
    names = [PurePath(path.parent.name * (uses[path.name] > 1), path.name) for path in paths]
    documents = named_apart(
        Document(replace(file, name=name.as_posix()))
        for file, name in zip(files, names, strict=True)
    )
    if options.solution:
        shown = {path: each.file.name for path, each in zip(paths, documents, strict=True)}
        wanted = PurePath(options.solution)
        options = options.changed(solution=shown.get(wanted, wanted.name))
    return Analysis(Files(documents), options)
