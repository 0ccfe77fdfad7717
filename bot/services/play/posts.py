"""In-character posts, made and edited with `/say`. Rolls written into a post are made once, when it is posted."""

import itertools
import re
from typing import Annotated

from sqlalchemy import select

from bot.services.play import rolls
from bot.services.spine import sources, visibility
from bot.services.spine.action import Action
from bot.services.spine.boxes import Prose
from bot.services.spine.context import Context, Ref
from bot.services.spine.requests import Form, NextSteps, Request
from bot.services.spine.rooms import Room
from bot.services.spine.subjects import PromptAnswer, Speech
from bot.services.spine.view_models import LiveContent, Quoted, ViewModel
from bot.services.table import roster
from bot.store.models.audiences import PUBLIC
from bot.store.models.characters import Character
from bot.store.models.outbox import Notice
from bot.store.models.posts import Post
from rules import names
from rules.errors import Refusal

TOPIC = "post"
MAX_POST = 6000
MAX_ROLLS = 10
_ROLL = re.compile(r"\[\[((?:[^\[\]\n]|\[[^\[\]\n]*\])*)\]\]")
_SPOILER = re.compile(r"\|\|.+?\|\|", re.DOTALL)


class CharacterPost(ViewModel, kind="post"):
    """The event of an in-character post being made or edited."""

    versions_share = ("post_id",)

    post_id: int
    who: str
    text: Quoted
    portrait: str = ""


def _tidy(text: str) -> str:
    text = names.prose(text, MAX_POST, "That post")
    if not text:
        raise Refusal("There is nothing there to say.")
    return text


def _marked(roll: re.Match[str]) -> str:
    return f"🎲 {roll[1].strip()}"


def _mark_rolls(text: str, numbered: bool) -> str:
    """Replaces each roll's brackets with a die, and can number the rolls so that their results can be told apart."""
    numbers = itertools.count(1)

    def mark(roll: re.Match[str]) -> str:
        if numbered:
            return f"{_marked(roll)} ({next(numbers)})"
        return _marked(roll)

    return _ROLL.sub(mark, text)


class Say(Request, route="say", opener="write-post"):
    """Posts as a character, and makes each roll that the text has in double brackets."""

    character: Ref | None = None
    text: Annotated[str, Prose("Post", about="Write rolls in the text, like [[2d6]].")] = ""

    def form(self, ctx: Context) -> Form:
        character = roster.mine(ctx, self.character)
        self.character = character.id
        return Form(self, f"As {character.name}")

    def carry_out(self, act: Action) -> None:
        character = roster.mine(act, self.character)
        text = _tidy(self.text)
        wanted = list(_ROLL.finditer(text))
        rest = _ROLL.sub(" ", text)
        if "[[" in rest or (wanted and "]]" in rest):
            raise Refusal(
                "A roll in that post is left open, or is inside another. Write each by itself, as in [[2d6+3]]."
            )
        if len(wanted) > MAX_ROLLS:
            raise Refusal(f"The limit is {MAX_ROLLS} rolls in one post.")
        marked = _mark_rolls(text, numbered=len(wanted) > 1)
        post = act.add(Post(character_id=character.id, member_id=act.member_id, text=marked))
        # Where the bot cannot post, the reply carries it. Otherwise the results follow it through the outbox.
        act.record(CharacterPost(post.id, character.name, marked), quiet=not act.caller.obstacle)
        if not act.caller.obstacle:
            act.mail.schedule(TOPIC, post.id, Speech())
            act.reply_by_post()
            act.whisper(NextSteps(f"Posting as {character.name}.", {"Edit": EditPost(post=post.id)}))
        spoilers = [found.span() for found in _SPOILER.finditer(text)]
        for number, roll in enumerate(wanted, 1):
            act.under_a_spoiler = any(start < roll.start() < end for start, end in spoilers)
            rolls.in_a_post(act, character, roll[1], f"roll {number} of the post" if len(wanted) > 1 else "")


def _latest_here(ctx: Context, ref: Ref | None) -> Post:
    """The caller's last post in this place, so that words typed here reach nobody who cannot read it.

    A post that was imported, or that the bot could not send, has no channel. It goes by its audience alone.
    """
    room = Room(ctx)
    elsewhere = select(Notice.subject).where(
        Notice.campaign_id == ctx.campaign.id, Notice.topic == TOPIC, Notice.channel_id != room.channel_id
    )
    tests = [Post.member_id == ctx.member_id, Post.id.not_in(elsewhere)]
    tests.append(Post.audience == PUBLIC if room.is_table else Post.audience != PUBLIC)
    if ref is not None:
        tests.append(Post.character_id == roster.mine(ctx, ref).id)
    found = ctx.query(Post, *tests, newest=1)
    if not found:
        raise Refusal("You have no such post to edit here. Use /say with edit where you made the post.")
    if not visibility.among(visibility.players_of_audience(ctx, found[0].audience), room.listeners):
        raise Refusal("Your last post is in the log of someone who is not here, so it was not edited. Make a new one.")
    return found[0]


class EditPost(Request, route="post", opener="edit-post"):
    """Rewrites a post or, if none is given, the caller's last one here."""

    post: int = 0
    character: Ref | None = None
    text: Annotated[str, Prose("Post", about="Editing never rolls.")] = ""

    def _post(self, ctx: Context) -> Post:
        post = ctx.peek(Post, self.post) if self.post else _latest_here(ctx, self.character)
        if post is None or post.member_id != ctx.member_id:
            raise Refusal("You have no such post to edit.")
        # It stands under a character's name, so it is closed to a player who has handed them on.
        roster.mine(ctx, post.character_id)
        return ctx.use(post)

    def form(self, ctx: Context) -> Form:
        post = self._post(ctx)
        self.post, self.character, self.text = post.id, None, post.text
        return Form(self, f"As {ctx.get(Character, post.character_id).name}")

    def carry_out(self, act: Action) -> None:
        post = self._post(act)
        text = _tidy(self.text)
        # A roll that the post has already made may be typed again as it first was.
        text = _ROLL.sub(lambda roll: _marked(roll) if _marked(roll) in post.text else roll[0], text)
        post.text = text
        act.record(
            CharacterPost(post.id, act.get(Character, post.character_id).name, text),
            PromptAnswer(naming=[post]),
            quiet=True,
        )
        follows = (
            "and its message will follow" if act.first(Notice, topic=TOPIC, subject=post.id) else "in the log only"
        )
        act.advise(f"The post is edited, {follows}. Editing never rolls, so its dice stand as they fell.")


@sources.topic(TOPIC)
def live(ctx: Context, post_id: int) -> LiveContent | None:
    """The post as it now stands, for the outbox to send or edit."""
    post = ctx.peek(Post, post_id)
    if post is None or not post.text:
        return None
    character = ctx.get(Character, post.character_id)
    return LiveContent((CharacterPost(post.id, character.name, post.text, character.portrait),))
