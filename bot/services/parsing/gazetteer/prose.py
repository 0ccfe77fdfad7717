"""Finds a population or links that a place's notes give in a plain sentence, with no label.

Players come to know a place's links, so anything less than plain stays in the truth, and the preview points to it.
"""

import re
from collections.abc import Mapping

from bot.services.parsing.gazetteer.entries import PlaceEntry
from rules import names
from rules.places import place_names

# A whole number of people, such as `1,200` or `2k`, but not part of "200-300" or "40%".
_COUNT = r"(?:[0-9]{1,3}(?:,[0-9]{3})+|[0-9]+(?:\.[0-9]+)?k|[0-9]+)(?![\w%–-]|[.,][0-9])"
_ABOUT = r"(?:~ ?|(?:about|around|some|roughly|nearly) )?"
# A population that is plainly stated, as in `population of about 900` or `home to 400 souls.`
_PLAIN_POPULATION = re.compile(
    rf"\bpop(?:ulation)?\.?(?: of| is)? {_ABOUT}(?P<labelled>{_COUNT})"
    rf"|(?:^|, |\bof |\bhome to ){_ABOUT}(?P<counted>{_COUNT}) (?:people|souls|inhabitants|residents)(?=[,.;)]|$)",
    re.IGNORECASE,
)
# Any mention of one, as in `400 souls drowned` or `population was once 900`.
_ANY_POPULATION = re.compile(
    r"[0-9][0-9,.k]* (?:people|souls|inhabitants|residents)|\bpop(?:ulation)?\b[^0-9\n]{1,15}[0-9][0-9,]*",
    re.IGNORECASE,
)
# A count of anything but time or distance, such as "60 fishers", may be its people.
# Matches `60 fishers`, but not "3 days".
_MANY = re.compile(
    r"(?<![\w,.])[0-9](?:[0-9,.]*[0-9])?k?\b"
    r"(?![,.][0-9]| (?:days?|hours?|weeks?|years?|miles?|leagues?|km))(?: [a-z]+)?"
)
# A sentence with one of these may be about another time, or about only some of the people.
# Matches in `it once had 900 people` or `a garrison of 200 souls`.
_DOUBT = re.compile(
    r"\b(?:once|was|were|had|former|formerly|ago|until|before|since|lost|loss|deaths?|killed|died|will|would|could"
    r"|cult|army|garrison|band|crew|camp|crowd|group|tribe|claims?|said)\b",
    re.IGNORECASE,
)
_LEADS_TO = r"borders(?: on)?|(?:roads?|leads?|links?|connects?|connected|next|adjacent) to|neighbou?rs|links"
# A whole sentence of links, such as `It borders Kessel and Varn` or `Roads to Oakford`.
_PLAIN_LINKS = re.compile(rf"(?:it (?:is |has )?)?(?:{_LEADS_TO}) (?P<places>.+)", re.IGNORECASE)
# Any words that may speak of a link, as in `north of Oakford` or `a ferry crosses`.
_ANY_LINK = re.compile(
    rf"\b(?:{_LEADS_TO}|(?:north|south|east|west|upstream|downstream) of|roads?|paths?|trails?|ferry|to|from)\b",
    re.IGNORECASE,
)
# Matches in `a hidden path` or `GM only`.
_SECRET = re.compile(r"\b(?:secrets?|secretly|hidden|GM|rumou?rs?|truth|spoiler)\b", re.IGNORECASE)
# Matches `Ruler: Tom` or `held by the Baron`.
_RULER = re.compile(
    r"\b(?:(?:ruler|lord|holder):|(?:ruled|held|owned|controlled) by:?) ([^.,;\n]{1,40})", re.IGNORECASE
)
# The end of a sentence or a line, as in `A town. It`, but not the stop of "St. Anne" or "pop. 200".
_SENTENCE_END = re.compile(r"(?<!\b[SMF]t)(?<!\b[Pp]op)[.!?](?: |$)|\n")


def _only_in_the_truth(words: str) -> str:
    return f"“{words}” is only in its truth. To set its population, write “Population: …”."


def _sentences(place: PlaceEntry) -> list[str]:
    return _SENTENCE_END.split("\n".join(place.notes))


def read_population(place: PlaceEntry) -> None:
    """Takes the one population that the notes plainly give, if no label has given it."""
    truth = place.details.get("truth", "")
    mentions = _ANY_POPULATION.findall(truth)
    if "population" in place.details:
        return
    if not mentions:
        if count := _MANY.search(truth):
            place.remarks.append(_only_in_the_truth(count[0]))
        return
    sentence = next((each for each in _SENTENCE_END.split(truth) if _ANY_POPULATION.search(each)), "")
    plain = _PLAIN_POPULATION.search(sentence)
    if plain and len(mentions) == 1 and not _DOUBT.search(sentence):
        place.give("population", plain["labelled"] or plain["counted"], place.line)
    else:
        place.remarks.append(_only_in_the_truth(mentions[0]))


def read_links(place: PlaceEntry, typed: str, pasted: Mapping[str, PlaceEntry]) -> None:
    """Takes a sentence such as "It borders Kessel and Varn", where each is in this paste, which `pasted` has by key.

    It takes none if what was `typed` of the place speaks of a secret, since the sentence may be part of that.
    """
    if _SECRET.search(typed):
        return
    for sentence in _sentences(place):
        plain = _PLAIN_LINKS.fullmatch(sentence.strip())
        listed = re.split(r",? (?:and|&) |, ", plain["places"]) if plain else []
        others = [pasted[names.key(each)] for each in listed if names.key(each) in pasted]
        if linked := [each.name for each in others if each is not place]:
            place.give("links", ", ".join(linked), place.line)


def point_to_owner(place: PlaceEntry) -> None:
    """Remarks on a ruler, who may be only a name in the story, or a character whose domain this is."""
    ruler = _RULER.search(place.details.get("truth", ""))
    if ruler and "owner" not in place.details:
        place.remarks.append(f"“{ruler[0]}” is only in its truth. For a character's domain, write “Owner: {ruler[1]}”.")


def _is_linked(one: PlaceEntry, other: PlaceEntry) -> bool:
    return bool(place_names.mentioned(one.details.get("links", ""), [other.name]))


def point_to_links(place: PlaceEntry, pasted: Mapping[str, PlaceEntry]) -> None:
    """Remarks on the places that its notes speak of as nearby, and to which it has no link."""
    sentences = [each for each in _sentences(place) if _ANY_LINK.search(each)]
    if not sentences:
        return
    spoken_of = place_names.mentioned(". ".join(sentences), (each.name for each in pasted.values()))
    others = [pasted[names.key(name)] for name in spoken_of if name != place.name]
    if unlinked := [each.name for each in others if not (_is_linked(place, each) or _is_linked(each, place))]:
        place.remarks.append(f"It is not linked to {names.listed(unlinked)}. For a link, write “Links: {unlinked[0]}”.")
