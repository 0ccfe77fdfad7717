"""Turns a reader's atlas into the map's picture and its alt text. Neither can show more than the atlas holds."""

from functools import lru_cache

from bot.services.places.atlas import Atlas, KnownPlace
from rules import names


def number(place: KnownPlace) -> str:
    """Give the number that a list puts before a place's name, and the picture uses for a name that it cannot draw."""
    return f"{place.id + 1}. "


# Each page of a long list asks for the same picture.
@lru_cache(maxsize=8)
def png(atlas: Atlas) -> bytes:
    """Draw an atlas. This is slow, and imports Pillow, so call it off the event loop."""
    from bot.ui.places import map_picture

    spots = [map_picture.MapMarker(place.name, place.owner, place.explored) for place in atlas.places]
    return map_picture.draw(spots, atlas.links)


def alt_text(atlas: Atlas) -> str:
    """Describe the picture for those who cannot see it."""
    unexplored = sum(not each.explored for each in atlas.places)
    size = f"{names.count(len(atlas.places), 'place')} and {names.count(len(atlas.links), 'link')}"
    rest = f", with {unexplored:,} unexplored" if unexplored else ""
    return f"A map of {size}{rest}. The list below has each place and who holds it."
