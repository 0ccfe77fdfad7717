"""Attacks that are picked from lists: one character's, or those of all the GM's side at once."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import get_args

from bot.services.games.registry import (
    fights_of,
)
from bot.services.play import scenes
from bot.services.spine.action import Action
from bot.services.spine.context import Context
from bot.services.spine.view_models import Choice, Hint, ViewModel
from bot.services.table import roster, rounds, sheet_rolls
from bot.services.table.rounds import AttackRequest
from bot.store.models.campaigns import System
from bot.store.models.characters import Character
from bot.store.models.scenes import Scene
from rules.demigod.contests import Kind
from rules.errors import Refusal

# As many as one form holds, beside its box for the next round.
BANDS = 4


@dataclass(frozen=True)
class Band:
    """One attacker, or the numbered copies of an NPC that can still act."""

    character_id: int
    name: str
    size: int
    weapons: Sequence[Choice]
    targets: Sequence[Choice]
    # Their opponents, as many as they can spread over.
    likely: Sequence[str]


class Aiming(ViewModel):
    scene_id: int
    system: System
    band: Band


class NpcRound(ViewModel):
    scene_id: int
    system: System
    round: int
    bands: Sequence[Band]
    # Whether nobody else has yet to act.
    ends_it: bool


def _menu(ctx: Context, attackers: Sequence[Character]) -> tuple[list[Choice], int | None]:
    """What every one of them can strike with, and the id of their last target."""
    if attackers[1:]:
        roster.load_sheets(ctx)
    weapons, last = fights_of(ctx).menu(ctx, attackers[0])
    held = [set(fights_of(ctx).suggest_attacks(ctx, each)) for each in attackers[1:]]
    return [each for each in weapons if all(each.value in theirs for theirs in held)], last


def _band(ctx: Context, scene: Scene, named: Character, attackers: Sequence[Character]) -> Band:
    weapons, last = _menu(ctx, attackers)
    others = [it.character for it in rounds.participants(ctx, scene) if not it.out and it.character not in attackers]
    others.sort(key=lambda each: (each.friendly == attackers[0].friendly, each.id != last, bool(each.template_id)))
    targets = rounds.as_targets(ctx, attackers[0], others, fights_of(ctx).health)
    opponents = sum(each.friendly != attackers[0].friendly for each in others)
    likely = [each.value for each in targets[: min(opponents, len(attackers))]]
    return Band(named.id, named.name, len(attackers), weapons, targets, likely)


def aiming(ctx: Context, scene_id: int, character_id: int) -> ViewModel:
    """With no character, it is the caller's next, or for a GM who has none, the NPCs."""
    scene = rounds.need(ctx, scene_id)
    ref = character_id or next((each.character.id for each in rounds.own_next(ctx, scene)), None)
    if ref is None and ctx.is_gm:
        return npc_round(ctx, scene_id)
    attackers = rounds.attackers(ctx, scene, ref)
    rounds.ready(ctx, scene, attackers[0])
    band = _band(ctx, scene, rounds.acting(ctx, scene, ref), attackers)
    if not band.targets:
        raise Refusal("Nobody else is standing in this scene.")
    return Aiming(scene.id, ctx.campaign.system, band)


def attack(
    act: Action,
    scene_id: int,
    character_id: int,
    *,
    using: str,
    target: str = "",
    goal: str = "",
    kind: str = "",
    modifier: str = "",
) -> None:
    if not target:
        raise Refusal("No target was picked, so there is no attack.")
    declared: Kind | None = next((each for each in get_args(Kind) if each == kind), None)
    request = AttackRequest(
        character_id, target, using, sheet_rolls.from_a_box(modifier), goal.strip() or None, declared
    )
    scenes.attack(act, request, scene_id)


def npcs_to_act(ctx: Context, scene: Scene) -> dict[Character, list[Character]]:
    """Those whom no player runs. Copies go under their group's name, unless it is in the scene itself."""
    present = rounds.participants(ctx, scene)
    here, bands = {each.character.id for each in present}, dict[Character, list[Character]]()
    for npc in (each.character for each in present if each.actions and not each.character.member_id):
        group = None if npc.template_id in here else ctx.peek(Character, npc.template_id)
        bands.setdefault(group if group and not group.retired else npc, []).append(npc)
    return bands


def npc_round(ctx: Context, scene_id: int) -> NpcRound:
    ctx.need_gm("attack with the NPCs")
    scene = rounds.need(ctx, scene_id)
    waiting = list(npcs_to_act(ctx, scene).items())
    bands = [band for named, npcs in waiting[:BANDS] if (band := _band(ctx, scene, named, npcs)).targets]
    if not bands:
        raise Refusal(f"No NPC has an action and a target left in round {scene.round}. /scene next starts another.")
    players = any(each.actions and each.character.member_id for each in rounds.participants(ctx, scene))
    return NpcRound(scene.id, ctx.campaign.system, scene.round, bands, not players and len(waiting) <= BANDS)


def fight_round(act: Action, scene_id: int, number: int, *attackers: int, then: str = "", **picked: str) -> None:
    """A band's fields end in its place. One that was not asked what it strikes with uses what it used last."""
    act.need_gm("attack with the NPCs")
    scene = rounds.need(act, scene_id)
    rounds.check_round(scene, number)
    wanted = [
        (who, rounds.targets(act, scene, typed), picked.get(f"using{place}"))
        for place, who in enumerate(attackers)
        if who and (typed := picked.get(f"band{place}"))
    ]
    if not (wanted or then):
        raise Refusal("No target was picked, so nobody attacks.")
    for who, aimed_at, using in wanted:
        standing = [each for each in aimed_at if not rounds.participant(act, scene, each).out]
        named = roster.find(act, who)
        if not (standing and (band := npcs_to_act(act, scene).get(named))):
            why = "they can no longer act" if standing else "their target had just fallen"
            act.whisper(Hint(f"{named.name} did not attack, since {why}."))
            continue
        act.next_entry()
        means = using or _menu(act, band)[0][0].value
        target = ", ".join(each.value for each in roster.as_choices(act, standing[: len(band)]))
        with roster.blaming(named):
            scenes.attack(act, AttackRequest(who, target, means), scene.id)
    if then:
        act.next_entry()
        scenes.next_round(act, scene.id, number)
