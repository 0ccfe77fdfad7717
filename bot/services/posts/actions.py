"""Turns the words in a post's brackets into the requests that the commands make, and carries them out."""

from collections.abc import Callable, Sequence
from contextlib import suppress

from bot.services.games.registry import fights_of, game, magic_of
from bot.services.house.all_rolls import rolls_of
from bot.services.places import atlas
from bot.services.play import scenes
from bot.services.play.attacks import Attack
from bot.services.play.rolls import RollInPost
from bot.services.posts import voices
from bot.services.posts.voices import Voice
from bot.services.spine import form_pages
from bot.services.spine.action import Action
from bot.services.spine.context import Context, Refs, named
from bot.services.spine.requests import Request
from bot.services.spine.rooms import Room
from bot.services.spine.subjects import Speech
from bot.services.spine.view_models import ViewModel
from bot.services.table import roster, rounds
from bot.services.table.roster import WhoActs
from bot.store.models.characters import Character
from bot.store.models.places import Place
from bot.store.models.posts import PostAction
from rules import names, notation, post_text, stats, written_actions
from rules.errors import Refusal
from rules.written_actions import Verb, WrittenAction

MAX_WORDS = 500
_NOBODY_ACTS = "That post is narration, so nobody is there to act. Start it with a name, as in “Ogre: I swing.”"


class Pass(Request):
    """Ends a character's round with no roll."""

    character: int = 0

    def carry_out(self, act: Action) -> None:
        scenes.skip(act, None, self.character)


class ResistWhatWaits(Request):
    """Resists each attack that waits on a character, oldest first, for as long as they stand."""

    character: int = 0
    using: str = ""
    modifier: int = 0

    def _next(self, ctx: Context) -> Request | None:
        return fights_of(ctx).defense(ctx, roster.mine(ctx, self.character), self.using, self.modifier)

    def _first(self, ctx: Context) -> Request:
        if defense := self._next(ctx):
            return defense
        raise Refusal(f"No attack waits on {roster.name_of(ctx, self.character)}, so there is nothing to resist.")

    def open(self, ctx: Context) -> ViewModel:
        return form_pages.opened(ctx, self._first(ctx))

    def carry_out(self, act: Action) -> None:
        self._first(act).run(act)
        while defense := self._next(act):
            act.next_entry()
            defense.run(act)


def _is_on_the_sheet(ctx: Context, character: Character | None, words: str) -> bool:
    if character is None:
        return False
    try:
        rolls_of(ctx).proper_name(ctx, character, stats.split_modifier(words)[0])
    except Refusal:
        return False
    return True


def _is_a_known_name(ctx: Context, words: str) -> bool:
    """Whether the words name a character or a place that the caller knows of."""
    if named([*ctx.all(Character, is_pc=True), *roster.visible(ctx)], words):
        return True
    is_a_place = named(ctx.all(Place), words) is not None
    return is_a_place and any(names.key(each.name) == names.key(words) for each in atlas.for_reader(ctx).places)


def without_known_names(ctx: Context, voice: Voice, text: str) -> str:
    """The text with no brackets around the name of a place or a character, which is only a word."""

    def as_a_word(words: str) -> str | None:
        is_a_roll = notation.looks_like_dice(words) or _is_on_the_sheet(ctx, voice.actor, words)
        return words if not is_a_roll and _is_a_known_name(ctx, words) else None

    return post_text.replace_brackets(text, as_a_word)


def _who_can(ctx: Context, actor: Character, is_named: bool, can: Callable[[Character], object]) -> Character:
    """The post's own character or, if they cannot and were not named, the only other of the author's who can."""
    if is_named or can(actor):
        return actor
    with suppress(WhoActs):
        other = roster.acting(ctx, None, can)
        return other if can(other) else actor
    return actor


def _foes_called(actor: Character, standing: Sequence[Character], short: str) -> list[Character]:
    """The one foe, or the one group of them, whose name this is short for or the plural of."""
    fitting = [each for each in standing if names.is_a_form_of(short, roster.group_name(each))]
    is_plain = len(set(map(roster.group_name, fitting))) == 1
    return [each for each in fitting if each.friendly != actor.friendly] if is_plain else []


def _target(ctx: Context, actor: Character, typed: str) -> Refs:
    """A group's name means one of it, to a lone attacker: the one whom they attacked last, or else the first.

    The start or end of a name will do, if it is nobody's whole name and fits only one in the scene, who is a foe.
    """
    alone_in = rounds.of(ctx, actor)
    # A group is in its scene only through its copies.
    scene = alone_in or Room(ctx).scene
    standing = [each.character for each in rounds.participants(ctx, scene) if not each.out] if scene else []
    copies = [each for each in standing if names.key(roster.group_name(each)) == names.key(typed)]
    if not copies and names.key(typed) not in map(names.key, _target_names(ctx)):
        copies = _foes_called(actor, standing, typed)
    if not copies or named(standing, typed):
        return typed
    if not alone_in:
        return [each.id for each in copies]
    _, last_target_id = fights_of(ctx).menu(ctx, actor)
    return next((each.id for each in copies if each.id == last_target_id), copies[0].id)


def _check_place(ctx: Context, actor: Character) -> None:
    """Refuses a move in a player's private place that would be shown in a scene elsewhere."""
    scene, room = rounds.of(ctx, actor), Room(ctx)
    if scene and scene.channel_id != room.channel_id and room.kind in ("player", "unregistered"):
        raise Refusal(f"{actor.name} is in “{scene.name}”, where everyone there would see that. Write it there.")


def _target_names(ctx: Context) -> list[str]:
    """The names of the characters and groups that the caller knows of."""
    characters = roster.visible(ctx)
    return [*roster.by_name(characters), *map(roster.group_name, characters)]


def verbs(ctx: Context) -> list[Verb]:
    """What a post can do in this game, besides rolling."""
    fights, magic = game(ctx).fights, game(ctx).magic
    needs: dict[Verb, object] = {
        "attack": fights,
        "cast": magic,
        "dispel": magic,
        "resist": ctx.features.resisting,
        "done": fights,
    }
    return [verb for verb, part in needs.items() if part]


def _verb(ctx: Context, actor: Character, words: str) -> Verb | None:
    """What the words do, or None if they are a roll."""
    if _is_on_the_sheet(ctx, actor, words):
        return None
    if verb := written_actions.verb_of(words):
        return verb
    written_actions.check_spelling(words, verbs(ctx))
    return "attack" if game(ctx).fights and written_actions.is_a_blow(words, _target_names(ctx)) else None


def _known_names(ctx: Context, actor: Character) -> list[str]:
    """The names that an action may hold: of characters, weapons, pools and spells."""
    known = [*_target_names(ctx), *fights_of(ctx).weapons(ctx, actor)]
    if magic := game(ctx).magic:
        for wizard in dict.fromkeys([actor, *roster.run_by(ctx, ctx.member_id)]):
            known += [str(spell.value) for spell in magic.menu(ctx, wizard)]
    return known


def _read(ctx: Context, action: PostAction) -> tuple[Character | None, str, Verb | None]:
    """Who acts, the words without their dressing, and their verb. What is on the sheet is always a roll."""
    words = names.line(action.words, MAX_WORDS, "What is in those brackets")
    actor = roster.mine(ctx, action.character_id) if action.character_id else None
    if notation.looks_like_dice(words) or not _is_on_the_sheet(ctx, actor, words):
        words = written_actions.plain(words)
    if notation.looks_like_dice(words):
        return actor, words, None
    if not words:
        raise Refusal("There is nothing in those brackets.")
    if actor is None:
        raise Refusal(_NOBODY_ACTS)
    return actor, words, _verb(ctx, actor, words)


def verb_of(ctx: Context, action: PostAction) -> Verb | None:
    """What one pair of brackets does, or None if it is a roll."""
    return _read(ctx, action)[2]


def request_for(ctx: Context, action: PostAction) -> Request:
    """The request that one pair of brackets stands for."""
    actor, words, verb = _read(ctx, action)
    if actor is None or verb is None:
        return RollInPost(character=action.character_id, what=words)
    written = written_actions.read(verb, words, _known_names(ctx, actor))
    actor = _who_can(ctx, actor, action.is_named, lambda each: _can(ctx, each, written))
    _check_place(ctx, actor)
    return _request(ctx, actor, written)


def _can(ctx: Context, character: Character, written: WrittenAction) -> bool:
    """Whether the action could be this character's. Anyone can attack or pass, so those never fall to another."""
    if written.verb == "cast":
        return magic_of(ctx).knows(ctx, character, written.subject)
    if written.verb == "dispel":
        return character.power > 0
    return written.verb != "resist" or fights_of(ctx).defense(ctx, character, "", 0) is not None


def _request(ctx: Context, actor: Character, written: WrittenAction) -> Request:
    match written.verb:
        case "attack":
            if written.goal:
                ctx.need_game("demigod", f"goals. Leave out “to {written.goal}”")
            target = _target(ctx, actor, written.subject)
            using = written.using or fights_of(ctx).weapon_for(ctx, actor, written.manner)
            return Attack(character=actor.id, target=target, using=using, goal=written.goal, modifier=written.modifier)
        case "cast":
            return magic_of(ctx).casting(actor, written)
        case "dispel":
            return magic_of(ctx).dispelling(actor, written)
        case "resist":
            return ResistWhatWaits(character=actor.id, using=written.using, modifier=written.modifier)
        case "done":
            return Pass(character=actor.id)


def carry_out(act: Action, voice: Voice, text: str) -> None:
    """Makes each action in the text, in an entry of its own. If one is refused, so are they all."""
    post_text.check_brackets(text)
    reader = act.as_a_reader()
    voices.check_names(reader, voice, text)
    written = voices.actions_in(reader, voice, text)
    requests = [request_for(reader, action) for action in written]
    for number, (action, request) in enumerate(zip(written, requests, strict=True), 1):
        if isinstance(request, RollInPost) and len(requests) > 1:
            request.note = f"roll {number} of the post"
        act.next_entry()
        act.about(Speech())
        act.under_a_spoiler = action.in_a_spoiler
        try:
            (form_pages.with_defaults(reader, request) if request.route else request).run(act)
        except Refusal as refusal:
            if number == 1:
                raise
            # The cause may be true only of what is about to be rolled back, such as that someone has acted.
            raise Refusal(f"Action {number}, if all before it in the post were made: {refusal}") from None
