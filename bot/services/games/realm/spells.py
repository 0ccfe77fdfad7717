"""The GM's spell list, and how wizards come to know its spells."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from bot.services.games.realm import sheet as sheets
from bot.services.games.realm import spell_effects
from bot.services.spine.action import Action
from bot.services.spine.context import Context, Ref, check_limit, named
from bot.services.spine.subjects import PREPARATION, SheetChange
from bot.services.spine.view_models import InboxLine, ViewModel
from bot.services.table import roster
from bot.store.models.characters import Character
from bot.store.models.spells import Spell, SpellOffer, WizardSpell
from rules import names
from rules.errors import Refusal, within
from rules.realm.magic import read_damage

MAX_SPELLS = 300
MAX_EFFECT = 1000


@dataclass(frozen=True)
class TeachResult:
    """The result of teaching a spell, with whether the wizard knew it already."""

    spell: str
    lore: WizardSpell
    knew: bool


class SpellList(ViewModel):
    """Every spell for the GM, or the known ones for a player."""

    spells: Sequence[Spell]
    for_gm: bool


class SpellsOffered(ViewModel, kind="spells offered"):
    """The event of the GM offering a wizard some spells to pick from."""

    character_id: int
    who: str
    picks: int


class SpellChoice(ViewModel):
    """The offered spells that a wizard can still pick from."""

    character_id: int
    who: str
    picks: int
    spells: Sequence[Spell]


def describe(spell: Spell) -> str:
    parts = [f"casting value {spell.casting_value}"]
    if spell.damage is not None:
        damage = "damage d10"
        if spell.damage:
            damage += f" + {spell.damage}"
        if spell.per_die:
            damage += f" + {spell.per_die} per die"
        parts.append(damage)
    parts += spell_effects.describe(spell.does)
    if spell.lasting:
        parts.append("lasting")
    if spell.ease_in_armor:
        parts.append("ignores armor penalties")
    return ", ".join(parts)


def write(
    act: Action,
    name: str,
    casting_value: int,
    effect: str | None,
    damage: str | None,
    lasting: bool | None,
    ease_in_armor: bool | None,
    does: str | None = None,
) -> Spell:
    """Add a spell, or rewrite the one of that name."""
    act.need_gm("write spells")
    act.need_game("realm", "spells")
    spells = act.all(Spell)
    spell = named(spells, name)
    said = f"rewritten: {describe(spell)} →" if spell else "added to the spell list:"
    if spell is None:
        check_limit(spells, MAX_SPELLS, "spells")
        spell = act.add(Spell(name=names.name(name, "A spell's name"), casting_value=casting_value))
    spell.casting_value = within("A casting value", casting_value, 1, 100)
    if effect is not None:
        spell.effect = names.line(effect, MAX_EFFECT, "The effect")
    if damage is not None:
        spell.damage, spell.per_die = read_damage(damage)
    if does is not None:
        spell.does = spell_effects.read(does)
    if spell.damage is not None and "Wounds" in dict(spell.does.numbers):
        raise Refusal("One spell cannot both do damage and heal, since both would fall on its target.")
    must_last = spell_effects.must_last(spell.does)
    if must_last and lasting is False:
        raise Refusal("A spell that moves a number is lasting, so that it can end. For less, give a condition.")
    spell.lasting = (spell.lasting or must_last) if lasting is None else lasting
    spell.ease_in_armor = spell.ease_in_armor if ease_in_armor is None else ease_in_armor
    act.tell(f"{spell.name} is {said} {describe(spell)}.", PREPARATION)
    return spell


def _listed(ctx: Context, name: str) -> Spell:
    return ctx.pick(Spell, name, ctx.all(Spell), "/spell add writes one.")


def _learn(act: Action, wizard: Character, spell: Spell) -> WizardSpell:
    lore = act.first(WizardSpell, character_id=wizard.id, spell_id=spell.id)
    if lore:
        lore.known = True
        act.remake(lore)
    else:
        lore = act.add(WizardSpell(character_id=wizard.id, spell_id=spell.id))
    _close_empty_offer(act, wizard)
    return lore


def _close_empty_offer(act: Action, wizard: Character) -> None:
    """Removes the wizard's offer once it has no picks or no spells left."""
    offer = act.first(SpellOffer, character_id=wizard.id)
    rest = act.all(WizardSpell, character_id=wizard.id, known=False)
    if offer and not (offer.picks and rest):
        act.remove(offer, *rest)


def teach(act: Action, wizard: Character, name: str) -> TeachResult:
    """Teaches the spell, and tells nobody. Teaching one that is known changes nothing."""
    spell = _listed(act, name)
    if lore := act.first(WizardSpell, character_id=wizard.id, spell_id=spell.id, known=True):
        return TeachResult(spell.name, lore, knew=True)
    return TeachResult(spell.name, _learn(act, wizard, spell), knew=False)


def knows(ctx: Context, wizard: Character, name: str) -> bool:
    return named(sheets.known_spells(ctx, wizard), name) is not None


def unlearn(act: Action, wizard: Character, name: str) -> str:
    """Takes the spell away, for an effect, and gives its proper name."""
    spell = act.pick(Spell, name, sheets.known_spells(act, wizard))
    act.remove(*act.all(WizardSpell, character_id=wizard.id, spell_id=spell.id))
    return spell.name


def grant(act: Action, character: Ref, name: str, forget: bool = False) -> None:
    """Teaches the spell to a character or a group, or with `forget` takes it away, and says so."""
    act.need_gm("grant spells")
    act.need_game("realm", "spells")
    wizard = roster.find(act, character)
    spell = _listed(act, name)
    group = roster.group_of(act, wizard, lasting=True)
    lores = {each: act.first(WizardSpell, character_id=each.id, spell_id=spell.id, known=True) for each in group}
    changing = {each: lore for each, lore in lores.items() if bool(lore) == forget}
    if not changing:
        raise Refusal(f"{wizard.name} {'does not know' if forget else 'already knows'} {spell.name}.")
    for each, lore in changing.items():
        act.about(SheetChange([each], naming=[lore]))
        if lore:
            act.remove(lore)
        else:
            teach(act, each, spell.name)
        act.tell(f"{each.name} {'forgets' if forget else 'learns'} {spell.name}.")


def offer(act: Action, character: str, spells: str, picks: int) -> None:
    """Offers a wizard spells to pick from.

    `spells` are named with commas between them. A new offer replaces an old one.
    """
    act.need_gm("offer spells")
    act.need_game("realm", "spells")
    wizard = roster.find(act, character)
    known = act.all(Spell)
    if len(roster.group_of(act, wizard, lasting=True)) > 1:
        raise Refusal(f"{wizard.name} is a group, and an offer is to one wizard. /spell grant teaches them all.")
    parts = [spells] if named(known, spells) else [part for part in spells.split(",") if part.strip()]
    asked_for = dict.fromkeys(_listed(act, part) for part in parts)
    already_known = sheets.known_spells(act, wizard)
    offered = [each for each in asked_for if each not in already_known]
    if not offered:
        raise Refusal(f"Name at least one spell that {wizard.name} does not know yet.")
    within("The number to pick", picks, 1, len(offered))
    act.remove(*act.all(SpellOffer, character_id=wizard.id), *act.all(WizardSpell, character_id=wizard.id, known=False))
    act.about(SheetChange([wizard]))
    act.add(SpellOffer(character_id=wizard.id, picks=picks, since=act.now))
    for spell in offered:
        act.add(WizardSpell(character_id=wizard.id, spell_id=spell.id, known=False))
    act.ping(wizard.member_id)
    act.record(SpellsOffered(wizard.id, wizard.name, picks))


def choices(ctx: Context, character: Ref) -> SpellChoice:
    wizard = roster.mine(ctx, character)
    standing = ctx.first(SpellOffer, character_id=wizard.id)
    if standing is None:
        raise Refusal(f"{wizard.name} has no spells to pick. The GM offers some with /spell offer.")
    offered = [ctx.peek(Spell, lore.spell_id) for lore in ctx.all(WizardSpell, character_id=wizard.id, known=False)]
    return SpellChoice(wizard.id, wizard.name, standing.picks, [spell for spell in offered if spell])


def pick(act: Action, character_id: int, spell_id: int) -> None:
    wizard = roster.mine(act, character_id)
    spell = next((each for each in choices(act, wizard.id).spells if each.id == spell_id), None)
    standing = act.first(SpellOffer, character_id=wizard.id)
    if spell is None or standing is None:
        raise Refusal("That spell is not on offer any more. Pick, in /inbox, shows what is.")
    standing.picks -= 1
    act.about(SheetChange([wizard], naming=[act.first(WizardSpell, character_id=wizard.id, spell_id=spell.id)]))
    _learn(act, wizard, spell)
    act.tell(f"{wizard.name} learns {spell.name}.")
    if act.first(SpellOffer, character_id=wizard.id):
        act.whisper(choices(act, wizard.id))


def listing(ctx: Context) -> SpellList:
    ctx.need_game("realm", "spells")
    spells = ctx.all(Spell) if ctx.is_gm else sheets.known_spells(ctx, roster.mine(ctx))
    return SpellList(spells, ctx.is_gm)


def waiting(ctx: Context) -> Iterator[InboxLine]:
    for each in ctx.all(SpellOffer):
        wizard = ctx.get(Character, each.character_id)
        if ctx.runs(wizard) and not wizard.retired:
            yield InboxLine(
                "spells",
                f"{wizard.name} may pick {names.count(each.picks, 'spell')}",
                each.since,
                (wizard.id,),
                wizard.member_id,
                gm_may_answer=True,
            )


def suggest_listed(ctx: Context) -> list[str]:
    return [spell.name for spell in ctx.all(Spell)] if ctx.is_gm else []


def suggest_known(ctx: Context, character: str | None = None) -> list[str]:
    return [spell.name for spell in sheets.known_spells(ctx, roster.mine(ctx, character))]
