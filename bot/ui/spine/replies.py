"""The one way to answer an interaction: in time, within the limits, and with private things kept private."""

import asyncio
import contextlib
import logging
from collections.abc import Awaitable, Callable, Sequence
from dataclasses import dataclass, field, replace
from typing import Any, Literal

import discord

from bot.services.spine.joined_replies import shows_its_numbers
from bot.services.spine.reply import Outcome
from bot.store.database import FAILURES
from bot.ui.spine import layout, modals, pings
from bot.ui.spine.cards import Attachment, Button, Card, LazyPicture, card_of
from bot.ui.spine.channels import UNREACHABLE
from bot.ui.spine.deferral import PendingReply
from bot.ui.spine.layout import Page
from bot.ui.spine.pings import NO_PING, Ping
from bot.ui.spine.text import escape
from rules.errors import Refusal

log = logging.getLogger(__name__)

FILE_ABOVE = 1500
ALREADY_ANSWERED = 40060
# Unknown interaction, unknown webhook and bad token: nothing more can be said to this person.
_PAST_ANSWERING = (ALREADY_ANSWERED, 10062, 10015, 50027)

Then = Literal["reply", "update", "close"]
"""What a press does to its own message: leaves it, redraws it, or retires it because it was a preview."""


@dataclass
class Answer:
    """What to send back for an interaction: a public card and a private one, or a form."""

    public: Card = field(default_factory=Card)
    private: Card = field(default_factory=Card)
    form: discord.ui.Modal | None = None
    campaign_id: int = 0
    foot: str = ""
    ping: Ping = NO_PING
    then: Then = "reply"
    page: int = 0
    # The journal entry that the work made, if it made one.
    entry: int = 0

    @property
    def has_files(self) -> bool:
        return any(isinstance(block, Attachment) for block in (*self.public.blocks, *self.private.blocks))


def _foot(outcome: Outcome) -> str:
    return layout.entry_label(outcome.number) if outcome.journaled and not shows_its_numbers(outcome) else ""


def answer_of(outcome: Outcome, then: Then = "reply") -> Answer:
    """Draw a job's outcome as cards."""
    public = card_of(outcome.public)
    private = card_of(outcome.private)
    ping = NO_PING
    if public.blocks:
        ping = pings.add_to(public, outcome.pings, outcome.role_pings, outcome.in_private)
    entry = outcome.number if outcome.journaled else 0
    return Answer(public, private, None, outcome.campaign_id, _foot(outcome), ping, then, entry=entry)


def turned_to(answer: Answer, page: int | None) -> Answer:
    """The answer as a page of the card that was pressed, if a page was asked for."""
    return answer if page is None else replace(answer, page=page, then="update")


def give_back(card: Card, typed: Sequence[str]) -> None:
    """Add what the caller typed to a card, so that they need not type it again."""
    texts = [text.strip() for text in typed if text.strip()]
    if not texts:
        return
    card.rule()
    card.small("What you typed, to copy from:")
    for text in texts:
        card.line(text)
    # A phone copies a message with its escapes, and one message at a time. The file is exact, and in one piece.
    whole = "\n\n".join(texts)
    if len(whole) > FILE_ABOVE or escape(whole) != whole:
        card.blocks.append(Attachment("what-you-typed.txt", whole.encode(errors="replace")))


def refusal(
    reason: str, typed: Sequence[str], buttons: Sequence[Button] = (), campaign_id: int | None = None
) -> Answer:
    card = Card(tone="bad")
    card.advice(reason)
    card.row(*buttons)
    give_back(card, typed)
    return Answer(private=card, campaign_id=campaign_id or 0)


async def _answer_or_refusal(work: Callable[[], Awaitable[Answer]], typed: Sequence[str]) -> Answer:
    try:
        answer = await work()
        for card in (answer.public, answer.private):
            for index, block in enumerate(card.blocks):
                if isinstance(block, LazyPicture):
                    card.blocks[index] = await asyncio.to_thread(block.finished)
        return answer
    except Refusal as refused:
        return refusal(str(refused), typed)
    except FAILURES:
        log.exception("The database failed")
        return refusal(
            "I could not reach my records just now. Check /log, and if it is not there, try again in a minute.", typed
        )
    except Exception:
        log.exception("An interaction failed")
        return refusal(
            "Something went wrong on my side. Check /log, and if it is not there, nothing has changed.", typed
        )


async def respond(interaction: discord.Interaction[Any], work: Callable[[], Awaitable[Answer]]) -> None:
    """Do the work, and answer. A refusal or a failure gives back what was typed, which Discord has thrown away."""
    with contextlib.closing(PendingReply(interaction)) as wait:
        answer = await _answer_or_refusal(work, modals.typed_in(interaction.data or {}))
        delivery = _Delivery(interaction, answer, await _was_deferred(wait, answer))
        try:
            await delivery.run()
        except UNREACHABLE as error:
            log.warning("A reply was not delivered: %s %s", type(error).__name__, getattr(error, "code", ""))
            if getattr(error, "code", 0) not in _PAST_ANSWERING:
                await _apologize(delivery, wait)
        except Exception:
            log.exception("A reply could not be drawn")
            await _apologize(delivery, wait)
        await wait.take_down()


async def _was_deferred(wait: PendingReply, answer: Answer) -> bool:
    """End the wait, and return whether the reply was deferred.

    A retried deferral is told "already answered" if only the response to the first try was lost. So is a redelivered
    interaction, which must stay silent. That is told apart by having made no entry.
    """
    try:
        return await wait.end(uploading=answer.has_files)
    except UNREACHABLE as error:
        return getattr(error, "code", 0) == ALREADY_ANSWERED and bool(answer.entry)


async def _apologize(failed: "_Delivery", wait: PendingReply) -> None:
    """Say that the answer could not be shown. Someone who heard nothing would try again, and do the thing twice."""
    card = Card(tone="bad")
    answer = failed.answer
    if answer.entry:
        card.line(
            f"That was done, as #{answer.entry}, but I could not show it here. It is in /log, so do not repeat it."
        )
    else:
        card.line("I could not show my answer here. Please try again.")
        give_back(card, modals.typed_in(failed.interaction.data or {}))
    pages = layout.pages(card, 0)
    with contextlib.suppress(*UNREACHABLE):
        if failed.thinking and wait.showing:
            await failed.edit(pages.pop(0))
        for page in pages:
            await failed.send(page, private=True)


def _seen_by(pressed: discord.Message | None) -> Literal["everyone", "presser"] | None:
    if pressed is None:
        return None
    return "presser" if pressed.flags.ephemeral else "everyone"


class _Delivery:
    """Sends one answer's pages, as the first response, as edits or as follow-ups."""

    def __init__(self, interaction: discord.Interaction[Any], answer: Answer, deferred: bool) -> None:
        self.interaction = interaction
        self.answer = answer
        self.deferred = deferred
        # Whether Discord is showing "thinking…", which an edit must replace.
        self.thinking = deferred and interaction.message is None

    @property
    def acknowledged(self) -> bool:
        return self.deferred or self.interaction.response.is_done()

    def _pages(self, card: Card, private: bool) -> list[Page]:
        if not card.blocks:
            return []
        answer = self.answer
        pages = layout.pages(card, answer.campaign_id, answer.foot, turning=private)
        if pages[0].turners:
            wanted = min(answer.page, len(pages) - 1)
            return [pages[wanted]]
        return pages

    async def run(self) -> None:
        answer = self.answer
        if answer.form and not self.acknowledged:
            await self.interaction.response.send_modal(answer.form)
            return
        if answer.form:
            answer.private.line("I was too slow to open the form, and Discord will not take it late. Please try again.")
        public = self._pages(answer.public, private=False)
        private = self._pages(answer.private, private=True)
        # Only a message that nobody else can see may be redrawn with something private.
        match _seen_by(self.interaction.message), answer.then:
            case "everyone", "update" if public:
                await self.edit(public.pop(0), answer.ping)
            case "presser", "update":
                private = public + private
                public = []
                await self.edit(private.pop(0) if private else self._done())
            case "presser", "close":
                await self.edit(private.pop(0) if private else self._done())
        if self.thinking:
            await self.edit(private.pop(0) if private else self._done())
            self.thinking = False
        for index, page in enumerate(public):
            await self.send(page, private=False, ping=answer.ping if index == len(public) - 1 else NO_PING)
        for page in private:
            await self.send(page, private=True)

    def _done(self) -> Page:
        card = Card()
        card.small("Done.")
        return layout.pages(card, self.answer.campaign_id)[0]

    async def edit(self, page: Page, ping: Ping = NO_PING) -> None:
        message: dict[str, Any] = {"view": page.view(), "attachments": page.files(), "allowed_mentions": ping.allowed}
        if self.acknowledged:
            await self.interaction.edit_original_response(**message)
        else:
            await self.interaction.response.edit_message(**message)

    async def send(self, page: Page, private: bool, ping: Ping = NO_PING) -> None:
        card: dict[str, Any] = {"view": page.view(), "allowed_mentions": ping.allowed}
        message: dict[str, Any] = {"content": ping.content, "allowed_mentions": ping.allowed} if ping else card
        if files := page.files():
            message["files"] = files
        if self.acknowledged:
            sent = await self.interaction.followup.send(**message, ephemeral=private, wait=True)
            edit: Callable[..., Awaitable[object]] = sent.edit
        else:
            await self.interaction.response.send_message(**message, ephemeral=private)
            edit = self.interaction.edit_original_response
        if ping:
            await edit(content=None, **card)
