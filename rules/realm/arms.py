"""Tells from an item's name whether it is likely to be a weapon, armor or a shield."""

import re
from typing import Literal

from rules import names

# Matches `longbow`, `sling` or `throwing`.
_RANGED = r"(?:long|short|cross|war)?bow|sling|(?:hand)?gun|pistol|musket|rifle|arbalest|javelin|dart|throwing"
# Matches `greatsword`, `dagger` or `sabre`.
_MELEE = (
    r"\w*(?:sword|axe|hammer|spear|blade|staff)|ax|dagger|dirk|knife|knives|mace|maul|club|cudgel|flail|morningstar"
    r"|lance|pike|halberd|glaive|rapier|sab(?:er|re)|scimitar|cutlass|falchion|claymore|katana|trident|whip|weapon"
)
# Matches `armour`, `chainmail` or `breastplate`.
_ARMOR = r"armou?r|\w*mail|(?:breast)?plate|hauberk|cuirass|brigandine|gambeson|jerkin|helm(?:et)?"
_SHIELD = r"shield|buckler"


def _has(words: str, name: str) -> bool:
    return re.search(rf"\b(?:{words})s?\b", names.key(name)) is not None


def sounds_ranged(name: str) -> bool:
    return _has(_RANGED, name)


def likely_kind(name: str) -> Literal["weapon", "armor", "shield"] | None:
    if _has(_SHIELD, name):
        return "shield"
    if _has(_ARMOR, name):
        return "armor"
    return "weapon" if _has(f"{_RANGED}|{_MELEE}", name) else None
