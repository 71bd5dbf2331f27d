"""Keep users' text as text wherever Streamlit would read it as Markdown."""

import re

# Inside a word an underscore means nothing, and screen readers would speak a label's backslashes.
_PUNCTUATION = re.compile(r"(?!(?<=[^\W_])_[^\W_])[!-/:-@\[-`{-~]")
# Streamlit finds links, emoji, icons and arrows after escapes are undone. A word joiner,
# which shows as nothing, breaks up their patterns.
_LATE_PATTERNS = re.compile(r"(?<=:)(?=\S)|(?<=www)(?=\.)|(?=@)|(?<=[-<>~])(?=[->=])", re.I)
_DIRECTION_CONTROLS = re.compile("[\u061c\u200e\u200f\u202a-\u202e\u2066-\u2069]")
_LETTER = "[\u0590-\u08ff\ufb1d-\ufdff\ufe70-\ufefc]"
# A Hebrew or Arabic name would pull the numbers and names after it into its own direction.
# A left-to-right mark, which shows as nothing, ends its reach.
_RIGHT_TO_LEFT_END = re.compile(f"(?<={_LETTER})(?![ \u200c]?{_LETTER})")


def literal(text: str) -> str:
    """Markdown that shows the text as it is, on one line, and in the order that it was written."""
    one_line = " ".join(_DIRECTION_CONTROLS.sub("", text).split())
    in_order = _RIGHT_TO_LEFT_END.sub("\u200e", one_line)
    return _PUNCTUATION.sub(r"\\\g<0>", _LATE_PATTERNS.sub("\u2060", in_order))
