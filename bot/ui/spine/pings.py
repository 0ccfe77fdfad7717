"""Pings. A phone's notification shows nothing of a card, so a ping is sent as a plain line, then edited into one."""

from collections.abc import Sequence
from dataclasses import dataclass

import discord

from bot.ui.spine.cards import Card
from bot.ui.spine.text import Line, Mention, spaced
from rules import names

MAX_MENTIONS = 50
MAX_LINE = 150


@dataclass(frozen=True)
class Ping:
    """The users and roles that a message notifies, and the line that their notification shows."""

    users: Sequence[int] = ()
    roles: Sequence[int] = ()
    # What it is for, which may show on a locked screen.
    about: str = ""

    def __bool__(self) -> bool:
        return bool(self.users or self.roles)

    @property
    def mentions(self) -> list[Mention]:
        return [*map(Mention, self.users[:MAX_MENTIONS]), *(Mention(role, "@&") for role in self.roles)]

    @property
    def content(self) -> str:
        return Line((names.cut(self.about, MAX_LINE), *spaced(self.mentions))).markdown()

    @property
    def allowed(self) -> discord.AllowedMentions:
        """The mentions to allow. Pass them on every send and edit, since discord.py leaves its default off some.

        Discord works a message's mentions out again at each edit, and notifies nobody. So an edit must allow them
        again, or the message loses its highlight.
        """
        users = [discord.Object(each) for each in self.users[:MAX_MENTIONS]]
        roles = [discord.Object(each) for each in self.roles[:MAX_MENTIONS]]
        return discord.AllowedMentions(everyone=False, users=users, roles=roles, replied_user=False)


NO_PING = Ping()


def add_to(card: Card, users: Sequence[int], roles: Sequence[int], private: bool, label: str = "") -> Ping:
    """Mention them at the card's foot. The ping says what the card asks, or else its first line if that is public."""
    first = next((line.plain for line in card.lines if line.style != "prose" and not line.spoiler), "")
    headline = "" if private else first.partition("\n")[0]
    ping = Ping(users, roles, card.asks or headline or label or "There is something private for you.")
    card.small(*spaced(ping.mentions)[1:])
    return ping
