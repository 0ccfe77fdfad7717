"""Word lists, and tests on them, that tell a place's name from a label, a title or a heading over notes."""

import re
from itertools import takewhile
from typing import Literal

from rules import names

Detail = Literal["truth", "links", "terrain", "type", "owner", "population", "resources"]
# An inn has an owner and a type, but only a place has these.
PLACE_DETAILS: set[Detail] = {"population", "terrain", "links"}


def _phrases(text: str) -> frozenset[str]:
    return frozenset(each.strip() for each in text.split(","))


_LABELS: dict[Detail, str] = {
    "truth": "truth, secret, notes, note, description",
    "links": (
        "links, link, links to, linked to, leads to, next to, neighbors, neighbours, neighbor, neighbour, exits, "
        "connections, connects to, connected to, adjacent, adjacent to, roads to, road to"
    ),
    "terrain": "terrain",
    # It is the terrain unless that is given too.
    "type": "type",
    "owner": "owner, owned by, held by",
    "population": "population, pop, people, inhabitants, residents",
    "resources": "resources, resource",
}
LABELS = {label: detail for detail, labels in _LABELS.items() for label in _phrases(labels)}

# What the column of names may be headed. A table that has several uses the one from the earliest set.
NAME_HEADINGS = (
    _phrases("name, names, placename"),
    _phrases("burg, burgs, settlement, settlements, place, places"),
    _phrases("town, towns, city, cities, village, villages, hamlet"),
    _phrases("location, locations, site, landmark, locale, poi, point of interest, title, holding, fief, stronghold"),
    _phrases("region, area, province"),
)

# Subjects of notes. A heading or a label made only of these is never a place.
_SUBJECTS = _phrases(
    "about, adventure, allies, alignment, appearance, architecture, army, atmosphere, background, business, "
    "businesses, calendar, cast, character, climate, clue, complication, conflict, content, crime, culture, custom, "
    "danger, defence, defense, demographic, denizen, description, detail, district, economy, encounter, enemies, "
    "event, export, fact, faction, faith, fauna, feature, festival, figure, flora, folk, founded, garrison, "
    "geography, glance, good, gossip, government, guild, hazard, history, hook, idea, import, impression, index, "
    "industry, info, infobox, information, inhabitant, inn, introduction, intro, job, language, law, layout, lead, "
    "leader, leadership, legend, link, loot, lore, mayor, military, monster, mood, neighbor, neighbour, news, note, "
    "npc, organisation, organization, overview, people, personalities, plot, politics, population, problem, quest, "
    "quirk, race, read aloud, reeve, reference, related, relation, religion, resident, resource, road, route, ruler, "
    "rumor, rumour, secret, see also, seed, service, shop, sight, situation, size, smell, society, sound, source, "
    "stat, statistic, status, summary, table, tag, tavern, terrain, thread, threat, timeline, todo, trade, travel, "
    "treasure, trivia, trouble, truth, twist, type, vibe, wealth, weather, connection, exit, owner, ruled by, "
    "known for, getting there, what's really going on, aliases, alias, aka, to do, nearby, surroundings, notable, "
    "author, created, updated, last updated, version, nb, ps, edit, house rules, rules, power, time, distance"
)
# These make a subject of whatever they are in, as in “Tavern rumors”, though not of “Cave of Secrets”.
_SURE_SUBJECTS = _phrases(
    "appendix, changelog, description, economy, encounters, factions, geography, government, history, hooks, ideas, "
    "npcs, overview, population, quests, recap, residents, rumors, rumours, secrets, session, timeline"
)
_QUESTIONS = _phrases("how, what, what's, when, where, who, who's, why")
_FILLERS = _phrases(
    "a, and, at, current, dm, dm's, first, general, gm, gm's, important, key, known, local, main, major, minor, "
    "nearby, neighboring, neighbouring, notable, of, only, other, player, quick, random, recent, session, "
    "smaller, story, the, &"
)
# Subjects whose lines tell of the place itself. Under any other, “Owner: Mara” may be the owner of an inn.
_OWN_FACTS = _phrases(
    "about, demographic, description, detail, economy, fact, geography, glance, government, info, infobox, "
    "information, note, overview, stat, statistic, summary, travel"
)

# Headings over several places. The first are never the parts of one place, and the second may be.
_SETTLEMENTS = _phrases(
    "burgs, cities, forests, gazetteer, hamlets, hexes, islands, kingdoms, name, provinces, regions, settlements, "
    "strongholds, towns, villages, wilderness"
)
_SITES = _phrases(
    "areas, buildings, castles, dungeons, forts, interest, landmarks, locales, locations, places, points, ruins, "
    "sites, temples"
)
_TITLES = _phrases(
    "atlas, borderlands, campaign, continent, duchy, empire, gazetteer, guide, hexcrawl, kingdom, lands, list, "
    "locations, map, marches, notes, places, province, realm, region, regions, setting, settlements, towns, villages, "
    "world"
)
_QUARTERS = _phrases("north, south, east, west")

_TERRAINS = _phrases(
    "abbey, barrow, bay, bog, bridge, camp, capital, castle, cave, city, cliff, coast, crossing, desert, down, "
    "dungeon, farm, farmland, fen, ford, forest, fort, fortress, grassland, grove, hamlet, harbor, harbour, heath, "
    "hill, island, jungle, keep, lake, marsh, mine, monastery, moor, mountain, oasis, outpost, pass, plain, port, "
    "river, ruin, settlement, shrine, steppe, stronghold, swamp, tower, town, tundra, valley, village, wasteland, "
    "wood, woodland"
)

_PARTS_OF_A_TOWN = _phrases(
    "alehouse, church, district, docks, forge, guildhall, inn, market, quarter, shop, smithy, square, street, tavern, "
    "temple, ward"
)

_PARTICLES = _phrases("a, am, and, at, by, da, de, del, der, di, du, el, en, in, la, le, of, on, sur, the, upon, von")
_VERBS = _phrases("is, are, was, were, has, have, had, will, can")
_MOST_WORDS = 8


def _words(text: str) -> list[str]:
    return re.findall(r"[\w'&]+", names.key(text))


def _is_among(word: str, known: frozenset[str]) -> bool:
    return word in known or word.removesuffix("s") in known


def _main_words(text: str) -> list[str]:
    return [word for word in _words(text) if word not in _FILLERS]


def label_of(text: str) -> Detail | None:
    return LABELS.get(names.key(text).rstrip(".:"))


def _has_a_sure_subject(text: str) -> bool:
    if is_a_sentence(text) or sounds_like_a_title(text):
        return False
    return any(word in _SURE_SUBJECTS for word in takewhile(lambda word: word != "of", _words(text)))


def is_a_question(text: str) -> bool:
    return text.endswith("?") or names.key(text).partition(" ")[0] in _QUESTIONS


def is_subject(text: str) -> bool:
    """Whether it is a subject of notes, such as “Rumors” or “Notable NPCs”. “The Inn” and “Trade Road” are names."""
    if label_of(text) or " ".join(_words(text)) in _SUBJECTS:
        return True
    if _has_a_sure_subject(text):
        return True
    main = _main_words(text)
    if not main or not all(_is_among(word, _SUBJECTS) for word in main):
        return False
    ends_in_a_site = main[-1] in ("inn", "tavern", "road", "district", "guild", "shop", "sound", "garrison", "table")
    return not ends_in_a_site or (len(main) == 1 and _words(text)[0] != "the")


def has_own_facts(subject: str) -> bool:
    return any(_is_among(word, _OWN_FACTS) for word in _words(subject))


def is_group(text: str) -> bool:
    """Whether it heads several places, as “Towns and villages” or “Points of interest” does."""
    main = _main_words(text)
    return bool(main) and all(word in _SETTLEMENTS | _SITES for word in main)


def is_group_of_settlements(text: str) -> bool:
    words = _words(text)
    return is_group(text) and not is_group_within_a_place(text) and any(word in _SETTLEMENTS for word in words)


def is_group_within_a_place(text: str) -> bool:
    """Whether it is a group such as “Notable locations”, which a town's notes have more often than a region's."""
    found = set(_words(text))
    is_of_sites = bool(found & {"notable", "interest", "buildings"}) and not found & _SETTLEMENTS
    return is_group(text) and (is_of_sites or bool(found & {"nearby", "neighboring", "neighbouring"}))


def sounds_like_a_title(text: str) -> bool:
    main = _main_words(text)
    is_a_quarter = len(main) == 1 and main[0] in _QUARTERS
    return is_a_quarter or any(word in _TITLES for word in main)


def names_a_document(text: str) -> bool:
    return any(word in ("campaign", "gazetteer", "list", "notes") for word in _words(text))


def _noun(text: str) -> str:
    """The main noun, such as “town” in “market town, walled”. That of “village elder” is not “village”."""
    before_any_aside = re.split(r"[,;/]| (?:of|on|in|by) ", text)[0]
    words = _words(before_any_aside)
    return words[-1] if words else ""


def is_part_of_a_town(text: str) -> bool:
    return _noun(text) in _PARTS_OF_A_TOWN


def is_a_settlement(text: str) -> bool:
    return _noun(text) in ("city", "hamlet", "town", "village")


def is_a_terrain(text: str) -> bool:
    return _is_among(_noun(text), _TERRAINS)


def small_words(text: str) -> int:
    """How many words lack the capital that they would have in a name."""
    return sum(word[0].islower() and word not in _PARTICLES and "'" not in word[:2] for word in text.split())


def is_a_sentence(text: str) -> bool:
    words = text.split()
    if len(text) > names.MAX_NAME or len(words) > _MOST_WORDS or any(word in _VERBS for word in words):
        return True
    # A stop after a word, as in “A town. Walled”, or at the very end.
    return bool(re.search(r" \w{3,}[.!?] |[.!?…][\"”']?$", text))
