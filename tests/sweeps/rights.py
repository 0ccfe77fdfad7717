"""What someone who is not a campaign's GM may change in it. Whatever is not listed here is a trespass."""

import json
import re

from bot.store.models.audiences import GMS

_HEALTH = {"wounds_lost", "state", "hits_at_zero"}
# By table, the fields of their own rows. `+` is making a row and `-` is deleting one.
_OWN = {
    "members": {"+", "name", "reminders", "user_id", "opted_out"},
    "characters": {"+", "name", "stats", "rolled", "frozen", "chosen", "portrait", "defenses", "retired"}
    | {"fate_ready", "fate_most", *_HEALTH},
    "abilities": {"+", "-", "proposed", "description", "review", "batch", "since", "ranks"},
    "items": {"+", "-", "worn", "character_id"},
    "lore": {"-", "known"},
    "offers": {"-", "picks"},
    "domains": {"tax"},
    "orders": {"+", "-", "text", "slot", "champion", "champion_id", "option", "standing"},
    "standing_orders": {"+", "-"},
    "payments": {"+", "-"},
    "reports": {"unread_since"},
    "calls": {"open", "answer"},
    "rolls": {"+", "fate", "talent", "result", "second", "at"},
    "tasks": {"progress", "attempts", "tried"},
    "moves": {"+"},
    "feats": {"+"},
    "posts": {"+", "text", "message_id", "digest"},
    "refused_actions": {"+", "-"},
    "castings": {"+", "cast", "cursed", "lasts", "dispelled"},
    "presences": {"-", "defeated", "cursing"},
}
# What their dice may do to anyone who is in play with them.
_BY_DICE = {
    "characters": _HEALTH,
    "blows": {"+", "damage", "landed", "felled", "wounds_before", "wounds_taken", "fortitude"},
    "castings": {"dispelled", "lasts"},
    "contests": {"+", "attack", "defense", "scored", "shown"},
    "goals": {"+", "victories", "gained", "threshold", "won", "scene_id"},
    "presences": {"defeated"},
    "rolls": {"+"},
}
# Where else their words can be, which erasure reaches.
_QUOTING = {("goals", "name"), ("notices", "shown"), ("payments", "note"), ("standing_orders", "text")}
_QUOTING |= {("orders", "rune", "text")}


def _read(stored):
    """A JSON column, which SQLite gives as text."""
    return json.loads(stored) if isinstance(stored, str) else stored


def trespasses(start, differences, user_id):
    """The differences that this user had no right to make."""

    def after(table):
        return [*start[table].values(), *(d.after for d in differences if d.table == table and not d.before)]

    members = {row["campaign_id"]: row for row in after("members") if row["user_id"] == user_id}
    players = {(row["campaign_id"], row["id"]): row["member_id"] for row in after("characters")}

    def is_theirs(difference, me):
        row = difference.row
        if difference.table == "members":
            return row["id"] == me
        character = row.get("character_id") or row.get("caster_id")
        return (row["member_id"] if "member_id" in row else players.get((row["campaign_id"], character))) == me

    def is_their_post(event, me):
        theirs = (
            each for each in after("posts") if (each["campaign_id"], each["member_id"]) == (event["campaign_id"], me)
        )
        return any(each["entry"] == event["entry"] for each in theirs) and _read(event["event"])["kind"] == "post"

    def is_their_thread(difference, me):
        row = difference.row
        return difference.fields == {"+"} and me in _read(row["members"])

    def opened_a_thread(campaign, me):
        """The campaign's fields that the making of a thread of theirs may change, by adding that thread alone."""
        made = [d.row for d in differences if d.table == "private_threads" and is_their_thread(d, me)]
        before, now = (_read(each["story_channels"]) for each in (campaign.before, campaign.after))
        channels = {str(each["channel_id"]) for each in made}
        if not made or {key: value for key, value in now.items() if key not in channels} != before:
            return set()
        # A newcomer's own thread is their private channel.
        return {"story_channels", *(["private_channels"] if any(each["is_own"] for each in made) else [])}

    def holds_more_back(campaign):
        before, now = (set(_read(each["unchecked_channels"])) for each in (campaign.before, campaign.after))
        return before < now

    def allowed(difference):
        row, fields = difference.row, difference.fields
        member = members.get(row.get("campaign_id", row.get("id")))
        # How far the story has been read moves on with anyone's message.
        if difference.table == "campaigns" and fields == {"story_read"}:
            return True
        if member is None:
            return False
        if member["is_gm"] and (member["campaign_id"], member["id"]) in start["members"]:
            return True
        me = member["id"]
        # Erasing oneself rewrites the journal.
        erased = any(d.table == "members" and "user_id" in d.fields for d in differences)
        if erased and (difference.table, *sorted(fields)) in _QUOTING:
            return True
        if difference.table == "campaigns":
            if erased and holds_more_back(difference):
                fields = fields - {"unchecked_channels"}
            return fields <= {"last_entry", "last_id", "story_read", "post_channels"} | opened_a_thread(difference, me)
        if difference.table == "private_threads":
            return is_their_thread(difference, me)
        if difference.table == "events" and fields == {"event"} and is_their_post(row, me):
            return True
        if difference.table in ("entries", "events"):
            return fields == {"+"} or erased
        if difference.table == "groups":
            # An audience is made when they first say something to it, and is never changed.
            return fields == {"+"} and str(me) in re.findall(r"\d+", str(row["members"]))
        if difference.table == "notices":
            return fields == {"+"} or row["topic"] or row["audience"] == me or (erased and row["audience"] != GMS)
        # Sending a sheet in again clears the note with which the GM sent it back.
        if difference.table == "characters" and "gm_note" in fields and not difference.after["gm_note"]:
            fields = fields - {"gm_note"}
        if is_theirs(difference, me) and fields <= _OWN.get(difference.table, set()):
            return not (difference.after or {}).get("is_gm")
        # Hearsay, from a character of theirs.
        if difference.table == "findings":
            return fields == {"+"} and any(
                each["name"] == row["teller"] and each["member_id"] == me for each in after("characters")
            )
        if difference.table == "plans":
            commander = start["commanders"][row["campaign_id"], row["commander_id"]]
            # A smith at the forge is no hero, and commands as the holder of the domain that sent the men.
            holder = start["domains"].get((row["campaign_id"], commander["domain_id"]), {}).get("character_id")
            return players.get((row["campaign_id"], commander["character_id"] or holder)) == me
        if difference.table == "ledger":
            return fields == {"+"} and any(d.table == "payments" and is_theirs(d, me) for d in differences)
        # A burn is noted on the blow that it was for.
        if difference.table == "blows" and fields == {"burnt"}:
            return players.get((row["campaign_id"], row["target_id"])) == me
        rolled = any(d.table == "rolls" and is_theirs(d, me) for d in differences)
        return rolled and fields <= _BY_DICE.get(difference.table, set())

    return [f"{each.table} {sorted(each.fields)}" for each in differences if not allowed(each)]
