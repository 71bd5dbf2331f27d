"""Keep users' text as text wherever Streamlit would read it as Markdown."""

import re

_PUNCTUATION = re.compile(r"[!-/:-@\[-`{-~]")
# Streamlit finds links, emoji, icons and arrows after escapes are undone. A word joiner,
# which shows as nothing, breaks up their patterns.
_LATE_PATTERNS = re.compile(r"(?<=:)(?=\S)|(?<=www)(?=\.)|(?=@)|(?<=[-<>~])(?=[->=])", re.I)


def literal(text: str) -> str:
    one_line = " ".join(text.split())
    return _PUNCTUATION.sub(r"\\\g<0>", _LATE_PATTERNS.sub("\u2060", one_line))
