"""Makes the commands that a hint names into mentions, which fill in the command when they are tapped."""

import re
from collections.abc import Iterable

from discord import app_commands

# By each command's full name, the id that Discord gave it. Until it has, a name stays plain text.
_IDS: dict[str, int] = {}
# What is in quotation marks is someone's own text.
_NAMED = re.compile(r"“[^”]*”|(?<![^\s(])/([a-z]+)( [a-z]+)?\b")


def learn(known: Iterable[app_commands.AppCommand]) -> None:
    """Remember the id that Discord gave each command."""
    _IDS.clear()
    for top in known:
        subcommands = [each.name for each in top.options if isinstance(each, app_commands.AppCommandGroup)]
        if not subcommands:
            _IDS[top.name] = top.id
        for subcommand in subcommands:
            _IDS[f"{top.name} {subcommand}"] = top.id


def _mention(match: re.Match[str]) -> str:
    text, first_word = match[0], match[1]
    if not first_word:
        return text
    # The second word is either a subcommand or just the next word of the sentence.
    for name in (text.removeprefix("/"), first_word):
        if name in _IDS:
            rest = text.removeprefix(f"/{name}")
            return f"</{name}:{_IDS[name]}>{rest}"
    return text


def mentioned(markdown: str) -> str:
    return _NAMED.sub(_mention, markdown)
