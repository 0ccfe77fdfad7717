"""Autocomplete. Discord skips a command's checks for it, so each source is a service that knows who is asking."""

import inspect
import re
from collections.abc import Callable, Mapping, Sequence
from typing import Any

from discord import app_commands

from bot.services.spine.view_models import PRIVATE_MARK, Choice, mark_private
from bot.services.spine.visit import Visit
from bot.ui.spine import interactions
from bot.ui.spine.interactions import Interaction
from rules import names, stats
from rules.changes import NumberChange
from rules.errors import Refusal

MAX_CHOICES = 25
REMEMBERED = 30
MAX_PEOPLE_REMEMBERED = 5000

# What follows the number in a label such as `2 dice: 45.0% to work`, `40%: Net +900` or `5 (moderate)`.
_LABEL = re.compile(r"(?<=[\d%])\s*(?:di(?:ce|e)\b|xp\b)?\s*(?:(?::\s|\().*)?$", re.IGNORECASE | re.DOTALL)
Options = Sequence[str | Choice] | Mapping[str, int]


class Suggest(app_commands.Transformer[Any]):
    """A command option that autocompletes from a service, which is given the other options that it names.

    A `Choice` that is private is marked, and comes last.
    """

    def __init__(
        self, source: Callable[..., Options], *, number: str = "", signed: bool = False, several: bool = False
    ) -> None:
        """With `number`, which names it, the option is a whole number. It is text to Discord, since Android rejects a
        labelled suggestion for an integer, and a client may send the label in place of the value. If it is `signed`,
        the command is given a `NumberChange`.
        """
        self._source = source
        self._number = number
        self._several = several
        self._read = stats.change if signed else stats.number
        first, *self._others = inspect.signature(source).parameters
        self._needs_campaign = first == "ctx"

    async def transform(self, interaction: Interaction, value: str, /) -> str | int | NumberChange:
        if self._number:
            return self._read(_LABEL.sub("", value), self._number)
        # A client may send the label in place of the value.
        value = value.removesuffix(PRIVATE_MARK)
        if len(value) <= 100:
            _remember(interactions.runtime_of(interaction).recent, interaction.user.id, value)
        return value

    async def autocomplete(
        self, interaction: Interaction, value: int | float | str, /
    ) -> list[app_commands.Choice[Any]]:
        typed = {name: getattr(interaction.namespace, name) for name in self._others}
        filled = {name: each for name, each in typed.items() if isinstance(each, str) and each}

        def options(visit: Visit) -> Options:
            return self._source(visit.context() if self._needs_campaign else visit, **filled)

        runtime = interactions.runtime_of(interaction)
        try:
            found = await runtime.runner.read(interactions.caller_of(interaction), options)
        except Refusal:
            return []
        if isinstance(found, Mapping):
            return [app_commands.Choice(name=name, value=str(number)) for name, number in found.items()][:MAX_CHOICES]
        if self._several:
            before, comma, last = str(value).rpartition(",")
        else:
            before, comma, last = "", "", str(value)
        private = {str(each.value) for each in found if isinstance(each, Choice) and each.private}
        listed = [each if isinstance(each, str) else str(each.value) for each in found]
        choices = []
        for option in _ranked(listed, last, runtime.recent.get(interaction.user.id, []), private):
            whole = f"{before}{comma} {option}" if comma else option
            label = mark_private(whole, option in private)
            if len(label) <= 100:
                choices.append(app_commands.Choice(name=label, value=whole))
        return choices[:MAX_CHOICES]


def _remember(recent: dict[int, list[str]], user_id: int, value: str) -> None:
    """Put a value first among the user's recent ones. Past the limit, the user who has been idle longest is dropped."""
    used = recent.pop(user_id, [])
    newest_first = list(dict.fromkeys([names.key(value), *used]))
    recent[user_id] = newest_first[:REMEMBERED]
    if len(recent) > MAX_PEOPLE_REMEMBERED:
        del recent[next(iter(recent))]


def _ranked(options: Sequence[str], typed: str, recent: list[str], private: set[str]) -> list[str]:
    """The options that hold every word typed so far: an exact match, then the most recent, and private ones last."""
    wanted = names.key(typed)
    words = wanted.replace("+", " ").split()
    keys = {option: names.key(option) for option in options}
    age = {key: index for index, key in enumerate(recent)}
    fitting = (option for option, key in keys.items() if all(word in key for word in words))
    return sorted(
        fitting, key=lambda option: (keys[option] != wanted, option in private, age.get(keys[option], len(age)))
    )
