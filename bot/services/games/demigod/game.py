"""Demigod as the shared services see it: which of its functions fills each part of a game."""

from bot.services.games import parts
from bot.services.games.demigod import (
    contests,
    defenses,
    fate,
    goals,
    harm,
    menus,
    npc_defenses,
    odds,
    rolls,
    sheet,
    tasks,
    tiers,
)
from bot.services.spine.context import Context
from rules.dice import Modifier


class _Sheets(parts.Sheets):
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
    rest = staticmethod(harm.rest)
    next_step = staticmethod(sheet.next_step)


class _Rolls(parts.Rolls):
    roll = staticmethod(rolls.roll)
    odds = staticmethod(odds.chances)
    call_odds = staticmethod(rolls.chances)
    proper_name = staticmethod(rolls.proper_name)
    choices = staticmethod(rolls.choices)
    private_choices = staticmethod(rolls.secret_choices)
    menu = staticmethod(menus.rolls)
    trait_stat = staticmethod(rolls.trait_stat)
    suggest_trait_stats = staticmethod(rolls.suggest_trait_stats)

    def both_actions(self, ctx: Context, /) -> Modifier:
        return Modifier("both actions", ctx.settings.both_actions_dice)


class _Rerolls(parts.Rerolls):
    deliberate_rolls = ("pool", "task")
    amend = staticmethod(fate.amend)
    is_overtaken = staticmethod(fate.overtaken)


class _Fights(parts.Fights):
    attack = staticmethod(contests.attack)
    menu = staticmethod(menus.attacks)
    goal_menu = staticmethod(goals.menu)
    weapons = staticmethod(rolls.suggest)
    aftermath = staticmethod(harm.aftermath)
    end_scene = staticmethod(harm.end_scene)
    leave_scene = staticmethod(harm.leave_scene)
    join_scene = staticmethod(npc_defenses.ask)
    on_board = staticmethod(goals.on_board)
    defense = staticmethod(defenses.oldest)
    has_lingering_harm = staticmethod(harm.has_lingering_harm)
    cure = staticmethod(harm.cure_by_effect)


class _Months(parts.Months):
    loose_ends = staticmethod(tasks.loose_ends)


DEMIGOD = parts.Game(
    sheets=_Sheets(),
    rolls=_Rolls(),
    rerolls=_Rerolls(),
    fights=_Fights(),
    months=_Months(),
    examples=parts.Examples(
        stats="might 4, wits 3, agility 3, eminence 2",
        about_stats="Each starts at 1. Spend 8 points, up to rank 5.",
        npcs="Titan: level 3, might 6, Stone Skin 2\nCultist: might 2",
        bonuses="good maps +2",
        effects="XP +3\ncondition Blessed: +1 until turn\nitem Storm Crown\nproject Temple +1",
    ),
    inbox=(tiers.waiting, contests.waiting, tasks.waiting),
)
