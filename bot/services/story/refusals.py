"""Answers an ordinary message whose actions were refused, with one line in public and the cause behind Why?."""

from collections.abc import Sequence

from bot.services.posts import actions, posts
from bot.services.spine import form_pages
from bot.services.spine.action import Action
from bot.services.spine.context import Context
from bot.services.spine.requests import Request
from bot.services.spine.subjects import Speech
from bot.services.spine.view_models import ViewModel
from bot.store.models.posts import PostAction, RefusedAction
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
    # Those that this game has.
    verbs: Sequence[str]


def keep(act: Action, message_id: int, digest: int, written: Sequence[PostAction], cause: str) -> None:
    act.about(Speech())
    refused = RefusedAction(
        member_id=act.member_id,
        message_id=message_id,
        digest=digest,
        actions=tuple(written[: post_text.MAX_ACTIONS]),
        cause=cause,
    )
    act.show(NotMade(act.add(refused).id), Speech())


def of_message(ctx: Context, message_id: int) -> list[RefusedAction]:
    return ctx.query(RefusedAction, RefusedAction.message_id == message_id)


def forget_own(ctx: Context) -> None:
    posts.forget_refusals(ctx, RefusedAction.member_id == ctx.member_id)


def _own(ctx: Context, refused_id: int) -> RefusedAction:
    refused = ctx.peek(RefusedAction, refused_id)
    if refused is None:
        raise Refusal("That post has been deleted or edited, so I no longer know why. Editing never rolls.")
    if refused.member_id != ctx.member_id and not ctx.is_gm:
        raise Refusal("Only the post's author and the GMs are told why.")
    return refused


def _request(ctx: Context, refused: RefusedAction, index: int) -> Request:
    if not 0 <= index < len(refused.actions):
        raise Refusal("That post has no such action.")
    return actions.request_for(ctx, refused.actions[index])


def why(ctx: Context, refused_id: int) -> WhyNotMade:
    refused = _own(ctx, refused_id)
    forms = []
    for index, action in enumerate(refused.actions):
        # A form's result cannot go under a spoiler.
        if notation.looks_like_dice(written_actions.plain(action.words)) or action.in_a_spoiler:
            continue
        try:
            verb = actions.verb_of(ctx, action) or "roll"
            if verb == "done":
                continue
            form_pages.opened(ctx, _request(ctx, refused, index))
        except Refusal:
            # Its form would only refuse as well.
            continue
        forms.append((index, verb))
    return WhyNotMade(
        refused.id, refused.cause, [action.words for action in refused.actions], forms, actions.verbs(ctx)
    )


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
