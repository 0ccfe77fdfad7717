"""Registries of what fills the inbox, the live notices, the boards and formulas. Features add their own."""

from collections.abc import Callable, Iterator

from bot.services.spine.action import Action
from bot.services.spine.context import Context
from bot.services.spine.view_models import InboxLine, LiveContent
from bot.store.models.campaigns import System
from bot.store.models.characters import Character

Lister = Callable[[Context], Iterator[InboxLine]]
Drawer = Callable[[Context, int], LiveContent | None]
Poster = Callable[[Action], None]
SheetReader = Callable[[Context, Character, str], tuple[str, int] | None]

INBOX: list[Lister] = []
TOPICS: dict[str, Drawer] = {}
BOARDS: dict[str, Poster] = {}
SHEET_READERS: dict[System, SheetReader] = {}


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


def sheet_reader(system: System) -> Callable[[SheetReader], SheetReader]:
    """Register the function that gives a formula a number of that game's sheet, with its proper name, if it has one."""
    return lambda reader: SHEET_READERS.setdefault(system, reader)
