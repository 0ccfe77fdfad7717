"""Makes the commands that a hint names into mentions, which fill in the command when they are tapped."""

import re
from collections.abc import Iterable

from discord import app_commands

# By each command's full name, the id that Discord gave it. Until it has, a name stays plain text.
_IDS: dict[str, int] = {}
# What is in quotation marks is someone's own text.
_NAMED = re.compile(r"“[^”]*”|(?<![^\s(])/([a-z]+)( [a-z]+)?\b")


def learn(known: Iterable[app_commands.AppCommand]) -> None:
    _IDS.clear()
    for top in known:
        parts = [each.name for each in top.options if isinstance(each, app_commands.AppCommandGroup)]
        _IDS.update(dict.fromkeys([f"{top.name} {part}" for part in parts] or [top.name], top.id))


def _mention(match: re.Match[str]) -> str:
    for name in (match[0][1:], match[1]) if match[1] else ():
        if name in _IDS:
            return f"</{name}:{_IDS[name]}>{match[0][len(name) + 1 :]}"
    return match[0]


def mentioned(markdown: str) -> str:
    return _NAMED.sub(_mention, markdown)
