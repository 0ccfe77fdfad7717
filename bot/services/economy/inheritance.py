"""Passes a domain to an heir. Where every PC has a treasury, what it holds joins the heir's own."""

from bot.services.economy import accounting, domains, dues, holdings
from bot.services.spine.action import Action
from bot.services.spine.context import Context, Ref, named
from bot.services.spine.subjects import PrivateBusiness
from bot.services.table import roster
from bot.store.models.campaigns import Member
from bot.store.models.characters import Character
from bot.store.models.domains import Domain, Expense, Holding
from bot.store.models.places import Place
from bot.store.models.projects import Project
from rules.changes import NumberChange
from rules.errors import Refusal


def can_take(ctx: Context, heir: Character, domain: Domain) -> bool:
    theirs = ctx.first(Domain, character_id=heir.id)
    return theirs is not domain and (theirs is None or not ctx.features.taxes)


def awaits_an_heir(ctx: Context, domain: Domain) -> bool:
    """Whether its holder is out of play. A treasury with nothing to pass on needs no heir."""
    holder = ctx.peek(Character, domain.character_id)
    if holder is None or holder.in_play:
        return False
    if ctx.features.taxes:
        return True
    has_belongings = any(ctx.first(model, domain_id=domain.id) for model in (Holding, Place))
    return holder.standing != "waiting" and bool(has_belongings or domain.staff or accounting.treasury(ctx, domain))


def give(act: Action, name: Ref, to: Ref) -> tuple[Character, Character, list[Place]]:
    """Passes a domain on, with its treasury, payroll, holdings and unfinished projects. Gives its places too."""
    act.need_gm("pass a domain on")
    holder, domain = domains.find(act, name)
    heir = roster.find(act, to)
    if not can_take(act, heir, domain):
        raise Refusal(f"{heir.name} already has a domain, and a character holds one at most.")
    for project in act.all(Project, character_id=holder.id, closed=False):
        if named(act.all(Project, character_id=heir.id), project.name):
            raise Refusal(f"Both have a project called {project.name}. Remove one first.")
        project.character_id = heir.id
    places = act.all(Place, domain_id=domain.id)
    if theirs := act.first(Domain, character_id=heir.id):
        _merge(act, domain, act.use(theirs))
    else:
        domain.character_id = heir.id
        domains.give_a_treasury(act, holder)
    for player in {holder.member_id, heir.member_id}:
        # An heir whom the last holder's player has never seen is not named to them.
        reader = act.as_a_player(act.peek(Member, player)) if player else act
        heir_name = heir.name if heir in roster.visible(reader) else "a stranger"
        act.tell(
            f"{holder.name}'s domain passes to {heir_name}.", PrivateBusiness(player), quiet=player != heir.member_id
        )
    return holder, heir, places


def _merge(act: Action, old: Domain, new: Domain) -> None:
    """Empties one domain into another. Each keeps its own ledger."""
    if coin := accounting.treasury(act, old):
        domains.change_treasury(act, old, NumberChange("add", -coin), "Passed on", None)
        domains.change_treasury(act, new, NumberChange("add", coin), "Inherited", None)
    for role, count in old.staff.items():
        domains.change_staff(act, old, role, NumberChange("add", -count))
        domains.change_staff(act, new, role, NumberChange("add", count))
    for holding in act.all(Holding, domain_id=old.id):
        _move_holding(act, holding, new)
    for expense in act.all(Expense, domain_id=old.id):
        if not expense.once and named(act.all(Expense, domain_id=new.id, once=False), expense.name):
            raise Refusal(f"Both have a line called {expense.name}. Remove one first, with /domain expense.")
        expense.domain_id = new.id
    for place in act.all(Place, domain_id=old.id):
        place.domain_id = new.id
    for payment in dues.running(act):
        ends = [new.id if each == old.id else each for each in (payment.domain_id, payment.to_id)]
        if ends == [new.id, new.id]:
            act.remove(payment)
        else:
            payment.domain_id, payment.to_id = ends


def _move_holding(act: Action, holding: Holding, new: Domain) -> None:
    same = named(act.all(Holding, domain_id=new.id), holding.name)
    if same is None:
        holding.domain_id = new.id
        return
    if (same.income, same.upkeep) != (holding.income, holding.upkeep):
        raise Refusal(f"Both have a holding called {holding.name}, with different figures. Make them alike first.")
    holdings.gain(act, new, holding.name, None, None, holding.quantity)
    act.remove(holding)
