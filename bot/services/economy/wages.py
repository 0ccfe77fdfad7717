"""The campaign's wage chart. A new one is shown as it was read, and takes effect on Confirm."""

import csv
import io
from collections.abc import Mapping, Sequence
from typing import Annotated

from bot.services.economy import wage_roles
from bot.services.parsing.wage_chart import read_typed_chart
from bot.services.spine.action import Action
from bot.services.spine.boxes import Text
from bot.services.spine.context import Context
from bot.services.spine.requests import Form, Request
from bot.services.spine.subjects import News
from bot.services.spine.view_models import ViewModel
from bot.store.models.domains import Domain
from bot.store.models.wages import Profiles, UploadedChart, WageChart
from rules import names
from rules.economy.wages import LABORER, Wage
from rules.errors import Refusal
from rules.war.troops import PROFILE_LIMITS, Troop, TroopProfile

_ABOUT_TROOPS = "Troops add Skill, Damage, Guard, Morale and perhaps “shoots”. With Skill 0 they do not fight."


class WageChartView(ViewModel):
    """The wage chart as a card shows it: the one in force, or a new one that waits for Confirm."""

    wages: Sequence[Wage]
    editable: bool
    # For a chart that waits for Confirm: its id, and the roles that were carried over into it.
    upload_id: int = 0
    kept: Sequence[str] = ()


def _with_profiles(wages: Sequence[Wage], profiles: Mapping[str, TroopProfile]) -> list[Wage]:
    """The wages, with each role that has a battle profile given as a `Troop`."""
    rows: list[Wage] = []
    for wage in wages:
        profile = profiles.get(wage_roles.role_key(wage.role))
        rows.append(Troop(wage.role, wage.day_wage, wage.days, profile) if profile else wage)
    return rows


def chart(ctx: Context) -> WageChartView:
    return WageChartView(_with_profiles(list(wage_roles.wages(ctx).values()), wage_roles.profiles(ctx)), ctx.is_gm)


def _completed(ctx: Context, wages: Sequence[Wage]) -> tuple[tuple[Wage, ...], list[str]]:
    """Adds the roles that a new chart cannot drop. Returns the whole chart, and the names of those added.

    Revenue needs a laborer's wage, and whoever is on a payroll needs theirs.
    """
    given = [wage_roles.role_key(wage.role) for wage in wages]
    if len(set(given)) < len(given):
        raise Refusal("The chart has both a laborer and a labourer. Keep one.")
    needed = {
        *([LABORER] if ctx.features.taxes else []),
        *(role for domain in ctx.all(Domain) for role in domain.staff),
    }
    kept = [wage for role, wage in wage_roles.wages(ctx).items() if role in needed and role not in given]
    return (*wages, *kept), [wage.role for wage in kept]


def _offer(act: Action, wages: Sequence[Wage], profiles: Profiles) -> None:
    """Stores a new chart in place of any that was waiting, and shows it for the GM to confirm."""
    act.remove(*act.all(UploadedChart))
    whole, kept = _completed(act, [Wage(each.role, each.day_wage, each.days) for each in wages])
    roles = [wage_roles.role_key(each.role) for each in whole]
    its_profiles = {key: profiles[key] for key in roles if key in profiles}
    upload = act.add(UploadedChart(wages=whole, profiles=its_profiles, at=act.now))
    rows = _with_profiles(whole, wage_roles.fighters(roles, profiles))
    act.whisper(WageChartView(rows, editable=False, upload_id=upload.id, kept=kept))


def preview(act: Action, wages: Sequence[Wage]) -> None:
    """Shows a new chart for the GM to confirm. A role that is given no profile keeps the one that it has."""
    act.need_gm("change the wage chart")
    given = {wage_roles.role_key(each.role): each.profile for each in wages if isinstance(each, Troop)}
    own = act.first(WageChart)
    _offer(act, wages, {**(own.profiles if own else {}), **given})


def _cells(wage: Wage) -> list[object]:
    cells: list[object] = [wage.role, wage.day_wage, wage.days]
    if isinstance(wage, Troop):
        cells += [getattr(wage.profile, name) for name in PROFILE_LIMITS]
        if wage.profile.shoots:
            cells.append("shoots")
    return cells


class EditWages(Request, route="wages-typed", opener="edit-wages", gm="change the wage chart"):
    """Previews a wage chart that was typed."""

    text: Annotated[str, Text("Role, day wage, days a month", about=_ABOUT_TROOPS, long=True, required=True)] = ""

    def form(self, ctx: Context) -> Form:
        out = io.StringIO()
        csv.writer(out, lineterminator="\n").writerows(map(_cells, chart(ctx).wages))
        self.text = out.getvalue().strip()
        return Form(self, "The wage chart")

    def carry_out(self, act: Action) -> None:
        preview(act, read_typed_chart(self.text))


def confirm(act: Action, upload_id: int) -> None:
    act.need_gm("change the wage chart")
    upload = act.peek(UploadedChart, upload_id)
    if upload is None:
        raise Refusal(
            "That chart has already been confirmed, or a newer one was read. /domain wages shows what stands."
        )
    _, missing_roles = _completed(act, upload.wages)
    if missing_roles:
        act.advise("A payroll has changed since that preview, so nothing was saved. Here it is again.")
        _offer(act, upload.wages, upload.profiles)
        return
    own = act.first(WageChart) or act.add(WageChart(wages=()))
    own.wages, own.profiles = upload.wages, upload.profiles
    act.remove(upload)
    act.tell(f"The wage chart now has {names.count(len(upload.wages), 'role')}. /domain wages lists them.", News())
