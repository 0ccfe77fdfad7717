"""Every kind of button and form that the bot answers to: the router's own, and those that requests declare."""

from dataclasses import dataclass

from bot import cogs
from bot.services.spine.requests import BY_OPENER, BY_ROUTE
from bot.ui.spine.router import ROUTES

cogs.commands()


@dataclass(frozen=True)
class Kind:
    name: str
    ids: int
    # For a form and for a button that opens one.
    request: type | None = None
    is_form: bool = False


KINDS = {name: Kind(name, route.ids) for name, route in ROUTES.items()}
KINDS |= {name: Kind(name, len(request.id_fields), request) for name, request in BY_OPENER.items()}
KINDS |= {name: Kind(name, len(request.id_fields), request, is_form=True) for name, request in BY_ROUTE.items()}
assert len(KINDS) == len(ROUTES) + len(BY_OPENER) + len(BY_ROUTE), "Two routes have one name"
