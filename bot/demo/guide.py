"""The demo's guide: one card, kept at the foot of the channel, that says what to do next and as whom.

It only watches. The visitor presses the bot's own buttons, and every other card is the bot's real answer.
"""

from collections.abc import Sequence
from typing import Any

import discord

from bot.client import Turnwright
from bot.demo import welcome
from bot.demo.table import SimulatedTable, SimulatedUser, buttons_of
from bot.demo.tours import Step, Tour
from bot.ui.spine.cards import PLAY, Button, Card
from bot.ui.spine.links import Link
from bot.ui.spine.text import Strong

FINISHED = "That is the tour."
# The guide's own buttons, all of which move it on.
START, NEXT, SKIP, MORE = "Start the tour", "Next", "Skip", "What else?"
_ONWARD = Link("demo-onward")
# A button on an older card than these is likely to be off the screen.
_CARDS_IN_SIGHT = 3
_OUT_OF_SIGHT = "above (scroll up)"


def _labels(messages: Sequence[discord.Message]) -> set[str | None]:
    return {button.label for message in messages for button in buttons_of(message)}


def _offer(card: Card, who: SimulatedUser, label: str) -> None:
    card.line("As ", Strong(who.actor.name), ", press ", Strong(label), " below.")
    card.buttons(Button(label, _ONWARD, "primary"))


class Guide:
    """Leads a visitor through a tour. Call `begin` once, and `react` after each of their moves."""

    def __init__(self, table: SimulatedTable, tour: Tour) -> None:
        self._table = table
        self._tour = tour
        # The welcome is 0, and the steps count from 1. Then come the farewell and the list of what else to try.
        self._position = 0
        # Whether the step in hand is done, and the guide waits while the visitor reads what came of it.
        self._shows_result = False
        # Messages with a greater id belong to the step in hand, or to the move that began it.
        self._since = 0
        # Who pressed which button in the latest move.
        self._pressed: tuple[int, str | None] | None = None
        self._wants_next = False
        self._card: Card | None = None
        self._message: discord.Message | None = None

    async def begin(self) -> None:
        self._watch_presses()
        await self._show(self._draw())

    async def react(self) -> None:
        """Go on to the next step if this one is done, and put the card back below whatever the bot answered."""
        if self._position > len(self._tour.steps) + 1:
            return
        step = self._step
        if self._wants_next:
            await self._move_on()
        elif step and self._is_done(step):
            self._shows_result = True
            if not step.result:
                await self._move_on()
        self._pressed, self._wants_next = None, False
        card = self._draw()
        if card != self._card or self._is_buried():
            await self._show(card)

    async def _move_on(self) -> None:
        assert self._message
        self._position, self._shows_result, self._since = self._position + 1, False, self._message.id
        if self._step and self._step.cue:
            await self._step.cue()

    def _watch_presses(self) -> None:
        """Note each press on its way to the bot. Only the guide's own buttons stop here."""
        bot = self._table.env.bot
        assert isinstance(bot, Turnwright)
        answer = bot.on_interaction

        async def on_interaction(interaction: discord.Interaction) -> None:
            data: Any = interaction.data or {}
            custom_id = data.get("custom_id")
            if custom_id == _ONWARD.custom_id(0):
                self._wants_next = True
                await interaction.response.defer()
                return
            for button in buttons_of(interaction.message) if interaction.message else ():
                if button.custom_id == custom_id:
                    self._pressed = (interaction.user.id, button.label)
            await answer(interaction)

        bot.event(on_interaction)

    @property
    def _step(self) -> Step | None:
        steps = self._tour.steps
        return steps[self._position - 1] if 1 <= self._position <= len(steps) else None

    def _is_buried(self) -> bool:
        """Whether any message has come since the guide's card, even one that only a single person can see."""
        assert self._message
        return max(self._table.env.backend.messages[self._table.channel.id]) != self._message.id

    def _is_done(self, step: Step) -> bool:
        assert self._message
        if not step.post:
            return any(self._pressed == (step.who.actor.id, label) for label in (step.buttons[-1], *step.alternatives))
        # The bot answers a post that it refuses with a Why? button.
        latest = [message for message in step.who.history if message.id > self._message.id]
        return len(latest) > 1 and "[[" in latest[0].content and "Why?" not in _labels(latest)

    def _draw(self) -> Card:
        card = Card(tone="ask")
        tour, step = self._tour, self._step
        if self._position == 0:
            card.title(f"{welcome.TITLE}: {tour.game}")
            card.line(tour.situation)
            card.line("In five minutes you will roll in a post, rule as the GM, answer an event and close a month.")
            _offer(card, tour.steps[0].who, START)
            card.small(welcome.OTHER_GAMES)
        elif step and self._shows_result:
            card.line(step.result)
            _offer(card, step.who, NEXT)
        elif step:
            self._instruct(card, step)
        elif self._position == len(tour.steps) + 1:
            card.line(Strong(FINISHED), " Scroll up for the whole report.")
            card.buttons(Button(MORE, _ONWARD, "primary"))
        else:
            welcome.list_extras(card, tour.extras)
        return card

    def _instruct(self, card: Card, step: Step) -> None:
        """Say what to do and as whom. Once a step is under way this is one line, to leave room for the bot's card."""
        who = Strong(step.who.actor.name)
        label, where = ("", "") if step.post else self._next_button(step)
        if label not in step.buttons[1:]:
            card.title(f"{self._position} of {len(self._tour.steps)}: {step.title}")
            card.line(step.about)
            if self._position > 1 and step.who is not self._tour.steps[self._position - 2].who:
                card.line("Switch ", Strong("Viewing as"), ", at the top.")
        if step.post:
            card.line("As ", who, ", send this in the message box:")
            card.line(Strong(step.post))
        else:
            card.line("As ", who, ", press ", Strong(label), f" {where}.")
        card.buttons(PLAY if where == "below" else None, Button(SKIP, _ONWARD))

    def _next_button(self, step: Step) -> tuple[str, str]:
        """The furthest of the step's buttons that is in sight, or else its first, and where to look for it."""
        guide_id = self._message.id if self._message else 0
        cards = [message for message in step.who.history if message.id > self._since and message.id != guide_id]
        in_sight = _labels(cards[-_CARDS_IN_SIGHT:]) - {PLAY.label}
        if found := [label for label in step.buttons if label in in_sight]:
            return found[-1], _OUT_OF_SIGHT if step.needs_scrolling and found[-1] == step.buttons[-1] else "above"
        first = step.buttons[0]
        return first, "below" if first == PLAY.label else _OUT_OF_SIGHT

    async def _show(self, card: Card) -> None:
        if self._message:
            await self._message.delete()
        self._card, self._message = card, await welcome.post(self._table, card)
