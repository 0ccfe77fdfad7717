"""The attack forms: one for a single character, and one for all the NPCs who have yet to act."""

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

# How many bands one form holds, beside its box for the next round.
BANDS = 4


@dataclass(frozen=True)
class AttackGroup:
    """One attacker or a group of an NPC's numbered copies, with the weapons and targets that they can pick."""

    character_id: int
    name: str
    size: int
    weapons: Sequence[Choice]
    targets: Sequence[Choice]
    # The targets that start out picked: their opponents, at most one for each attacker.
    likely: Sequence[str]


class AttackDraft(ViewModel):
    """The contents of the form on which one character or group picks a weapon and a target."""

    scene_id: int
    system: System
    band: AttackGroup


class NpcAttacksDraft(ViewModel):
    """The contents of the form on which the GM picks targets for the NPCs who have yet to act."""

    scene_id: int
    system: System
    round: int
    bands: Sequence[AttackGroup]
    # Whether these attacks finish the round, since nobody else has yet to act.
    ends_it: bool


def _shared_weapons(ctx: Context, attackers: Sequence[Character]) -> tuple[list[Choice], int | None]:
    """The weapons or pools that all the attackers have, and the id of the first attacker's last target."""
    if len(attackers) > 1:
        roster.load_sheets(ctx)
    fights = fights_of(ctx)
    weapons, last_target_id = fights.menu(ctx, attackers[0])
    for other in attackers[1:]:
        theirs = set(fights.suggest_attacks(ctx, other))
        weapons = [weapon for weapon in weapons if weapon.value in theirs]
    return list(weapons), last_target_id


def _band(ctx: Context, scene: Scene, named: Character, attackers: Sequence[Character]) -> AttackGroup:
    leader = attackers[0]
    weapons, last_target_id = _shared_weapons(ctx, attackers)
    standing = [each.character for each in rounds.participants(ctx, scene) if not each.out]
    others = [character for character in standing if character not in attackers]

    def target_order(target: Character) -> tuple[bool, bool, bool]:
        """Opponents come before allies. On each side the last target is first, and numbered copies are last."""
        is_ally = target.friendly == leader.friendly
        is_copy = bool(target.template_id)
        return is_ally, target.id != last_target_id, is_copy

    others.sort(key=target_order)
    targets = rounds.as_targets(ctx, leader, others, fights_of(ctx).health)
    opponents = sum(other.friendly != leader.friendly for other in others)
    to_pick = min(opponents, len(attackers))
    likely = [target.value for target in targets[:to_pick]]
    return AttackGroup(named.id, named.name, len(attackers), weapons, targets, likely)


def draft(ctx: Context, scene_id: int, character_id: int) -> ViewModel:
    """Opens the attack form.

    With no character it is for the caller's next to act. A GM who has none gets the NPCs' form.
    """
    scene = rounds.need(ctx, scene_id)
    ref = character_id or None
    if ref is None:
        next_to_act = rounds.own_next(ctx, scene)
        if next_to_act:
            ref = next_to_act[0].character.id
    if ref is None and ctx.is_gm:
        return npc_round(ctx, scene_id)
    attackers = rounds.attackers(ctx, scene, ref)
    rounds.ready(ctx, scene, attackers[0])
    band = _band(ctx, scene, rounds.acting(ctx, scene, ref), attackers)
    if not band.targets:
        raise Refusal("Nobody else is standing in this scene.")
    return AttackDraft(scene.id, ctx.campaign.system, band)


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
    """Makes the attack that was sent from the attack form."""
    if not target:
        raise Refusal("No target was picked, so there is no attack.")
    declared: Kind | None = next((each for each in get_args(Kind) if each == kind), None)
    request = AttackRequest(
        character_id, target, using, sheet_rolls.read_modifier(modifier), goal.strip() or None, declared
    )
    scenes.attack(act, request, scene_id)


def npcs_to_act(ctx: Context, scene: Scene) -> dict[Character, list[Character]]:
    """The GM's NPCs who still have an action, grouped by the character whose name stands for them.

    Numbered copies go under their template, unless it has retired or is in the scene itself.
    """
    present = rounds.participants(ctx, scene)
    present_ids = {each.character.id for each in present}
    bands: dict[Character, list[Character]] = {}
    for participant in present:
        npc = participant.character
        if npc.member_id or not participant.actions:
            continue
        named = npc
        if npc.template_id not in present_ids:
            template = ctx.peek(Character, npc.template_id)
            if template and not template.retired:
                named = template
        bands.setdefault(named, []).append(npc)
    return bands


def npc_round(ctx: Context, scene_id: int) -> NpcAttacksDraft:
    """Opens the GM's form for the NPCs' attacks."""
    ctx.need_gm("attack with the NPCs")
    scene = rounds.need(ctx, scene_id)
    waiting = list(npcs_to_act(ctx, scene).items())
    bands = []
    for named, npcs in waiting[:BANDS]:
        band = _band(ctx, scene, named, npcs)
        if band.targets:
            bands.append(band)
    if not bands:
        raise Refusal(f"No NPC has an action and a target left in round {scene.round}. /scene next starts another.")
    players_to_act = any(each.actions and each.character.member_id for each in rounds.participants(ctx, scene))
    ends_round = not players_to_act and len(waiting) <= BANDS
    return NpcAttacksDraft(scene.id, ctx.campaign.system, scene.round, bands, ends_round)


def fight_round(act: Action, scene_id: int, number: int, *attackers: int, then: str = "", **picked: str) -> None:
    """Makes the attacks that were sent from the NPCs' form, and starts the next round if `then` is set.

    `attackers` has each band's character id, or 0 for an unused place. The band in place N has its targets in the
    field `bandN`, and its weapon in `usingN` if the form had room to ask.
    """
    act.need_gm("attack with the NPCs")
    scene = rounds.need(act, scene_id)
    rounds.check_round(scene, number)
    # Every target is checked before the first attack is made.
    planned = []
    for place, attacker_id in enumerate(attackers):
        typed_targets = picked.get(f"band{place}")
        if attacker_id and typed_targets:
            targets = rounds.targets(act, scene, typed_targets)
            planned.append((attacker_id, targets, picked.get(f"using{place}")))
    if not (planned or then):
        raise Refusal("No target was picked, so nobody attacks.")
    for attacker_id, targets, using in planned:
        _attack_with_band(act, scene, attacker_id, targets, using)
    if then:
        act.next_entry()
        scenes.next_round(act, scene.id, number)


def _attack_with_band(
    act: Action, scene: Scene, attacker_id: int, targets: Sequence[Character], using: str | None
) -> None:
    """Makes one band's attack, or tells the GM why it no longer can. With no weapon, it uses the one it used last."""
    standing = [target for target in targets if not rounds.participant(act, scene, target).out]
    named = roster.find(act, attacker_id)
    if not standing:
        act.whisper(Hint(f"{named.name} did not attack, since their target had just fallen."))
        return
    band = npcs_to_act(act, scene).get(named)
    if not band:
        act.whisper(Hint(f"{named.name} did not attack, since they can no longer act."))
        return
    act.next_entry()
    if not using:
        weapons, _ = _shared_weapons(act, band)
        using = weapons[0].value
    one_for_each = roster.as_choices(act, standing[: len(band)])
    target_names = ", ".join(choice.value for choice in one_for_each)
    with roster.naming_in_refusals(named):
        scenes.attack(act, AttackRequest(attacker_id, target_names, using), scene.id)
