"""The commands /roll, /odds, /answer and /fate."""

from functools import partial
from typing import Annotated

from discord import app_commands

from bot.cogs.options import Anyone, Mine
from bot.services import jobs
from bot.services.games.realm import death_choice
from bot.services.play import calls, fate, rolls
from bot.services.play.rolls import MakeRoll
from bot.ui.spine.interactions import Interaction, act, do, look
from bot.ui.spine.suggestions import Suggest

What = Annotated[str, Suggest(rolls.suggest)]
fates = app_commands.Group(name="fate", description="Spend fate dice")


@app_commands.command()
@app_commands.allowed_contexts(guilds=True, dms=True)
async def roll(
    interaction: Interaction,
    what: What,
    modifier: int = 0,
    difficulty: int | None = None,
    note: str = "",
    secret: bool = False,
    character: Mine | None = None,
    against: Anyone | None = None,
    force: bool = False,
) -> None:
    """Roll from your sheet, or roll any dice

    Args:
        what: Such as "Might + Storm Call", "Agility" or "2d6+3"
        modifier: Dice in Demigod, or points on the target in Realm
        difficulty: Demigod: the successes needed
        note: What it is for
        secret: Show it only to you and the GMs
        character: Your active character if left out
        against: Realm: who opposes the check, such as "Guard" or "Guard: Willpower"
        force: GM: roll even at a modifier of 7 or more
    """
    request = MakeRoll(
        character=character,
        what=what,
        modifier=modifier,
        note=note,
        secret=secret,
        difficulty=difficulty,
        against=against,
        forced=force,
    )
    free_dice = partial(rolls.outside_a_campaign, request=request)
    await do(interaction, jobs.unless(free_dice, jobs.doing(request.run)))


@app_commands.command()
async def odds(
    interaction: Interaction,
    what: Annotated[str, Suggest(rolls.suggest_odds)],
    modifier: int = 0,
    difficulty: int | None = None,
    against: Anyone | None = None,
    character: Mine | None = None,
) -> None:
    """The exact chances of a pool, a check or a spell

    Args:
        what: What you would roll or cast, or a bare number of dice or target
        modifier: Dice in Demigod, or points in Realm
        difficulty: Demigod: the successes needed
        against: Demigod: who resists, or how many dice
        character: Your active character if left out
    """
    request = MakeRoll(character=character, what=what, modifier=modifier, difficulty=difficulty, against=against)
    await look(interaction, rolls.odds, request)


@app_commands.command()
async def answer(
    interaction: Interaction, using: What | None = None, modifier: int = 0, character: Mine | None = None
) -> None:
    """Resist an attack that waits on you, or make a roll that the GM called for

    Args:
        using: What you roll. The usual or the called one if left out
        modifier: A modifier of your own
        character: Your active character if left out
    """
    await act(interaction, calls.answer, using, modifier, character)


@fates.command()
async def use(
    interaction: Interaction, entry: int | None = None, character: Mine | None = None, talent: bool = False
) -> None:
    """Reroll your last roll with a fate die, and keep the better

    Args:
        entry: The number on an earlier roll's card
        character: Your active character if left out
        talent: Reroll your last failure with a talent instead, which costs no fate
    """
    await act(interaction, fate.use_latest_talent if talent else fate.use_latest, character, entry)


@fates.command()
async def burn(interaction: Interaction, character: Mine | None = None) -> None:
    """Burn a fate die for good, to escape death

    Args:
        character: Your active character if left out
    """
    await act(interaction, death_choice.burn_in_story, character)
