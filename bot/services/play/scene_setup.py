"""The GM's form that starts a scene with everyone in it, or brings more characters into an open one."""

from collections.abc import Sequence

from bot.services.games.registry import (
    fights_of,
)
from bot.services.play import scenes
from bot.services.spine.action import Action
from bot.services.spine.context import Context
from bot.services.spine.view_models import Choice, ViewModel
from bot.services.table import roster, rounds
from bot.store.models.characters import Character
from bot.store.models.scenes import Presence, Scene
from rules import names, npc_lists
from rules.errors import Refusal


class SceneDraft(ViewModel):
    """The contents of the scene form: the characters who are free to join."""

    scene_id: int
    pcs: Sequence[Choice]
    # The newest first.
    npcs: Sequence[Choice]
    # Those that have just been made.
    fresh: Sequence[str]


def draft(ctx: Context, scene_id: int, first_id: int, last_id: int) -> SceneDraft:
    """Opens the form, for a new scene if `scene_id` is 0. The NPCs between the two ids start out picked."""
    ctx.need_gm("set a scene")
    if scene_id:
        rounds.need(ctx, scene_id)
    else:
        scenes.check_place(ctx)
    busy = {each.character_id for each in ctx.all(Presence)}
    free = [each for each in ctx.all(Character, retired=False) if each.in_play and each.id not in busy]
    npcs = [each for each in reversed(free) if not each.has_a_player]
    just_made = [each for each in npcs if first_id <= each.id <= last_id and not each.template_id]
    fresh = roster.as_choices(ctx, just_made)
    pcs = roster.as_choices(ctx, (each for each in free if each.has_a_player))
    return SceneDraft(
        scene_id, pcs, roster.as_choices(ctx, npcs, fights_of(ctx).health), [each.value for each in fresh]
    )


def _singular(ctx: Context, typed: str) -> str:
    """The NPC's name that a typed plural stands for, or else what was typed."""
    known = set(map(names.key, roster.suggest_npcs(ctx)))
    return next((each for each in npc_lists.singulars(typed) if names.key(each) in known), typed)


def submit(act: Action, scene_id: int, *, name: str = "", who: str = "", npcs: str = "", mobs: str = "") -> None:
    """Starts or adds to the scene. An NPC who is both picked and counted in `mobs` comes only as copies."""
    act.need_gm("set a scene")
    counts = [(_singular(act, typed), count) for typed, count in npc_lists.counted(mobs)]
    copied = {roster.find(act, typed) for typed, _ in counts}
    alone = [each for each in roster.several(act, npcs) if each not in copied] if npcs else []
    if scene_id:
        if who:
            alone = roster.several(act, who) + alone
        if not (alone or counts):
            raise Refusal("Nobody was picked, so nobody joins.")
    else:
        scenes.start(act, name, who or None)
        # A champion who was picked as an NPC has just come in with the party.
        scene = act.all(Scene, open=True, channel_id=act.caller.channel_id)[0]
        alone = [each for each in alone if rounds.of(act, each) is not scene]
    for each in roster.as_choices(act, alone):
        act.next_entry()
        scenes.add(act, each.value, 1, scene_id or None)
    for typed, count in counts:
        act.next_entry()
        scenes.add(act, typed, 1 if count is None else count, scene_id or None, copied=count is not None)
