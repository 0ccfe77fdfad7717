"""The card for a domain's ledger, with its chart and its spreadsheet attached."""

import asyncio

from bot.services import jobs
from bot.services.economy import ledger
from bot.services.economy.ledger import Ledger, TurnTotal
from bot.services.spine.context import Ref
from bot.ui.economy import chart, ledger_files, payments
from bot.ui.spine import files, interactions, router
from bot.ui.spine.cards import Attachment, Card
from bot.ui.spine.interactions import Interaction
from bot.ui.spine.links import Link
from bot.ui.spine.replies import Answer
from bot.ui.spine.text import Strong
from bot.ui.table.roll_parts import number
from rules.names import signed

RECENT_TURNS = 12


def _figures(total: TurnTotal) -> str:
    """Say what moved the treasury in a month, and where that left it."""
    figures = []
    if total.has_accounts:
        figures.append(f"Net {signed(total.net)}")
    if total.other and total.turn:
        figures.append(f"During the month {signed(total.other)}")
    figures.append(f"Treasury {number(total.treasury)}")
    return "".join(f" · {each}" for each in figures)


def _card(book: Ledger, limit: int) -> Card:
    """Build the card, with no file over `limit` bytes. It draws the chart, so call it off the event loop."""
    totals = book.totals
    card = Card()
    card.title(f"{book.who}'s ledger")
    if not totals:
        card.line("No coin has moved yet. The first lines come when a turn closes.")
        payments.draw_monthly(card, book.monthly)
        return card
    card.blocks.append(Attachment("ledger.png", chart.png(totals), chart.ALT_TEXT))
    for total in reversed(totals[-RECENT_TURNS:]):
        card.line(Strong(f"Turn {total.turn}" if total.turn else "At the start"), _figures(total))
    payments.draw_monthly(card, book.monthly)
    payments.draw_past(card, book.payments)
    parts = ledger_files.spreadsheets(book, limit)
    card.small("The spreadsheet has every line." if len(parts) == 1 else "The spreadsheets have every line, in order.")
    file_names = files.numbered(f"{files.stem(book.who)}-ledger", "csv", len(parts))
    for name, data in zip(file_names, parts, strict=True):
        card.blocks.append(Attachment(name, data))
    return card


async def answer(interaction: Interaction, character: Ref | None, campaign_id: int | None = None) -> Answer:
    outcome = await interactions.run(interaction, jobs.viewing(ledger.ledger, character), campaign_id)
    [book] = outcome.private
    assert isinstance(book, Ledger)
    card = await asyncio.to_thread(_card, book, files.upload_limit(interaction))
    return Answer(private=card)


async def _press(interaction: Interaction, link: Link) -> Answer:
    return await answer(interaction, link.ids[0], link.campaign_id)


LEDGER = router.Route("ledger", 1, _press)
