"""The commands /ability, /defense and /task."""

from typing import Annotated, Literal

from discord import app_commands

from bot.cogs.options import Mine, Pc, Text
from bot.services.games.demigod import abilities, defenses, tasks, tiers
from bot.services.games.demigod.abilities import BuyRanks, ProposeAbilities
from bot.services.games.demigod.tasks import AttemptTask, SetTask
from bot.services.play import rolls
from bot.ui.spine.forms import act_or_ask
from bot.ui.spine.interactions import Interaction, act
from bot.ui.spine.suggestions import Suggest

ability = app_commands.Group(name="ability", description="Demigod: invent abilities and buy ranks")
task = app_commands.Group(name="task", description="Demigod: long-term tasks")
Ability = Annotated[str, Suggest(abilities.suggest)]
Task = Annotated[str, Suggest(tasks.suggest)]


@ability.command()
async def propose(
    interaction: Interaction, name: str | None = None, description: Text | None = None, character: Pc | None = None
) -> None:
    """Ask the GM for an ability's tier, or reword one. With no options, a form takes several

    Args:
        name: What it is called
        description: How it works, and how you use it
        character: Your active character if left out
    """
    request = ProposeAbilities(character=character, text=(name or "", description or ""))
    await act_or_ask(interaction, request, name and description)


@ability.command()
async def buy(
    interaction: Interaction,
    ranks: Annotated[str, Suggest(abilities.suggest_ranks, several=True)] | None = None,
    character: Pc | None = None,
) -> None:
    """Spend points on ranks. With no options, opens a form

    Args:
        ranks: The final ranks that you want, such as "Storm Call 2, Flight 1"
        character: Your active character if left out
    """
    await act_or_ask(interaction, BuyRanks(character=character, ranks=ranks or ""), ranks)


@ability.command()
async def drop(interaction: Interaction, name: Ability, character: Mine | None = None) -> None:
    """Take an ability off the sheet. After approval, only the GM drops one that has ranks

    Args:
        name: The ability
        character: Your active character if left out
    """
    await act(interaction, abilities.drop, name, character)


@ability.command()
async def tier(
    interaction: Interaction,
    character: Pc,
    name: Ability,
    decision: Literal["0", "1", "2", "3", "4", "reject", "changes"],
    note: str = "",
) -> None:
    """GM: decide on one ability, or give it a new tier, which reprices its ranks

    Args:
        character: Whose it is
        name: The ability
        decision: Its tier, or reject it, or ask for changes
        note: A word for the player
    """
    await act(interaction, tiers.decide, character, name, decision, note)


@app_commands.command()
async def defense(
    interaction: Interaction,
    against: Literal["melee", "ranged", "charm", "mental"],
    using: Annotated[str, Suggest(defenses.suggest)],
    character: Mine | None = None,
) -> None:
    """Demigod: say how you resist, so that nobody has to wait for you

    Args:
        against: The kind of attack
        using: The pool, or "ask" to be asked each time
        character: Your active character if left out
    """
    await act(interaction, defenses.set_standing, against, using, character)


@task.command(name="set")
async def set_task(
    interaction: Interaction,
    name: Task,
    total: int | None = None,
    character: Pc | None = None,
    attempts: int | None = None,
    progress: int | None = None,
) -> None:
    """GM: start a long-term task, or change one

    Args:
        name: What it is
        total: The successes that finish it
        character: Whose it is. Anyone's if left out
        attempts: How many attempts are ready. A new task has 1
        progress: The successes so far
    """
    request = SetTask(name=name, total=total, character=character, attempts=attempts, progress=progress)
    await act(interaction, request.run)


@task.command()
async def release(interaction: Interaction, name: Task, attempts: int = 1) -> None:
    """GM: allow another attempt

    Args:
        name: The task
        attempts: How many
    """
    await act(interaction, tasks.release, name, attempts)


@task.command()
async def attempt(
    interaction: Interaction,
    name: Task,
    using: Annotated[str, Suggest(rolls.suggest)],
    modifier: int = 0,
    character: Mine | None = None,
) -> None:
    """Work on a task. With no successes, it starts over

    Args:
        name: The task
        using: The pool
        modifier: Dice to add or take away
        character: Your active character if left out
    """
    await act(interaction, AttemptTask(task=name, character=character, using=using, modifier=modifier).run)
