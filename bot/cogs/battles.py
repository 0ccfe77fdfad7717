"""The /battle commands."""

from discord import app_commands

from bot.services import jobs
from bot.services.war import aftermath, battle_rounds
from bot.services.war.battle_start import StartBattle
from bot.ui.spine.interactions import Interaction, act, do, look

battle = app_commands.Group(name="battle", description="Fight a major battle, round by round")


@battle.command()
async def start(interaction: Interaction, name: str, attackers: str, defenders: str, preview: bool = False) -> None:
    """GM: start a battle in this channel or thread

    Args:
        name: What to call it
        attackers: "Bob" for all of his troops, or "Bob: 60 levy, 30 archer". Put ; between allies
        defenders: The same, or a band that is on no payroll, such as "Bandits: 120 levy"
        preview: Only estimate the chances, in private
    """
    request = StartBattle(name=name, attackers=attackers, defenders=defenders, preview=preview)
    if request.preview:
        # The estimate is slow, so it stays off the write lock.
        await look(interaction, request.estimate)
    else:
        await act(interaction, request.run)


@battle.command(name="next")
async def next_round(interaction: Interaction, to_the_end: bool = False) -> None:
    """GM: fight a round with the stances as they stand. Silence is Hold

    Args:
        to_the_end: Fight every round now, in the same stances, as for a raid
    """
    await act(interaction, battle_rounds.next_round, None, None, to_the_end)


@battle.command()
async def end(interaction: Interaction) -> None:
    """GM: preview the aftermath, add any spoils, and confirm it"""
    await do(interaction, jobs.previewing(aftermath.preview))
