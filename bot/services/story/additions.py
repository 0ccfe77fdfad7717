"""Add to story, which takes one message from any channel, and needs no Message Content intent."""

from dataclasses import replace

from bot.services import jobs
from bot.services.posts import voices
from bot.services.spine.context import Context
from bot.services.spine.reply import Outcome
from bot.services.spine.view_models import Remark
from bot.services.spine.visit import Visit
from bot.services.story import edits, messages, refusals
from bot.services.story.messages import Message
from rules import names
from rules.errors import Refusal


def check_rights(ctx: Context, author_id: int | None, sent_as: str) -> None:
    """Refuses unless the caller may add this author's message. One that a proxy bot sent has only a name."""
    if author_id is None:
        character = voices.behind_a_proxy(ctx, sent_as)
        if character is None or character.member_id not in (None, ctx.member_id):
            raise Refusal(f"That was sent as {names.cut(sent_as, names.MAX_NAME)}, who is not a character of yours.")
    elif author_id != ctx.caller.user_id:
        ctx.need_gm("add someone else's message to the story")
    if ctx.campaign.archived:
        raise Refusal("This campaign is archived, so it can only be read. A GM can reopen it with /campaign archive.")


def add(visit: Visit, message: Message, cause: str = "") -> Outcome:
    """Takes the message as its author's. One that is kept already is brought up to date."""
    ctx = visit.context()
    if not messages.is_at_the_table(ctx):
        raise Refusal("Only what a campaign's GMs and players write is kept, and its author has no character here.")
    for _, post in edits.following(visit, [message.id]):
        edits.edited(visit, message)
        state = f"already in the story, as #{post.entry}, and is up to date" if post.text else "out of the story now"
        return Outcome(private=[Remark(f"That is {state}.")])
    if not message.story:
        raise Refusal("That message has no text in character, so there is nothing to add.")
    if visit.is_a_repeat or refusals.of_message(ctx, message.id):
        raise Refusal("That message has been read before, and is not taken twice. Write a new one.")

    act = visit.begin()
    said = "Its author has opted out, so it is not kept." if act.member.opted_out else f"It is kept, as #{act.number}."
    if message.sent_as:
        messages.keep_without_actions(act, message)
        said += " A repost never rolls, since its original may have."
    else:
        messages.take(act, message, cause)
    outcome = jobs.conclude(act)
    if cause:
        return replace(outcome, private=[Remark(said), refusals.latest(act)])
    if outcome.has_mail:
        said += " What its brackets did is on its way."
    return replace(outcome, private=[Remark(said)])
