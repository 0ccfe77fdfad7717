"""What a character can roll, strike with and cast, each with its odds and the last choice first."""

from collections.abc import Sequence

from bot.services.games.realm import checks, combat, magic, spells
from bot.services.games.realm import sheet as sheets
from bot.services.spine.action import Action
from bot.services.spine.context import Context
from bot.services.spine.view_models import Choice, ViewModel, led_by, marked
from bot.services.table import habits, roster, rounds, sheet_rolls
from bot.services.table.sheet_rolls import Ask
from bot.store.models.blows import Blow
from bot.store.models.characters import Character
from bot.store.models.items import Item
from bot.store.models.rolls import Modifiers
from bot.store.models.spells import Casting, Does, Spell
from rules import names, stats
from rules.dice import total
from rules.errors import Refusal
from rules.realm import odds


class Spellbook(ViewModel):
    character_id: int
    who: str
    spells: Sequence[tuple[int, str, str]]


class CastDraft(ViewModel):
    character_id: int
    spell_id: int
    who: str
    spell: str
    dice: Sequence[Choice]
    targets: Sequence[Choice]
    # Whether it must be aimed at someone.
    aimed: bool


def _chance(ctx: Context, character: Character, stat: str, modifiers: Modifiers = ()) -> str:
    return names.percent(odds.passes(checks.challenge(ctx, character, Ask(stat, modifiers))))


def rolls(ctx: Context, character: Character) -> list[Choice]:
    private = sheets.private_skills(ctx, character)
    choices = [
        Choice(stat, label=f"{stat} · {_chance(ctx, character, stat)}", private=stat in private)
        for stat in checks.suggest(ctx, character)
    ]
    for checked, audience in habits.recent(ctx, checks.Checked):
        if checked.who == character.name and checked.check and not checked.doing:
            return habits.last_roll_first(ctx, choices, checked.check.challenge.stat, audience)
    return led_by("", choices)


def _weapon(ctx: Context, attacker: Character, name: str) -> Choice:
    item, stat = combat.arm(ctx, attacker, name)
    damage, to_hit = combat.edge(attacker, item, lambda rune: rune.word)
    about = f"{_chance(ctx, attacker, stat, to_hit)} to hit · d10{names.signed(total(damage))} damage"
    return Choice(name, about, private=bool(item and item.is_private and attacker.has_a_player))


def attacks(ctx: Context, attacker: Character) -> tuple[list[Choice], int | None]:
    """And whom they last struck at."""
    weapons = [_weapon(ctx, attacker, name) for name in dict.fromkeys(combat.suggest(ctx, attacker))]
    for last in ctx.query(Blow, Blow.attacker_id == attacker.id, Blow.stat != "", newest=1):
        item = ctx.peek(Item, last.weapon_id)
        return habits.attacks_by_last_use(ctx, attacker, weapons, item.name if item else "", last.id), last.target_id
    return led_by("", weapons), None


def can_cast(ctx: Context, wizard: Character) -> bool:
    return bool(wizard.power and sheets.known_spells(ctx, wizard))


def casting(ctx: Context, character_id: int, spell_id: int) -> ViewModel:
    """With no spell named, a wizard who knows several picks one first, since the odds are each spell's own.

    A private spell comes last and is never picked for them, since casting it names it to whoever can watch.
    """
    ctx.need_game("realm", "spells")
    wizard = roster.able(ctx, character_id)
    last = next(iter(ctx.query(Casting, Casting.caster_id == wizard.id, Casting.counters.is_(None), newest=1)), None)
    known = [each for each in sheets.known_spells(ctx, wizard) if spell_id in (0, each.id)]
    if not known:
        raise Refusal(f"{wizard.name} knows no such spell. /sheet lists them, and the GM grants more.")
    private = sheets.private_spells(ctx, wizard)
    known.sort(key=lambda each: (each in private, not last or each.id != last.spell_id))
    if len(known) > 1 or (not spell_id and known[0] in private):
        listed = [(each.id, marked(each.name, each in private), spells.describe(each)) for each in known]
        return Spellbook(wizard.id, wizard.name, listed)
    [spell] = known
    dice = [
        Choice(str(each.dice), magic.describe_odds(each).partition(": ")[2], names.count(each.dice, "die", "dice"))
        for each in reversed(magic.chances(ctx, wizard, spell).odds)
    ]
    dice = led_by(str(len(last.cast.faces)) if last and last.spell_id == spell.id else "", dice)
    harms, scene = spell.damage is not None, rounds.of(ctx, wizard)
    near = [each.character for each in rounds.participants(ctx, scene)] if scene else roster.company(ctx)
    near = [it for it in near if it.state == "up" and it is not wizard] if harms else [*dict.fromkeys([wizard, *near])]
    aimed_before = last.target_id if last and last.spell_id == spell.id and last.target_id else wizard.id
    near.sort(key=lambda each: ((each.friendly == wizard.friendly) == harms, each.id != aimed_before))
    targets = rounds.as_targets(ctx, wizard, near, sheets.health)
    return CastDraft(
        wizard.id,
        spell.id,
        wizard.name,
        marked(spell.name, spell in private),
        dice,
        targets,
        scene is not None if harms else spell.does != Does(),
    )


def cast(act: Action, character_id: int, spell_id: int, *, dice: str, target: str = "", modifier: str = "") -> None:
    act.need_game("realm", "spells")
    wizard = roster.mine(act, character_id)
    spell = act.get(Spell, spell_id if any(it.id == spell_id for it in sheets.known_spells(act, wizard)) else None)
    count = stats.number(dice, "The number of dice")
    magic.cast(act, spell.name, count, target or None, wizard.id, sheet_rolls.from_a_box(modifier))
