"""A reader's map as a picture, with its description. It is made from their atlas alone, so it shows nothing more."""

from functools import lru_cache

from bot.services.places.atlas import Atlas, KnownPlace
from rules import names


def number(place: KnownPlace) -> str:
    """What a list gives before a name, and the picture in place of one that it cannot draw."""
    return f"{place.id + 1}. "


# Each page of a long list asks for the same picture.
@lru_cache(maxsize=8)
def png(atlas: Atlas) -> bytes:
    """Slow, and imports Pillow, so call it off the event loop."""
    from bot.ui.places import map_picture

    return map_picture.draw([map_picture.Spot(it.name, it.owner, it.explored) for it in atlas.places], atlas.links)


def described(atlas: Atlas) -> str:
    unexplored = sum(not each.explored for each in atlas.places)
    size = f"{names.count(len(atlas.places), 'place')} and {names.count(len(atlas.links), 'link')}"
    rest = f", with {unexplored:,} unexplored" if unexplored else ""
    return f"A map of {size}{rest}. The list below has each place and who holds it."
