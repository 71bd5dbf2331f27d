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
from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator
from functools import cache, lru_cache
from pathlib import Path
from typing import Any

_LONGEST_PHRASE = 3
_CASE_CHANGE = re.compile(r"(?<=[a-z])(?=[A-Z])|(?<=[A-Z])(?=[A-Z][a-z]{2})")
_WORD = re.compile(r"[^\W\d_]+|\d+")
_GAP = r"[ _.,:/\0-]"
_ACCENT = re.compile("[\u0300-\u036f]")


def _vocabulary() -> dict[str, dict[str, Any]]:
    files = sorted(Path(__file__).with_name("vocabulary").glob("*.toml"))
    return tomllib.loads("".join(file.read_text(encoding="utf-8") for file in files))


def _index() -> dict[tuple[str, str], list[str]]:
    """The meanings of each entry, by its form and its text, such as ("has", "pred")."""
    index = defaultdict(list)
    for meaning, section in _VOCABULARY.items():
        for form in section.keys() - {"like"}:
            for entry in section[form].split():
                index[form, entry].append(meaning)
    return dict(index)


_VOCABULARY = _vocabulary()
_MEANINGS = _index()
_LONGEST_START = max(len(entry) for form, entry in _MEANINGS if form == "starts")
_PATTERNS = {
    meaning: re.compile("|".join(section["like"]), re.IGNORECASE)
    for meaning, section in _VOCABULARY.items()
    if "like" in section
}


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


@lru_cache(maxsize=8192)
def words(name: str) -> tuple[str, ...]:
    plain = unicodedata.normalize("NFC", _ACCENT.sub("", unicodedata.normalize("NFKD", name)))
    return tuple(_WORD.findall(_CASE_CHANGE.sub(" ", plain).casefold()))


@lru_cache(maxsize=8192)
def stem(name: str, *meanings: str) -> frozenset[str]:
    """The name's words, less those with these meanings: Predicted Price leaves price."""
    parts = words(name)
    spent = {
        place
        for phrase, places in _phrases(parts)
        if phrase in _spelled(meanings, ("has", "ends"))
        for place in places
    }
    return frozenset(word for place, word in enumerate(parts) if place not in spent)


def without_words(name: str, unwanted: Collection[str]) -> str:
    """The name as typed, less some words: pred_forest_fat without fat is pred_forest."""
    pieces = re.findall(rf"({_GAP}*)({_WORD.pattern}|.)", _CASE_CHANGE.sub("\0", name))
    kept = (gap + token for gap, token in pieces if "".join(words(token)) not in unwanted)
    # Brackets lose the gap that a word left, and go if they are empty or hold all the rest.
    text = re.sub(rf"(?<=[(\[]){_GAP}+", "", "".join(kept))
    text = re.sub(rf"{_GAP}*(\(\)|\[\])|\0", "", text).strip(" _-.,:/")
    return re.sub(r"^[(\[]([^()\[\]]*)[)\]]$", r"\1", text)


def only_words(name: str, wanted: Collection[str]) -> str:
    return without_words(name, set(words(name)) - set(wanted))


def entries(meaning: str) -> frozenset[str]:
    return _spelled((meaning,), ("is", "has"))


@cache
def _spelled(meanings: tuple[str, ...], forms: tuple[str, ...]) -> frozenset[str]:
    """The entries of these meanings that have one of these forms."""
    sections = (_VOCABULARY[meaning] for meaning in meanings)
    return frozenset(" ".join(each.get(form, "") for each in sections for form in forms).split())


@lru_cache(maxsize=8192)
def _meanings_of(name: str) -> frozenset[str]:
    parts = words(name)
    whole, phrases = "".join(parts), list(_phrases(parts))
    keys = [
        ("is", whole),
        *(("has", phrase) for phrase, _ in phrases),
        *(("ends", phrase) for phrase, places in phrases if places.stop == len(parts)),
        *(("starts", whole[:length]) for length in range(1, _LONGEST_START + 1)),
    ]
    found = [meaning for key in keys for meaning in _MEANINGS.get(key, ())]
    return frozenset(found + [key for key, like in _PATTERNS.items() if like.fullmatch(name)])


def _phrases(parts: tuple[str, ...]) -> Iterator[tuple[str, range]]:
    for start in range(len(parts)):
        for stop in range(start + 1, min(start + _LONGEST_PHRASE, len(parts)) + 1):
            yield "".join(parts[start:stop]), range(start, stop)
