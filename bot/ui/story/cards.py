"""The story's cards and buttons: its notice, opting out, Why?, and the handlers of /story and Add to story."""

from dataclasses import replace

import discord

from bot.services import jobs
from bot.services.story import additions, channels, opt_out, private_threads, refusals
from bot.services.story.channels import StoryNotice
from bot.services.story.opt_out import StoryChoice
from bot.services.story.refusals import MendAction, NotMade, WhyNotMade
from bot.ui.notices.threads import OPT_OUT
from bot.ui.spine import interactions, replies, router
from bot.ui.spine.cards import Card, draw, form_button
from bot.ui.spine.interactions import Interaction
from bot.ui.spine.replies import Answer
from bot.ui.spine.text import Line
from bot.ui.story import messages, reader
from rules import names
from rules.errors import Refusal

CHOICE = router.view(OPT_OUT.link.kind, 0, opt_out.choice)
CONFIRM_OPT_OUT = router.job("opt-out", 0, opt_out.opt_out, "update")
OPT_IN = router.action("opt-in", 0, opt_out.opt_in, "update")
WHY = router.view("why", 1, refusals.why)
PRIVATE_THREADS = router.action("private-threads", 0, private_threads.give_each_player_one)


async def _switch(interaction: Interaction, on: bool, campaign_id: int | None = None) -> Answer:
    """The reader learns of it before the notice is posted, so it misses nothing that follows."""
    answer = await interactions.answer(
        interaction, jobs.doing(channels.turn_on if on else channels.turn_off), campaign_id
    )
    await reader.of(interaction).reload(interaction.guild_id or 0)
    return answer


async def switch(interaction: Interaction, on: bool) -> None:
    await interactions.serve(interaction, lambda: _switch(interaction, on))


STORY_ON = router.Route("story-on", 0, lambda interaction, link: _switch(interaction, True, link.campaign_id))


async def add(interaction: Interaction, message: discord.Message) -> None:
    """Add to story. The message is taken as its author's or, if a proxy bot sent it, as the caller's."""

    async def work() -> Answer:
        if reader.of(interaction).is_ours(message) or not messages.is_written(message):
            raise Refusal("That is a bot's message, or Discord's own. Only what people write can be added.")
        plain = messages.plain(message)
        author_id = None if message.webhook_id else message.author.id
        await interactions.fetch(interaction, lambda ctx: additions.check_rights(ctx, author_id, plain.sent_as))
        assert interaction.guild
        author = interaction.user
        if author_id not in (None, author.id):
            author = await messages.as_a_member(interaction.guild, message.author)
        runtime = interactions.runtime_of(interaction)
        caller = replace(
            messages.author_of(interaction.channel, author, message.id), reads_messages=runtime.reads_messages
        )
        outcome = await messages.take(runtime, additions.add, caller, interaction.channel, plain)
        await reader.of(interaction).reload(interaction.guild.id)
        return replies.answer_of(outcome)

    await interactions.serve(interaction, work)


@draw.register
def _notice(shown: StoryNotice, card: Card) -> None:
    card.title("The story is kept here", "good")
    card.line(
        f"From now on I keep what this campaign's players and GMs write in {shown.where}, for its log and chronicle."
    )
    card.line("Roll in double brackets: dice, as in [[2d6]], or a name from your sheet.")
    card.small("To leave words out, start with // or ooc, or put them within (( and )).")
    card.small("If you edit or delete a message, so do I. I keep nothing from onlookers, and no files or pictures.")
    card.tip("Anyone can opt out, and their rolls still work. /privacy show says more.")
    card.buttons(OPT_OUT)


@draw.register
def _choice(shown: StoryChoice, card: Card) -> None:
    if shown.opted_out:
        card.line(f"You have opted out of {shown.campaign}'s story, so I keep none of your messages.")
        card.buttons(OPT_IN.button("Opt back in"))
        return
    card.title(f"Opt out of {shown.campaign}'s story?", "ask")
    card.line("I will keep none of your messages. Actions in brackets still work, and so does /say.")
    if shown.posts:
        card.line(f"I will also delete {names.count(shown.posts, 'post')} of yours that I have kept, with no undo.")
    card.buttons(CONFIRM_OPT_OUT.button("Confirm", look="danger"))


@draw.register
def _not_made(shown: NotMade, card: Card) -> None:
    card.tone = "bad"
    card.item(WHY.button("Why?", shown.refused_id), Line(("Nothing was rolled for that.",)))


@draw.register
def _why(shown: WhyNotMade, card: Card) -> None:
    card.tone = "bad"
    card.small(" ".join(f"[[{words}]]" for words in shown.actions))
    card.advice(shown.cause)
    if len(shown.actions) > 1:
        card.small("None of that post's actions was made.")
    card.small("Editing a post never rolls. Write a new one" + (", or use the form." if shown.forms else "."))
    moves = f", or {names.listed(shown.verbs, 'or')}" if shown.verbs else ""
    card.small(f"Brackets hold dice or something on your sheet{moves}.")
    for index, verb in shown.forms:
        label = "Try again" if len(shown.actions) == 1 else f"{index + 1}. {verb.title()}"
        card.buttons(form_button(label, MendAction(refused=shown.refused_id, index=index), "primary"))
