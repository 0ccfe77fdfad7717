"""Typed values that services hand up to be drawn: views of how things stand, and events that the journal keeps."""

import zlib
from collections.abc import Callable, Container, Iterable
from dataclasses import dataclass, fields, is_dataclass, replace
from datetime import datetime
from typing import Annotated, ClassVar, Self, dataclass_transform

from bot.store.models.base import adapter
from bot.store.models.journal import Stored, Values

PRIVATE_MARK = " (private)"
KINDS: dict[str, type["ViewModel"]] = {}
# How the JSON of each kind begins, in its current version.
_HEADS: dict[str, type["ViewModel"]] = {}


# Events mark the text that erasure must look at.
Typed = Annotated[str, "typed"]
"""Words from the command that made the entry, such as a roll's note, which are kept nowhere else."""
Quoted = Annotated[str, "quoted"]
"""A copy of a column that players write."""
Sentence = Annotated[str, "sentence"]
"""Our own words, with perhaps a name that a player wrote among them."""


@dataclass_transform(frozen_default=True)
class ViewModel:
    """The base class for the data that a service returns and the ui draws, whether a view or an event.

    A subclass is a frozen dataclass. One that is stored, in the journal or the outbox, names its `kind`. To change a
    stored one's fields, add a step to its `upgrades`. The first turns version 1's data into version 2's.
    """

    stored_as: ClassVar[tuple[str, int]]
    upgrades: ClassVar[tuple[Callable[[Values], Values], ...]] = ()
    # For an event that can be revised: the fields that it shares with the version that it supersedes.
    versions_share: ClassVar[tuple[str, ...]] = ()
    # Whether the event is part of the story that the chronicle tells. Any other is bookkeeping.
    is_story: ClassVar[bool] = False

    def __init_subclass__(cls, kind: str = "") -> None:
        dataclass(frozen=True)(cls)
        if kind:
            assert kind not in KINDS, kind
            KINDS[kind] = cls
            cls.stored_as = kind, len(cls.upgrades) + 1
            _HEADS[f'{{"kind":"{kind}","version":{cls.stored_as[1]}'] = cls

    def store(self) -> Stored:
        return Stored(*self.stored_as, adapter(type(self)).dump_python(self, mode="json"))

    def masked(self) -> Self:
        """A copy without the numbers of any NPC whose numbers are hidden."""
        return self


def defaults_suffice(data: Values) -> Values:
    """The upgrade for an event whose new fields all have defaults that are true of old ones."""
    return data


def is_known(stored: Stored) -> bool:
    """Whether this version of the bot can read the stored event."""
    return stored.kind in KINDS and 1 <= stored.version <= KINDS[stored.kind].stored_as[1]


def up_to_date(stored: Stored) -> Values:
    """A stored event's data, upgraded to its current version. The stored copy stays as it was written."""
    data = stored.data
    for upgrade in KINDS[stored.kind].upgrades[stored.version - 1 :]:
        data = upgrade(data)
    return data


def load(stored: Stored) -> ViewModel:
    shown: ViewModel = adapter(KINDS[stored.kind]).validate_python(up_to_date(stored))
    return shown


def read(text: str) -> ViewModel:
    """Loads an event from its column's JSON. One that needs no upgrade is parsed straight into its class."""
    head, _, data = text.partition(',"data":')
    if kind := _HEADS.get(head):
        shown: ViewModel = adapter(kind).validate_json(data[:-1])
        return shown
    return load(adapter(Stored).validate_json(text))


class Remark(ViewModel, kind="remark"):
    """An event that is just a plain sentence, with no dice or sums to show."""

    text: Sentence


class Happening(Remark, kind="happening"):
    """A plain sentence that belongs to the story, such as that someone has died."""

    is_story = True


class Spoiler(ViewModel, kind="spoiler"):
    """An event that wraps another, and hides it until the reader taps it."""

    event: Stored

    def masked(self) -> Self:
        inner = load(self.event)
        masked = inner.masked()
        if masked is inner:
            return self
        return replace(self, event=masked.store())


class Hint(ViewModel, kind="hint"):
    """Advice under a result."""

    text: str


@dataclass(frozen=True)
class InboxLine:
    """One line of an inbox. `kind` picks its button, which is given the ids."""

    kind: str
    text: str
    since: datetime
    ids: tuple[int, ...] = ()
    # The player whom the table is waiting for, if it is. The GM is shown these too, and can nudge them.
    holder: int | None = None
    # Whether a GM can settle it in the player's place, straight from the inbox.
    gm_may_answer: bool = False


@dataclass(frozen=True)
class Choice:
    """One line of a list to pick from. Its value is a row's id or a word, and is also its label if it has none."""

    value: int | str
    about: str = ""
    label: str = ""
    # It names something that the table does not know of.
    private: bool = False


def marked(names: Iterable[str], private: Container[str]) -> list[Choice]:
    """A choice for each name, with the private ones last."""
    return last_used_first("", (Choice(name, private=name in private) for name in dict.fromkeys(names)))


def mark_private(name: str, private: bool) -> str:
    """The name, with "(private)" after it if it is. A button or a suggestion has no second line to say that on."""
    return name + PRIVATE_MARK if private else name


def last_used_first(last: int | str, choices: Iterable[Choice]) -> list[Choice]:
    """Sort choices with the last one used first, and private ones at the end.

    So a list that starts on its first choice starts on a private one only if that was the last used.
    """
    return sorted(choices, key=lambda each: (each.value != last, each.private))


@dataclass(frozen=True)
class LiveContent:
    """The current content of a live notice, which is a message that is edited as the state changes."""

    shown: tuple[ViewModel, ...]
    pings: tuple[int, ...] = ()


def fingerprint(*seen: object) -> int:
    """A checksum of what someone was shown. A button carries it, so that a stale press can be detected."""
    return zlib.crc32(repr(_values_only(seen)).encode())


def _values_only(seen: object) -> object:
    """Without the names of classes and fields, so that renaming one leaves posted buttons as they are."""
    if is_dataclass(seen):
        return tuple(_values_only(getattr(seen, field.name)) for field in fields(seen))
    if isinstance(seen, tuple):
        return tuple(map(_values_only, seen))
    if isinstance(seen, list):
        return list(map(_values_only, seen))
    if isinstance(seen, dict):
        return {key: _values_only(value) for key, value in seen.items()}
    return seen
