"""Asks the GM how each NPC resists, as it joins a scene.

An NPC's first defense fixes a goal's threshold, so the GM is asked before anyone attacks.
"""

from collections.abc import Sequence

from bot.services.games.demigod import sheet as sheets
from bot.services.spine.action import Action
from bot.services.spine.subjects import PREPARATION
from bot.services.spine.view_models import ViewModel
from bot.store.models.abilities import Ability
from bot.store.models.characters import Character
from rules import names
from rules.demigod.contests import Attack, default_defense
from rules.demigod.rolls import Pool
from rules.errors import within

# A button names one of these by its place.
SCOPES: tuple[tuple[Attack, ...], ...] = (("melee", "ranged"), ("charm",), ("mental",))
# As many as fit on one card.
MAX_ASKED = 3
MAX_OFFERED = 2


class NpcDefensePrompt(ViewModel):
    """The prompt that asks the GM which ability an NPC with no standing defense resists with."""

    who: str
    # Each one's id, name and rank.
    abilities: Sequence[tuple[int, str, int]]


def ask(act: Action, cast: Sequence[Character]) -> None:
    """Prompts the GM for each NPC that has abilities but no standing defense.

    Numbered copies are asked about once, under the name of their group.
    """
    bare = (each for each in cast if not each.has_a_player and not each.defenses)
    npcs = dict.fromkeys(act.peek(Character, each.template_id) or each for each in bare)
    cards = [_undefended(act, npc) for npc in npcs]
    cards = [card for card in cards if card.abilities]
    for card in cards[:MAX_ASKED]:
        act.whisper(card)
    if rest := cards[MAX_ASKED:]:
        act.advise(f"/defense does the same for {names.listed(each.who for each in rest)}.")


def _undefended(act: Action, npc: Character) -> NpcDefensePrompt:
    ranked = [each for each in sheets.load(act, npc).abilities if each.ranks]
    best = sorted(ranked, key=lambda each: -each.ranks)
    return NpcDefensePrompt(npc.name, [(each.id, each.name, each.ranks) for each in best[:MAX_OFFERED]])


def choose(act: Action, ability_id: int, scope: int) -> None:
    """Sets the ability as the standing defense of the NPC and its copies, against one of the `SCOPES`."""
    act.need_gm("choose how an NPC resists")
    ability = act.get(Ability, ability_id)
    npc = act.get(Character, ability.character_id)
    kinds = SCOPES[within("The kind", scope, 0, len(SCOPES) - 1)]
    attribute = default_defense(kinds[0], npc.stats)
    pool = Pool(attribute, npc.stats[attribute], ability.name, ability.ranks)
    for each in (npc, *act.all(Character, template_id=npc.id, retired=False)):
        each.defenses = {**each.defenses, **dict.fromkeys(kinds, pool.name)}
    act.tell(f"{npc.name} will resist {names.listed(kinds)} attacks with {pool.name}.", PREPARATION)
