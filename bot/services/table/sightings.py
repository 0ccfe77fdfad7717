"""Which NPCs a player knows of: those who are before them now, and those whom they have seen."""

from collections.abc import Iterable

from bot.services.spine import visibility
from bot.services.spine.action import Action
from bot.services.spine.context import Context
from bot.services.spine.rooms import can_watch
from bot.services.spine.subjects import Subject
from bot.store.models.battles import Battle, Commander
from bot.store.models.characters import Character
from bot.store.models.domains import Domain
from bot.store.models.scenes import Presence, Scene, Sighting


def in_scenes(ctx: Context) -> set[int]:
    """The ids of the characters in the scenes that the caller can watch."""
    watched = {scene.id for scene in ctx.all(Scene, open=True) if can_watch(ctx, scene)}
    return {presence.character_id for presence in ctx.all(Presence) if presence.scene_id in watched}


def named_in(ctx: Context, battle: Battle) -> set[int]:
    """The ids of the characters whom a battle names: its heroes, and the holders of the domains that fight in it."""
    ctx.load(Domain)
    ids = set()
    for commander in ctx.all(Commander, battle_id=battle.id):
        if commander.character_id:
            ids.add(commander.character_id)
        if commander.domain_id:
            ids.add(ctx.get(Domain, commander.domain_id).character_id)
    return ids


def known(ctx: Context, npcs: Iterable[Character]) -> set[int]:
    """The ids of those of these NPCs whom the caller knows of. One who is renamed out of sight is a stranger again."""
    in_sight = in_scenes(ctx)
    for battle in ctx.all(Battle, open=True):
        if ctx.sees(battle.audience):
            in_sight |= named_in(ctx, battle)
    seen = {(each.character_id, each.name) for each in ctx.all(Sighting) if ctx.sees(each.audience)}
    return {npc.id for npc in npcs if npc.id in in_sight or (npc.id, npc.name) in seen}


def remember(act: Action, characters: Iterable[Character], where: Subject) -> None:
    """Those who can watch a scene or a battle go on knowing these characters after it.

    An enemy's numbered copies leave play with their scene, so they are left out.
    """
    npcs = [each for each in characters if not each.is_pc and (each.ally or not each.template_id)]
    if not npcs:
        return
    act.about(where)
    act.load(Sighting)
    audience = visibility.audience(act, act.hearers())
    for npc in npcs:
        sighting = act.first(Sighting, character_id=npc.id, name=npc.name, audience=audience)
        if sighting is None:
            sighting = act.add(Sighting(character_id=npc.id, name=npc.name))
        act.shares(sighting)
