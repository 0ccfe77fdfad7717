"""Attacks with weapons, and what is settled when a fight ends."""

from collections.abc import Callable, Sequence

from bot.services.games.realm import checks, wounds
from bot.services.games.realm import sheet as sheets
from bot.services.spine.action import Action
from bot.services.spine.context import Context, named
from bot.services.spine.subjects import SceneEvent
from bot.services.spine.view_models import ViewModel
from bot.services.table import roster, rounds, sheet_rolls, traits
from bot.services.table.rounds import AttackRequest
from bot.store.models.blows import Blow
from bot.store.models.characters import Character
from bot.store.models.items import Item
from bot.store.models.rolls import Modifiers, Roll
from bot.store.models.scenes import Scene
from bot.store.models.traits import Trait
from rules import names
from rules.dice import Modifier
from rules.errors import Refusal
from rules.realm.checks import Check
from rules.realm.combat import UNARMED, WAKING_WOUNDS, DeathSave, Weapon, heals_at_the_close, roll_death_save
from rules.realm.runes import Rune
from rules.realm.sheet import bonus


class AttackAgainButton(ViewModel, kind="repeatable"):
    """The button that repeats an attack with the same weapon and target."""

    blow_id: int


class DeathSaveRolled(ViewModel, kind="death save"):
    """The event of a death save being rolled, whether or not the character lives."""

    is_story = True

    who: str
    save: DeathSave


def _weapons(ctx: Context, character: Character) -> list[Item]:
    return sorted(ctx.all(Item, character_id=character.id, kind="weapon"), key=lambda item: not item.worn)


def weapon_and_stat(ctx: Context, attacker: Character, using: str) -> tuple[Item | None, str]:
    """The weapon and the stat or skill to hit with, from `Sword`, `Dagger + BS` or `unarmed`."""
    carried = _weapons(ctx, attacker)
    name, stat = using, ""
    if "+" in using and not named(carried, using):
        name, _, stat = using.rpartition("+")
    options: dict[str, Item | None] = {item.name: item for item in carried}
    options["Unarmed"] = named(carried, "Unarmed")
    weapon = names.pick("weapon", name, options, "/item add gives one, or attack unarmed.")
    if weapon:
        ctx.use(weapon)
    if stat:
        return weapon, checks.stat_name(attacker, stat)
    return weapon, "Ballistic Skill" if weapon and weapon.ranged else "Weapon Skill"


def weapon_modifiers(
    attacker: Character, item: Item | None, name_of: Callable[[Rune], str]
) -> tuple[Modifiers, Modifiers]:
    """The modifiers that a weapon and its runes add: first those to damage, then those to hit."""
    strength_bonus = bonus(attacker.stats["Strength"])
    if item is None:
        return (Modifier("unarmed", UNARMED.damage(strength_bonus)),), ()
    damage = [Modifier(item.name, Weapon(item.value, item.strong).damage(strength_bonus))]
    damage += [Modifier(name_of(rune), rune.bonus) for rune in item.runes if rune.bonus]
    to_hit = [Modifier(name_of(rune), rune.modifier) for rune in item.runes if rune.modifier]
    return tuple(damage), tuple(to_hit)


def attack(act: Action, scene: Scene, request: AttackRequest) -> None:
    if request.goal or request.toward not in (None, "own") or request.thing or request.resistance:
        raise Refusal(
            "Goals, kinds, things and resistance belong to Demigod. In Realm, name only a target and a weapon."
        )
    targets = rounds.targets(act, scene, request.target)
    for attacker, target, alone in rounds.pair_off(act, scene, request.character, targets):
        item, stat = weapon_and_stat(act, attacker, request.using)
        modifiers = sheet_rolls.typed(act, request.modifier)
        _strike(act, scene, attacker, target, item, stat, modifiers, alone)


def repeat(act: Action, blow_id: int) -> None:
    last = act.peek(Blow, blow_id)
    if last is None or last.attacker_id is None or not last.stat:
        raise Refusal("That attack is no longer there to repeat. Use /attack.")
    attacker = roster.mine(act, last.attacker_id)
    scene = rounds.of(act, attacker) or rounds.need(act)
    act.about(SceneEvent(scene))
    [target] = rounds.targets(act, scene, last.target_id)
    weapon = act.get(Item, last.weapon_id) if last.weapon_id else None
    if weapon and weapon.character_id != attacker.id:
        raise Refusal(f"{attacker.name} no longer has {weapon.name}.")
    _strike(act, scene, attacker, target, weapon, checks.stat_name(attacker, last.stat), (), alone=True)


def _strike(
    act: Action,
    scene: Scene,
    attacker: Character,
    target: Character,
    item: Item | None,
    stat: str,
    modifiers: Modifiers,
    alone: bool,
) -> None:
    def rune_name(rune: Rune) -> str:
        return f"rune {rune.word}" if act.may_name(attacker, None) else "a rune"

    rounds.spend(act, scene, attacker)
    bonuses, to_hit = weapon_modifiers(attacker, item, rune_name)
    check, talent = checks.make(act, attacker, stat, (*modifiers, *to_hit))
    blow = wounds.new_blow(act, attacker, target, bonuses)
    blow.weapon_id = item.id if item else None
    blow.stat = stat
    reroll = None if check.passed else sheet_rolls.keep(act, attacker, "hit", check, blow.id, talent=talent)
    _follow_through(act, attacker, blow, check, reroll)
    if alone and target.state == "up":
        act.show(AttackAgainButton(blow.id))


def _follow_through(
    act: Action, attacker: Character, blow: Blow, check: Check, reroll: sheet_rolls.RerollOffer | None
) -> None:
    """Announces the roll to hit, and lands the blow if it passed."""
    target = act.get(Character, blow.target_id)
    doing = f"{'hits' if check.passed else 'misses'} {target.name}"
    act.record(checks.checked(attacker, check, reroll, blow.damage.bonuses[0].source, doing))
    if check.passed:
        wounds.land(act, blow)


def amend_hit(act: Action, attacker: Character, stored: Roll) -> None:
    check = stored.result
    assert isinstance(check, Check)
    if check.passed:
        stored.fate = "used"
    _follow_through(act, attacker, act.get(Blow, stored.subject), check, sheet_rolls.offer(act, attacker, stored))


def aftermath(ctx: Context, scene: Scene) -> list[str]:
    present = [participant.character for participant in rounds.participants(ctx, scene)]
    outlook = {
        "down": "will roll a death save",
        "knocked out": "will wake with 1 wound",
        "dying": "is dying, and the end waits until someone chooses",
    }
    lines = [f"{each.name} {outlook[each.state]}." for each in present if each.state in outlook]
    return [*lines, *traits.aftermath(ctx, present)]


def end_scene(act: Action, scene: Scene, allies: int, enemies: int) -> None:
    leave_scene(act, [participant.character for participant in rounds.participants(act, scene)], allies, enemies)


def leave_scene(act: Action, characters: Sequence[Character], allies: int = 0, enemies: int = 0) -> None:
    act.load(Trait, stat=checks.DEATH_SAVE)
    for character in characters:
        _save_or_wake(act, character, allies if character.friendly else enemies)
    traits.leave_scene(act, characters)


def _save_or_wake(act: Action, character: Character, modifier: int) -> None:
    """Rolls the death save of a character who is down, or wakes one who is knocked out."""
    if character.state == "down":
        own = sum(each.modifier for each in act.all(Trait, character_id=character.id, stat=checks.DEATH_SAVE))
        save = roll_death_save(own + modifier, act.dice)
        act.record(DeathSaveRolled(character.name, save))
        act.ping(character.member_id)
        if save.lives:
            sheets.set_wounds(character, WAKING_WOUNDS)
        else:
            character.state = "dead"
    elif character.state == "knocked out":
        sheets.set_wounds(character, WAKING_WOUNDS)
        act.relate(f"{character.name} wakes with 1 wound.")


def save_after_the_fight(act: Action, blow: Blow) -> None:
    """Rolls the death save of someone whom a reroll has felled after their scene ended."""
    target = act.get(Character, blow.target_id)
    if blow.felled and target.state == "down" and rounds.of(act, target) is None:
        _save_or_wake(act, target, 0)


def _recovers(ctx: Context, character: Character) -> bool:
    due = ctx.settings.monthly_healing and character.wounds_lost > 0
    return due and heals_at_the_close(character.state, in_a_scene=rounds.of(ctx, character) is not None)


def month_ahead(ctx: Context, character: Character) -> list[str]:
    """What closing the turn will do to a sheet."""
    notes = traits.month_ahead(ctx, character)
    if not _recovers(ctx, character):
        return notes
    most = sheets.max_wounds(character)
    return [*notes, f"Healed to Wounds {most}/{most}."]


def new_month(act: Action, characters: Sequence[Character]) -> None:
    traits.new_month(act, characters)
    for character in characters:
        if _recovers(act, character):
            sheets.set_wounds(character, sheets.max_wounds(character))


def suggest(ctx: Context, character: Character) -> list[str]:
    return [*(item.name for item in _weapons(ctx, character)), "Unarmed"]
