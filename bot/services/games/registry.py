"""What scenes, rolls and turns need from a game. A third game is a package like these two, and one more entry here."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import NoReturn

from bot.services.games.demigod import contests, defenses, goals, harm, npc_defenses, tasks, tiers
from bot.services.games.demigod import fate as demigod_fate
from bot.services.games.demigod import menus as demigod_menus
from bot.services.games.demigod import odds as demigod_odds
from bot.services.games.demigod import rolls as pools
from bot.services.games.demigod import sheet as demigod_sheet
from bot.services.games.realm import checks, combat, curses, death_choice, dispels, magic, runes, spells, wounds
from bot.services.games.realm import fate as realm_fate
from bot.services.games.realm import menus as realm_menus
from bot.services.games.realm import odds as realm_odds
from bot.services.games.realm import sheet as realm_sheet
from bot.services.spine.action import Action
from bot.services.spine.context import Context, Ref
from bot.services.spine.view_models import Choice, ViewModel, Waiting
from bot.services.table import traits
from bot.services.table.battlefield import Post
from bot.services.table.rounds import AttackRequest
from bot.services.table.sheet_rolls import Ask
from bot.store.history.legality import Judge
from bot.store.models.campaigns import System
from bot.store.models.characters import Character
from bot.store.models.rolls import Result, Roll, RollKind
from bot.store.models.scenes import Scene
from bot.store.models.turns import Order
from rules import fate
from rules.changes import Changed, Changes
from rules.dice import Dice, Modifier
from rules.errors import Refusal
from rules.fate import Rerolled
from rules.realm.sheet import LACKING


def _not_in_this_game(*_: object) -> NoReturn:
    raise Refusal("This campaign's game has no such thing.")


def _no_spells(*_: object) -> NoReturn:
    raise Refusal("This campaign's game has no spells.")


@dataclass(frozen=True)
class Game:
    # The sheet
    begin: Callable[[Character], None]
    choose: Callable[[Action, Character, Changes, bool], list[Changed]]
    set_numbers: Callable[[Action, Character, Changes, bool], list[Changed]]
    # What a change may call the numbers on that sheet.
    number_names: Callable[[Context, Character], list[str]]
    # Columns of a pasted stat block that are left out, and not refused.
    lacking: frozenset[str]
    # Whether the number of that name tells how someone is doing, rather than what they are.
    is_passing: Callable[[str], bool]
    sheet: Callable[[Context, Character], ViewModel]
    stat_line: Callable[[Character], str]
    brief: Callable[[Context, Character], str]
    # The parts of a PC's sheet that its player can fill in now. The ui has a button for each.
    to_spend: Callable[[Context, Character], list[str]]
    judge_sheet: Judge
    # The proper name of what a talent or condition touches.
    trait_stat: Callable[[Character, str], str]
    suggest_trait_stats: Callable[[Character | None], list[str]]
    # Rolls
    roll: Callable[[Action, Character, Ask], None]
    odds: Callable[[Context, Ref | None, Ask], ViewModel]
    foresee: Callable[[Context, Character, Ask], ViewModel]
    proper_name: Callable[[Context, Character, str], str]
    choices: Callable[[Context, Character, str], list[str]]
    # The kinds of roll that a player chooses to make, which close the window for fate on earlier ones.
    deliberate_rolls: Sequence[RollKind]
    amend: Callable[[Action, Character, Roll, Result], None]
    overtaken: Callable[[Context, Roll], bool]
    both_actions: Callable[[Context], Modifier]
    # Scenes
    attack: Callable[[Action, Scene, AttackRequest], None]
    aftermath: Callable[[Context, Scene], list[str]]
    end_scene: Callable[[Action, Scene, int, int], None]
    leave_scene: Callable[[Action, Sequence[Character]], None]
    rest: Callable[[Action, Character], None]
    # Lists to pick from, suggestions and the inbox
    roll_menu: Callable[[Context, Character], list[Choice]]
    # With the id of their last target.
    attack_menu: Callable[[Context, Character], tuple[list[Choice], int | None]]
    suggest_odds: Callable[[Context, Character], list[str]]
    suggest_attacks: Callable[[Context, Character], list[str]]
    waiting: Sequence[Callable[[Context], Iterator[Waiting]]]
    # What only some games have
    next_step: Callable[[Context, Character], str] = lambda *_: ""
    # Those of `choices` that name something which the table does not know of.
    secret_choices: Callable[[Context, Character], set[str]] = lambda *_: set()
    # What free dice may name, as in 1d10+SB.
    named_numbers: Callable[[Character], Mapping[str, int]] = lambda _: {}
    health: Callable[[Character], str] = lambda _: ""
    on_board: Callable[[Context, Scene], list[ViewModel]] = lambda *_: []
    resist: Callable[[Action, Character, str | None, int], bool] = lambda *_: False
    join_scene: Callable[[Action, Sequence[Character]], None] = lambda *_: None
    can_cast: Callable[[Context, Character], bool] = lambda *_: False
    teach: Callable[[Action, Character, str], spells.Taught] = _no_spells
    # The choices that a scene's end waits for, and asking their players for them.
    open_choices: Callable[[Context, Scene], list[ViewModel]] = lambda *_: []
    ask_choices: Callable[[Action, Scene], None] = lambda *_: None
    knows_spell: Callable[[Context, Character, str], bool] = lambda *_: False
    unlearn: Callable[[Action, Character, str], str] = _no_spells
    lingers: Callable[[Context, Character], bool] = lambda *_: False
    shake_off: Callable[[Action, Character, str], str] = lambda *_: ""
    # For the preview of a close.
    loose_ends: Callable[[Context], list[str]] = lambda _: []
    month_ahead: Callable[[Context, Character], list[str]] = traits.month_ahead
    new_month: Callable[[Action, Sequence[Character]], None] = traits.new_month
    reroll: Callable[[Roll, Dice], Rerolled[Result]] = lambda roll, dice: fate.reroll(roll.result, dice)
    choice_of_rolls: Callable[[Context, Roll, Character], ViewModel] = _not_in_this_game
    is_pressing: Callable[[Roll], bool] = lambda _: False
    fatal_roll: Callable[[Context, Character], Roll | None] = lambda *_: None
    # For heroes in a battle.
    hero_check: Callable[[Action, Character, str, str], tuple[bool, int | None]] = _not_in_this_game
    hero_spell: Callable[[Action, Character, str, int, str | None, Post], None] = _no_spells
    spell_menu: Callable[[Context, Character], list[Choice]] = _no_spells
    # For an order that the game itself carries out, such as a rune.
    order_outlook: Callable[[Context, Order], str] = lambda *_: ""
    complete_order: Callable[[Action, Order], None] = lambda *_: None
    rule_on_order: Callable[[Action, Ref, int, int, int], None] = _not_in_this_game


GAMES: Mapping[System, Game] = {
    "demigod": Game(
        begin=demigod_sheet.begin,
        choose=demigod_sheet.choose,
        set_numbers=demigod_sheet.set_numbers,
        number_names=demigod_sheet.number_names,
        lacking=frozenset(),
        is_passing=lambda _: False,
        sheet=demigod_sheet.view,
        stat_line=demigod_sheet.stat_line,
        brief=demigod_sheet.brief,
        to_spend=demigod_sheet.to_spend,
        judge_sheet=demigod_sheet.judge,
        trait_stat=pools.trait_stat,
        suggest_trait_stats=pools.suggest_trait_stats,
        roll=pools.roll,
        odds=demigod_odds.chances,
        foresee=pools.chances,
        proper_name=pools.proper_name,
        choices=pools.choices,
        deliberate_rolls=("pool", "task"),
        amend=demigod_fate.amend,
        overtaken=demigod_fate.overtaken,
        both_actions=lambda ctx: Modifier("both actions", ctx.settings.both_actions_dice),
        attack=contests.attack,
        aftermath=harm.aftermath,
        end_scene=harm.end_scene,
        leave_scene=harm.leave_scene,
        rest=harm.rest,
        roll_menu=demigod_menus.rolls,
        attack_menu=demigod_menus.attacks,
        suggest_odds=pools.suggest,
        suggest_attacks=pools.suggest,
        waiting=(tiers.waiting, contests.waiting, tasks.waiting),
        next_step=demigod_sheet.next_step,
        secret_choices=pools.secret_choices,
        on_board=goals.on_board,
        resist=defenses.answer,
        join_scene=npc_defenses.ask,
        lingers=harm.lingers,
        shake_off=harm.shake_off,
        loose_ends=tasks.loose_ends,
    ),
    "realm": Game(
        begin=realm_sheet.begin,
        choose=realm_sheet.choose,
        set_numbers=realm_sheet.set_numbers,
        number_names=realm_sheet.number_names,
        lacking=LACKING,
        is_passing=realm_sheet.is_passing,
        sheet=realm_sheet.view,
        stat_line=realm_sheet.stat_line,
        brief=realm_sheet.brief,
        to_spend=realm_sheet.to_spend,
        judge_sheet=realm_sheet.judge,
        trait_stat=checks.trait_stat,
        suggest_trait_stats=checks.suggest_trait_stats,
        roll=checks.roll,
        named_numbers=realm_sheet.bonuses,
        odds=realm_odds.chances,
        foresee=checks.chances,
        proper_name=checks.proper_name,
        choices=checks.choices,
        deliberate_rolls=("check", "cast", "dispel"),
        amend=realm_fate.amend,
        overtaken=realm_fate.overtaken,
        both_actions=lambda ctx: Modifier("both actions", ctx.settings.both_actions_bonus),
        attack=combat.attack,
        aftermath=combat.aftermath,
        end_scene=combat.end_scene,
        leave_scene=combat.leave_scene,
        rest=wounds.rest,
        roll_menu=realm_menus.rolls,
        attack_menu=realm_menus.attacks,
        can_cast=realm_menus.can_cast,
        suggest_odds=realm_odds.suggest,
        suggest_attacks=combat.suggest,
        waiting=(death_choice.waiting, spells.waiting, curses.waiting, dispels.waiting, dispels.chances_to_take),
        health=realm_sheet.health,
        teach=spells.teach,
        knows_spell=spells.knows,
        unlearn=spells.unlearn,
        month_ahead=combat.month_ahead,
        new_month=combat.new_month,
        reroll=realm_fate.reroll,
        choice_of_rolls=realm_fate.choice,
        is_pressing=realm_fate.is_pressing,
        fatal_roll=death_choice.fatal_roll,
        secret_choices=realm_sheet.private_skills,
        open_choices=death_choice.choices_in,
        ask_choices=death_choice.ask_again,
        hero_check=checks.for_a_battle,
        hero_spell=magic.cast_as,
        spell_menu=magic.menu,
        order_outlook=runes.outlook,
        complete_order=runes.complete,
        rule_on_order=runes.rule,
    ),
}


def game(ctx: Context) -> Game:
    return GAMES[ctx.campaign.system]
