"""Read numbers as people write them: 1.234,5 or $1,234.50 or (12) or 7% or tensor(12.3)."""

import string
import unicodedata

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from rootmean.metrics.scoring.arrays import Codes, Floats, Mask

from .grid import Cells, bytes_of, distinct, holds, matches, trimmed

OTHER_MARK = {".": ",", ",": "."}

_SIGNS = "$€£¥₹₩₽₺₪₫฿₱₦₴元円ł"
CURRENCY = (
    rf"(?:(?:US|R|C|A|CA|AU|NZ|HK|MX|S)?[{_SIGNS[:-1]}]|kr|zł|Rs|Rp"
    "|USD|EUR|GBP|JPY|CNY|INR|CHF|CAD|AUD|NZD|SEK|NOK|DKK|PLN|CZK|HUF|BRL|MXN|ZAR|KRW|RUB)"
)
_ASCII = bytes(range(128))
# A footnote's mark must not turn into one more digit.
_PLAINER = str.maketrans("¹²³⁰⁴⁵⁶⁷⁸⁹−–", "**********--")
_DIGITS_ALIKE = bytes.maketrans(b"23456789", b"11111111")
_BLOCK_ROWS = 200_000
_DECORATION = string.ascii_letters + _SIGNS + "+-()% "
_ARRAY = (
    r"(?i)^(?:\[*(?:\w+\.)?(?:tensor|array|decimal|float\d*|u?int\d*)\(|=\")[\[' ]*"
    r"([^\]'\", ()]*)[\]'\" ]*(?:, *\w+=[^\]]*)?\)?\]*$"
)
_MISSING = (
    r"(?i)^(?:n\.?/?a\.?|-?nan|nat|null|none|nil|missing|<na>|\\n|#n/?[avd]|[-–—?.]+|k\.a\.)?$"
)
_INFINITE = r"(?i)^[-+]?(?:inf|infinity|∞)$"
_ACCOUNTING_ZERO = rf"^(?:{CURRENCY} *-|- *{CURRENCY})$"


def _pattern(mark: str) -> str:
    point, comma = f"[{mark}]", f"[{OTHER_MARK[mark]}]"
    # Groups of three, or India's groups of two.
    whole = rf"(?:\d+|[1-9]\d{{0,2}}(?:(?:{comma}\d\d)*(?:{comma}\d{{3}})+|(?:[ '’]\d{{3}})+))"
    digits = rf"(?:{whole}(?:{point}\d*)?|{point}\d+|\d+(?:[.,]\d*)?[eE][-+]?\d+)"
    amount = rf"(?:{CURRENCY} *)?{digits}(?: *(?:{CURRENCY}|%))?"
    return (
        rf"^(?:[-+]? *{amount}|{CURRENCY} *[-+]{digits}|{amount}-"
        rf"|(?:{CURRENCY} *)?\( *{amount} *\)(?: *(?:{CURRENCY}|%))?)$"
    )


_NUMBER = {mark: _pattern(mark) for mark in OTHER_MARK}
_ANY_NUMBER = "|".join([*_NUMBER.values(), _ACCOUNTING_ZERO, f"(?:{_INFINITE})"])


def bare(cells: Cells) -> Cells:
    """Cells without padding, an array's wrapping or typographic forms of digits and signs."""
    text = trimmed(cells)
    raw = bytes_of(text)
    for sign in set() if raw.isascii() else set(raw.translate(None, _ASCII).decode()):
        if (plain := unicodedata.normalize("NFKC", sign.translate(_PLAINER))) != sign:
            text, raw = pc.replace_substring(text, sign, plain), raw + plain.encode()
    if holds(raw, "(=") and matches(text, r'\w\(|^="').any():
        text = pc.replace_substring_regex(text, _ARRAY, r"\1")
    if not holds(raw, "[]'"):
        return text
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
    """Text as numbers, or NaN where it is none. An odd cell slows down only its own block."""
    numbers = np.empty(len(cells))
    for start in range(0, len(cells), _BLOCK_ROWS):
        block = cells.slice(start, _BLOCK_ROWS).combine_chunks()
        plain = plain_numbers(block, mark)
        numbers[start : start + len(block)] = _written(block, mark) if plain is None else plain
    return numbers


def plain_numbers(cells: Cells, mark: str = ".") -> Floats | None:
    """Text as numbers by the library's own conversion, or None where that is not enough."""
    raw = bytes_of(cells)
    if raw.translate(None, b"0123456789eE+- " + mark.encode()):
        return None
    try:
        digits = pc.ascii_trim(cells, " ") if b" " in raw else cells
        return _floats(pc.replace_substring(digits, ",", ".") if b"," in raw else digits)
    except pa.ArrowInvalid:
        return None


def _written(cells: pa.Array, mark: str) -> Floats:
    text = bare(cells)
    forms, codes = _forms(text)
    valid = are_numbers(forms, mark)
    digits = _digits(text if valid.all() else pc.if_else(valid[codes], text, None), mark)
    signs = np.where(matches(forms, r"^\D*[-(]|-$"), -1, 1)
    numbers: Floats = _floats(digits) / (signs * np.where(matches(forms, "%"), 100, 1))[codes]
    if valid.all():
        return numbers
    kinds = [matches(forms, _INFINITE), matches(forms, _ACCOUNTING_ZERO)]
    return np.where(valid[codes], numbers, np.select(kinds, [np.inf, 0], np.nan)[codes])


def _forms(text: pa.Array) -> tuple[pa.Array, Codes]:
    """The few forms that many numbers take, such as $1,101.10, and which one each has."""
    *layout, data = text.buffers()
    alike = pa.py_buffer(bytes(data or b"").translate(_DIGITS_ALIKE))
    return distinct(
        pa.Array.from_buffers(text.type, len(text), [*layout, alike], offset=text.offset)
    )


def _digits(numbers: Cells, mark: str) -> Cells:
    """Numbers without their signs, currencies and thousands separators, and with a point."""
    digits = pc.utf8_trim(numbers, _DECORATION)
    raw = bytes_of(digits)
    if holds(raw, OTHER_MARK[mark]):
        ungrouped = pc.replace_substring(digits, OTHER_MARK[mark], "")
        # With an exponent, either mark can only be the decimal one.
        exponents = holds(raw, "eE")
        digits = pc.if_else(matches(digits, "[eE]"), digits, ungrouped) if exponents else ungrouped
        raw = bytes_of(digits)
    for old, new in (" ", ""), ("'", ""), ("’", ""), (",", "."):
        digits = pc.replace_substring(digits, old, new) if holds(raw, old) else digits
    return digits


def _floats(cells: Cells) -> Floats:
    return np.asarray(cells.cast(pa.float64()).to_numpy(zero_copy_only=False))
