"""Setting a domain's tax rate, and seeing first what another rate would do."""

from typing import Annotated

from bot.services.economy import accounting, domains
from bot.services.spine.action import Action
from bot.services.spine.boxes import Number
from bot.services.spine.context import Context, Ref
from bot.services.spine.requests import Form, Request
from bot.services.spine.subjects import PrivateBusiness
from bot.services.spine.view_models import ViewModel
from bot.services.table import current_turn
from bot.store.models.characters import Character
from bot.store.models.domains import Domain
from bot.store.models.reports import Accounts
from rules import names, stats
from rules.changes import NumberChange
from rules.errors import Refusal, within


def _taxed(ctx: Context, ref: Ref | None) -> tuple[Character, Domain]:
    ctx.need_feature(ctx.features.taxes, "tax rate. Its income is in /campaign rules")
    return domains.find(ctx, ref)


class TaxOutlook(ViewModel):
    """A domain's forecast at its present tax rate, beside its forecast at a proposed one."""

    character_id: int
    now: Accounts
    then: Accounts


def _tax_rate(domain: Domain, asked: int | NumberChange) -> int:
    rate = asked if isinstance(asked, int) else asked.apply("Tax", domain.tax, rate=True)
    return within("Tax", rate, 0, 100)


class TryTax(Request, route="tax-outlook", opener="try-tax"):
    """Shows what a tax rate would do, with a button that sets it."""

    character: Ref | None = None
    rate: Annotated[int | NumberChange, Number("Tax", required=True, parse=stats.change)] = 0

    def form(self, ctx: Context) -> Form:
        _, domain = _taxed(ctx, self.character)
        form = Form(self, "Try a tax rate")
        form.change("rate", about=f"From 0 to 100. It is {domain.tax}% now. You see the effect first.")
        return form

    def outlook(self, ctx: Context) -> TaxOutlook:
        character, domain = _taxed(ctx, self.character)
        then = accounting.forecast(ctx, domain, _tax_rate(domain, self.rate))
        return TaxOutlook(character.id, accounting.forecast(ctx, domain, domain.tax), then)

    def carry_out(self, act: Action) -> None:
        act.whisper(self.outlook(act.as_a_reader()))


def set_tax(act: Action, ref: Ref | None, asked: int | NumberChange) -> None:
    character, domain = _taxed(act, ref)
    rate = _tax_rate(domain, asked)
    if rate == domain.tax:
        raise Refusal(f"Tax is already {rate}%.")
    if turn := current_turn.current(act):
        act.use(turn)
    old = domain.tax
    then = accounting.forecast(act, domain, rate)
    domain.tax = rate
    when = "" if domain.locked_tax is None else f", from next turn, since this one locked at {domain.locked_tax}%"
    act.tell(f"{character.name} sets tax: {old}% → {rate}%{when}.", PrivateBusiness(character.member_id))
    act.advise(f"At that rate: Net {names.signed(then.month.net)}, and prosperity moves to {then.prosperity}.")


def suggest_tax(ctx: Context, character: str | None = None) -> dict[str, int]:
    """Every tenth rate and the present one, each labelled with what it would bring."""
    _, domain = _taxed(ctx, character)
    suggestions = {}
    for rate in sorted({*range(0, 101, 10), domain.tax}):
        ahead = accounting.forecast(ctx, domain, rate)
        label = f"{rate}%: Net {names.signed(ahead.month.net)}, prosperity {ahead.prosperity}"
        suggestions[label] = rate
    return suggestions
