"""The kinds of box on a form. Each says how a request's field is shown, and how what was entered is read.

What a box holds is always a list of strings: the text that was typed, or the values that were picked.
"""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import KW_ONLY, dataclass
from typing import Any

from bot.services.spine.view_models import Choice
from rules import names, stats
from rules.errors import Refusal, within

# Discord's limits.
MAX_BOXES = 5
MAX_INPUT = 4000
MAX_CHOICES = 25


@dataclass(eq=False)
class Box:
    """One labeled part of a form."""

    label: str
    _: KW_ONLY
    about: str = ""
    required: bool = False
    # Whether it is seldom needed, and so goes behind More options if the form has no room.
    extra: bool = False
    held: Sequence[str] = ()

    def write(self, value: Any) -> list[str]:
        """What the box holds for this value of its field."""
        return [str(value)]

    def read(self, entered: Sequence[str]) -> object:
        """The field's value, or None to leave it at its default. Refuses what cannot be read."""
        raise NotImplementedError


@dataclass(eq=False, kw_only=True)
class Text(Box):
    """A box to type in."""

    example: str = ""
    limit: int = MAX_INPUT
    long: bool = False
    # The service's own reader for the text. It lets a refusal name this box's fault along with any others.
    check: Callable[[str], object] | None = None
    # Whether lines that were added while the form was open are put with what was typed, when it is shown again.
    merges: bool = False

    def read(self, entered: Sequence[str]) -> object:
        text = "".join(entered)
        return text if text.strip() else ""

    def parts(self, text: str) -> list[str] | None:
        """The text as it fills the box, or None if it is too long."""
        return [text] if len(text) <= MAX_INPUT else None


@dataclass(eq=False, kw_only=True)
class Lines(Text):
    """A list to edit in which a line that is left out changes nothing, so a long one can show only its start."""

    long: bool = True

    def write(self, value: str) -> list[str]:
        if len(value) <= MAX_INPUT:
            return [value]
        start = value[: value.rfind("\n", 0, MAX_INPUT)]
        self.about = f"Only the first {len(start.splitlines())} of {len(value.splitlines())} lines fit."
        return [start]


@dataclass(eq=False, kw_only=True)
class Prose(Text):
    """Text that has the form to itself, and runs on into further boxes between its paragraphs."""

    long: bool = True
    merges: bool = True
    # How many empty boxes follow the text.
    spare: int = 0

    def parts(self, text: str) -> list[str] | None:
        parts = [""]
        for paragraph in text.split("\n\n"):
            if parts[-1] and len(parts[-1]) + 2 + len(paragraph) > MAX_INPUT:
                parts.append("")
            parts[-1] = f"{parts[-1]}\n\n{paragraph}" if parts[-1] else paragraph
        if len(parts) > MAX_BOXES or max(map(len, parts)) > MAX_INPUT:
            return None
        return parts + [""] * min(self.spare, MAX_BOXES - len(parts))


@dataclass(eq=False, kw_only=True)
class Number(Text):
    """A box for one whole number."""

    limit: int = 20
    bounds: tuple[int, int] | None = None
    # Is given the text and the box's label.
    parse: Callable[[str, str], Any] = stats.number

    def read(self, entered: Sequence[str]) -> object:
        text = "".join(entered).strip()
        if not text:
            return None
        number = self.parse(text, self.label)
        return within(self.label, number, *self.bounds) if self.bounds else number


class Tick(Box):
    """A box to tick."""

    def write(self, value: bool) -> list[str]:
        return [str(value)] if value else []

    def read(self, entered: Sequence[str]) -> bool:
        return any(entered)


@dataclass(eq=False, kw_only=True)
class Pick(Box):
    """A list to pick from. Its field is given the choice's value or, if several may be picked, a list of them."""

    choices: Sequence[Choice] = ()
    most: int = 1

    @property
    def options(self) -> Sequence[Choice]:
        """The lines of the list."""
        return self.choices

    @property
    def is_too_long(self) -> bool:
        return len(self.options) > MAX_CHOICES

    def write(self, value: Any) -> list[str]:
        return [str(each) for each in value] if isinstance(value, list) else [str(value)]

    def read(self, entered: Sequence[str]) -> object:
        values = {str(choice.value): choice.value for choice in self.choices}
        if any(each not in values for each in entered):
            raise Refusal("What was picked is no longer on the list.")
        picked = [values[each] for each in dict.fromkeys(entered)]
        if len(picked) > self.most:
            raise Refusal(f"Pick no more than {self.most}.")
        return picked[0] if self.most == 1 and picked else picked or None

    def with_typed(self, entered: Sequence[str], text: str) -> list[str]:
        """Adds the choices that were typed by name, one to a line. In a list of one, they replace what was picked."""
        by_name = {choice.label or str(choice.value): choice for choice in self.choices}
        by_name |= {choice.value: choice for choice in self.choices if isinstance(choice.value, str)}
        typed = [line for line in text.splitlines() if line.strip()]
        values = [value for line in typed for value in self.write(names.pick("choice", line, by_name).value)]
        return values if values and self.most == 1 else [*entered, *values]


class RollPick(Pick):
    """A list of what to roll. Six abilities make more pools than a list holds, so then two parts are picked."""

    @property
    def is_in_parts(self) -> bool:
        return len(self.choices) > MAX_CHOICES and any(" + " in str(choice.value) for choice in self.choices)

    @property
    def options(self) -> Sequence[Choice]:
        if not self.is_in_parts:
            return self.choices
        attributes = []
        abilities: dict[str, Choice] = {}
        for pool in self.choices:
            attribute, _, ability = str(pool.value).partition(" + ")
            if ability:
                part = Choice(f"+ {ability}", f"With {attribute}: {pool.about}", private=pool.private)
                abilities.setdefault(ability, part)
            else:
                attributes.append(Choice(attribute, f"Alone: {pool.about}"))
        return [*attributes, *abilities.values()]

    def write(self, value: str) -> list[str]:
        attribute, _, ability = value.partition(" + ")
        return [attribute, f"+ {ability}"] if ability and self.is_in_parts else [value]

    def read(self, entered: Sequence[str]) -> object:
        if not (entered and self.is_in_parts):
            return super().read(entered)
        parts = sorted(entered, key=lambda part: part.startswith("+ "))
        if parts[0].startswith("+ ") or not all(part.startswith("+ ") for part in parts[1:]):
            raise Refusal("Pick one attribute, and one ability if you use one.")
        return super().read([" ".join(parts)])


def words(values: Iterable[str]) -> list[Choice]:
    """Choices that are plain words, such as the kinds of item."""
    return [Choice(value, label=value.capitalize()) for value in values]


YES_OR_NO = (Choice(True, label="Yes"), Choice(False, label="No"))
