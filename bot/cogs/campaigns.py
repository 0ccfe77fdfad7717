"""The commands /campaign and /privacy."""

from typing import Annotated, Any, Literal

import discord
from discord import app_commands

from bot.cogs.options import Pc, Text
from bot.services import jobs
from bot.services.history import deletion
from bot.services.home import guide
from bot.services.months import page_edits
from bot.services.months.page_edits import EditHouseRules
from bot.services.server import campaigns
from bot.services.server.campaigns import ChangeSetting
from bot.store.models.campaigns import System
from bot.ui.history import exports
from bot.ui.history.chronicle import send_chronicle
from bot.ui.months.house_rules import import_page
from bot.ui.server import campaigns as ui
from bot.ui.server import checkup
from bot.ui.spine.interactions import Interaction, act, do, look
from bot.ui.spine.suggestions import Suggest
from rules.errors import Refusal

campaign = app_commands.Group(name="campaign", description="Start a campaign and look after it")
own_data = app_commands.Group(name="privacy", description="What is stored about you")

Room = discord.TextChannel | discord.Thread
Part = discord.Attachment | None
_PLACES = ("text", "news", "category", "forum", "news_thread", "public_thread", "private_thread")


class _Place(app_commands.Transformer[Any]):
    """A command option for a channel, thread, forum or category.

    discord.py would also ask for media channels, which Discord's API does not list.
    """

    @property
    def type(self) -> discord.AppCommandOptionType:
        return discord.AppCommandOptionType.channel

    @property
    def channel_types(self) -> list[discord.ChannelType]:
        return [discord.ChannelType[name] for name in _PLACES]

    async def transform(self, interaction: Interaction, value: app_commands.AppCommandChannel, /) -> object:
        if found := value.resolve():
            return found
        raise Refusal("I cannot see that channel. Give me View Channel there or, in a private thread, mention me.")


Place = Annotated[checkup.Place, _Place]


@campaign.command()
async def create(interaction: Interaction, name: str, system: System) -> None:
    """Start a campaign in this channel, with you as GM. Needs Manage Server

    Args:
        name: What to call it
        system: demigod has d10 pools and abilities; realm has d100, wounds and magic; custom is your own
    """
    await do(interaction, jobs.visiting(campaigns.create, name, system))


@campaign.command()
async def show(interaction: Interaction) -> None:
    """The campaign's GMs, channels and settings"""
    await look(interaction, campaigns.overview)


@campaign.command(name="set")
async def set_setting(
    interaction: Interaction,
    setting: Annotated[str, Suggest(campaigns.suggest_settings)],
    value: Annotated[str, Suggest(campaigns.suggest_values)],
) -> None:
    """GM: change a setting, or the campaign's name

    Args:
        setting: Which one. /campaign show explains them
        value: The new value, or default
    """
    await act(interaction, ChangeSetting(setting=setting, value=value).run)


@campaign.command(name="rules")
async def house_rules(
    interaction: Interaction, text: Text | None = None, file: discord.Attachment | None = None
) -> None:
    """This campaign's own numbers, actions, income and tables. A GM can change them

    Args:
        text: GM: a whole new page, or "none". For more than one line, leave this out and press Edit
        file: GM: a text file with a whole new page
    """
    if file:
        await import_page(interaction, file, text)
    elif text:
        await act(interaction, EditHouseRules(text=text).run)
    else:
        await look(interaction, page_edits.show)


@campaign.command()
async def bind(
    interaction: Interaction,
    place: Place | None = None,
    name: Annotated[str, Suggest(campaigns.suggest)] | None = None,
    remove: bool = False,
) -> None:
    """GM: make a channel or category part of the table, so that all its play is in everyone's log

    Args:
        place: A channel, forum, thread or category. This channel if left out
        name: Which campaign, if you run several
        remove: Give the channel or category up instead
    """
    if remove:
        await act(interaction, campaigns.unbind, place.id if place else None, name)
    else:
        await ui.bind(interaction, place, name)


@campaign.command()
async def gm(
    interaction: Interaction, user: discord.User | None = None, role: discord.Role | None = None, remove: bool = False
) -> None:
    """GM or server manager: name a co-GM or a GM role

    Args:
        user: Someone to make a GM
        role: A role whose holders are all GMs
        remove: Take the rights away instead
    """
    await ui.appoint(interaction, user, role, remove)


@campaign.command()
async def private(
    interaction: Interaction, channel: Room | None = None, character: Pc | None = None, anyway: bool = False
) -> None:
    """GM: choose the GM channel, or a private channel for a character's reports

    Args:
        channel: A private channel or thread. Leave it out to clear the choice
        character: Whose channel it is. Leave it out for the GM channel
        anyway: Use it even though the other roles or people that I named can read it
    """
    await ui.set_private(interaction, channel, character, anyway)


@campaign.command()
async def export(interaction: Interaction) -> None:
    """GM: save the whole campaign as one JSON file"""
    await exports.send_campaign(interaction)


@campaign.command(name="import")
@app_commands.describe(**{f"part{n}": "Another part, if it came in several" for n in range(2, exports.MAX_PARTS + 1)})
async def import_campaign(
    interaction: Interaction,
    file: discord.Attachment,
    part2: Part = None,
    part3: Part = None,
    part4: Part = None,
    part5: Part = None,
    part6: Part = None,
    part7: Part = None,
    part8: Part = None,
    part9: Part = None,
    part10: Part = None,
) -> None:
    """Make a new campaign here from an export, with you as GM. Needs Manage Server

    Args:
        file: The file from /campaign export, or any one of its parts
    """
    given = (file, part2, part3, part4, part5, part6, part7, part8, part9, part10)
    await exports.import_files(interaction, [each for each in given if each])


@campaign.command(name="chronicle")
async def write_chronicle(interaction: Interaction, edition: Literal["public", "player", "gm"] = "public") -> None:
    """The campaign's story as one web page, to read, share or print

    Args:
        edition: public has no secrets, player adds your own, and gm has them all
    """
    await send_chronicle(interaction, edition)


@campaign.command()
async def archive(interaction: Interaction, reopen: bool = False) -> None:
    """GM: stop play, and keep the campaign to read

    Args:
        reopen: Play on instead
    """
    await do(interaction, jobs.visiting(campaigns.archive, not reopen))


@campaign.command()
async def delete(interaction: Interaction) -> None:
    """GM: delete the campaign for good. Asks first"""
    await look(interaction, deletion.deleting)


@own_data.command(name="show")
async def show_privacy(interaction: Interaction) -> None:
    """What the bot stores about you, and who can see it"""
    await do(interaction, jobs.browsing(guide.privacy))


@own_data.command(name="export")
async def export_own(interaction: Interaction) -> None:
    """Save your own part of this campaign as a JSON file"""
    await exports.send_own_part(interaction)


@own_data.command()
async def erase(interaction: Interaction) -> None:
    """Erase your data from this server's campaigns. Asks first"""
    await ui.offer_erasure(interaction)
