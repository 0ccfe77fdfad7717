"""/map: a list to tap through, and one place in full."""

from collections.abc import Sequence
from functools import partial

from bot.services.places import maps
from bot.services.places.atlas import KnownPlace
from bot.services.places.maps import Belief, Listed, MapView, PlaceView, mark
from bot.ui.places import news, pictures
from bot.ui.places.forms import EDIT
from bot.ui.spine import router
from bot.ui.spine.cards import Card, Sketch, draw
from bot.ui.spine.text import Line, Strong
from rules import names

# An order's card must fit one message, since it has no pages.
BRIEF_PLACES, BRIEF_FINDINGS, BRIEF_TEXT = 3, 2, 240

MAP = router.view("map", 1, maps.whole)
PLACE = router.view("place", 2, maps.one)


def gist(place: KnownPlace) -> str:
    facts = [place.terrain, place.owner and f"held by {place.owner}"] if place.explored else ["unexplored"]
    return " · ".join(filter(None, [*facts, place.teller and f"hearsay from {place.teller}"]))


@draw.register
def _map(shown: MapView, card: Card) -> None:
    places = shown.atlas.places
    card.title(f"{shown.who}'s map" if shown.who else "The whole map")
    card.source = MAP.link(shown.character_id)
    if places:
        card.blocks.append(Sketch("map.png", partial(pictures.png, shown.atlas), pictures.described(shown.atlas)))
    for place in places:
        line = Line((pictures.number(place), Strong(place.name), f" · {gist(place)}" if gist(place) else ""))
        card.item(PLACE.button("Look", shown.character_id, mark(place.name)), line)
    if not places:
        card.advice(
            "No places are known yet. Explore or scout." if shown.who else "No places yet. /place paste adds some."
        )


def _draw_facts(card: Card, place: KnownPlace) -> None:
    is_current = place.numbers is not None or not place.explored
    date = f" ({'as of ' if place.as_of else ''}{news.when(place.as_of)})"
    card.line(gist(place), "" if is_current or not gist(place) else date)
    if place.numbers and any(place.numbers):
        people, resources = place.numbers
        card.line(" · ".join(f"{name} {worth:,}" for name, worth in (("Population", people), *resources)))
    if place.truth:
        card.line(Strong("Truth:"), f" {place.truth}")
    news.draw_accounts(card, place.findings)


@draw.register
def _listed(shown: Listed, card: Card) -> None:
    card.title(pictures.number(shown.place) + shown.place.name)
    _draw_facts(card, shown.place)
    card.small(f"Leads to {names.listed(shown.beside)}" if shown.beside else "")


@draw.register
def _place(shown: PlaceView, card: Card) -> None:
    place, reader = shown.place, shown.character_id
    card.title(place.name)
    card.source = PLACE.link(reader, mark(place.name))
    _draw_facts(card, place)
    card.small(f"As {shown.who} knows it" if shown.who else "")
    if shown.beside:
        card.small("Leads to")
        card.buttons(*(PLACE.button(each.name, reader, mark(each.name)) for each in shown.beside))
    if shown.known_to:
        card.small("As it is known to")
        card.buttons(*(PLACE.button(name, who, mark(place.name)) for who, name in shown.known_to))
    card.rule()
    card.buttons(MAP.button("Map", reader), None if reader else EDIT.button("Edit", mark(place.name)))


def _brief(text: str) -> str:
    return text if len(text) <= BRIEF_TEXT else text[: BRIEF_TEXT - 1] + "…"


def draw_beliefs(card: Card, who: str, beliefs: Sequence[Belief]) -> None:
    for belief in beliefs[:BRIEF_PLACES]:
        truth, believed = belief.truth, belief.believed
        heading = Line((Strong(truth.name), f" · {gist(truth)}" if gist(truth) else ""))
        facts = Line((f"Truth: {_brief(truth.truth) or 'none written'}",))
        card.item(PLACE.button("Look", 0, mark(truth.name)), heading, facts)
        if believed is None or not believed.explored:
            card.small(f"{who} knows only its name." if believed else f"{who} has not heard of it.")
            continue
        if believed.owner != truth.owner:
            card.small(f"{who} believes that it is held by {believed.owner or 'nobody'}.")
        if not believed.findings:
            how = f"has heard of it from {believed.teller}" if believed.teller else "has seen it"
            card.small(f"{who} {how}, with nothing noted.")
        for account in believed.findings[-BRIEF_FINDINGS:]:
            card.small(f"{who} believes: {_brief(account.words)} ({news.dated(account)})")
    if rest := beliefs[BRIEF_PLACES:]:
        card.small(_brief(f"Also named, and on /map: {', '.join(each.truth.name for each in rest)}"))
