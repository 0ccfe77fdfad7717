"""The wage chart's card, and the preview of a chart that was typed or uploaded."""

import discord

from bot.services import jobs
from bot.services.economy import wages
from bot.services.economy.wages import EditWages, WageChartView
from bot.services.parsing.wage_chart import MAX_BYTES, read_chart
from bot.ui.spine import files, router
from bot.ui.spine.cards import Card, draw, form_button
from bot.ui.spine.interactions import Interaction
from bot.ui.spine.text import Strong
from rules import names
from rules.war.troops import Troop

CONFIRM = router.action("wages", 1, wages.confirm, "close")


@draw.register
def _wages(shown: WageChartView, card: Card) -> None:
    if shown.upload_id:
        card.title("This is how I read the chart", "ask")
    else:
        card.title("The wage chart")
    card.small("Day wage × days = a month's pay")
    for wage in shown.wages:
        card.line(Strong(wage.role), f" {wage.day_wage:,} × {wage.days} = {wage.day_wage * wage.days:,}")
        if isinstance(wage, Troop):
            card.small(str(wage.profile))
    if shown.kept:
        card.small(f"Kept from the old chart, since revenue or a payroll needs them: {names.listed(shown.kept)}.")
    if shown.upload_id:
        card.buttons(CONFIRM.button("Confirm", shown.upload_id, look="primary"))
    elif shown.editable:
        card.buttons(form_button("Edit", EditWages()))


async def import_wages(interaction: Interaction, file: discord.Attachment) -> None:
    check = EditWages().check_rights
    await files.receive(interaction, check, file, MAX_BYTES, lambda data: jobs.doing(wages.preview, read_chart(data)))
