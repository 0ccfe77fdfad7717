"""Turns the words in a post's brackets into the requests that the commands make, and carries them out."""

from collections.abc import Callable
from contextlib import suppress

from bot.services.games.registry import fights_of, game, magic_of, rolls_of
from bot.services.places import atlas
from bot.services.play import scenes
from bot.services.play.attacks import Attack
from bot.services.play.rolls import RollInPost
from bot.services.posts.voices import Voice
from bot.services.spine import form_pages
from bot.services.spine.action import Action
from bot.services.spine.context import Context, named
from bot.services.spine.requests import Request
from bot.services.spine.subjects import Speech
from bot.services.spine.view_models import ViewModel
from bot.services.table import roster
from bot.services.table.roster import WhoActs
from bot.store.models.characters import Character
from bot.store.models.places import Place
from rules import names, notation, post_text, stats, written_actions
from rules.errors import Refusal
from rules.written_actions import WrittenAction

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


def _actor(ctx: Context, voice: Voice, can: Callable[[Character], object]) -> Character:
    """The post's own character or, if they cannot and were not named, the only other of the author's who can."""
    assert voice.actor
    if not (voice.is_named or can(voice.actor)):
        with suppress(WhoActs):
            return roster.acting(ctx, None, can)
    return voice.actor


def _known_names(ctx: Context, actor: Character) -> list[str]:
    """The names that an action may hold: of characters, weapons, pools and spells."""
    known = [*roster.suggest_known(ctx), *fights_of(ctx).weapons(ctx, actor)]
    if magic := game(ctx).magic:
        for wizard in dict.fromkeys([actor, *roster.run_by(ctx, ctx.member_id)]):
            known += [str(spell.value) for spell in magic.menu(ctx, wizard)]
    return known


def request_for(ctx: Context, voice: Voice, words: str) -> Request:
    """The request that the words in one pair of brackets stand for. What is on the sheet is always a roll."""
    words = names.line(words, MAX_WORDS, "What is in those brackets")
    if notation.looks_like_dice(words):
        return RollInPost(character=voice.actor.id if voice.actor else None, what=words)
    if voice.actor is None:
        raise Refusal(_NOBODY_ACTS)
    verb = written_actions.verb_of(words)
    if verb is None or _is_on_the_sheet(ctx, voice.actor, words):
        return RollInPost(character=voice.actor.id, what=words)
    return _request(ctx, voice, written_actions.read(verb, words, _known_names(ctx, voice.actor)))


def _request(ctx: Context, voice: Voice, written: WrittenAction) -> Request:
    assert voice.actor
    match written.verb:
        case "attack":
            if written.goal:
                ctx.need_game("demigod", f"goals. Leave out “to {written.goal}”")
            attack = Attack(character=voice.actor.id, target=written.subject, using=written.using, goal=written.goal)
            attack.modifier = written.modifier
            return attack
        case "cast":
            magic = magic_of(ctx)
            return magic.casting(_actor(ctx, voice, lambda each: magic.knows(ctx, each, written.subject)), written)
        case "dispel":
            return magic_of(ctx).dispelling(_actor(ctx, voice, lambda each: each.power), written)
        case "resist":
            defender = _actor(ctx, voice, lambda each: fights_of(ctx).defense(ctx, each, "", 0))
            return ResistWhatWaits(character=defender.id, using=written.using, modifier=written.modifier)
        case "done":
            return Pass(character=voice.actor.id)


def carry_out(act: Action, voice: Voice, text: str) -> None:
    """Makes each action in the text, in an entry of its own. If one is refused, so are they all."""
    post_text.check_brackets(text)
    brackets = post_text.brackets(text)
    reader = act.as_a_reader()
    requests = [request_for(reader, voice, bracket.words) for bracket in brackets]
    for number, (bracket, request) in enumerate(zip(brackets, requests, strict=True), 1):
        if isinstance(request, RollInPost) and len(requests) > 1:
            request.note = f"roll {number} of the post"
        act.next_entry()
        act.about(Speech())
        act.under_a_spoiler = bracket.in_a_spoiler
        (form_pages.with_defaults(reader, request) if request.route else request).run(act)
