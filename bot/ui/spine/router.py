"""Routes every button press and submitted form to its handler. A `custom_id` holds only ids, so nothing expires."""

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
_CUSTOM_ID = re.compile(
    r"(?P<kind>[a-z-]+)"
    r"(?:@(?P<page>[0-9]{1,4}))?"
    r":(?P<campaign>[0-9]{1,16})"
    rf"(?P<ids>(?::{_NUMBER})*)"
    r"(?:\((?P<words>.+)\))?"
    # A suffix that only makes the id unique.
    r"(?:#[0-9]+)?"
)
_OUT_OF_DATE = "That button or form is out of date. /inbox has fresh ones for whatever waits on you."

Handler = Callable[[Interaction, int, tuple[int, ...], Mapping[str, str]], Awaitable[Answer]]
ROUTES: dict[str, "Route"] = {}
INBOX_BUTTONS: dict[str, tuple[str, "Route"]] = {}


@dataclass(frozen=True)
class Route:
    """One kind of button or form, with its handler and the number of ids that it carries. Making one registers it."""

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
    """A route that runs the job which `make` builds from the ids and a form's fields."""

    async def handle(
        interaction: Interaction, campaign_id: int, args: tuple[int, ...], typed: Mapping[str, str]
    ) -> Answer:
        return await interactions.answer(interaction, make(*args, **typed), campaign_id, then)

    return Route(kind, ids, handle, tuple(needs.split()), tuple(takes.split()), pages)


def action(
    kind: str, ids: int, service: Callable[..., object], then: Then = "reply", *, needs: str = "", takes: str = ""
) -> Route:
    """A route that changes the campaign. It calls the service with the ids, and with a form's fields by name."""
    return job(kind, ids, lambda *args, **typed: jobs.doing(service, *args, **typed), then, needs=needs, takes=takes)


def view(
    kind: str, ids: int, service: Callable[..., Any], then: Then = "reply", *, needs: str = "", takes: str = ""
) -> Route:
    """A route that shows the caller what a read-only service returns."""

    def make(*args: int, **typed: str) -> Job:
        return jobs.viewing(service, *args, **typed)

    return job(kind, ids, make, then, needs=needs, takes=takes, pages=True)


def opener(
    kind: str, ids: int, service: Callable[..., Any], build: Callable[[Any], Form | None], pages: bool = False
) -> Route:
    """A route that opens the form which `build` makes from what a read-only service returns."""

    async def handle(interaction: Interaction, campaign_id: int, args: tuple[int, ...], _: Mapping[str, str]) -> Answer:
        return await interactions.form_answer(interaction, jobs.viewing(service, *args), build, campaign_id)

    return Route(kind, ids, handle, pages=pages)


def in_inbox(kind: str, label: str, route: Route) -> None:
    """Give the inbox's lines of this kind their button."""
    INBOX_BUTTONS[kind] = label, route


async def dispatch(interaction: Interaction) -> None:
    """Answer a button press or a submitted form, by the route that its `custom_id` names."""
    data: Any = interaction.data or {}
    is_form = "components" in data
    typed = forms.submitted(data["components"]) if is_form else {}

    async def work() -> Answer:
        match = _CUSTOM_ID.fullmatch(data.get("custom_id", ""))
        if match is None or match["kind"] not in ROUTES:
            raise Refusal(_OUT_OF_DATE)
        route = ROUTES[match["kind"]]
        ids = tuple(int(each) for each in match["ids"].split(":")[1:])
        page = match["page"]
        if not _fits(route, ids, typed, is_form) or (page and not route.pages):
            raise Refusal(_OUT_OF_DATE)
        given = {"words": match["words"] or ""} if route.has_words else typed
        answer = await route.handle(interaction, int(match["campaign"]), ids, given)
        if page:
            answer.page = int(page)
            answer.then = "update"
        return answer

    await interactions.serve(interaction, work)


def _fits(route: Route, ids: tuple[int, ...], typed: Mapping[str, str], is_form: bool) -> bool:
    """Whether what came has the ids and the fields that the route expects."""
    fields = {*route.needs, *route.takes}
    return len(ids) == route.ids and is_form == bool(fields) and set(route.needs) <= typed.keys() <= fields
