"""Registries of the functions that fill the inbox, the live notices and the boards. Each feature adds its own."""

from collections.abc import Callable, Iterator

from bot.services.spine.action import Action
from bot.services.spine.context import Context
from bot.services.spine.view_models import InboxLine, LiveContent

Lister = Callable[[Context], Iterator[InboxLine]]
Drawer = Callable[[Context, int], LiveContent | None]
Poster = Callable[[Action], None]

INBOX: list[Lister] = []
TOPICS: dict[str, Drawer] = {}
BOARDS: dict[str, Poster] = {}


def inbox(lister: Lister) -> Lister:
    """Register a function that lists a feature's inbox lines in any game. A game's own are in its registry entry."""
    INBOX.append(lister)
    return lister


def topic(name: str) -> Callable[[Drawer], Drawer]:
    """Register a function that gives a live notice's content from its subject's id, or None to take it down."""
    return lambda drawer: TOPICS.setdefault(name, drawer)


def board(name: str) -> Callable[[Poster], Poster]:
    """Register a function that brings one kind of board up to date. A model names the boards that show its rows."""
    return lambda poster: BOARDS.setdefault(name, poster)
