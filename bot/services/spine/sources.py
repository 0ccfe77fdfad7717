"""Where features sign up to fill the inbox and the live notices, so that neither keeps a list of them."""

from collections.abc import Callable, Iterator

from bot.services.spine.action import Action
from bot.services.spine.context import Context
from bot.services.spine.view_models import Live, Waiting

Lister = Callable[[Context], Iterator[Waiting]]
Drawer = Callable[[Context, int], Live | None]
Poster = Callable[[Action], None]

INBOX: list[Lister] = []
TOPICS: dict[str, Drawer] = {}
BOARDS: dict[str, Poster] = {}


def inbox(lister: Lister) -> Lister:
    """Marks what lists a feature's lines of the inbox, in any game. A game's own are in its registry entry."""
    INBOX.append(lister)
    return lister


def topic(name: str) -> Callable[[Drawer], Drawer]:
    """Marks what gives a live notice's content from the id of its subject, or None to take it down."""
    return lambda drawer: TOPICS.setdefault(name, drawer)


def board(name: str) -> Callable[[Poster], Poster]:
    """Marks what has a kind of board brought up to date. A model names the boards that show its rows."""
    return lambda poster: BOARDS.setdefault(name, poster)
