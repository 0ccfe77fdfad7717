"""Lets one character tell another what they know of a place."""

from collections.abc import Sequence
from typing import Annotated, Any

from bot.services.places import atlas, findings, geography, maps
from bot.services.places.atlas import PlaceDescription
from bot.services.spine.action import Action
from bot.services.spine.boxes import Pick
from bot.services.spine.context import Context, Ref
from bot.services.spine.requests import Form, Request
from bot.services.spine.subjects import BetweenPlayers
from bot.services.spine.view_models import ViewModel, defaults_suffice
from bot.services.table import roster
from bot.store.history.changes import clone
from bot.store.models.places import Finding, Place
from rules import names
from rules.errors import Refusal


class PlaceShared(ViewModel, kind="place shared"):
    """The event that one character passed their findings about a place to another, as hearsay."""

    is_story = True
    upgrades = (defaults_suffice,)

    teller: str
    hearer: str
    place: str
    accounts: tuple[PlaceDescription, ...]
    # Whatever else was passed on, such as its terrain.
    facts: tuple[str, ...] = ()


def _facts(ctx: Context, about: Sequence[Finding]) -> tuple[str, ...]:
    """What the newest of these findings says of a place, besides its words."""
    explored = [each for each in about if each.explored]
    if not explored:
        return ("Only its name",)
    newest = max(explored, key=lambda each: (each.turn, each.source))
    leads = [place.name for each in newest.leads if (place := ctx.peek(Place, each))]
    facts = [newest.terrain, f"held by {newest.owner or 'nobody'}", leads and f"leads to {names.listed(leads)}"]
    return tuple(str(each) for each in facts if each)


class SharePlace(Request, route="share-place"):
    """Copies the teller's findings about a place to the hearer, as hearsay.

    The answer is the same whatever the hearer already knew, since that is their secret.
    """

    teller: Ref | None = None
    # Its name, or its `maps.mark`.
    place: Ref = 0
    character: Annotated[Ref, Pick("Whom you tell", about="Only you two and the GM can see it.", required=True)] = ""

    def form(self, ctx: Context) -> Form:
        teller = roster.mine(ctx, self.teller)
        known = maps.pick(atlas.known_to(ctx, [teller]), self.place)
        others = [each for each in roster.visible(ctx) if each.in_play and each is not teller]
        if not others:
            raise Refusal("There is nobody else to tell.")
        form = Form(self, f"Share {known.name}", "They learn all that you have found there.", depends_on=known.findings)
        form.offer("character", roster.as_choices(ctx, sorted(others, key=lambda each: not each.is_pc)))
        return form

    def carry_out(self, act: Action) -> None:
        if self.teller is None and act.is_gm and not roster.own(act):
            raise Refusal("You have no character of your own here, so name who tells it in the teller option.")
        teller, hearer = roster.mine(act, self.teller), roster.find(act, self.character)
        if hearer is teller:
            raise Refusal(f"Name someone other than {teller.name} to tell.")
        if not act.is_gm:
            roster.check_in_play(teller)
        known = maps.pick(atlas.known_to(act, [teller]), self.place)
        place = geography.find(act, known.name)
        heard = {each.source for each in act.all(Finding, character_id=hearer.id, place_id=place.id)}
        theirs = act.all(Finding, character_id=teller.id)
        now = findings.turn_now(act)
        about = [each for each in theirs if each.place_id == place.id]
        hearsay: dict[str, Any] = {"character_id": hearer.id, "teller": teller.name, "told_in": now, "name": place.name}
        for finding in about:
            if finding.source not in heard:
                act.add(clone(act.use(finding), origin=finding.source, **hearsay))
        if not about:
            act.use(next(each for each in theirs if place.id in each.leads))
            if not heard:
                act.add(Finding(place_id=place.id, turn=now, explored=False, **hearsay))
        accounts = tuple(
            dict.fromkeys(PlaceDescription(each.words, each.turn, teller.name, now) for each in known.findings)
        )
        shared = PlaceShared(teller.name, hearer.name, place.name, accounts, _facts(act, about))
        act.record(shared, BetweenPlayers([teller, hearer], f"Word of a place from {teller.name}"))
