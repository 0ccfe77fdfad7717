"""Which NPCs a player knows of: those who are before them now, and those whom they have seen."""

from collections.abc import Iterable

from bot.services.spine import hearing
from bot.services.spine.action import Action
from bot.services.spine.concerns import Concern
from bot.services.spine.rooms import can_watch
from bot.services.spine.seat import Seat
from bot.store.models.battles import Battle, Commander
from bot.store.models.characters import Character
from bot.store.models.domains import Domain
from bot.store.models.scenes import Presence, Scene, Sighting


def in_scenes(seat: Seat) -> set[int]:
    """The ids of the characters in the scenes that the caller can watch."""
    watched = {scene.id for scene in seat.all(Scene, open=True) if can_watch(seat, scene)}
    return {presence.character_id for presence in seat.all(Presence) if presence.scene_id in watched}


def named_in(seat: Seat, battle: Battle) -> set[int]:
    """The ids of the characters whom a battle names: its heroes, and the holders of the domains that fight in it."""
    seat.load(Domain)
    ids = set()
    for commander in seat.all(Commander, battle_id=battle.id):
        if commander.character_id:
            ids.add(commander.character_id)
        if commander.domain_id:
            ids.add(seat.get(Domain, commander.domain_id).character_id)
    return ids


def known(seat: Seat, npcs: Iterable[Character]) -> set[int]:
    """The ids of those of these NPCs whom the caller knows of. One who is renamed out of sight is a stranger again."""
    in_sight = in_scenes(seat)
    for battle in seat.all(Battle, open=True):
        if seat.sees(battle.audience):
            in_sight |= named_in(seat, battle)
    seen = {(each.character_id, each.name) for each in seat.all(Sighting) if seat.sees(each.audience)}
    return {npc.id for npc in npcs if npc.id in in_sight or (npc.id, npc.name) in seen}


def remember(act: Action, characters: Iterable[Character], where: Concern) -> None:
    """Those who can watch a scene or a battle go on knowing these characters after it.

    An enemy's numbered copies leave play with their scene, so they are left out.
    """
    npcs = [each for each in characters if not each.is_pc and (each.ally or not each.template_id)]
    if not npcs:
        return
    act.about(where)
    act.load(Sighting)
    audience = hearing.audience(act, act.hearers())
    for npc in npcs:
        sighting = act.first(Sighting, character_id=npc.id, name=npc.name, audience=audience)
        if sighting is None:
            sighting = act.add(Sighting(character_id=npc.id, name=npc.name))
        act.shares(sighting)
