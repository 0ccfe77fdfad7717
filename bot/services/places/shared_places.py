"""Lets one character tell another what they know of a place."""

from typing import Any

from bot.services.places import atlas, findings, geography, maps
from bot.services.places.atlas import PlaceDescription
from bot.services.spine.action import Action
from bot.services.spine.context import Ref
from bot.services.spine.subjects import BetweenPlayers
from bot.services.spine.view_models import ViewModel
from bot.services.table import roster
from bot.store.history.changes import clone
from bot.store.models.places import Finding
from rules.errors import Refusal


class PlaceShared(ViewModel, kind="place shared"):
    """The event that one character passed their findings about a place to another, as hearsay."""

    teller: str
    hearer: str
    place: str
    accounts: tuple[PlaceDescription, ...]


def share(act: Action, name: str, to: str, ref: Ref | None = None) -> None:
    """Copies the teller's findings about a place to the hearer, as hearsay.

    The answer is the same whatever the hearer already knew, since that is their secret.
    """
    if ref is None and act.is_gm and not roster.own(act):
        raise Refusal("You have no character of your own here, so name who tells it in the teller option.")
    teller, hearer = roster.mine(act, ref), roster.find(act, to)
    if hearer is teller:
        raise Refusal(f"Name someone other than {teller.name} to tell.")
    if not act.is_gm:
        roster.check_in_play(teller)
    known = maps.pick(atlas.known_to(act, [teller]), name)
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
    shared = PlaceShared(teller.name, hearer.name, place.name, accounts)
    act.record(shared, BetweenPlayers([teller, hearer], f"Word of a place from {teller.name}"))
