"""Makes a Realm reroll, and replaces the first roll's effects with the new one's."""

from dataclasses import replace
from typing import Self

from bot.services.games.realm import checks, combat, dispels, magic, wounds
from bot.services.spine.action import Action
from bot.services.spine.context import Context
from bot.services.spine.view_models import ViewModel
from bot.store.models.blows import Blow
from bot.store.models.characters import Character
from bot.store.models.rolls import Result, Roll
from bot.store.models.spells import Casting
from rules import fate
from rules.dice import Dice
from rules.errors import Refusal
from rules.fate import Rerolled
from rules.realm.combat import Damage, FortitudeRoll
from rules.realm.magic import CastRoll


class FateChoice(ViewModel, kind="fate choice"):
    """The prompt that asks a wizard which of two casting rolls to keep, when neither is plainly better."""

    upgrades = (lambda data: data | {"works": None, "hidden_value": False},)

    roll_id: int
    who: str
    first: CastRoll
    second: CastRoll
    # Whether each works, where the casting value has been taken out of them.
    works: tuple[bool, bool] | None = None
    hidden_value: bool = False

    def masked(self) -> Self:
        if not self.hidden_value or self.works:
            return self
        first = magic.without_value(self.first)
        second = magic.without_value(self.second)
        return replace(self, first=first, second=second, works=(self.first.works, self.second.works))


def reroll(stored: Roll, dice: Dice) -> Rerolled[Result]:
    """Rolls again.

    Where neither of two casts is better, the second is kept beside the first until the player chooses.
    """
    result = fate.reroll(stored.result, dice)
    if result.kept is None:
        assert isinstance(result.second, CastRoll)
        stored.second = result.second
    return result


def choice(ctx: Context, stored: Roll, character: Character) -> FateChoice:
    assert isinstance(stored.result, CastRoll)
    assert stored.second
    hidden = character.hidden or magic.hides_value(ctx, ctx.get(Casting, stored.subject))
    return FateChoice(stored.id, character.name, stored.result, stored.second, hidden_value=hidden)


def is_urgent(stored: Roll) -> bool:
    """Whether the roll brought a Curse, for which fate is offered before the spell's damage."""
    return isinstance(stored.result, CastRoll) and stored.result.curse is not None


def amend(act: Action, character: Character, stored: Roll, first: Result) -> None:
    match stored.kind, stored.result:
        case "hit", _:
            combat.amend_hit(act, character, stored)
        case "cast", _:
            magic.amend(act, stored)
        case "dispel", _:
            dispels.amend(act, stored)
        case _, Damage() as damage:
            wounds.replace_damage(act, _landed(act, stored), damage)
        case _, FortitudeRoll(face=face):
            blow = _landed(act, stored)
            assert blow.fortitude
            blow.fortitude = replace(blow.fortitude, face=face)
            wounds.report(act, blow, can_reroll=False)
        case _:
            checks.amend(act, character, stored)
    amended = _blow_of(act, stored)
    if amended and stored.scene_id:
        combat.save_after_the_fight(act, amended)


def _blow_of(ctx: Context, stored: Roll) -> Blow | None:
    """The blow that the roll aimed or dealt, if any."""
    if stored.kind in ("hit", "damage"):
        return ctx.peek(Blow, stored.subject)
    if stored.kind == "cast":
        return ctx.peek(Blow, ctx.get(Casting, stored.subject).blow_id)
    return None


def _landed(ctx: Context, stored: Roll) -> Blow:
    blow = ctx.get(Blow, stored.subject)
    if not blow.landed or (stored.kind == "fortitude" and not blow.fortitude):
        raise Refusal("That blow has been taken back, so there is nothing to reroll.")
    return blow


def overtaken(ctx: Context, stored: Roll) -> bool:
    """Whether so much has happened since the roll that the GM must allow a reroll."""
    if stored.kind == "hit":
        return wounds.overtaken(ctx, ctx.get(Blow, stored.subject))
    if stored.kind in ("damage", "fortitude"):
        blow = _landed(ctx, stored)
        return wounds.overtaken(ctx, blow) or (stored.kind == "damage" and blow.fortitude is not None)
    if stored.kind != "cast":
        return False
    return magic.overtaken(ctx, ctx.get(Casting, stored.subject))
