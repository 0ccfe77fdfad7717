"""Damage and healing: landing a blow, amending it or taking it back, and the GM's commands for both."""

from dataclasses import replace
from typing import Self

from bot.services.games.realm import sheet as sheets
from bot.services.spine.action import Action
from bot.services.spine.context import Context
from bot.services.spine.subjects import HarmOrHealing, SheetChange
from bot.services.spine.view_models import ViewModel
from bot.services.table import items, roster, rounds, sheet_rolls
from bot.services.table.sheet_rolls import RerollOffer
from bot.store.models.blows import Blow
from bot.store.models.characters import Character, State
from bot.store.models.rolls import Modifiers
from rules import changes
from rules.dice import Modifier
from rules.errors import Refusal, within
from rules.realm import combat
from rules.realm.combat import Damage, FortitudeRoll
from rules.realm.sheet import bonus


class WoundsChanged(ViewModel, kind="wounded"):
    """The event of a character's wounds changing, with the damage and any Heroic Fortitude roll."""

    is_story = True
    upgrades = (lambda data: data | {"before": None},)

    who: str
    is_pc: bool
    suffered: int | None
    damage: Damage | None
    # Wounds left, and the maximum.
    wounds: tuple[int, int] | None
    state: State
    fortitude: FortitudeRoll | None = None
    hidden_attacker: bool = False
    hidden_target: bool = False
    reroll: RerollOffer | None = None
    # The wounds that the GM's flat damage was taken from.
    before: int | None = None

    def masked(self) -> Self:
        if not (self.hidden_attacker or self.hidden_target):
            return self
        return replace(self, damage=None, before=None, wounds=None if self.hidden_target else self.wounds)


class DeathPrompt(ViewModel, kind="dying"):
    """The prompt that asks a dying character's player to use fate, burn a fate die or accept death."""

    character_id: int
    who: str
    can_reroll: bool
    can_burn: bool


def dying_card(character: Character, can_reroll: bool = True) -> DeathPrompt:
    return DeathPrompt(character.id, character.name, can_reroll and character.fate_ready > 0, character.fate_most > 0)


def new_blow(act: Action, attacker: Character | None, target: Character, bonuses: Modifiers) -> Blow:
    """Adds a blow that has not landed yet, with its bonuses and the target's armor and Toughness fixed."""
    damage = Damage((), bonuses, items.armor(act, target), bonus(target.stats["Toughness"]))
    return act.add(Blow(attacker_id=attacker.id if attacker else None, target_id=target.id, damage=damage))


def land(act: Action, blow: Blow, rolled: bool = True) -> None:
    """Roll the damage, unless it has been rolled before, and apply it."""
    attacker = act.peek(Character, blow.attacker_id)
    target = act.get(Character, blow.target_id)
    fresh = rolled and not blow.damage.faces
    if fresh:
        blow.damage = combat.roll_damage(blow.damage, act.dice)
    blow.landed = True
    suffered = blow.damage.suffered
    before = sheets.wounds(target)
    blow.wounds_before = before
    is_a_standing_pc = target.is_pc and target.state == "up"
    if is_a_standing_pc and combat.calls_for_fortitude(before, suffered, act.settings.absorbed_hits):
        act.relies_on(target, "wounds_lost")
        blow.fortitude = combat.roll_fortitude(suffered, target.hits_at_zero, act.dice)
        target.hits_at_zero += 1
        sheet_rolls.keep(act, target, "fortitude", blow.fortitude, blow.id)
    else:
        _take(act, blow, target, suffered)
    reroll = None
    if attacker and fresh and not blow.felled:
        reroll = sheet_rolls.keep(act, attacker, "damage", blow.damage, blow.id)
    report(act, blow, reroll)


def _take(act: Action, blow: Blow, target: Character, suffered: int) -> None:
    """Takes the damage off the target's wounds, and notes on the blow how many they lost."""
    before = sheets.wounds(target)
    after = combat.wounded(before, suffered)
    if after < before:
        sheets.set_wounds(target, after)
        blow.wounds_taken += before - after
        blow.felled = not after
        if after:
            act.adds(target, "wounds_lost", suffered)
        else:
            act.overflows(target, "wounds_lost", suffered, blow, "wounds_before", "wounds_taken")


def report(act: Action, blow: Blow, reroll: RerollOffer | None = None, can_reroll: bool = True) -> None:
    """Settle whether the blow's Fortitude roll leaves the target dying, and show where they stand."""
    attacker = act.peek(Character, blow.attacker_id)
    target = act.get(Character, blow.target_id)
    if blow.fortitude and target.state in ("up", "dying") and not sheets.wounds(target) and not struck_since(act, blow):
        target.state = "dying" if blow.fortitude.fatal else "up"
    act.record(
        WoundsChanged(
            who=target.name,
            is_pc=target.is_pc,
            suffered=blow.damage.suffered,
            damage=blow.damage,
            wounds=(sheets.wounds(target), sheets.max_wounds(target)),
            state=target.state,
            fortitude=blow.fortitude,
            hidden_attacker=bool(attacker and attacker.hidden),
            hidden_target=target.hidden,
            reroll=reroll,
            before=blow.wounds_before if blow.wounds_taken and not attacker else None,
        )
    )
    if not sheets.wounds(target):
        act.ping(target.member_id)
    if target.state == "dying":
        act.show(dying_card(target, can_reroll and bool(blow.fortitude and blow.fortitude.can_improve)))


def replace_damage(act: Action, blow: Blow, damage: Damage) -> None:
    """Replace the blow's damage die. Only the difference is applied, so that later hits stand."""
    more = damage.suffered - blow.damage.suffered
    blow.damage = damage
    if blow.fortitude:
        blow.fortitude = replace(blow.fortitude, suffered=damage.suffered)
    else:
        _take(act, blow, act.get(Character, blow.target_id), more)
    report(act, blow)


def take_back(act: Action, blow: Blow) -> None:
    """Reverses a blow that has landed, allowing for the blows that have landed since."""
    if not blow.landed:
        return
    target = act.get(Character, blow.target_id)
    if blow.fortitude:
        _take_back_fortitude(act, blow, blow.fortitude, target)
    most = sheets.max_wounds(target)
    landed_since = [each for each in _later(act, blow) if each.landed]
    later = [(most - each.wounds_before, each.damage.suffered, each.wounds_taken) for each in landed_since]
    if restored := combat.given_back(blow.wounds_taken, later):
        sheets.set_wounds(target, min(most, sheets.wounds(target) + restored))
    blow.landed = False
    blow.felled = False
    blow.wounds_taken = 0
    blow.fortitude = None
    act.relate(f"The damage to {target.name} is taken back.")
    _show_health(act, target)


def _take_back_fortitude(act: Action, blow: Blow, roll: FortitudeRoll, target: Character) -> None:
    """Reverses a Heroic Fortitude roll, and whatever a fatal one led to, unless a later blow has been struck."""
    if roll.fatal and target.state != "up" and not struck_since(act, blow):
        target.state = "up"
        target.hits_at_zero = roll.earlier_hits
    else:
        target.hits_at_zero = max(0, target.hits_at_zero - 1)
    if blow.burnt != "none":
        target.set_fate(target.fate.unburn(was_ready=blow.burnt == "ready"))
        blow.burnt = "none"
        act.tell(f"{target.name} has the burnt fate die back. Fate {target.fate}.")


def _show_health(act: Action, target: Character) -> None:
    health = sheets.wounds(target), sheets.max_wounds(target)
    act.record(WoundsChanged(target.name, target.is_pc, None, None, health, target.state, hidden_target=target.hidden))


def _later(ctx: Context, blow: Blow) -> list[Blow]:
    return ctx.query(Blow, Blow.target_id == blow.target_id, Blow.id > blow.id)


def struck_since(ctx: Context, blow: Blow) -> bool:
    """Whether a later blow has felled the target, or made them roll Fortitude."""
    return any(each.felled or each.fortitude for each in _later(ctx, blow))


def overtaken(ctx: Context, blow: Blow) -> bool:
    """Whether the target has fallen to something else since, so that amending the blow is the GM's call."""
    target = ctx.get(Character, blow.target_id)
    fallen = target.state != "up" and not (blow.felled or blow.fortitude)
    return fallen or target.state in ("dead", "knocked out") or blow.burnt != "none" or struck_since(ctx, blow)


def deal(act: Action, character: str, amount: int, armor: bool = True, toughness: bool = True) -> None:
    """Deals the GM's flat damage, with no dice."""
    act.need_gm("deal flat damage")
    act.need_game("realm", "wounds. Use /gm goal")
    within("Damage", amount, 0, sheets.MAX_WOUNDS)
    for target in roster.groups_of(act, character, lambda each: each.state == "up"):
        roster.check_in_play(target)
        if target.state != "up":
            raise Refusal(f"{target.name} is already {target.state} and cannot be targeted.")
        act.about(HarmOrHealing([target]))
        blow = new_blow(act, None, target, (Modifier("GM", amount),))
        if not armor:
            blow.damage = replace(blow.damage, armor=0)
        if not toughness:
            blow.damage = replace(blow.damage, toughness_bonus=0)
        land(act, blow, rolled=False)


def _restore(character: Character, wounds: int) -> str:
    """Set the wounds, and give old and new for the end of a sentence, unless they are hidden."""
    old = sheets.wounds(character)
    sheets.set_wounds(character, wounds)
    return "" if character.hidden else f": {changes.arrow(old, wounds)}"


def heal(act: Action, character: str | None, amount: int | None) -> None:
    act.need_gm("heal")
    act.need_game("realm", "wounds. Use /gm rest or /gm cure")
    for target in roster.groups_of(act, character):
        if target.state == "dying" and character is None:
            act.advise(f"{target.name} is dying, and is left to choose. Name them to heal them anyway.")
            continue
        if target.state == "dead":
            raise Refusal(f"{target.name} is dead. To overrule that, set their wounds with /gm set.")
        most = sheets.max_wounds(target)
        healed = most if amount is None else within("Healing", amount, 1, sheets.MAX_WOUNDS)
        moved = _restore(target, min(most, sheets.wounds(target) + healed))
        if amount is None:
            act.sets(target, "wounds_lost")
        else:
            act.adds(target, "wounds_lost", -amount)
        if character is None and not target.is_pc and not rounds.of(act, target):
            # Outside a scene, a champion's wounds are their player's business.
            act.about(SheetChange([target]))
        else:
            act.about(HarmOrHealing([target], to_the_party=character is None))
        act.tell(f"{target.name} is healed{moved}.")
        _show_health(act, target)


def rest(act: Action, character: Character) -> None:
    if character.state in ("dying", "dead"):
        act.tell(f"{character.name} is {character.state}, and rest does not help.")
        return
    moved = _restore(character, sheets.max_wounds(character))
    act.tell(f"{character.name} rests, and is back to full wounds{moved}.")
