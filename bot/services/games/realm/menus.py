"""What a character can roll, strike with and cast, each with its odds and the last choice first."""

from collections.abc import Sequence

from bot.services.games.realm import checks, combat, magic, spells
from bot.services.games.realm import sheet as sheets
from bot.services.spine.action import Action
from bot.services.spine.context import Context
from bot.services.spine.view_models import Choice, ViewModel, last_used_first, mark_private
from bot.services.table import recent_choices, roster, rounds, sheet_rolls
from bot.services.table.sheet_rolls import SheetRollRequest
from bot.store.models.blows import Blow
from bot.store.models.characters import Character
from bot.store.models.items import Item
from bot.store.models.rolls import Modifiers
from bot.store.models.scenes import Scene
from bot.store.models.spells import Casting, Spell, SpellEffects
from rules import names, stats
from rules.dice import total
from rules.errors import Refusal
from rules.realm import odds


class CastableSpells(ViewModel):
    """The spells that a wizard picks from before the form for casting opens."""

    character_id: int
    who: str
    spells: Sequence[tuple[int, str, str]]


class CastDraft(ViewModel):
    """The dice and targets that the form for casting one spell offers."""

    character_id: int
    spell_id: int
    who: str
    spell: str
    dice: Sequence[Choice]
    targets: Sequence[Choice]
    # Whether it must be aimed at someone.
    aimed: bool


def _chance(ctx: Context, character: Character, stat: str, modifiers: Modifiers = ()) -> str:
    return names.percent(odds.passes(checks.challenge(ctx, character, SheetRollRequest(stat, modifiers))))


def rolls(ctx: Context, character: Character) -> list[Choice]:
    private = sheets.private_skills(ctx, character)
    choices = [
        Choice(stat, label=f"{stat} · {_chance(ctx, character, stat)}", private=stat in private)
        for stat in checks.suggest(ctx, character)
    ]
    for checked, audience in recent_choices.recent(ctx, checks.CheckRolled):
        if checked.who == character.name and checked.check and not checked.doing:
            return recent_choices.last_roll_first(ctx, choices, checked.check.challenge.stat, audience)
    return last_used_first("", choices)


def _weapon(ctx: Context, attacker: Character, name: str) -> Choice:
    item, stat = combat.weapon_and_stat(ctx, attacker, name)
    damage, to_hit = combat.weapon_modifiers(attacker, item, lambda rune: rune.word)
    about = f"{_chance(ctx, attacker, stat, to_hit)} to hit · d10{names.signed(total(damage))} damage"
    return Choice(name, about, private=bool(item and item.is_private and attacker.has_a_player))


def attacks(ctx: Context, attacker: Character) -> tuple[list[Choice], int | None]:
    """The weapons that the character can attack with, and the id of their last target."""
    weapons = [_weapon(ctx, attacker, name) for name in dict.fromkeys(combat.suggest(ctx, attacker))]
    latest = ctx.query(Blow, Blow.attacker_id == attacker.id, Blow.stat != "", newest=1)
    if not latest:
        return last_used_first("", weapons), None
    last = latest[0]
    item = ctx.peek(Item, last.weapon_id)
    return recent_choices.attacks_by_last_use(
        ctx, attacker, weapons, item.name if item else "", last.id
    ), last.target_id


def can_cast(ctx: Context, wizard: Character) -> bool:
    return bool(wizard.power and sheets.known_spells(ctx, wizard))


def casting(ctx: Context, character_id: int, spell_id: int) -> ViewModel:
    """Fills the form for casting a spell, or lists the spells to pick from.

    With no spell named, a wizard who knows several picks one first, since the odds are each spell's own.

    A private spell comes last and is never picked for them, since casting it names it to whoever can watch.
    """
    ctx.need_game("realm", "spells")
    wizard = roster.able(ctx, character_id)
    latest = ctx.query(Casting, Casting.caster_id == wizard.id, Casting.counters.is_(None), newest=1)
    last = latest[0] if latest else None
    known = [each for each in sheets.known_spells(ctx, wizard) if spell_id in (0, each.id)]
    if not known:
        raise Refusal(f"{wizard.name} knows no such spell. /sheet lists them, and the GM grants more.")
    private = sheets.private_spells(ctx, wizard)
    known.sort(key=lambda each: (each in private, not last or each.id != last.spell_id))
    if len(known) > 1 or (not spell_id and known[0] in private):
        listed = [(each.id, mark_private(each.name, each in private), spells.describe(each)) for each in known]
        return CastableSpells(wizard.id, wizard.name, listed)
    [spell] = known
    if last and last.spell_id != spell.id:
        last = None
    dice = _dice_choices(ctx, wizard, spell, last)
    scene = rounds.of(ctx, wizard)
    targets = _target_choices(ctx, wizard, spell, scene, last)
    needs_a_target = scene is not None if spell.damage is not None else spell.does != SpellEffects()
    return CastDraft(
        wizard.id, spell.id, wizard.name, mark_private(spell.name, spell in private), dice, targets, needs_a_target
    )


def _dice_choices(ctx: Context, wizard: Character, spell: Spell, last: Casting | None) -> Sequence[Choice]:
    """Each number of dice with its odds: as many as last time first, and then from the most to the fewest."""
    choices = []
    for each in reversed(magic.chances(ctx, wizard, spell).odds):
        label, _, about = magic.describe_odds(each).partition(": ")
        choices.append(Choice(str(each.dice), about, label))
    return last_used_first(str(len(last.cast.faces)) if last else "", choices)


def _target_choices(
    ctx: Context, wizard: Character, spell: Spell, scene: Scene | None, last: Casting | None
) -> Sequence[Choice]:
    """Enemies first for a spell that harms, and allies for any other. Within each, the last target leads."""
    harms = spell.damage is not None
    near = [each.character for each in rounds.participants(ctx, scene)] if scene else roster.company(ctx)
    if harms:
        near = [each for each in near if each.state == "up" and each is not wizard]
    else:
        near = list(dict.fromkeys([wizard, *near]))
    last_target_id = last.target_id if last and last.target_id else wizard.id

    def order(target: Character) -> tuple[bool, bool]:
        is_an_ally = target.friendly == wizard.friendly
        is_unlikely = is_an_ally if harms else not is_an_ally
        return is_unlikely, target.id != last_target_id

    return rounds.as_targets(ctx, wizard, sorted(near, key=order), sheets.health)


def cast(act: Action, character_id: int, spell_id: int, *, dice: str, target: str = "", modifier: str = "") -> None:
    """Casts the spell as the form was filled in."""
    act.need_game("realm", "spells")
    wizard = roster.mine(act, character_id)
    knows_it = any(each.id == spell_id for each in sheets.known_spells(act, wizard))
    spell = act.get(Spell, spell_id if knows_it else None)
    count = stats.number(dice, "The number of dice")
    magic.cast(act, spell.name, count, target or None, wizard.id, sheet_rolls.read_modifier(modifier))
