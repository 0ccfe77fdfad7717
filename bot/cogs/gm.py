"""The commands /gm and /undo. Discord cannot tell who is a GM, so the services check."""

from typing import Annotated

from discord import app_commands

from bot.cogs.options import Anyone, Several
from bot.services.games.demigod import goals, harm
from bot.services.games.demigod import sheet as demigod
from bot.services.games.demigod.sheet import GiveXp
from bot.services.games.realm import wounds
from bot.services.history import undo
from bot.services.months import agenda, event_requests
from bot.services.months.event_requests import PutAnEvent
from bot.services.months.events import ApplyEffects
from bot.services.play import calls, characters, talents
from bot.services.play.calls import CallRoll
from bot.services.play.sheet_requests import GrantRest
from bot.services.table.gm_plans import KeepPlan
from bot.services.table.notes import KeepNotes
from bot.services.table.traits import TraitTerms
from bot.store.models.traits import Ends
from bot.ui.spine.forms import act_or_ask
from bot.ui.spine.interactions import Interaction, act, look
from bot.ui.spine.suggestions import Suggest
from rules.demigod.contests import Kind
from rules.realm.checks import Style

gm = app_commands.Group(name="gm", description="The GM's last word")
Goal = Annotated[str, Suggest(goals.suggest)]
Stat = Annotated[str, Suggest(talents.suggest_stats)]


@gm.command(name="set")
async def set_numbers(interaction: Interaction, character: Anyone, stats: str) -> None:
    """GM: set any number on a sheet

    Args:
        character: Whose sheet
        stats: Such as "might 6, points 20" or "wounds 0, power 3, rune lore 1, skill Climb 45"
    """
    await act(interaction, characters.set_numbers, character, stats)


@gm.command()
async def apply(
    interaction: Interaction,
    effects: str | None = None,
    character: Several | None = None,
    turn: int | None = None,
    months: int | None = None,
    note: str | None = None,
) -> None:
    """GM: change sheets and domains now, at a later close or in a closed month. Alone, it opens a form

    Args:
        effects: Such as "WP +3; treasury -300 for Timber" or "everyone: population -10%"
        character: For whom, where the effects do not say. Commas between several, or "everyone"
        turn: The turn whose close applies them, or a closed one to correct. At once if left out
        months: How many closes in a row apply them
        note: Words for those concerned, which go in their reports if there is a turn
    """
    request = ApplyEffects(effects=effects or "", character=character, turn=turn, months=months, note=note or "")
    await act_or_ask(interaction, request, effects or note)


@gm.command()
async def event(
    interaction: Interaction,
    text: Annotated[str, Suggest(event_requests.suggest)] = "",
    choices: str = "",
    character: Several | None = None,
    turn: int | None = None,
) -> None:
    """GM: put an event to players, who answer with a tap. Without choices, it opens a form

    Args:
        text: What happens, or the name of an event in the house rules
        choices: With | between them, such as "Let them in: population +80 | Turn them away (default)"
        character: For whom, with commas between. The party if left out
        turn: The turn in which it is put. This one if left out
    """
    await act_or_ask(
        interaction, PutAnEvent(text=text, choices=choices, character=character, turn=turn), text and choices
    )


@gm.command()
async def plan(
    interaction: Interaction, text: str = "", turn: int | None = None, character: Anyone | None = None
) -> None:
    """GM: keep a line that only GMs see, which comes up in its turn. Alone, it lists your plans

    Args:
        text: What you must not forget
        turn: The turn in which it comes up. This one if left out
        character: Whom it is about. It comes up on their orders too
    """
    if text or turn is not None or character:
        await act_or_ask(interaction, KeepPlan(text=text, turn=turn, character=character), text)
    else:
        await look(interaction, agenda.show)


@gm.command()
async def call(
    interaction: Interaction,
    what: Annotated[str, Suggest(calls.suggest)] = "",
    character: Several | None = None,
    difficulty: int | None = None,
    bonuses: str = "",
    reason: str = "",
    style: Style = "degrees",
    force: bool = False,
    secret: bool = False,
    announce: bool = False,
) -> None:
    """GM: call for a roll, which players answer with a tap

    Args:
        what: A stat, an attribute or a pool. Each player picks if left out
        character: Who rolls, with commas between. The party if left out
        difficulty: Demigod: the successes needed
        bonuses: Named modifiers, such as "rope +10, rain -20"
        reason: What it is for
        style: Realm: with degrees, pass or fail only, or without criticals
        force: Demigod: roll even at a modifier of 7 or more
        secret: Keep it between one player and the GMs
        announce: Tell the table, even from a private place
    """
    request = CallRoll(
        what=what,
        character=character,
        reason=reason,
        difficulty=difficulty,
        bonuses=bonuses,
        style=style,
        forced=force,
        secret=secret,
        announce=announce,
    )
    await act(interaction, request.run)


@gm.command()
async def cancel(interaction: Interaction, character: Several | None = None) -> None:
    """GM: withdraw called rolls that are still waiting

    Args:
        character: Whose. Everyone's if left out
    """
    await act(interaction, calls.withdraw, character)


@gm.command()
async def xp(
    interaction: Interaction,
    amount: Annotated[int, Suggest(demigod.suggest_xp, number="XP")],
    character: Several | None = None,
) -> None:
    """GM, Demigod: give XP

    Args:
        amount: 1 to 3 is minor, 4 to 10 moderate, and 11 to 30 major
        character: The party if left out
    """
    await act(interaction, GiveXp(amount=amount, character=character).run)


@gm.command()
async def rest(interaction: Interaction, character: Several | None = None) -> None:
    """GM: grant an extended rest, which halves lethal harm in Demigod and restores wounds in Realm

    Args:
        character: The party if left out
    """
    await act(interaction, GrantRest(character=character).run)


@gm.command()
async def goal(
    interaction: Interaction,
    target: Anyone,
    goal: Goal,
    threshold: int | None = None,
    victories: int | None = None,
    level_only: bool | None = None,
    kind: Kind | None = None,
) -> None:
    """GM, Demigod: edit a goal. Give a kind and a threshold to make a new one

    Args:
        target: Whom it is against
        goal: The goal
        threshold: The victories that it needs
        victories: The victories so far
        level_only: It needs only the target's level
        kind: Its kind
    """
    await act(interaction, goals.edit, target, goal, goals.GoalChanges(threshold, victories, level_only, kind))


@gm.command()
async def cure(interaction: Interaction, target: Anyone, goal: Goal | None = None) -> None:
    """GM, Demigod: cure a curse, or clear any other goal

    Args:
        target: Who is cured
        goal: Which goal. Every curse if left out
    """
    await act(interaction, harm.cure, target, goal)


@gm.command()
async def damage(
    interaction: Interaction,
    character: Several,
    amount: int,
    ignore_armor: bool = False,
    ignore_toughness: bool = False,
) -> None:
    """GM, Realm: deal flat damage, less armor and TB

    Args:
        character: Who takes it, with commas between
        amount: How much
        ignore_armor: Armor does not reduce it
        ignore_toughness: TB does not reduce it
    """
    await act(interaction, wounds.deal, character, amount, not ignore_armor, not ignore_toughness)


@gm.command()
async def heal(interaction: Interaction, character: Several | None = None, amount: int | None = None) -> None:
    """GM, Realm: restore wounds

    Args:
        character: The party if left out
        amount: How many. All of them if left out
    """
    await act(interaction, wounds.heal, character, amount)


@gm.command()
async def talent(
    interaction: Interaction,
    character: Several,
    name: str,
    modifier: int = 0,
    stat: Stat | None = None,
    reroll: bool = False,
    ease_in_armor: bool = False,
    announce: bool = False,
) -> None:
    """GM: give a talent

    Args:
        character: Who gains it
        name: What it is called
        modifier: What it adds to checks, or the dice that it gives
        stat: The stat, skill or attribute that it touches. Every roll if left out
        reroll: Realm: it rerolls a failed check once
        ease_in_armor: Realm: armor and shields do not hinder their casting
        announce: Tell the table, even from a private place
    """
    terms = TraitTerms(modifier, stat or "", None, reroll, ease_in_armor)
    await act(interaction, talents.give, character, name, terms, announce)


@gm.command()
async def condition(
    interaction: Interaction,
    name: str,
    modifier: int,
    ends: Ends,
    character: Several | None = None,
    stat: Stat | None = None,
    announce: bool = False,
) -> None:
    """GM: set a bonus or penalty that ends by itself

    Args:
        name: What it is called, such as Inspired
        modifier: What it adds to checks, or the dice that it gives
        ends: With the next check, the scene or the turn, or never
        character: The party if left out
        stat: The stat, skill or attribute that it touches, or Death save. Every roll if left out
        announce: Tell the table, even from a private place
    """
    await act(interaction, talents.give, character, name, TraitTerms(modifier, stat or "", ends), announce)


@gm.command()
async def lift(interaction: Interaction, character: Anyone, name: Annotated[str, Suggest(talents.suggest)]) -> None:
    """GM: remove a talent or a condition

    Args:
        character: Who loses it
        name: Which one
    """
    await act(interaction, talents.lift, character, name)


@gm.command(name="note")
async def keep_note(interaction: Interaction, character: Anyone, text: str | None = None) -> None:
    """GM: keep a note on a character, which no player sees

    Args:
        character: Whom it is about
        text: A line to add. Opens all of their notes in a form if left out
    """
    await act_or_ask(interaction, KeepNotes(character=character, text=text or ""), text)


@app_commands.command(name="undo")
async def undo_entry(interaction: Interaction, entry: int | None = None) -> None:
    """GM: reverse an entry, and whatever rests on it. Asks first

    Args:
        entry: The number on its card. The latest if left out
    """
    await look(interaction, undo.preview, entry)
