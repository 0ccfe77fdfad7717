"""/say, which posts under a character's name, and editing or deleting a post by command or button."""

import itertools
from typing import Annotated

from sqlalchemy import or_

from bot.services.posts import actions, posts, voices
from bot.services.posts.posts import MAX_POST, NARRATOR, TOPIC
from bot.services.posts.voices import Voice
from bot.services.spine import visibility
from bot.services.spine.action import Action
from bot.services.spine.boxes import Prose
from bot.services.spine.context import Context, Ref
from bot.services.spine.requests import Form, Request
from bot.services.spine.rooms import Room
from bot.services.spine.subjects import Speech
from bot.services.spine.view_models import ViewModel
from bot.services.table import roster
from bot.store.models.audiences import PUBLIC
from bot.store.models.outbox import Notice
from bot.store.models.posts import Post, RefusedAction
from rules import names, post_text
from rules.errors import Refusal

_ABOUT_ACTIONS = "Write actions in the text, in double brackets, like [[2d6]]."


class PostSent(ViewModel):
    """Tells the author that their post is on its way, with the buttons to edit and delete it."""

    post_id: int
    who: str


class DeletionPreview(ViewModel):
    """Asks before a post is deleted, which cannot be undone."""

    post_id: int
    text: str


def _tidy(text: str) -> str:
    text = names.prose(text, MAX_POST, "That post")
    if not text:
        raise Refusal("There is nothing there to say.")
    return text


def _marked(words: str) -> str:
    return f"🎲 {words}"


def _mark_actions(text: str) -> str:
    """Replaces each action's brackets with a die. Several are numbered, so that their results can be told apart."""
    if len(post_text.brackets(text)) == 1:
        return post_text.replace_brackets(text, _marked)
    numbers = itertools.count(1)
    return post_text.replace_brackets(text, lambda words: f"{_marked(words)} ({next(numbers)})")


def _send(act: Action, voice: Voice, text: str) -> None:
    text = actions.without_known_names(act.as_a_reader(), voice, text)
    # Where the bot cannot post, the reply carries it. Otherwise the results follow it through the outbox.
    post = posts.keep(act, voice.speaker, _mark_actions(text), quiet=not act.caller.obstacle)
    if not act.caller.obstacle:
        act.mail.schedule(TOPIC, post.id, Speech())
        act.reply_by_post()
    actions.carry_out(act, voice, text)
    if not act.caller.obstacle:
        act.whisper(PostSent(post.id, voice.speaker.name if voice.speaker else NARRATOR))


class Narrate(Request, route="narrate", gm="narrate"):
    """Posts as the narrator or, after a leading name, as that NPC."""

    text: Annotated[str, Prose("Narration", about="Start with a name and a colon to speak and act as an NPC.")] = ""

    def form(self, ctx: Context) -> Form:
        return Form(self, "Narrate")

    def carry_out(self, act: Action) -> None:
        _send(act, *voices.of(act, _tidy(self.text)))


class Say(Request, route="say", opener="write-post"):
    """Posts as a character, and makes each action in double brackets. A GM who has no character narrates."""

    character: Ref | None = None
    text: Annotated[str, Prose("Post", about=_ABOUT_ACTIONS)] = ""

    def _is_narration(self, ctx: Context) -> bool:
        return ctx.is_gm and self.character is None and not roster.own(ctx)

    def open(self, ctx: Context) -> ViewModel:
        return Narrate().form(ctx) if self._is_narration(ctx) else self.form(ctx)

    def form(self, ctx: Context) -> Form:
        character = roster.mine(ctx, self.character)
        self.character = character.id
        return Form(self, f"As {character.name}")

    def carry_out(self, act: Action) -> None:
        if self._is_narration(act):
            Narrate(text=self.text).run(act)
            return
        character = roster.mine(act, self.character)
        text = _tidy(self.text)
        name, rest = post_text.lead(text)
        other = voices.named(act.as_a_reader(), name)
        if other and other is not character and other.member_id == act.member_id:
            _send(act, Voice(other, other, is_named=True), rest)
        else:
            _send(act, Voice(character, character, is_named=self.character is not None), text)


def _latest_here(ctx: Context, ref: Ref | None, to: str) -> Post:
    """The caller's last post with /say in this place. An imported one has no channel, and goes by its audience."""
    room = Room(ctx)
    tests = [Post.member_id == ctx.member_id, ~Post.is_ordinary, Post.text != ""]
    tests.append(or_(Post.channel_id == room.channel_id, Post.channel_id.is_(None)))
    tests.append(Post.audience == PUBLIC if room.is_table else Post.audience != PUBLIC)
    if ref is not None:
        tests.append(Post.character_id == roster.mine(ctx, ref).id)
    found = ctx.query(Post, *tests, newest=1)
    if not found:
        raise Refusal(f"You have no such post to {to} here. Use /say with {to} where you made the post.")
    return found[0]


def _update_its_message(act: Action, post: Post) -> bool:
    """Has the message that the bot sent for the post edited or taken down. False if it sent none."""
    notice = act.first(Notice, topic=TOPIC, subject=post.id)
    if notice:
        act.mail.resend(notice)
    return notice is not None


class EditPost(Request, route="post", opener="edit-post"):
    """Rewrites a post from /say or, if none is given, the caller's last one here."""

    post: int = 0
    character: Ref | None = None
    text: Annotated[str, Prose("Post", about="Editing never rolls.")] = ""

    def _post(self, ctx: Context) -> Post:
        post = ctx.peek(Post, self.post) if self.post else _latest_here(ctx, self.character, "edit")
        if post is None or post.member_id != ctx.member_id or post.is_ordinary or not post.text:
            raise Refusal("You have no such post to edit.")
        if not visibility.among(visibility.players_of_audience(ctx, post.audience), Room(ctx).listeners):
            raise Refusal("That post is in the log of someone who is not here, so it was not edited. Make a new one.")
        if post.character_id:
            # It stands under a character's name, so it is closed to a player who has handed them on.
            roster.mine(ctx, post.character_id)
        else:
            ctx.need_gm("narrate")
        return post

    def form(self, ctx: Context) -> Form:
        post = self._post(ctx)
        self.post, self.character, self.text = post.id, None, post.text
        return Form(self, f"As {roster.name_of(ctx, post.character_id)}" if post.character_id else "Narrate")

    def carry_out(self, act: Action) -> None:
        post = self._post(act)
        text = actions.without_known_names(act, Voice(), _tidy(self.text))
        # An action that the post has already made may be typed again as it first was.
        text = post_text.replace_brackets(text, lambda words: _marked(words) if _marked(words) in post.text else None)
        posts.edit(act, post, text)
        follows = "and its message will follow" if _update_its_message(act, post) else "in the log only"
        act.advise(f"The post is edited, {follows}. Editing never rolls, so its dice stand as they fell.")


def may_delete(ctx: Context, post: Post) -> bool:
    return post.member_id == ctx.member_id or ctx.is_gm


def _to_delete(ctx: Context, post_id: int) -> Post:
    post = ctx.peek(Post, post_id)
    if post is None or not may_delete(ctx, post):
        raise Refusal("Only its author or a GM can delete a post.")
    return post


def deleting(ctx: Context, post_id: int) -> DeletionPreview:
    post = _to_delete(ctx, post_id)
    return DeletionPreview(post.id, post.text)


def deleting_latest(ctx: Context, character: Ref | None) -> DeletionPreview:
    return deleting(ctx, _latest_here(ctx, character, "delete").id)


def delete(act: Action, post_id: int) -> None:
    post = _to_delete(act, post_id)
    posts.forget_refusals(act, RefusedAction.message_id == post.message_id)
    posts.delete(act, [post])
    # A later edit of its message must not bring it back.
    post.message_id = None
    rest = "Its message will go too" if _update_its_message(act, post) else "Any message of it stays in Discord"
    act.advise(f"The post is gone from the log, the chronicle and my records. {rest}, and its dice stand.")
