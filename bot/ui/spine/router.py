"""Routes every button press and submitted form to its handler."""

import re
from collections.abc import Awaitable, Callable
from dataclasses import dataclass, replace
from functools import partial
from typing import Any

from bot.services import jobs
from bot.services.jobs import Job
from bot.services.spine.requests import BY_OPENER, BY_ROUTE
from bot.services.table.roster import WhoActs
from bot.ui.spine import forms, interactions, modals, replies
from bot.ui.spine.cards import Button, Card, Look
from bot.ui.spine.interactions import Interaction
from bot.ui.spine.links import Link
from bot.ui.spine.replies import Answer, Then
from rules.errors import Refusal

_OUT_OF_DATE = "That button or form is out of date. /inbox has fresh ones for whatever waits on you."

# The buttons that act or show something at once. Those that open a form are declared by its request.
ROUTES: dict[str, "Route"] = {}
# For each kind of inbox line, its button's label and the kind of its link.
INBOX_BUTTONS: dict[str, tuple[str, str]] = {}


@dataclass(frozen=True)
class Route:
    """One kind of button, with its handler and the number of ids that it carries. Making one registers it."""

    kind: str
    ids: int
    handle: Callable[[Interaction, Link], Awaitable[Answer]]
    # Only a view may be asked for by page, since turning a page runs it again.
    pages: bool = False

    def __post_init__(self) -> None:
        assert re.fullmatch("[a-z-]+", self.kind), self.kind
        assert self.kind not in ROUTES, self.kind
        ROUTES[self.kind] = self

    def link(self, *ids: int) -> Link:
        assert len(ids) == self.ids, self.kind
        return Link(self.kind, tuple(map(int, ids)))

    def button(self, label: str, *ids: int, look: Look = "secondary") -> Button:
        return Button(label, self.link(*ids), look)


def job(kind: str, ids: int, make: Callable[..., Job], then: Then = "reply", *, pages: bool = False) -> Route:
    """A route that runs the job which `make` builds from the ids."""

    async def handle(interaction: Interaction, link: Link) -> Answer:
        return await interactions.answer(interaction, make(*link.ids), link.campaign_id, then)

    return Route(kind, ids, handle, pages)


def action(kind: str, ids: int, service: Callable[..., object], then: Then = "reply") -> Route:
    """A route that changes the campaign. It calls the service with the ids."""
    return job(kind, ids, partial(jobs.doing, service), then)


def view(kind: str, ids: int, service: Callable[..., Any], then: Then = "reply") -> Route:
    """A route that shows the caller what a read-only service returns."""
    return job(kind, ids, partial(jobs.viewing, service), then, pages=True)


def preview(kind: str, ids: int, service: Callable[..., Any], then: Then = "reply") -> Route:
    """The same, for a service that makes a trial."""
    return job(kind, ids, partial(jobs.previewing, service), then, pages=True)


def in_inbox(kind: str, label: str, route: Route | str) -> None:
    """Give the inbox's lines of this kind their button, which leads to a route or to a request's opener."""
    INBOX_BUTTONS[kind] = label, route if isinstance(route, str) else route.kind


async def dispatch(interaction: Interaction) -> None:
    """Answer a button press or a submitted form, by the route that its `custom_id` names."""
    data: Any = interaction.data or {}

    async def work() -> Answer:
        link = Link.read(data.get("custom_id", ""))
        if link is None:
            raise Refusal(_OUT_OF_DATE)
        interaction.extras["actor"] = link.actor
        try:
            return await _follow(interaction, link, data.get("components"))
        except WhoActs as question:
            card = Card(tone="ask")
            card.line("Who acts?")
            card.row(*(Button(name, replace(link, actor=each)) for each, name in question.able.items()), width=3)
            return Answer(private=card)

    await interactions.serve(interaction, work)


async def _follow(interaction: Interaction, link: Link, boxes: list[Any] | None) -> Answer:
    if boxes is not None and link.kind in BY_ROUTE:
        return await forms.sent(interaction, BY_ROUTE[link.kind].from_ids(link.ids), link, modals.entered(boxes))
    if boxes is None and link.kind in BY_OPENER:
        return await forms.pressed(interaction, BY_OPENER[link.kind].from_ids(link.ids), link)
    route = ROUTES.get(link.kind)
    if boxes is not None or route is None or len(link.ids) != route.ids or not (link.page is None or route.pages):
        raise Refusal(_OUT_OF_DATE)
    return replies.turned_to(await route.handle(interaction, link), link.page)
