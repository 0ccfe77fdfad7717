"""Creating and archiving a campaign, and choosing its channels, GMs and settings."""

import secrets
from collections.abc import Sequence
from typing import Annotated, Any

from pydantic import ValidationError
from sqlalchemy import select

from bot.services import jobs
from bot.services.notices import threads
from bot.services.notices.readers import Readers, readers_of
from bot.services.parsing import time_zones
from bot.services.spine.action import Action
from bot.services.spine.boxes import Pick, Text
from bot.services.spine.caller import Caller, Person
from bot.services.spine.context import Context
from bot.services.spine.reply import Outcome
from bot.services.spine.requests import Form, Request
from bot.services.spine.rooms import Room
from bot.services.spine.subjects import PREPARATION, News
from bot.services.spine.view_models import Choice, ViewModel, last_used_first
from bot.services.spine.visit import Visit
from bot.services.table import current_turn, roster
from bot.store.models import settings
from bot.store.models.campaigns import Campaign, Member, System
from bot.store.models.characters import Character
from bot.store.models.scenes import Scene
from bot.store.models.settings import Settings
from rules import names
from rules.errors import Refusal

MAX_CAMPAIGNS = 25


class Founded(ViewModel, kind="founded"):
    """The event of a campaign being created."""

    name: str
    system: System


class Overview(ViewModel):
    """A campaign's GMs, channels and settings, as /campaign show lists them."""

    campaign: Campaign
    gms: Sequence[int]
    # Each setting's name, value and meaning, and whether the GM has changed it.
    settings: Sequence[tuple[str, str, str, bool]]
    for_gm: bool
    private_channels: Sequence[tuple[str, int]]
    story_channels: Sequence[int]


def prepare_channel(visit: Visit) -> None:
    """Check that a campaign may begin in this channel. An archived one gives the channel up."""
    visit.check_fresh()
    if not visit.caller.manages_server:
        raise Refusal("Starting or importing a campaign needs the Manage Server permission. Ask someone who has it.")
    if len(visit.members) >= MAX_CAMPAIGNS:
        raise Refusal(f"The limit is {MAX_CAMPAIGNS} campaigns in a server. /campaign delete frees one up.")
    if visit.caller.obstacle:
        raise Refusal(f"{visit.caller.obstacle} Then try again.")
    _vacate(visit, visit.caller.channel_id)


def _vacate(visit: Visit, place: int) -> None:
    """Take a channel from the archived campaign that has it. Refuses if that campaign is still being played."""
    if holder := visit.bound_to(place):
        if not holder.archived:
            raise Refusal(
                f"{holder.name} already plays there. Use another channel, "
                "or have its GM use /campaign bind with remove."
            )
        holder.give_up(place)


def new_campaign(caller: Caller, name: str, system: System) -> Campaign:
    # A random id, so that a button from a deleted or restored database can never reach another campaign.
    here = caller.channel_id
    campaign = Campaign(id=secrets.randbits(52) + 1, guild_id=caller.guild_id, name=name, system=system)
    campaign.channels = (here,)
    campaign.table_channels = (here,)
    campaign.home_channel_id = here
    return campaign


def name_taken(visit: Visit, name: str) -> bool:
    return any(names.key(campaign.name) == names.key(name) for campaign in visit.campaigns)


def create(visit: Visit, name: str, system: System) -> Outcome:
    prepare_channel(visit)
    if name_taken(visit, name):
        raise Refusal("This server already has a campaign of that name. Choose another.")
    campaign = new_campaign(visit.caller, names.name(name), system)
    visit.session.add(campaign)
    visit.session.flush()
    visit.members[campaign] = None
    act = visit.begin(campaign, founding=True)
    act.entry.final = True
    act.record(Founded(campaign.name, system), News())
    if not act.room.is_table:
        act.advise("No player can read this channel. Use /campaign bind in the one where you will all play.")
    return jobs.conclude(act)


def _log_channel_change(act: Action, said: str) -> None:
    """Log a change of channels for the GMs. It can never be undone."""
    act.entry.final = True
    act.tell(said, PREPARATION)


def _campaign_to_bind(visit: Visit, name: str | None, place: int | None) -> Campaign:
    """The campaign that is named, or else the caller's only one, or else this channel's."""
    mine = {each.name: each for each in visit.campaigns if visit.context(each).is_gm}
    if not mine:
        raise Refusal("Only a GM of a campaign can bind channels to it.")
    if name is None and len(mine) > 1 and (place is None or visit.here() not in mine.values()):
        raise Refusal(f"Name the campaign: {names.listed(mine, 'or')}.")
    if name:
        return names.pick("campaign of yours", name, mine)
    if len(mine) == 1:
        return next(iter(mine.values()))
    campaign = visit.here()
    assert campaign
    return campaign


def bind(visit: Visit, name: str | None, place: int | None) -> Outcome:
    """Make a channel, by default this one, one of the table's channels."""
    campaign = _campaign_to_bind(visit, name, place)
    place = place or visit.caller.channel_id
    if place in campaign.table_channels:
        raise Refusal(f"{campaign.name} already plays there.")
    if place in (campaign.gm_channel_id, *campaign.private_channels.values()):
        raise Refusal("That is one of the campaign's private channels. Clear it with /campaign private first.")
    if place not in campaign.channels:
        _vacate(visit, place)
    act = Action(visit.session, visit.caller, campaign, visit.members[campaign], visit.dice)
    campaign.channels = tuple(dict.fromkeys((*campaign.channels, place)))
    campaign.table_channels += (place,)
    said = f"{campaign.name} now plays there too, and in its public threads. What is done there is in every log."
    _log_channel_change(act, said)
    if scene := act.first(Scene, open=True, private=True, channel_id=place):
        act.advise(f"“{scene.name}” began in private, and stays out of the other players' logs.")
    return jobs.conclude(act)


def unbind(act: Action, place: int | None, name: str | None = None) -> None:
    act.need_gm("unbind a channel")
    if name and names.key(name) != names.key(act.campaign.name):
        raise Refusal(
            f"This channel is {act.campaign.name}'s. Leave out the name, or do this where the other campaign plays."
        )
    campaign = act.campaign
    place = place or act.caller.channel_id
    if place not in campaign.channels:
        raise Refusal("That is not one of this campaign's own channels. /campaign show lists them.")
    campaign.give_up(place)
    current_turn.leave_channel(act, place)
    _log_channel_change(act, f"That channel no longer belongs to {campaign.name}.")


def appoint(act: Action, person: Person | None, role_id: int | None, remove: bool) -> None:
    """Add or remove a GM or the GM role. A server manager may too, so that a campaign outlives a GM who leaves."""
    if not act.caller.manages_server:
        act.need_gm("name a GM. A server manager can too")
    if person is None and role_id is None:
        raise Refusal("Name a user or a role.")
    if role_id == act.caller.guild_id:
        raise Refusal("That role is everyone, which would leave the campaign no secrets.")
    if role_id:
        if remove and role_id != act.campaign.gm_role_id:
            raise Refusal("That is not the GM role.")
        act.campaign.gm_role_id = None if remove else role_id
        if remove:
            threads.drop_gm_role(act)
    if person:
        member = act.enroll(person)
        member.is_gm = not remove
        threads.follow_gm(act, member)
    if not act.all(Member, is_gm=True) and not act.campaign.gm_role_id:
        raise Refusal("That would leave the campaign without a GM. Name another first.")
    act.entry.final = True
    act.tell("The campaign's GMs have changed. /campaign show lists them.", News())
    if person:
        # It is not journaled, since an erasure could not find the name there.
        act.advise(f"{person.name} is {'no longer a GM by name' if remove else 'now a GM'}.")


def readers(ctx: Context, character: str | None) -> Readers:
    ctx.need_gm("choose private channels")
    return readers_of(ctx, roster.find(ctx, character).member_id if character else None, None)


def set_channel(act: Action, channel_id: int | None, character: str | None, trusted: tuple[int, ...] = ()) -> None:
    """Set the GM channel, or a character's private one. With no channel, it is cleared."""
    act.need_gm("choose private channels")
    campaign = act.campaign
    if character is None:
        campaign.gm_channel_id = channel_id
        said = "Prompts and secret rolls will go to that channel." if channel_id else "There is no GM channel now."
    else:
        found = roster.find(act, character)
        others = {key: value for key, value in campaign.private_channels.items() if key != found.id}
        campaign.private_channels = {**others, found.id: channel_id} if channel_id else others
        where = "be posted there" if channel_id else "wait behind a button"
        said = f"{found.name}'s reports and other secrets will {where}."
    if channel_id:
        current_turn.leave_channel(act, channel_id)
        campaign.table_channels = tuple(each for each in campaign.table_channels if each != channel_id)
        campaign.trusted = {**campaign.trusted, channel_id: trusted}
        campaign.unchecked_channels = tuple(each for each in campaign.unchecked_channels if each != channel_id)
    else:
        act.advise("That was because no channel was given. To choose one, fill in the channel option.")
    _log_channel_change(act, said)


def _title(setting: str) -> str:
    return setting.replace("_", " ")


def spelled(value: object) -> str:
    """A setting's value as it is shown."""
    if isinstance(value, bool):
        return "on" if value else "off"
    return str(value)


class ChangeSetting(Request, route="setting", gm="change a setting"):
    """Changes one setting, or the campaign's name."""

    setting: Annotated[str, Pick("Setting", required=True)] = ""
    value: Annotated[
        str, Text("New value", example="Europe/Berlin", about="Or type “default”.", required=True, limit=100)
    ] = ""

    def form(self, ctx: Context) -> Form:
        choices = [Choice(name, about, f"{name}: {value}") for name, value, about, _ in overview(ctx).settings]
        choices.append(Choice("name", "The campaign's name", f"name: {ctx.campaign.name}"))
        form = Form(self, "Change a setting")
        form.offer("setting", last_used_first("time zone", choices), "time zone")
        return form

    def carry_out(self, act: Action) -> None:
        act.about(News())
        if names.key(self.setting) == "name":
            _rename(act, self.value)
            return
        known = {_title(each): each for each in settings.of_game(act.campaign.system)}
        name = names.pick("setting", _title(self.setting), known, "/campaign show lists them.")
        new = _read_setting(name, self.value)
        # Only what differs from the default is stored.
        stored = {key: old for key, old in act.campaign.settings.items() if key != name}
        if new != Settings.model_fields[name].default:
            stored[name] = new
        act.campaign.settings = stored
        act.tell(f"The setting “{_title(name)}” is now {spelled(new)}. Past rolls stay as they were.")


def _rename(act: Action, name: str) -> None:
    if names.key(name) == "default":
        raise Refusal("A campaign's name has no default. Type the new name.")
    siblings = select(Campaign.name).where(Campaign.guild_id == act.campaign.guild_id, Campaign.id != act.campaign.id)
    if names.key(name) in map(names.key, act.session.scalars(siblings)):
        raise Refusal("This server already has a campaign of that name. Choose another.")
    act.campaign.name = names.name(name)
    act.tell(f"The campaign is now called {act.campaign.name}.")


def _read_setting(name: str, value: str) -> Any:
    """The setting's value for what was typed. Refuses, saying what is allowed, if it is not valid."""
    typed = names.key(value).removesuffix("%")
    if typed == "default":
        wanted = {}
    elif name == "time_zone":
        wanted = {name: time_zones.read_zone(value)}
    else:
        wanted = {name: typed}
    try:
        return getattr(Settings.model_validate(wanted), name)
    except ValidationError as error:
        [problem] = error.errors()
        bound = "a whole number" if problem["type"].startswith("int_") else problem["msg"].partition("should be ")[2]
        allowed = names.listed(_options(name), "or") or bound
        raise Refusal(f"The setting “{_title(name)}” must be {allowed}.") from None


def _options(name: str) -> list[str]:
    kind = Settings.model_fields[name].annotation
    return ["on", "off"] if kind is bool else list(getattr(kind, "__args__", ()))


def overview(ctx: Context) -> Overview:
    rows = []
    for name in settings.of_game(ctx.campaign.system):
        value = spelled(getattr(ctx.settings, name))
        meaning = Settings.model_fields[name].description or ""
        is_changed = name in ctx.campaign.settings
        rows.append((_title(name), value, meaning, is_changed))
    private = []
    for character_id, channel_id in ctx.campaign.private_channels.items():
        character = ctx.peek(Character, character_id)
        if character and ctx.runs(character):
            private.append((character.name, channel_id))
    gms = [each.user_id for each in ctx.all(Member, is_gm=True) if each.user_id]
    # That a private thread is there at all may be a secret.
    story = [each for each in ctx.campaign.story_channels if ctx.is_gm or Room(ctx).is_open(each)]
    return Overview(ctx.campaign, gms, rows, ctx.is_gm, private, story)


def archive(visit: Visit, archived: bool) -> Outcome:
    act = visit.begin()
    act.need_gm("archive a campaign")
    if act.campaign.archived == archived:
        raise Refusal("It is archived already. Give “reopen” to play on." if archived else "It is not archived.")
    act.campaign.archived = archived
    act.entry.final = True
    state = "archived: it can be read and exported" if archived else "open again"
    act.tell(f"{act.campaign.name} is {state}.", News())
    return jobs.conclude(act)


def suggest_settings(ctx: Context) -> list[str]:
    return [*map(_title, settings.of_game(ctx.campaign.system)), "name"]


def suggest_values(ctx: Context, setting: str | None = None) -> list[str]:
    name = names.key(setting or "").replace(" ", "_")
    if name not in Settings.model_fields:
        return []
    if name == "time_zone":
        return ["default", *time_zones.zones()]
    return ["default", *_options(name)]


def suggest(visit: Visit) -> list[str]:
    return [each.name for each in visit.campaigns if visit.context(each).is_gm]
