"""Read numbers as people write them: 1.234,5 or $1,234.50 or (12) or 7% or tensor(12.3)."""

import string

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from rootmean.metrics.scoring.arrays import Floats

from .grid import Cells, Mask, matches, trimmed

OTHER_MARK = {".": ",", ",": "."}

_SIGNS = "$€£¥₹₩₽₺₪₫฿₱₦₴元円ł"
_CURRENCY = (
    rf"(?:(?:US|R|C|A|CA|AU|NZ|HK|MX|S)?[{_SIGNS[:-1]}]|kr|zł|Rs|Rp"
    "|USD|EUR|GBP|JPY|CNY|INR|CHF|CAD|AUD|NZD|SEK|NOK|DKK|PLN|CZK|HUF|BRL|MXN|ZAR|KRW|RUB)"
)
_DECORATION = string.ascii_letters + _SIGNS + "+-()% "
_ARRAY = (
    r"(?i)^(?:\[*(?:\w+\.)?(?:tensor|array|decimal|float\d*|u?int\d*)\(|=\")[\[' ]*"
    r"([^\]'\", ()]*)[\]'\" ]*(?:, *\w+=[^\]]*)?\)?\]*$"
)
_MISSING = (
    r"(?i)^(?:n\.?/?a\.?|-?nan|nat|null|none|nil|missing|<na>|\\n|#n/?[avd]|[-–—?.]+|k\.a\.)?$"
)
_INFINITE = r"(?i)^[-+]?(?:inf|infinity|∞)$"
_ACCOUNTING_ZERO = rf"^(?:{_CURRENCY} *-|- *{_CURRENCY})$"


def _pattern(mark: str) -> str:
    point, comma = f"[{mark}]", f"[{OTHER_MARK[mark]}]"
    # Groups of three, or India's groups of two.
    whole = rf"(?:\d+|[1-9]\d{{0,2}}(?:(?:{comma}\d\d)*(?:{comma}\d{{3}})+|(?:[ '’]\d{{3}})+))"
    digits = rf"(?:{whole}(?:{point}\d*)?|{point}\d+|\d+(?:[.,]\d*)?[eE][-+]?\d+)"
    amount = rf"(?:{_CURRENCY} *)?{digits}(?: *(?:{_CURRENCY}|%))?"
    return (
        rf"^(?:[-+]? *{amount}|{_CURRENCY} *[-+]{digits}|{amount}-"
        rf"|(?:{_CURRENCY} *)?\( *{amount} *\)(?: *(?:{_CURRENCY}|%))?)$"
    )


_NUMBER = {mark: _pattern(mark) for mark in OTHER_MARK}
_ANY_NUMBER = "|".join([*_NUMBER.values(), _ACCOUNTING_ZERO, f"(?:{_INFINITE})"])


def bare(cells: Cells) -> Cells:
    """Cells without padding, an array's wrapping or typographic forms of digits and signs."""
    text = trimmed(cells)
    if not pc.all(pc.string_is_ascii(text)).as_py():
        # A footnote's mark must not turn into one more digit.
        text = pc.replace_substring_regex(text, "[¹²³⁰-⁹]", "*")
        text = pc.replace_substring_regex(pc.utf8_normalize(text, "NFKC"), "[−–]", "-")
    if matches(text, r'\w\(|^="').any():
        text = pc.replace_substring_regex(text, _ARRAY, r"\1")
    # [1,2] and [1 234] are lists of two, not single numbers.
    lists = matches(text, r"^\[.*[\d.][, ]+[-\d]")
    return pc.if_else(lists, text, pc.utf8_trim(text, "[]' "))


def are_numbers(text: Cells, mark: str | None = None) -> Mask:
    """Which bare cells are numbers with this decimal mark, or with either."""
    return matches(text, _NUMBER[mark] if mark else _ANY_NUMBER)


def are_missing(text: Cells) -> Mask:
    """Which bare cells are empty, or say so."""
    return matches(text.fill_null(""), _MISSING)


def read_numbers(cells: Cells, mark: str) -> Floats:
    """NaN where a cell is not a number. An odd cell slows down only its own chunk."""
    numbers, start = np.empty(len(cells)), 0
    for chunk in cells.chunks:
        plain = plain_numbers(chunk, mark)
        numbers[start : start + len(chunk)] = _written(chunk, mark) if plain is None else plain
        start += len(chunk)
    return numbers


def plain_numbers(cells: Cells, mark: str = ".") -> Floats | None:
    """The library's own conversion, where that is enough."""
    if mark == ",":
        if pc.any(pc.match_substring(cells, ".")).as_py():
            return None
        cells = pc.replace_substring(cells, ",", ".")
    try:
        return _floats(cells)
    except pa.ArrowInvalid:
        return None


def _written(cells: Cells, mark: str) -> Floats:
    text = bare(cells)
    valid = are_numbers(text, mark)
    digits = pc.utf8_trim(pc.if_else(valid, text, None), _DECORATION)
    # With an exponent, either mark can only be the decimal one.
    ungrouped = pc.replace_substring(digits, OTHER_MARK[mark], "")
    digits = pc.if_else(matches(digits, "[eE]"), digits, ungrouped)
    for old, new in (" ", ""), ("'", ""), ("’", ""), (",", "."):
        digits = pc.replace_substring(digits, old, new)
    numbers = _floats(digits) / np.where(matches(text, "%"), 100, 1)
    if not valid.all():
        numbers[matches(text, _INFINITE)] = np.inf
        numbers[matches(text, _ACCOUNTING_ZERO)] = 0
    return np.where(valid & matches(text, r"^\D*[-(]|-$"), -numbers, numbers)


def _floats(cells: Cells) -> Floats:
    return np.asarray(cells.cast(pa.float64()).to_numpy(zero_copy_only=False))
