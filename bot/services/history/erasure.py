"""Deleting a campaign, and erasing a person. These alone rewrite the journal, and neither can be undone."""

from dataclasses import replace

from sqlalchemy import select

from bot.services import jobs
from bot.services.play import posts
from bot.services.spine.action import Action, Outcome
from bot.services.spine.seat import Seat
from bot.services.spine.shown import Remark, Shown, load
from bot.services.spine.visit import Visit
from bot.store import tables
from bot.store.models.base import player_text
from bot.store.models.characters import Character
from bot.store.models.demigod import Ability
from bot.store.models.journal import GMS, Change, Entry, EventRow, Values
from bot.store.models.outbox import Notice
from bot.store.models.posts import Post
from bot.store.models.turns import Order
from bot.store.tables import MODELS
from rules import names
from rules.errors import Refusal


class Deleting(Shown):
    name: str
    entries: int


class Erasing(Shown):
    campaigns: tuple[str, ...]


def deleting(seat: Seat) -> Deleting:
    seat.need_gm("delete it")
    return Deleting(seat.campaign.name, seat.campaign.last_entry)


def delete(visit: Visit, entries: int) -> Outcome:
    seat = visit.seat()
    current = deleting(seat)
    if current.entries != entries:
        changed = Remark("The campaign has been played since that warning, so nothing was deleted.")
        return Outcome(private=[changed, current], campaign_id=seat.campaign.id)
    tables.purge(visit.session, seat.campaign)
    return Outcome(private=[Remark(f"{current.name} has been deleted.")])


def erasing(visit: Visit) -> Erasing:
    if known := tuple(campaign.name for campaign in visit.campaigns if visit.members[campaign]):
        return Erasing(known)
    raise Refusal("Nothing is stored about you in this server.")


def erase(visit: Visit) -> Outcome:
    """The caller's id, name and words go from every campaign in the guild. The dice and the story stay."""
    known = erasing(visit).campaigns
    for campaign in (each for each in visit.campaigns if visit.members[each]):
        act = Action(
            visit.session, replace(visit.caller, interaction_id=None), campaign, visit.members[campaign], visit.dice
        )
        characters = act.all(Character, member_id=act.member_id)
        left = f" {names.listed(each.name for each in characters)} can be handed on or retired." if characters else ""
        act.entry.final = True
        act.tell(f"A player has erased their data.{left}", GMS, quiet=True)
        jobs.conclude(act)
        _scrub(act, characters)
    visit.session.info["scrub"] = True
    return Outcome(private=[Remark(f"Your data has been erased from {names.listed(known)}.")], has_mail=True)


def _scrub(act: Action, characters: list[Character]) -> None:
    member, theirs = act.member, {each.id for each in characters}
    written = act.all(Post, member_id=member.id)
    abilities = (row for each in theirs for row in act.all(Ability, character_id=each))
    rows = [*characters, *abilities, *act.all(Order, member_id=member.id), *written]
    for row in rows:
        for field in player_text(type(row)):
            setattr(row, field, "")
    authored = _scrub_changes(act, {row.id for row in rows}, theirs)
    for stored in act.session.scalars(select(EventRow).where(EventRow.campaign_id == act.campaign.id)):
        if stored.entry in authored or stored.audience == member.id or stored.event.data.get("character_id") in theirs:
            event = load(stored.event)
            by_them = event.speaks_for() in theirs if event.speaks_for() else stored.entry in authored
            if by_them or (event.speaks_for() and stored.audience == member.id):
                stored.event = event.erased().store()
    posted = {post.id for post in written}
    for notice in act.all(Notice):
        if notice.topic == posts.TOPIC and notice.subject in posted:
            act.resend(notice)
        elif notice.audience == member.id:
            act.session.delete(notice)
        elif notice.entry in authored:
            shown = map(load, notice.shown)
            notice.shown = tuple((each if each.speaks_for() else each.erased()).store() for each in shown)
    member.user_id, member.name, member.is_gm = None, "", False


def _scrub_changes(act: Action, rows: set[int], characters: set[int]) -> set[int]:
    """Blank the same words in the journal's changes, so that undo still matches. Gives the entries that they made."""
    authored = set()
    for entry in act.session.scalars(select(Entry).where(Entry.campaign_id == act.campaign.id).order_by(Entry.number)):
        if entry.member_id == act.member_id:
            authored.add(entry.number)
        changes = entry.footprint.changes
        for change in changes:
            # A row that has since been deleted is known only by the change that made it.
            made = change.after if change.before is None and change.after and player_text(MODELS[change.table]) else {}
            if change.table == "abilities":
                is_theirs = made.get("character_id") in characters
            else:
                is_theirs = change.table != "characters" and made.get("member_id") == act.member_id
            if is_theirs:
                rows.add(change.row)
        if any(change.row in rows for change in changes):
            entry.footprint = replace(
                entry.footprint, changes=tuple(_blank(c) if c.row in rows else c for c in changes)
            )
    return authored


def _blank(change: Change) -> Change:
    words = player_text(MODELS[change.table])

    def without_words(values: Values | None) -> Values | None:
        return values and {field: "" if field in words else value for field, value in values.items()}

    return replace(change, before=without_words(change.before), after=without_words(change.after))
