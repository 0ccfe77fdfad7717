import base64
import io
import itertools
import re
import warnings

import pytest
from PIL import Image

from bot.ui.places import map_labels, map_layout
from bot.ui.places.map_picture import MapMarker, draw
from tests.benchmark.pictures import SHAPES, region
from tests.play.places.test_exploring import begin
from tests.play.scenery import attachment, read_all


async def picture(sitter, **options):
    return await attachment(await sitter("map", **options))


async def chronicle(sitter, edition):
    return (await attachment(await sitter("campaign chronicle", edition=edition))).decode()


async def test_a_picture_changes_only_with_what_its_reader_knows(table):
    gm, bob, mira, _ = await begin(table)
    assert not (await bob("map")).messages[0].attachments
    await gm("gm apply", effects="Bob: reveal Blackfen: Lights")
    seen = await bob("map")
    assert seen.private
    assert "1. Blackfen · marsh\n2. Oakford · unexplored" in seen
    gallery, _ = seen.messages[0].components
    assert gallery.items[0].description.startswith("A map of 2 places and 1 link, with 1 unexplored.")
    before, truth = await attachment(seen), await picture(gm)
    assert Image.open(io.BytesIO(before)).width == 3 * 360

    await gm("place set", name="Hidden Vale", links="Blackfen, Oakford")
    await gm("gm apply", effects="Mira: claim Blackfen")
    assert await picture(bob) == await picture(gm, character="Bob") == before
    assert len({before, truth, await picture(gm), await picture(mira)}) == 4
    assert await attachment(await bob.press("Map", await bob("map", place="Blackfen"))) == before
    await gm("gm apply", effects="Bob: reveal Blackfen: Banners")
    assert await picture(bob) != before


async def test_a_long_list_gives_the_number_of_every_name(table):
    gm, *_ = await begin(table)
    passes = "\n".join(f"龍門{n} (pass): Cold. Links: {f'龍門{n - 1}' if n else 'Oakford'}" for n in range(37))
    await gm.press("Confirm", await gm.fill(await gm("place paste"), text=passes))
    assert "40. 龍門36" in await read_all(gm, await gm("map"))


async def test_each_edition_of_the_chronicle_has_its_readers_map(table):
    gm, bob, _, _ = await begin(table)
    await gm("gm apply", effects="Bob: reveal Blackfen: Lights <b>move</b>\nMira: reveal Farhold: Ghosts")
    own, whole = await chronicle(bob, "player"), await chronicle(gm, "gm")
    for page, reader in ((own, bob), (whole, gm)):
        assert base64.b64decode(re.search('class="map" src="[^,]+,([^"]+)', page)[1]) == await picture(reader)
    places = own.partition('id="places"')[2]
    assert all(each in places for each in ("1. Blackfen", "Lights &lt;b&gt;move", "Leads to Oakford", "unexplored"))
    assert not any(each in own for each in ("Farhold", "Ghosts", "drowned god"))
    assert "A drowned god" in whole.partition('id="places"')[2]
    for page in (await chronicle(gm, "public"), await chronicle(bob, "public"), await chronicle(gm, "player")):
        assert not any(each in page for each in ("Blackfen", "Oakford", "Farhold", 'class="map"'))


@pytest.mark.parametrize("shape", SHAPES)
def test_places_keep_their_ground_and_their_distance_as_the_map_grows(shape):
    early, late = (map_layout.lay_out(size, region(size, shape)[1], 4) for size in (24, 40))
    # A piece may slide down to make room above it, but all of it together.
    for one, other in region(24, shape)[1]:
        assert late[one] - late[other] == pytest.approx(early[one] - early[other])
    for one, other in itertools.combinations(late, 2):
        assert abs(one.real - other.real) >= 1 or abs(one.imag - other.imag) > 0.99 * map_layout.ROW


@pytest.mark.parametrize("width", [3, 4, 5])
def test_forty_places_in_a_narrow_grid_have_no_links_that_cross(width):
    links = [(place - 1, place) for place in range(40) if place % width]
    links = sorted([*links, *((place - width, place) for place in range(width, 40))], key=max)
    points = map_layout.lay_out(40, links, 4)
    roads = [(points[one], points[other]) for one, other in links]
    assert not any(map_layout.cross(*one, *other) for one, other in itertools.combinations(roads, 2))


def test_a_link_that_is_found_between_old_places_moves_none():
    _, links = region(40, "tree")
    assert map_layout.lay_out(40, [*links, (2, 17), (5, 30)], 4) == map_layout.lay_out(40, links, 4)


def test_a_name_that_cannot_be_drawn_whole_has_its_number():
    for name in ("龍門", "القاهرة", "ירושלים", "दिल्ली", "🐉 Lair"):
        assert map_labels.label(name, 7, 82)[0] == ["No. 7"]
    for name in ("Новгород", "Ἀθῆναι", "$x^2$ \\a"):
        assert map_labels.label(name, 7, 82)[0] == [name]
    lines, size = map_labels.label("W" * 60, 7, 82)
    assert lines[0].startswith("7. W")
    assert max(map_labels.font(size).getlength(line) for line in lines) <= 82 * map_labels.SCALE


def test_owners_differ_by_more_than_color_and_no_name_upsets_the_drawing():
    assert map_labels.initials(["Bob", "Bran", "Brie", "王"]) == {"Bob": "B", "Bran": "Br", "Brie": "1", "王": "2"}
    spots = [MapMarker(name, name) for name in ("龍門", "$\\frac{$", "القاهرة", "W" * 60, "-", "ß")]
    with warnings.catch_warnings(action="error"):
        assert draw(spots, [(0, 1), (1, 2)]).startswith(b"\x89PNG")
