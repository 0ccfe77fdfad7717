"""The one place that decides who hears an event and where it is posted. When in doubt, it is private."""

from collections.abc import Sequence
from dataclasses import dataclass

from bot.services.spine import subjects
from bot.services.spine.context import Context, insert
from bot.services.spine.rooms import Players, Room, players_in, players_of
from bot.services.spine.subjects import Subject
from bot.store.models.audiences import GMS, PUBLIC, AudienceGroup, HasAudience, HasVenue
from bot.store.models.characters import Character
from bot.store.models.scenes import Presence, Scene
from rules import names

NOBODY: Players = frozenset()


@dataclass(frozen=True)
class Visibility:
    """Who may know of an event, where it is posted, and who is sent it in private."""

    # Who may ever know of it besides the GMs, or None for everyone.
    players: Players | None
    # Where it is posted for all there to read. With no channel it is in the caller's private reply.
    channel_id: int | None = None
    # Those of its hearers, and GMS for the GMs, who are sent it in private, and its line in their inbox.
    recipients: frozenset[int] = frozenset()
    label: str = ""
    # A ping at the table must not announce it.
    unannounced: bool = False

    def includes(self, member_id: int) -> bool:
        return self.players is None or member_id == GMS or member_id in self.players


def among(some: Players | None, others: Players | None) -> bool:
    """Whether the first set of players is within the second. None stands for everyone."""
    return others is None or (some is not None and some <= others)


def players_of_audience(ctx: Context, audience: int) -> Players | None:
    """The players in a stored audience, or None for everyone."""
    if audience == PUBLIC:
        return None
    if audience == GMS:
        return NOBODY
    group = ctx.peek(AudienceGroup, audience)
    return frozenset(group.members if group else [audience])


def audience(ctx: Context, players: Players | None) -> int:
    """The audience id that stores these players. Several become a group, which is made if it is new."""
    if players is None:
        return PUBLIC
    if not players:
        return GMS
    if len(players) == 1:
        [member_id] = players
        return member_id
    members = tuple(sorted(players))
    for group in ctx.all(AudienceGroup):
        if group.members == members:
            return group.id
    return insert(ctx, AudienceGroup(members=members)).id


def narrow(room: Room, row: HasAudience) -> None:
    """Takes everyone who can no longer read this place out of the row's audience."""
    players, listeners = players_of_audience(room.ctx, row.audience), room.listeners
    if listeners is not None:
        row.audience = audience(room.ctx, listeners if players is None else players & listeners)


def decide(room: Room, subject: Subject) -> Visibility:
    """The visibility of an event about this subject, narrowed to those who know of each thing that it names."""
    heard = _by_subject(room, subject)
    owners = players_of(*getattr(subject, "characters", ())) | room.speaker
    for thing in filter(None, subject.naming):
        knowing = players_of_audience(room.ctx, thing.audience)
        if knowing is not None and not among(heard.players, knowing | owners):
            players = knowing if heard.players is None else knowing & heard.players
            heard = _in_private(room, players | owners, owners)
    return heard


def may_ping_at_the_table(room: Room, heard: Visibility, recipient: int) -> bool:
    """Whether the table may be shown that something private has come for this recipient just now.

    It may not if that passed between players, which is so of whatever one player's action sends to another.
    """
    if heard.unannounced:
        return False
    return room.ctx.is_gm or recipient in (GMS, room.ctx.member_id)


def who_may_know(room: Room, subject: Subject) -> Players | None:
    """The players who may know of a new thing. Nobody is told of an NPC's, but one made at the table is no secret."""
    if isinstance(subject, subjects.Addressed) and not any(each.is_pc for each in subject.characters):
        return decide(room, subjects.Speech(naming=subject.naming)).players
    return decide(room, subject).players


def _by_subject(room: Room, subject: Subject) -> Visibility:
    """The visibility that this kind of subject has, whatever the event names."""
    match subject:
        case subjects.Deed(characters):
            return _hidden_npc(room, characters) or _here(room)
        case subjects.Addressed():
            return _directed(room, subject)
        case subjects.BoardUpdate(scene):
            return Visibility(players_in(room.ctx, scene) if scene.private else None, scene.channel_id)
        case subjects.SceneEvent(scene):
            return _in_scene(room, scene)
        case subjects.FollowUp(of, characters, label):
            return _sequel(room, of, players_of(*characters), label)
        case subjects.PromptAnswer():
            return Visibility(None, room.channel_id)
        case subjects.News(turn):
            chosen = turn.channel_id if turn else None
            if chosen and not room.is_shut(chosen):
                return Visibility(None, chosen)
            return Visibility(None, room.table_channel_id)
        case subjects.Prompt(turn):
            at_the_table = _by_subject(room, subjects.News(turn)).channel_id
            return Visibility(None, room.ctx.campaign.gm_channel_id or at_the_table)
        case subjects.Correction(of):
            return Visibility(None, of.sent_to)
        case subjects.Secret(member_id, label, between_players):
            player = _only(member_id)
            return Visibility(player, None, _absent(room, player | {GMS}), label, between_players)
        case subjects.BetweenPlayers(characters, label):
            players = players_of(*characters)
            gms = frozenset() if all(each.member_id for each in characters) else frozenset([GMS])
            return Visibility(players, None, _absent(room, players | gms), label, unannounced=True)
        case subjects.PrivateBusiness(member_id):
            return Visibility(_only(member_id))
    return _here(room)


def _only(member_id: int | None) -> Players:
    return frozenset([member_id]) if member_id else NOBODY


def _here(room: Room) -> Visibility:
    return Visibility(room.listeners, room.channel_id)


def _absent(room: Room, wanted: frozenset[int]) -> frozenset[int]:
    """Those of the recipients whom the reply does not reach. A GM who is the caller stands for all the GMs."""
    if room.ctx.is_gm:
        return wanted - {room.ctx.member_id, GMS}
    return wanted - {room.ctx.member_id}


def _in_private(room: Room, players: Players, told: frozenset[int], label: str = "") -> Visibility:
    """Post here if that reaches those who must be told and nobody else. Otherwise send it to each of them."""
    if not room.is_table and among(room.present, players) and among(told - {GMS}, room.present):
        return Visibility(players, room.channel_id)
    return Visibility(players, None, _absent(room, told), label)


def _scene_of(ctx: Context, characters: Sequence[Character]) -> Scene | None:
    """The scene that they are all in."""
    presences = (ctx.first(Presence, character_id=each.id) for each in characters)
    scene_ids = {each.scene_id if each else None for each in presences}
    return ctx.peek(Scene, scene_ids.pop()) if len(scene_ids) == 1 else None


def _in_scene(room: Room, scene: Scene) -> Visibility:
    if not scene.private:
        return Visibility(None, scene.channel_id or room.table_channel_id)
    players = players_in(room.ctx, scene) | room.speaker
    if scene.channel_id:
        return Visibility(players, scene.channel_id)
    return _in_private(room, players, players)


def _hidden_npc(room: Room, characters: Sequence[Character]) -> Visibility | None:
    """The visibility that hides an NPC whom someone here does not know of, or None if all here know them all.

    An NPC whom no player runs is known only to those who can watch its scene.
    """
    for character in characters:
        if character.is_pc or character.member_id:
            continue
        scene = _scene_of(room.ctx, [character])
        if scene is None:
            return _in_private(room, room.speaker, NOBODY)
        listeners = room.listeners
        watching = _in_scene(room, scene)
        if not among(listeners, watching.players):
            return watching
    return None


def _is_an_npcs_secret(subject: subjects.SheetChange) -> bool:
    return not (any(each.is_pc for each in subject.characters) or subject.announced or subject.with_the_party)


def _npcs_sheet(room: Room, subject: subjects.SheetChange) -> Visibility:
    """The visibility of a change to an NPC's sheet. It is secret, but a champion's player is told.

    A ping beside something for the whole party would show the table that they have a champion.
    """
    owners = players_of(*subject.characters)
    if owners and not room.is_table and room.present == owners:
        return Visibility(owners, room.channel_id)
    label = f"Private news of {names.listed(each.name for each in subject.characters)}"
    return Visibility(owners, None, _absent(room, owners), label, unannounced=subject.to_the_party)


def _directed(room: Room, subject: subjects.Addressed) -> Visibility:
    characters = subject.characters
    owners = players_of(*characters)
    if isinstance(subject, subjects.SheetChange) and _is_an_npcs_secret(subject):
        return _npcs_sheet(room, subject)
    scene = _scene_of(room.ctx, characters)
    if scene and isinstance(subject, subjects.HarmOrHealing):
        return _in_scene(room, scene)
    if subject.announced or (subject.to_the_party and room.kind == "gms"):
        return Visibility(None, room.table_channel_id)
    if unseen := _hidden_npc(room, characters):
        return unseen
    if scene and scene.private and room.kind == "gms":
        return _in_scene(room, scene)
    if among(owners - {room.ctx.member_id}, room.present):
        listeners = room.listeners
        players = None if listeners is None else listeners | owners
        return Visibility(players, room.channel_id)
    label = ""
    if isinstance(subject, subjects.SheetChange | subjects.HarmOrHealing):
        label = f"Private news of {names.listed(each.name for each in characters)}"
    return _in_private(room, owners | room.speaker, owners, label)


def _sequel(room: Room, of: HasAudience, owners: Players, label: str) -> Visibility:
    players = players_of_audience(room.ctx, of.audience)
    channel_id = of.channel_id if isinstance(of, HasVenue) else None
    if players is None:
        return Visibility(None, channel_id or room.table_channel_id)
    if players and not owners <= players:
        # The character has been handed on. Those who heard the first part keep it, and hear no more.
        players = owners
        channel_id = None
    if channel_id and not room.is_open(channel_id):
        return Visibility(players | room.speaker, channel_id)
    return _in_private(room, players | room.speaker, (owners & players) | {GMS}, label)
