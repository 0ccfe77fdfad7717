"""The commands /scene and /attack."""

from typing import Annotated, Literal

from discord import app_commands

from bot.cogs.options import Mine, Several
from bot.services.games.demigod import goals
from bot.services.play import scenes
from bot.services.play.attacks import Attack
from bot.services.play.scene_setup import EndScene, SetScene
from bot.services.table import rounds
from bot.ui.spine.interactions import Interaction, act, look
from bot.ui.spine.suggestions import Suggest

scene = app_commands.Group(name="scene", description="Run a scene, round by round")
Present = Annotated[str, Suggest(scenes.suggest_directed)]


@scene.command()
async def start(
    interaction: Interaction, name: str, who: Several | None = None, initiative: bool = False, move: bool = False
) -> None:
    """GM: start a scene in this channel or thread

    Args:
        name: What to call it
        who: Who is there, with commas between. Every free PC if left out
        initiative: Act in order of Agility, rather than in any order
        move: Bring the open scene of that name here instead
    """
    await act(interaction, SetScene(name=name, who=who, initiative=initiative, move=move).run)


@scene.command()
async def add(interaction: Interaction, character: Several, count: int = 1) -> None:
    """GM: bring someone in, or numbered copies of an NPC

    Args:
        character: Who joins
        count: How many copies
    """
    await act(interaction, scenes.add, character, count)


@scene.command()
async def status(interaction: Interaction) -> None:
    """The round, who has yet to act, and how things stand"""
    await look(interaction, scenes.board)


@scene.command(name="next")
async def next_round(interaction: Interaction, initiative: bool | None = None) -> None:
    """GM: start the next round

    Args:
        initiative: Switch acting in order of Agility on or off
    """
    await act(interaction, scenes.next_round, initiative=initiative)


@scene.command()
async def skip(interaction: Interaction, character: Present | None = None) -> None:
    """Be done for this round without attacking. A GM can skip anyone

    Args:
        character: Your active character if left out
    """
    await act(interaction, scenes.skip, None, character)


@scene.command()
async def grant(interaction: Interaction, character: Present) -> None:
    """GM: allow one more action this round

    Args:
        character: Who gets it
    """
    await act(interaction, scenes.direct, character, "grant")


@scene.command()
async def keep(interaction: Interaction, character: Present) -> None:
    """GM: keep a defeated character in the scene

    Args:
        character: Who stays
    """
    await act(interaction, scenes.direct, character, "keep")


@scene.command()
async def remove(interaction: Interaction, character: Present) -> None:
    """GM: take someone, or a whole group, out of the scene

    Args:
        character: Who leaves
    """
    await act(interaction, scenes.direct, character, "remove")


@scene.command()
async def end(interaction: Interaction, allies: int = 0, enemies: int = 0) -> None:
    """GM: end the scene. Shows what will follow, and asks first

    Args:
        allies: Realm: the modifier on allies' death saves
        enemies: Realm: the modifier on enemies' death saves
    """
    await look(interaction, EndScene(allies=allies, enemies=enemies).preview)


@app_commands.command()
async def attack(
    interaction: Interaction,
    target: Annotated[str, Suggest(rounds.suggest_targets, several=True)],
    using: Annotated[str, Suggest(scenes.suggest_attacks)],
    goal: Annotated[str, Suggest(goals.suggest)] | None = None,
    kind: Literal["nonlethal", "lethal", "curse"] | None = None,
    modifier: int = 0,
    character: Mine | None = None,
    thing: str | None = None,
    resistance: int = 0,
) -> None:
    """Attack someone in the scene

    Args:
        target: Whom. A group can spread its attacks over several, with commas between
        using: A pool such as "Might + Storm Call", or a weapon
        goal: Demigod: what you are after. The last open goal if left out
        kind: Demigod: a new goal's kind. Nonlethal if left out
        modifier: Dice in Demigod, or points to hit in Realm
        character: Who attacks. A GM can name an NPC to make all its copies attack
        thing: Demigod: an item, asset or minion of the target's to aim at instead
        resistance: GM, Demigod: dice to add to the defender's roll, or to take from it
    """
    request = Attack(
        character=character,
        target=target,
        using=using,
        toward=kind,
        goal=goal or "",
        modifier=modifier,
        thing=thing or "",
        resistance=resistance,
    )
    await act(interaction, request.run)
