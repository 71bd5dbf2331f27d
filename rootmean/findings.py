"""What there is to tell the user about their input, as values that each output words itself."""

from collections.abc import Callable
from dataclasses import dataclass
from shlex import quote

from rootmean.metrics.wording.rounding import some_of

type Value = str | bool | tuple[str, ...] | None
type Spelling = Callable[[str, Value], str]
"""How one interface writes an option, with a value where there is one to give."""


def as_keyword(option: str, value: Value) -> str:
    """Spell an option for Python: `actual=`, or `keep='training'`."""
    return f"{option}=" if value is None else f"{option}={value!r}"


def as_flag(option: str, value: Value) -> str:
    """Spell an option for the command line: `--actual`, `--keep training` or `without --keep`."""
    flag = "--" + option.replace("_", "-")
    if value in (False, ()):
        return f"without {flag}"
    values = (value,) if isinstance(value, str) else value if isinstance(value, tuple) else ()
    return " ".join(f"{flag} {quote(each)}" for each in values) or flag


@dataclass(frozen=True)
class WayOut:
    """Something that the user can do about a finding, by setting one option."""

    text: str
    """An instruction that starts in lower case, such as "choose the actual column"."""
    option: str
    """A field of Options."""
    value: Value = None
    """What to set it to, which makes it one click. One string is added to a repeatable option."""
    among: tuple[str, ...] = ()
    """The values to choose from, where there is more than one."""

    def worded(self, spell: Spelling | None = None) -> str:
        """The instruction in full. Without a spelling it names no option, as on a page."""
        option = f" ({spell(self.option, self.value)})" if spell else ""
        return self.text + option + (f" from {some_of(self.among)}" if self.among else "")


@dataclass(frozen=True)
class Note:
    """Something that was assumed, set aside or changed on the way to the scores."""

    kind: str
    text: str
    """A whole sentence. It quotes no id and no cell, since it goes into the brief."""
    way_out: WayOut | None = None

    def worded(self, spell: Spelling | None = None) -> str:
        return advice(self.text, (self.way_out,) if self.way_out else (), spell)


class InputError(ValueError):
    """Bad or ambiguous input. The message names the cause and the ways out."""

    def __init__(self, cause: str, *ways_out: WayOut | str) -> None:
        super().__init__(cause, *ways_out)

    @property
    def ways_out(self) -> tuple[WayOut, ...]:
        """The ways out that an option takes. The others are for the user's own hands."""
        return tuple(way for way in self.args[1:] if isinstance(way, WayOut))

    def worded(self, spell: Spelling | None = None) -> str:
        return advice(self.args[0], self.args[1:], spell)

    def __str__(self) -> str:
        return self.worded(as_keyword)


class AmbiguityError(InputError):
    """Input that is sound, but can be read in several ways until the user makes a choice."""

    @property
    def option(self) -> str:
        """The field of Options that settles it."""
        return self.ways_out[-1].option


def advice(cause: str, ways_out: tuple[WayOut | str, ...], spell: Spelling | None) -> str:
    """A sentence on the cause, followed by one that lists the ways out."""
    if not ways_out:
        return cause
    *firsts, last = (way if isinstance(way, str) else way.worded(spell) for way in ways_out)
    ways = ", ".join([*firsts, f"or {last}"]) if firsts else last
    return f"{cause} {ways[0].upper()}{ways[1:]}."
