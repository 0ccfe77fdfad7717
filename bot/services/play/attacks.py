"""Attacks: by one character or group, or by all the NPCs who have yet to act."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Annotated

from pydantic import Field

from bot.services.games.registry import fights_of
from bot.services.play import scenes
from bot.services.spine.action import Action
from bot.services.spine.boxes import Pick, RollPick, Tick
from bot.services.spine.context import Context
from bot.services.spine.requests import Form, Request
from bot.services.spine.subjects import SceneEvent
from bot.services.spine.view_models import Choice, ViewModel
from bot.services.table import roster, rounds
from bot.services.table.rounds import AttackRequest
from bot.store.models.characters import Character
from bot.store.models.scenes import Scene
from rules import names
from rules.errors import Refusal

# The longest name that leaves room for the rest of a form's title or label.
_LONGEST_NAME = 22
# A weapon and fists. An NPC with no more than these is not asked what it attacks with.
_USUAL_WEAPONS = 2


def _label(named: Character, attackers: Sequence[Character]) -> str:
    """Names an attacker, or a group with its size: `Goblin ×6`."""
    name = names.cut(named.name, _LONGEST_NAME)
    return name if len(attackers) == 1 else f"{name} ×{len(attackers)}"


def _shared_weapons(ctx: Context, attackers: Sequence[Character]) -> tuple[list[Choice], int | None]:
    """The weapons or pools that all the attackers have, and the id of the first attacker's last target."""
    if len(attackers) > 1:
        roster.load_sheets(ctx)
    fights = fights_of(ctx)
    weapons, last_target_id = fights.menu(ctx, attackers[0])
    for other in attackers[1:]:
        theirs = set(fights.weapons(ctx, other))
        weapons = [weapon for weapon in weapons if weapon.value in theirs]
    return list(weapons), last_target_id


def _others_standing(ctx: Context, scene: Scene, attackers: Sequence[Character]) -> list[Character]:
    return [each.character for each in rounds.participants(ctx, scene) if not (each.out or each.character in attackers)]


def _lists(ctx: Context, scene: Scene, attackers: Sequence[Character]) -> tuple[Pick, Pick]:
    """The list of their targets, which starts on an opponent for each of them, and the list of their weapons."""
    leader = attackers[0]
    weapons, last_target_id = _shared_weapons(ctx, attackers)

    def target_order(target: Character) -> tuple[bool, bool, bool]:
        """Opponents come before allies. On each side the last target is first, and numbered copies are last."""
        is_ally = target.friendly == leader.friendly
        is_copy = bool(target.template_id)
        return is_ally, target.id != last_target_id, is_copy

    others = sorted(_others_standing(ctx, scene, attackers), key=target_order)
    opponents = [each.id for each in others if each.friendly != leader.friendly]
    target = Pick("Target", choices=rounds.as_targets(ctx, leader, others, fights_of(ctx).health), most=len(attackers))
    target.held = target.write(opponents[: len(attackers)])
    target.about = "" if opponents else "No enemy is standing."
    using = RollPick("With", choices=weapons, required=True)
    using.held = using.write(str(weapons[0].value))
    return target, using


class Attack(AttackRequest, route="attack"):
    """One character's attack, or a group's."""

    def open(self, ctx: Context) -> ViewModel:
        """With nobody named, it is for whoever of the caller's has yet to act. A GM with none gets the NPCs' form."""
        scene = rounds.need(ctx, self.scene)
        ready = [each.character for each in rounds.participants(ctx, scene) if each.actions]
        if any(each.member_id == ctx.member_id for each in ready):
            self.character = roster.acting(ctx, self.character, lambda each: each in ready).id
        elif ctx.is_gm and not self.character:
            return NpcAttacks(scene=scene.id).form(ctx)
        return self.form(ctx)

    def form(self, ctx: Context) -> Form:
        scene = rounds.need(ctx, self.scene)
        named = rounds.acting(ctx, scene, self.character)
        attackers = rounds.attackers(ctx, scene, named.id)
        rounds.ready(ctx, scene, attackers[0])
        self.scene, self.character = scene.id, named.id
        target, using = _lists(ctx, scene, attackers)
        if not target.choices:
            raise Refusal("Nobody else is standing in this scene.")
        title = f"{_label(named, attackers)}: attack, round {scene.round}"
        form = Form(self, title, depends_on=(scene.round, [each.id for each in attackers]))
        form.boxes.update(target=replace(target, required=True), using=using)
        goals = fights_of(ctx).goal_menu(ctx, _others_standing(ctx, scene, attackers))
        form.offer("toward", goals, "own")
        form.change("modifier", extra=True)
        if not goals:
            form.hide("goal", "thing")
        if not (goals and ctx.is_gm):
            form.hide("resistance")
        return form

    def carry_out(self, act: Action) -> None:
        scene = rounds.need(act, self.scene)
        act.about(SceneEvent(scene))
        fights_of(act).attack(act, scene, self)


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


class NpcAttacks(Request, route="npc-round", gm="attack with the NPCs"):
    """The attacks of the NPCs who have yet to act. Each kind has its own lists, such as `targets7` and `weapons7`."""

    scene: int | None = None
    # These two are by the id of the character whose name stands for the kind.
    targets: Annotated[dict[int, int | list[int]], Pick("Whom to attack")] = Field(default={})
    weapons: Annotated[dict[int, str], Pick("With")] = Field(default={})
    then: Annotated[bool, Tick("Then start the next round")] = False

    def form(self, ctx: Context) -> Form:
        scene = rounds.need(ctx, self.scene)
        bands = npcs_to_act(ctx, scene)
        who = [[each.id for each in npcs] for npcs in bands.values()]
        form = Form(self, f"NPCs: round {scene.round}", depends_on=(scene.round, who))
        form.hide("targets", "weapons", "then")
        for named, npcs in bands.items():
            target, using = _lists(ctx, scene, npcs)
            if not target.choices:
                continue
            usual = using.choices[0]
            label = _label(named, npcs)
            about = f"{usual.value}: {usual.about}"
            form.boxes[f"targets{named.id}"] = replace(target, label=f"{label}: whom to attack", about=about)
            if len(using.choices) > _USUAL_WEAPONS:
                form.boxes[f"weapons{named.id}"] = replace(using, label=f"{label}: with", required=False, extra=True)
        if not form.boxes:
            raise Refusal(f"No NPC has an action and a target left in round {scene.round}. /scene next starts another.")
        players_to_act = any(each.actions and each.character.member_id for each in rounds.participants(ctx, scene))
        then = Tick(f"Then start round {scene.round + 1}", extra=players_to_act)
        then.held = then.write(not players_to_act)
        form.boxes["then"] = then
        return form

    def take(self, name: str, value: object) -> None:
        field = name.rstrip("0123456789")
        if field == name:
            super().take(name, value)
        elif value is not None:
            setattr(self, field, getattr(self, field) | {int(name.removeprefix(field)): value})

    def carry_out(self, act: Action) -> None:
        scene = rounds.need(act, self.scene)
        if not (self.targets or self.then):
            raise Refusal("No target was picked, so nobody attacks.")
        # Every target is checked before the first attack is made.
        planned = {kind: rounds.targets(act, scene, picked) for kind, picked in self.targets.items()}
        for kind, targets in planned.items():
            _attack_with_band(act, scene, act.get(Character, kind), targets, self.weapons.get(kind))
        if self.then:
            act.next_entry()
            scenes.next_round(act, scene.id)


def _attack_with_band(
    act: Action, scene: Scene, named: Character, targets: Sequence[Character], using: str | None
) -> None:
    """Makes one band's attack, or tells the GM why it no longer can. With no weapon, it uses the one it used last."""
    standing = [target.id for target in targets if not rounds.participant(act, scene, target).out]
    if not standing:
        act.advise(f"{named.name} did not attack, since their target had just fallen.")
        return
    band = npcs_to_act(act, scene).get(named)
    if not band:
        act.advise(f"{named.name} did not attack, since they can no longer act.")
        return
    act.next_entry()
    if not using:
        weapons, _ = _shared_weapons(act, band)
        using = str(weapons[0].value)
    with roster.naming_in_refusals(named):
        Attack(scene=scene.id, character=named.id, target=standing[: len(band)], using=using, toward="own").run(act)
