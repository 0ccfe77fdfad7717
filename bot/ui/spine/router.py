"""One router takes every click and form. A `custom_id` is a kind and row ids, so nothing expires."""

import re
from collections.abc import Awaitable, Callable, Mapping
from dataclasses import dataclass
from typing import Any

from bot.services import jobs
from bot.services.jobs import Job
from bot.ui.spine import forms, interactions
from bot.ui.spine.cards import Button, Link, Look
from bot.ui.spine.forms import Form
from bot.ui.spine.interactions import Interaction
from bot.ui.spine.replies import Answer, Then
from rules.errors import Refusal

_NUMBER = r"-?[0-9]{1,16}"
_CUSTOM_ID = re.compile(rf"([a-z-]+)(?:@([0-9]{{1,4}}))?:([0-9]{{1,16}})((?::{_NUMBER})*)(?:\((.+)\))?(?:#[0-9]+)?")

Handler = Callable[[Interaction, int, tuple[int, ...], Mapping[str, str]], Awaitable[Answer]]
ROUTES: dict[str, "Route"] = {}
INBOX_BUTTONS: dict[str, tuple[str, "Route"]] = {}


@dataclass(frozen=True)
class Route:
    kind: str
    ids: int
    handle: Handler
    # For a form: the fields that it must bring, and those that it may.
    needs: tuple[str, ...] = ()
    takes: tuple[str, ...] = ()
    # Only a view may be asked for by page, since turning a page runs it again.
    pages: bool = False
    # Whether its buttons carry words, which it is given as if they were a form's field.
    has_words: bool = False

    def __post_init__(self) -> None:
        assert re.fullmatch("[a-z-]+", self.kind), self.kind
        assert self.kind not in ROUTES, self.kind
        ROUTES[self.kind] = self

    def link(self, *ids: int) -> Link:
        assert len(ids) == self.ids, self.kind
        return Link(self.kind, tuple(map(int, ids)))

    def button(self, label: str, *ids: int, look: Look = "secondary") -> Button:
        return Button(label, self.link(*ids), look)


def job(
    kind: str,
    ids: int,
    make: Callable[..., Job],
    then: Then = "reply",
    *,
    needs: str = "",
    takes: str = "",
    pages: bool = False,
) -> Route:
    async def handle(
        interaction: Interaction, campaign_id: int, args: tuple[int, ...], typed: Mapping[str, str]
    ) -> Answer:
        return await interactions.answer(interaction, make(*args, **typed), campaign_id, then)

    return Route(kind, ids, handle, tuple(needs.split()), tuple(takes.split()), pages)


def action(
    kind: str, ids: int, service: Callable[..., object], then: Then = "reply", *, needs: str = "", takes: str = ""
) -> Route:
    """Calls the service with the ids, and with a form's fields by name."""
    return job(kind, ids, lambda *args, **typed: jobs.doing(service, *args, **typed), then, needs=needs, takes=takes)


def view(
    kind: str, ids: int, service: Callable[..., Any], then: Then = "reply", *, needs: str = "", takes: str = ""
) -> Route:
    def make(*args: int, **typed: str) -> Job:
        return jobs.viewing(service, *args, **typed)

    return job(kind, ids, make, then, needs=needs, takes=takes, pages=True)


def opener(
    kind: str, ids: int, service: Callable[..., Any], build: Callable[[Any], Form | None], pages: bool = False
) -> Route:
    async def handle(interaction: Interaction, campaign_id: int, args: tuple[int, ...], _: Mapping[str, str]) -> Answer:
        return await interactions.form_answer(interaction, jobs.viewing(service, *args), build, campaign_id)

    return Route(kind, ids, handle, pages=pages)


def in_inbox(kind: str, label: str, route: Route) -> None:
    """Give the inbox's lines of this kind their button."""
    INBOX_BUTTONS[kind] = label, route


async def dispatch(interaction: Interaction) -> None:
    data: Any = interaction.data or {}
    is_form = "components" in data
    typed = forms.submitted(data["components"]) if is_form else {}

    async def work() -> Answer:
        match = _CUSTOM_ID.fullmatch(data.get("custom_id", ""))
        route = ROUTES.get(match[1]) if match else None
        ids = tuple(map(int, match[4].split(":")[1:])) if match else ()
        if not (match and route and _fits(route, ids, typed, is_form) and (route.pages or not match[2])):
            raise Refusal("That button or form is out of date. /inbox has fresh ones for whatever waits on you.")
        given = {"words": match[5] or ""} if route.has_words else typed
        answer = await route.handle(interaction, int(match[3]), ids, given)
        if match[2]:
            answer.page, answer.then = int(match[2]), "update"
        return answer

    await interactions.serve(interaction, work)


def _fits(route: Route, ids: tuple[int, ...], typed: Mapping[str, str], is_form: bool) -> bool:
    fields = {*route.needs, *route.takes}
    return len(ids) == route.ids and is_form == bool(fields) and set(route.needs) <= typed.keys() <= fields
