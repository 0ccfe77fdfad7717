"""Making, reviewing and looking after characters, in any game."""

from collections.abc import Iterator, Sequence
from urllib.parse import urlsplit

from bot.services.economy import accounting, domains
from bot.services.games.registry import sheets_of
from bot.services.house import house_numbers, number_views
from bot.services.spine import sources
from bot.services.spine.action import Action
from bot.services.spine.caller import Person
from bot.services.spine.context import Context, Ref, check_limit, named
from bot.services.spine.subjects import News, PrivateBusiness, PromptAnswer, SheetChange
from bot.services.spine.view_models import InboxLine, Remark, ViewModel, fingerprint
from bot.services.table import armor, house_rules, items, notes, orders, roster
from bot.store.models.campaigns import System
from bot.store.models.characters import Character
from bot.store.models.scenes import Presence
from rules import changes, names, stats
from rules.changes import ChangeResult, Changes
from rules.errors import Refusal

MAX_PER_PLAYER = 10


class CharacterCreated(ViewModel, kind="welcome"):
    """The event of a player character being made, with its stats and what its player should do next."""

    character_id: int
    who: str
    system: System
    stats: str
    playable: bool
    next_step: str = ""


class SheetReview(ViewModel, kind="sheet review"):
    """A draft sheet for the GM to approve or send back. `mark` is a fingerprint of what they are shown."""

    character_id: int
    mark: int
    who: str
    stats: str


class SheetSentBack(ViewModel, kind="sent back"):
    """The notice that asks a player to change their draft."""

    character_id: int
    who: str
    system: System
    note: str


class Party(ViewModel):
    """The list that `/party` shows: each character's name, their player, and their condition."""

    rows: Sequence[tuple[str, int | None, str]]


def new_name(ctx: Context, typed: str, keeping: Character | None = None) -> str:
    """Checks a character's new name, and returns it tidied. `keeping` may already have it.

    Only names that the caller can see count as taken, since a refusal would give a secret NPC away.
    """
    name = names.name(typed)
    taken = named(roster.visible(ctx), name)
    if taken and taken is not keeping:
        raise Refusal(f"There is already a character called {taken.name}. Choose another name.")
    return name


def enlist(act: Action, name: str, is_pc: bool) -> Character:
    """Adds a character with the game's starting sheet. The caller checks the name with `new_name`."""
    check_limit(act.all(Character, retired=False), roster.MAX_CHARACTERS, "characters in a campaign")
    character = Character(name=name, is_pc=is_pc, created=act.now)
    sheets_of(act).begin(character)
    return act.add(character)


def read_stats(act: Action, character: Character, typed: str, choosing: bool = False) -> Changes:
    """Reads typed or pasted stats, and leaves out the columns that this game lacks.

    A pasted block also has a W column, which is left out when a player is `choosing` their own stats.
    """
    asked = stats.read(typed)
    unwanted = set(sheets_of(act).ignored_columns)
    if choosing and unwanted:
        unwanted.add("w")
    unwanted -= {*map(names.key, character.skills), *house_rules.page(act).numbers}
    left_out = [name for name in asked if stats.bare(name) in unwanted]
    if len(left_out) == len(asked):
        return asked
    if left_out:
        act.advise(f"Left out, since they cannot be set on this sheet: {names.listed(left_out)}.")
    return {name: change for name, change in asked.items() if name not in left_out}


def sent_back(ctx: Context, character_id: int) -> SheetSentBack:
    character = roster.mine(ctx, character_id)
    if character.standing == "approved" or not character.gm_note:
        raise Refusal(f"{character.name}'s sheet is not waiting for changes.")
    return SheetSentBack(character.id, character.name, ctx.campaign.system, character.gm_note)


def resubmit(act: Action, character_id: int) -> None:
    """Ask the GM to review a sheet again, after a change to something other than its stats."""
    sent_back(act, character_id)
    character = roster.mine(act, character_id)
    character.gm_note = ""
    act.about(SheetChange([character]))
    act.tell(f"{character.name}'s sheet goes back to the GM.")
    act.prompt_gms(review_of(act, character))


def review_of(ctx: Context, character: Character) -> SheetReview:
    stat_line = number_views.public_stat_line(ctx, character)
    gear = items.for_review(ctx, character)
    gear_in_full = [in_full for in_full, _ in gear]
    gear_shown = [shown for _, shown in gear]
    # With the moment of its making, which nobody else knows, the mark cannot be tried against guesses at a secret.
    numbers = [(character.created.microsecond, *sorted(character.numbers.items()))] if character.numbers else []
    if not ctx.features.taxes:
        numbers.append((character.created.microsecond, ("treasury", domains.treasury_of(ctx, character))))
    mark = fingerprint(character.name, stat_line, *gear_in_full, *numbers)
    return SheetReview(character.id, mark, character.name, " · ".join(filter(None, [stat_line, *gear_shown])))


def unapproved(ctx: Context, ref: Ref) -> Character:
    ctx.need_gm("approve a sheet")
    character = roster.find(ctx, ref)
    if character.standing == "approved":
        raise Refusal(f"{character.name}'s sheet has already been approved.")
    return character


def review(ctx: Context, ref: Ref) -> SheetReview:
    return review_of(ctx, unapproved(ctx, ref))


def approve(act: Action, ref: Ref, mark: int | None = None) -> None:
    """Approves a draft sheet. If it has changed since the review with that `mark`, it is shown again instead."""
    character = unapproved(act, ref)
    current = review_of(act, character)
    act.about(PromptAnswer())
    if mark not in (None, current.mark):
        act.hint("The sheet has changed since that prompt, so it was not approved. Here it is as it stands.")
        act.show(current)
        return
    if character.standing == "waiting" and character.member_id:
        # A further character does not take over as the active one from a PC who is in play.
        theirs = act.all(Character, member_id=character.member_id)
        if any(each.is_pc and each.in_play for each in theirs):
            character.chosen = 0
    character.standing, character.gm_note = "approved", ""
    act.tell(f"{character.name}'s sheet is approved.")
    act.mail.send([Remark(f"The GM has approved {character.name}.")], News(), [character.member_id])


def switch(act: Action, name: str) -> None:
    character = roster.playing(act, name)
    if character.member_id != act.member_id or not character.is_pc:
        raise Refusal(f"{character.name} is not one of your PCs. To act for them, name them in the character option.")
    character.chosen = act.number
    act.tell(f"You are now playing {character.name}.", PrivateBusiness(act.member_id))


def retire(act: Action, name: str, back: bool = False) -> None:
    character = roster.mine(act, name)
    if back:
        act.need_gm("bring a character back")
        if not character.retired:
            raise Refusal(f"{character.name} has not retired.")
        new_name(act, character.name)
    elif character.retired:
        raise Refusal(f"{character.name} has already retired.")
    elif act.first(Presence, character_id=character.id) or character.state == "dying":
        raise Refusal(f"{character.name} is in a scene or dying, and can retire once that is settled.")
    elif not character.is_pc:
        act.need_gm("retire an NPC")
    character.retired = not back
    domains.give_a_treasury(act, character)
    act.relate(f"{character.name} {'returns' if back else 'retires'}.", SheetChange([character]))


def give(act: Action, name: str, player: Person | None) -> None:
    """Hand a PC to another player, or let a player run an NPC. An NPC with no player goes back to the GM."""
    act.need_gm("hand a character to a player")
    character = roster.find(act, name)
    if player is None and character.is_pc:
        raise Refusal("A PC needs a player. Name one, or use /character retire.")
    character.member_id = act.enroll(player).id if player else None
    orders.move_to_new_player(act, character)
    if player is not None and not character.is_pc:
        character.ally = True
    # The channel was private to the old player.
    channels = dict(act.campaign.private_channels)
    channels.pop(character.id, None)
    act.campaign.private_channels = channels
    act.ping(character.member_id)
    act.tell(f"{character.name} {'has a new player' if player else 'is run by the GM'}.", SheetChange([character]))


def set_portrait(act: Action, link: str, ref: str | None) -> None:
    character = roster.mine(act, ref)
    character.portrait = "" if names.key(link) == "none" else _portrait(link.strip().strip("<>"))
    act.tell(
        f"{character.name}'s portrait is {'set' if character.portrait else 'removed'}.",
        PrivateBusiness(character.member_id),
    )


def _portrait(link: str) -> str:
    advice = "Post the picture in a channel, copy its link, and paste that here."
    try:
        parts = urlsplit(link)
    except ValueError:
        parts = urlsplit("")
    is_https = parts.scheme == "https" and "." in parts.netloc
    is_tidy = len(link) <= 1000 and link.isprintable() and " " not in link
    if not (is_https and is_tidy):
        raise Refusal(f"A portrait is an https link to a picture. {advice}")
    if parts.netloc not in ("cdn.discordapp.com", "media.discordapp.net"):
        return link
    if parts.path.startswith("/ephemeral"):
        raise Refusal(f"Discord soon deletes the file at that link. {advice}")
    # Discord signs its links, and refreshes only one that has no signature.
    return parts._replace(query="").geturl()


def change_numbers(act: Action, character: Character, asked: Changes) -> dict[Character, list[ChangeResult]]:
    """Applies an effect's numbers, and gives how each sheet changed, for its player's report."""
    private = act.settings.reports != "public"
    changed = _change_sheets(act, character, asked)
    return {each: armor.as_on_the_sheet(act, each, theirs, private=private) for each, theirs in changed.items()}


def _change_sheets(act: Action, character: Character, asked: Changes) -> dict[Character, list[ChangeResult]]:
    """Sets numbers on a character or a group, and returns how each sheet changed.

    In a group, wounds are each copy's own, and the rest also reaches the template.
    """
    lasting = {name: change for name, change in asked.items() if not sheets_of(act).is_temporary(name)}
    present = roster.group_of(act, character)
    done = {}
    for each in roster.group_of(act, character, lasting=True):
        theirs = asked if each in present else lasting
        if theirs:
            act.about(SheetChange([each]))
            with roster.naming_in_refusals(each, character):
                done[each] = sheets_of(act).set_numbers(act, each, theirs, False)
    return done


def set_numbers(act: Action, name: str, typed: str) -> None:
    act.need_gm("set a character's numbers")
    character = roster.find(act, name)
    house, rest = house_numbers.split(act, character, read_stats(act, character, typed))
    for each in roster.group_of(act, character, lasting=True) if house else ():
        house_numbers.tell(act, each, house_numbers.set_numbers(act, each, house), f"The GM sets {each.name}")
    for each, changed in _change_sheets(act, character, rest).items():
        act.about(SheetChange([each]))
        shown = armor.as_on_the_sheet(act, each, changed, private=act.may_name(each, None))
        act.tell(f"The GM sets {each.name}: {changes.listed(shown)}.")


def sheet(ctx: Context, ref: Ref | None = None) -> ViewModel:
    character = roster.mine(ctx, ref)
    return notes.beside(ctx, character, number_views.sheet(ctx, character))


def party(ctx: Context) -> Party:
    roster.load_sheets(ctx)
    if house_rules.text(ctx):
        accounting.load_books(ctx)
    shown = (each for each in roster.visible(ctx) if each.is_pc or (each.member_id and ctx.runs(each)))
    return Party([(each.name, ctx.user_id(each.member_id), condition(ctx, each)) for each in shown])


def condition(ctx: Context, character: Character) -> str:
    """A character's state in one line, such as whether they are down, hurt or still a draft."""
    state = "" if character.state == "up" else character.state
    standing = "" if character.standing == "approved" else "draft"
    numbers = map(str, number_views.public(ctx, character))
    return " · ".join(filter(None, [state, sheets_of(ctx).status_line(ctx, character), *numbers, standing]))


@sources.inbox
def waiting(ctx: Context) -> Iterator[InboxLine]:
    for each in ctx.all(Character, is_pc=True, retired=False):
        if each.standing == "approved":
            continue
        if each.gm_note and each.member_id == ctx.member_id:
            yield InboxLine("redraft", f"The GM sent {each.name} back. {each.gm_note}", each.created, (each.id,))
        elif ctx.is_gm and not each.gm_note:
            frozen = ", which is frozen until you do" if each.frozen else ""
            yield InboxLine("sheet", f"Review {each.name}'s sheet{frozen}", each.created, (each.id,))
