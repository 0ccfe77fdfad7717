"""The cards for /map: a list of places to tap through, and one place in full."""

from collections.abc import Sequence
from functools import partial

from bot.services.places import maps
from bot.services.places.atlas import KnownPlace
from bot.services.places.maps import Belief, GazetteerEntry, MapView, PlaceView, mark
from bot.services.places.place_edits import SetPlace
from bot.services.places.shared_places import SharePlace
from bot.ui.places import news, pictures
from bot.ui.spine import router
from bot.ui.spine.cards import Card, LazyPicture, draw, form_button
from bot.ui.spine.text import Line, Strong
from rules import names

# An order's card must fit one message, since it has no pages.
BRIEF_PLACES = 3
BRIEF_FINDINGS = 2
BRIEF_TEXT = 240

MAP = router.view("map", 1, maps.whole)
PLACE = router.view("place", 2, maps.one)


def gist(place: KnownPlace) -> str:
    """Sum a place up by its terrain, its owner and whoever told of it."""
    facts = []
    if place.explored:
        if place.terrain:
            facts.append(place.terrain)
        if place.owner:
            facts.append(f"held by {place.owner}")
    else:
        facts.append("unexplored")
    if place.teller:
        facts.append(f"hearsay from {place.teller}")
    return " · ".join(facts)


def _gist_after_name(place: KnownPlace) -> str:
    summary = gist(place)
    return f" · {summary}" if summary else ""


@draw.register
def _map(shown: MapView, card: Card) -> None:
    places = shown.atlas.places
    card.title(f"{shown.who}'s map" if shown.who else "The whole map")
    card.source = MAP.link(shown.character_id)
    if places:
        card.blocks.append(LazyPicture("map.png", partial(pictures.png, shown.atlas), pictures.alt_text(shown.atlas)))
    for place in places:
        line = Line((pictures.number(place), Strong(place.name), _gist_after_name(place)))
        card.item(PLACE.button("Look", shown.character_id, mark(place.name)), line)
    if not places:
        if shown.who:
            card.advice("No places are known yet. Explore or scout.")
        else:
            card.advice("No places yet. /place paste adds some.")


def _draw_facts(card: Card, place: KnownPlace) -> None:
    is_current = place.numbers is not None or not place.explored
    summary = gist(place)
    if is_current or not summary:
        date = ""
    elif place.as_of:
        date = f" (last known in {news.when(place.as_of)})"
    else:
        date = f" ({news.when(place.as_of)})"
    card.line(summary, date)
    if place.numbers and any(place.numbers):
        people, resources = place.numbers
        figures = [("Population", people), *resources]
        card.line(" · ".join(f"{name} {amount:,}" for name, amount in figures))
    if place.truth:
        card.line(Strong("Truth:"), f" {place.truth}")
    news.draw_accounts(card, place.findings)


@draw.register
def _listed(shown: GazetteerEntry, card: Card) -> None:
    card.title(pictures.number(shown.place) + shown.place.name)
    _draw_facts(card, shown.place)
    if shown.beside:
        card.small(f"Leads to {names.listed(shown.beside)}")


@draw.register
def _place(shown: PlaceView, card: Card) -> None:
    place = shown.place
    reader = shown.character_id
    card.title(place.name)
    card.source = PLACE.link(reader, mark(place.name))
    _draw_facts(card, place)
    if shown.who:
        card.small(f"This is what {shown.who} knows of it.")
    if shown.beside:
        card.small("Leads to:")
        card.buttons(*(PLACE.button(each.name, reader, mark(each.name)) for each in shown.beside))
    if shown.known_to:
        card.small("See what each of these knows of it:")
        card.buttons(*(PLACE.button(name, who, mark(place.name)) for who, name in shown.known_to))
    card.rule()
    card.buttons(
        MAP.button("Map", reader),
        form_button("Share", SharePlace(teller=reader, place=mark(place.name)))
        if reader
        else form_button("Edit", SetPlace(name=mark(place.name))),
    )


def draw_beliefs(card: Card, who: str, beliefs: Sequence[Belief]) -> None:
    """Add the truth about the places that an order names, and what its character believes of each."""
    for belief in beliefs[:BRIEF_PLACES]:
        truth, believed = belief.truth, belief.believed
        heading = Line((Strong(truth.name), _gist_after_name(truth)))
        facts = Line((f"Truth: {names.cut(truth.truth, BRIEF_TEXT) or 'none written'}",))
        card.item(PLACE.button("Look", 0, mark(truth.name)), heading, facts)
        if believed is None:
            card.small(f"{who} has not heard of it.")
            continue
        if not believed.explored:
            card.small(f"{who} knows only its name.")
            continue
        if believed.owner != truth.owner:
            card.small(f"{who} believes that it is held by {believed.owner or 'nobody'}.")
        if not believed.findings:
            how = f"has heard of it from {believed.teller}" if believed.teller else "has seen it"
            card.small(f"{who} {how}, with nothing noted.")
        for account in believed.findings[-BRIEF_FINDINGS:]:
            card.small(f"{who} believes: {names.cut(account.words, BRIEF_TEXT)} ({news.dated(account)})")
    if len(beliefs) > BRIEF_PLACES:
        others = ", ".join(belief.truth.name for belief in beliefs[BRIEF_PLACES:])
        card.small(names.cut(f"Also named, and on /map: {others}", BRIEF_TEXT))
