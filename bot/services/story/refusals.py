"""Answers an ordinary message whose actions were refused, with one line in public and the cause behind Why?."""

from collections.abc import Collection, Sequence

from bot.services.posts import actions
from bot.services.posts.voices import Voice
from bot.services.spine import form_pages
from bot.services.spine.action import Action
from bot.services.spine.context import Context
from bot.services.spine.requests import Request
from bot.services.spine.subjects import Speech
from bot.services.spine.view_models import ViewModel
from bot.store import tables
from bot.store.models.characters import Character
from bot.store.models.posts import RefusedAction
from rules import notation, post_text, written_actions
from rules.errors import Refusal


class NotMade(ViewModel, kind="not made"):
    """The reply to a message whose actions were refused. It gives no reason, since anyone can read it."""

    refused_id: int


class WhyNotMade(ViewModel):
    """The cause of a refusal, for the message's author, with a way to make each action by its form."""

    refused_id: int
    cause: str
    actions: Sequence[str]
    # The place of each action that has a form, with its verb.
    forms: Sequence[tuple[int, str]]


def keep(act: Action, message_id: int, voice: Voice, text: str, cause: str) -> None:
    written = tuple(bracket.words for bracket in post_text.brackets(text)[: post_text.MAX_ACTIONS])
    refused = RefusedAction(
        member_id=act.member_id,
        message_id=message_id,
        character_id=voice.actor.id if voice.actor else None,
        is_named=voice.is_named,
        actions=written,
        cause=cause,
    )
    act.show(NotMade(act.add(refused).id), Speech())


def _for_messages(ctx: Context, message_ids: Collection[int]) -> list[RefusedAction]:
    return ctx.query(RefusedAction, RefusedAction.message_id.in_(message_ids))


def _remove(ctx: Context, refused: Sequence[RefusedAction]) -> None:
    for each in refused:
        ctx.session.delete(each)
        tables.scrub(ctx.session)


def forget(ctx: Context, message_ids: Collection[int]) -> None:
    _remove(ctx, _for_messages(ctx, message_ids))


def forget_own(ctx: Context) -> None:
    _remove(ctx, ctx.query(RefusedAction, RefusedAction.member_id == ctx.member_id))


def move(ctx: Context, message_id: int, repost_id: int) -> None:
    for refused in _for_messages(ctx, [message_id]):
        refused.message_id = repost_id


def _own(ctx: Context, refused_id: int) -> RefusedAction:
    refused = ctx.peek(RefusedAction, refused_id)
    if refused is None:
        raise Refusal("That post has been deleted, so I no longer know why.")
    if refused.member_id != ctx.member_id and not ctx.is_gm:
        raise Refusal("Only the post's author and the GMs are told why.")
    return refused


def _request(ctx: Context, refused: RefusedAction, index: int) -> Request:
    actor = ctx.peek(Character, refused.character_id)
    if not 0 <= index < len(refused.actions) or not (actor and ctx.runs(actor)):
        raise Refusal("That action is no longer yours to make. /play has what is.")
    return actions.request_for(ctx, Voice(actor, actor, refused.is_named), refused.actions[index])


def why(ctx: Context, refused_id: int) -> WhyNotMade:
    refused = _own(ctx, refused_id)
    forms = []
    for index, words in enumerate(refused.actions):
        verb = written_actions.verb_of(words) or "roll"
        if verb == "done" or notation.looks_like_dice(words):
            continue
        try:
            form_pages.opened(ctx, _request(ctx, refused, index))
        except Refusal:
            # Its form would only refuse as well.
            continue
        forms.append((index, verb))
    return WhyNotMade(refused.id, refused.cause, refused.actions, forms)


def latest(ctx: Context) -> WhyNotMade:
    """The same, for the refusal that has just been kept."""
    [refused] = ctx.query(RefusedAction, newest=1)
    return why(ctx, refused.id)


class MendAction(Request, opener="mend-action"):
    """Opens the form of one action in a refused post, filled in with what was written."""

    refused: int = 0
    index: int = 0

    def open(self, ctx: Context) -> ViewModel:
        return form_pages.opened(ctx, _request(ctx, _own(ctx, self.refused), self.index))
