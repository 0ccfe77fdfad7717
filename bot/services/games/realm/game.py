"""Realm as the shared services see it: which of its functions fills each part of a game."""

from bot.services.games import parts
from bot.services.games.realm import (
    checks,
    combat,
    curses,
    death_choice,
    dispels,
    fate,
    magic,
    menus,
    odds,
    runes,
    sheet,
    spells,
    wounds,
)
from bot.services.spine.context import Context
from rules.dice import Modifier
from rules.realm.sheet import LACKING


class _Sheets(parts.Sheets):
    ignored_columns = LACKING
    built_in_names = sheet.BUILT_IN_NAMES
    begin = staticmethod(sheet.begin)
    choose = staticmethod(sheet.choose)
    set_numbers = staticmethod(sheet.set_numbers)
    number_names = staticmethod(sheet.number_names)
    view = staticmethod(sheet.view)
    stat_line = staticmethod(sheet.stat_line)
    status_line = staticmethod(sheet.status_line)
    to_spend = staticmethod(sheet.to_spend)
    judge = staticmethod(sheet.judge)
    rest = staticmethod(wounds.rest)
    is_temporary = staticmethod(sheet.is_temporary)
    dice_bonuses = staticmethod(sheet.bonuses)


class _Rolls(parts.Rolls):
    roll = staticmethod(checks.roll)
    call_odds = staticmethod(checks.chances)
    odds = staticmethod(odds.chances)
    proper_name = staticmethod(checks.proper_name)
    choices = staticmethod(checks.choices)
    private_choices = staticmethod(sheet.private_skills)
    menu = staticmethod(menus.rolls)
    trait_stat = staticmethod(checks.trait_stat)
    suggest_trait_stats = staticmethod(checks.suggest_trait_stats)

    def both_actions(self, ctx: Context, /) -> Modifier:
        return Modifier("both actions", ctx.settings.both_actions_bonus)


class _Rerolls(parts.Rerolls):
    deliberate_rolls = ("check", "cast", "dispel")
    amend = staticmethod(fate.amend)
    is_overtaken = staticmethod(fate.overtaken)
    reroll = staticmethod(fate.reroll)
    choice_of_results = staticmethod(fate.choice)
    is_urgent = staticmethod(fate.is_urgent)
    fatal_roll = staticmethod(death_choice.fatal_roll)


class _Fights(parts.Fights):
    attack = staticmethod(combat.attack)
    menu = staticmethod(menus.attacks)
    weapons = staticmethod(combat.suggest)
    weapon_for = staticmethod(menus.weapon_for)
    aftermath = staticmethod(combat.aftermath)
    end_scene = staticmethod(combat.end_scene)
    leave_scene = staticmethod(combat.leave_scene)
    health = staticmethod(sheet.health)
    open_choices = staticmethod(death_choice.choices_in)
    ask_choices = staticmethod(death_choice.ask_again)


class _Magic(parts.Magic):
    can_cast = staticmethod(menus.can_cast)
    knows = staticmethod(spells.knows)
    teach = staticmethod(spells.teach)
    unlearn = staticmethod(spells.unlearn)
    menu = staticmethod(magic.menu)
    casting = staticmethod(menus.written_casting)
    dispelling = staticmethod(dispels.written_dispel)
    cast = staticmethod(magic.cast_as)
    cast_for_an_order = staticmethod(magic.cast_for_an_order)


class _Heroes(parts.Heroes):
    check = staticmethod(checks.for_a_battle)


class _Crafts(parts.Crafts):
    outlook = staticmethod(runes.outlook)
    complete = staticmethod(runes.complete)
    rule = staticmethod(runes.rule)


class _Months(parts.Months):
    loose_ends = staticmethod(curses.loose_ends)
    notes = staticmethod(combat.month_ahead)
    begin = staticmethod(combat.new_month)


REALM = parts.Game(
    sheets=_Sheets(),
    rolls=_Rolls(),
    rerolls=_Rerolls(),
    fights=_Fights(),
    magic=_Magic(),
    heroes=_Heroes(),
    crafts=_Crafts(),
    months=_Months(),
    examples=parts.Examples(
        stats="WS 35 BS 30 S 34 T 42 Ag 30",
        about_stats="From 1 to 100. To roll them, leave this empty and press Roll stats next.",
        npcs="Ogre: WS 40 S 50 T 45, wounds 20, weapon Club SB+2\nGoblin: wounds 6, weapon Spear",
        bonuses="good maps +10, rain -20",
        effects="WP +3\ntreasury -300 for Timber\nlevy +15\nitem Dwarf Axe: weapon SB+1\nproject Mill +1",
    ),
    inbox=(death_choice.waiting, spells.waiting, curses.waiting, dispels.waiting, dispels.dispellable_spells),
)
