"""Look up what a name says. Each section of the files in vocabulary/ is one meaning.

A name is cut into words at spaces, signs, digits and changes of case, and loses its accents.
Entries are written in lower case with their words run together: ytrue stands for "y_true".

    is      the whole name            has     any word, or run of words, in the name
    starts  its first letters         ends    its last word or words
    like    regular expressions for the whole name as typed, in any case
"""

import re
import tomllib
import unicodedata
from collections.abc import Collection, Iterable, Iterator
from dataclasses import dataclass
from functools import cache, lru_cache
from pathlib import Path

_LONGEST_PHRASE = 3
_CASE_CHANGE = re.compile(r"(?<=[a-z])(?=[A-Z])|(?<=[A-Z])(?=[A-Z][a-z]{2})")
_WORD = re.compile(r"[^\W\d_]+|\d+")
_ACCENT = re.compile("[\u0300-\u036f]")


@dataclass(frozen=True)
class _Meaning:
    whole: frozenset[str]
    has: frozenset[str]
    starts: tuple[str, ...]
    ends: frozenset[str]
    like: tuple[str, ...]


def _vocabulary() -> dict[str, _Meaning]:
    files = sorted(Path(__file__).with_name("vocabulary").glob("*.toml"))
    sections = tomllib.loads("".join(file.read_text(encoding="utf-8") for file in files))
    return {
        meaning: _Meaning(
            frozenset(entries.get("is", "").split()),
            frozenset(entries.get("has", "").split()),
            tuple(entries.get("starts", "").split()),
            frozenset(entries.get("ends", "").split()),
            tuple(entries.get("like", ())),
        )
        for meaning, entries in sections.items()
    }


_VOCABULARY = _vocabulary()


def name_means(name: str, *meanings: str) -> bool:
    """Whether the name has any of these meanings, which are the vocabulary's sections."""
    return not _meanings_of(name[:200]).isdisjoint(meanings)


def names_meaning(names: Iterable[str], *meanings: str) -> list[str]:
    return [name for name in names if name_means(name, *meanings)]


def is_known(name: str) -> bool:
    return bool(_meanings_of(name[:200]))


def names_a_model(name: str) -> bool:
    return name_means(name, "model") and not name_means(name, "measurement")


def said_to_be_models(names: Iterable[str]) -> list[str]:
    return [name for name in names if name_means(name, "prediction") or names_a_model(name)]


def words(name: str) -> list[str]:
    plain = unicodedata.normalize("NFC", _ACCENT.sub("", unicodedata.normalize("NFKD", name)))
    return _WORD.findall(_CASE_CHANGE.sub(" ", plain).casefold())


def stem(name: str, *meanings: str) -> frozenset[str]:
    """The name's words, less those with these meanings: Predicted Price leaves price."""
    parts = words(name)
    spent = {
        place
        for phrase, places in _phrases(parts)
        if phrase in _spelled(meanings)
        for place in places
    }
    return frozenset(word for place, word in enumerate(parts) if place not in spent)


def without_words(name: str, unwanted: Collection[str]) -> str:
    """The name as typed, less some words: pred_forest_fat without fat is pred_forest."""
    pieces = re.findall(rf"([\W_]*)({_WORD.pattern}|$)", _CASE_CHANGE.sub("\0", name))
    kept = (gap + word for gap, word in pieces if "".join(words(word)) not in unwanted)
    text = "".join(kept).replace("\0", "").strip(" _-.:/")
    closed = text.count("(") == text.count(")") and not re.fullmatch(r"\([^()]*\)", text)
    return text if closed else text.strip("() ")


def only_words(name: str, wanted: Collection[str]) -> str:
    return without_words(name, set(words(name)) - set(wanted))


def entries(meaning: str) -> frozenset[str]:
    return _VOCABULARY[meaning].whole | _VOCABULARY[meaning].has


@cache
def _spelled(meanings: tuple[str, ...]) -> frozenset[str]:
    """The words that give a longer name one of these meanings."""
    each = (_VOCABULARY[meaning] for meaning in meanings)
    return frozenset().union(*(meaning.has | meaning.ends for meaning in each))


@lru_cache(maxsize=8192)
def _meanings_of(name: str) -> frozenset[str]:
    parts = words(name)
    whole, phrases = "".join(parts), list(_phrases(parts))
    inside = {phrase for phrase, _ in phrases}
    last = {phrase for phrase, places in phrases if places.stop == len(parts)}
    return frozenset(
        key
        for key, meaning in _VOCABULARY.items()
        if whole in meaning.whole
        or whole.startswith(meaning.starts)
        or inside & meaning.has
        or last & meaning.ends
        or any(re.fullmatch(pattern, name, re.IGNORECASE) for pattern in meaning.like)
    )


def _phrases(parts: list[str]) -> Iterator[tuple[str, range]]:
    for start in range(len(parts)):
        for stop in range(start + 1, min(start + _LONGEST_PHRASE, len(parts)) + 1):
            yield "".join(parts[start:stop]), range(start, stop)
