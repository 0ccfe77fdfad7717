"""The wage chart's card and form, and the preview of a chart that was typed or uploaded."""

import csv
import io

import discord

from bot.services import jobs
from bot.services.economy import wages
from bot.services.economy.wages import WageChartView
from bot.services.parsing.wage_chart import MAX_BYTES, read_chart
from bot.ui.spine import files, router
from bot.ui.spine.cards import Card, draw
from bot.ui.spine.forms import MAX_INPUT, Field, Form
from bot.ui.spine.interactions import Interaction
from bot.ui.spine.text import Strong
from rules import names
from rules.economy.wages import Wage
from rules.errors import Refusal
from rules.war.troops import PROFILE_LIMITS, Troop

TYPED = router.action("wages-typed", 0, wages.preview_typed, needs="text")
CONFIRM = router.action("wages", 1, wages.confirm, "close")


def _cells(wage: Wage) -> list[object]:
    cells: list[object] = [wage.role, wage.day_wage, wage.days]
    if isinstance(wage, Troop):
        cells += [getattr(wage.profile, name) for name in PROFILE_LIMITS]
        if wage.profile.shoots:
            cells.append("shoots")
    return cells


def _form(shown: WageChartView) -> Form:
    out = io.StringIO()
    csv.writer(out, lineterminator="\n").writerows(map(_cells, shown.wages))
    if len(out.getvalue()) > MAX_INPUT:
        raise Refusal("This chart is too long for a form. Upload it as a file with /domain wages.")
    about = "Troops add Skill, Damage, Guard, Morale and perhaps “shoots”. With Skill 0 they do not fight."
    field = Field("text", "Role, day wage, days a month", out.getvalue().strip(), about=about, long=True, required=True)
    return Form("The wage chart", TYPED.link(), [field])


EDIT = router.opener("edit-wages", 0, wages.editable, _form)


@draw.register
def _wages(shown: WageChartView, card: Card) -> None:
    if shown.upload_id:
        card.title("This is how I read the chart", "ask")
    else:
        card.title("The wage chart")
    card.small("Day wage × days = a month's pay")
    for wage in shown.wages:
        card.line(Strong(wage.role), f" {wage.day_wage:,} × {wage.days} = {wage.monthly:,}")
        if isinstance(wage, Troop):
            card.small(str(wage.profile))
    if shown.kept:
        card.small(f"Kept from the old chart, since revenue or a payroll needs them: {names.listed(shown.kept)}.")
    if shown.upload_id:
        card.buttons(CONFIRM.button("Confirm", shown.upload_id, look="primary"))
    elif shown.editable:
        card.buttons(EDIT.button("Edit"))


async def import_wages(interaction: Interaction, file: discord.Attachment) -> None:
    await files.receive(
        interaction,
        jobs.viewing(wages.editable),
        file,
        MAX_BYTES,
        lambda data: jobs.doing(wages.preview, read_chart(data)),
    )
