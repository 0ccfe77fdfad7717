"""`/help` and `/privacy show`, which work with or without a campaign."""

from bot.services.games.registry import game, sheets_of
from bot.services.home import gm_home
from bot.services.server import upkeep
from bot.services.spine.context import Context
from bot.services.spine.view_models import ViewModel
from bot.services.spine.visit import Visit
from bot.services.table import current_turn, house_rules, roster
from bot.store.models.campaigns import System
from bot.store.models.scenes import Scene


class HelpCard(ViewModel):
    """The `/help` card, with the next step that the caller should take."""

    system: System | None
    is_gm: bool
    next_step: str
    needs_character: bool = False


class CommandList(ViewModel):
    """The commands that /help leads on to: a player's, or a GM's own."""

    system: System
    for_gm: bool
    uses_land: bool


class Privacy(ViewModel):
    """The `/privacy show` card, which says what the bot stores and for how long."""

    purge_days: int
    in_a_campaign: bool


def guide(visit: Visit) -> HelpCard:
    campaign = visit.here()
    if campaign is None:
        if visit.campaigns:
            return HelpCard(
                None,
                False,
                "No campaign plays in this channel. Go to one that does, or have its GM use /campaign bind.",
            )
        who = "Start one" if visit.caller.manages_server else "Someone with Manage Server can start one"
        return HelpCard(None, False, f"There is no campaign here yet. {who} with /campaign create.")
    ctx = visit.context(campaign)
    mine = roster.own(ctx)
    if campaign.archived:
        step = "This campaign is archived. /log and /campaign chronicle still tell its story."
    elif ctx.is_gm and not (ctx.features.sheet_rolls or house_rules.text(ctx)):
        step = "Write your game's rules, or pick a starter page, with /campaign rules."
    elif ctx.is_gm and not roster.party(ctx):
        step = "Ask your players to make characters with /character create."
    elif ctx.is_gm and not (current_turn.current(ctx) or ctx.first(Scene, open=True)):
        step = "Press Play, and start a scene or open" if game(ctx).fights else "Press Play, and open"
        step += " the first turn."
    elif not ctx.is_gm and all(each.state == "dead" for each in mine):
        return HelpCard(
            campaign.system, False, "Make your character, here or with /character create.", needs_character=True
        )
    else:
        step = ""
        if mine and mine[0].state != "dead":
            step = sheets_of(ctx).next_step(ctx, mine[0])
        step = step or "Press Play to see what waits on you."
    return HelpCard(campaign.system, ctx.is_gm, step)


def commands(ctx: Context, for_gm: int) -> CommandList:
    return CommandList(ctx.campaign.system, bool(for_gm), gm_home.uses_land(ctx))


def privacy(visit: Visit) -> Privacy:
    return Privacy(upkeep.PURGE_AFTER.days, visit.here() is not None)
