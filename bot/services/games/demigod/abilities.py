"""Inventing abilities, and buying ranks in them."""

from bot.services.games.demigod import sheet as sheets
from bot.services.games.demigod import tiers
from bot.services.spine.action import Action
from bot.services.spine.context import Context, Ref, check_limit, named
from bot.services.spine.subjects import SheetChange
from bot.services.spine.view_models import Hint, Quoted, ViewModel
from bot.services.table import roster
from bot.store.models.abilities import Ability
from bot.store.models.characters import Character
from rules import changes, names, new_names, stats
from rules.demigod import ability_lists, sheet
from rules.errors import Refusal, within

MAX_DESCRIPTION = 1000


class AbilityProposed(ViewModel, kind="proposed"):
    """The event of a player proposing an ability, or new wording for one."""

    who: str
    name: str
    description: Quoted


class ProposalDraft(ViewModel):
    """The text that the form for proposing abilities opens with."""

    character_id: int
    text: str


class RanksDraft(ViewModel):
    """The abilities and points that the form for buying ranks opens with."""

    demigod: sheets.Demigod


def _inventor(ctx: Context, character: Ref | None) -> Character:
    """The caller's character, who must be a Demigod PC."""
    ctx.need_game("demigod", "abilities")
    found = roster.mine(ctx, character)
    if not found.is_pc:
        raise Refusal(f"{found.name} is an NPC. The GM gives NPCs abilities by name, with /gm set.")
    return found


def proposal_draft(
    ctx: Context, character: Ref | None = None, *, name: str | None = None, description: str = ""
) -> ProposalDraft:
    """Fills the form with the ability that was named, and with every one that the GM sent back."""
    found = _inventor(ctx, character)
    abilities = ctx.all(Ability, character_id=found.id)
    asked_for = named(abilities, name) if name else None
    lines = []
    if (name or description) and not asked_for:
        lines.append(f"{name or ''}: {description}")
    to_reword = [each for each in abilities if each is asked_for or each.review == "changes"]
    lines += [f"{each.name}: {each.proposed or each.description}" for each in to_reword]
    return ProposalDraft(found.id, "\n".join(lines))


def propose_several(act: Action, character: Ref | None, *, text: str) -> None:
    """Proposes the abilities in the form's text. One `Name: description` to a line, as typed or pasted from a list."""
    inventor = _inventor(act, character)
    known = [each.name for each in act.all(Ability, character_id=inventor.id)]
    propose(act, character, ability_lists.read(text, known), from_the_form=True)


def propose(act: Action, character: Ref | None, ideas: list[tuple[str, str]], from_the_form: bool = False) -> None:
    """Sends the GM new abilities, or new wording for old ones, which keep their old wording until the GM agrees."""
    found = _inventor(act, character)
    abilities = act.all(Ability, character_id=found.id)
    batch: list[Ability] = []
    newest = max((each.id for each in abilities), default=0)
    ideas = [(new_names.tidy(typed, "The name of an ability"), text) for typed, text in ideas]
    # One that the GM sent back may be renamed, and the abilities of one list are meant to differ.
    settled = [each.name for each in abilities if each.review not in ("changes", "rejected")]
    act.about(SheetChange([found], naming=[named(abilities, typed) for typed, _ in ideas]))
    for typed, text in ideas:
        name = stats.label(typed, "an ability")
        description = names.line(text, MAX_DESCRIPTION, f"The description of {name}")
        if not description:
            raise Refusal(f"{name} needs a description, so that the GM can tell how broad it is.")
        if named(batch, name):
            raise Refusal(f"{name} is there twice. Propose it once.")
        ability = named(abilities, name)
        if ability is None:
            new_names.read(typed, "ability", "Put anything about it in its description.", numbered=True, phrase=True)
            new_names.check_is_new("ability", typed, settled)
            check_limit(abilities, sheets.MAX_ABILITIES, "abilities on a sheet")
            ability = act.add(Ability(character_id=found.id, name=name, since=act.now))
            abilities.append(ability)
        elif ability.review == "approved" and ability.description == description:
            continue
        ability.proposed = description
        ability.review = "waiting"
        ability.gm_note = ""
        ability.batch = act.number
        ability.since = act.now
        act.remake(ability)
        batch.append(ability)
        act.record(AbilityProposed(found.name, ability.name, description), quiet=True)
    if not batch:
        raise Refusal("There is nothing new there to propose.")
    if len(batch) > 1 or not act.prompts_here:
        what = names.listed(each.name for each in batch) if len(batch) <= 8 else f"{len(batch)} abilities"
        act.hint(f"{found.name} proposes {what}. It is in the GM's inbox.")
    if any(each.id > newest for each in batch):
        _supersede(act, [each for each in abilities if each.review == "changes"], from_the_form)
    act.prompt_gms(tiers.prompt(act, batch[0]))


def _supersede(act: Action, sent_back: list[Ability], from_the_form: bool) -> None:
    """Deals with the abilities that the GM sent back, now that a new one has been proposed.

    The form lists all that was sent back, so a new name in the place of one of those answers the GM's request.
    """
    for ability in sent_back:
        if not from_the_form:
            act.whisper(Hint(f"{ability.name} still waits for new wording. If this replaces it, use /ability drop."))
        elif ability.tier is None:
            act.remove(ability)
            act.whisper(Hint(f"{ability.name}, which the GM sent back, is withdrawn."))
        else:
            ability.review = "approved"
            ability.proposed = ""
            ability.gm_note = ""
            act.whisper(Hint(f"{ability.name} keeps its old wording."))


def drop(act: Action, name: str, character: str | None = None) -> None:
    found = roster.mine(act, character)
    ability = act.pick(Ability, name, act.all(Ability, character_id=found.id), "/sheet lists the abilities.")
    if ability.ranks:
        roster.check_editable(act, found)
        if not act.is_gm:
            others = (each.ranks for each in act.all(Ability, character_id=found.id) if each is not ability)
            sheet.check_ladder(others, act.settings.ladder == "whole")
    level = sheets.load(act, found).level
    act.remove(ability)
    act.tell(f"{found.name} drops {ability.name}.", SheetChange([found], naming=[ability]))
    if sheets.load(act, found).level < level:
        sheets.check_level(act, found)


def ranks(ctx: Context, character: Ref | None = None) -> RanksDraft:
    demigod = sheets.load(ctx, _inventor(ctx, character))
    if all(each.tier is None for each in demigod.abilities):
        raise Refusal("No ability has a tier yet. Invent some with /ability propose, and the GM will price them.")
    return RanksDraft(demigod)


def buy(act: Action, character: Ref | None, *, ranks: str) -> None:
    """Buys or sells ranks. `ranks` are final ranks or changes to them, and are judged as one purchase."""
    found = _inventor(act, character)
    roster.check_unfrozen(act, found)
    demigod = sheets.load(act, found)
    spent, level = demigod.spent, demigod.level
    before = {each.name: each.ranks for each in demigod.abilities}
    changed = []
    for typed, change in stats.read(ranks).items():
        ability = act.pick(Ability, typed, demigod.abilities, "/sheet lists the abilities.")
        rank = change.apply(ability.name, ability.ranks)
        within(f"The rank of {ability.name}", rank, 0, sheet.MAX_RANK)
        if rank == ability.ranks:
            continue
        if ability.tier is None:
            state = "was rejected" if ability.review == "rejected" else "has no tier from the GM yet"
            raise Refusal(f"{ability.name} {state}, so it has no price.")
        if rank < ability.ranks:
            roster.check_editable(act, found)
        act.relies_on(ability, "tier")
        ability.ranks = rank
        changed.append(ability)
    if not changed:
        raise Refusal("Those are the ranks already. Give the final rank that you want, such as Storm Call 2.")
    sheet.check_budget(found.points, spent, demigod.spent)
    sheet.check_ladder((each.ranks for each in demigod.abilities), act.settings.ladder == "whole")
    act.about(SheetChange([found], naming=changed))
    bought = names.listed(f"{each.name} {changes.arrow(before[each.name], each.ranks)}" for each in changed)
    price = demigod.spent - spent
    paid = f"for {names.count(price, 'point')}" if price >= 0 else f"and gets {names.count(-price, 'point')} back"
    left = demigod.points_left - sheets.secret_points(act, found)
    act.tell(f"{found.name} takes {bought} {paid}. {names.count(left, 'point')} left.")
    if demigod.level < level:
        sheets.check_level(act, found)
    if demigod.level > level:
        act.tell(f"{found.name} reaches Level {demigod.level}! Spend the new attribute point with /character edit.")


def suggest(ctx: Context, character: str | None = None) -> list[str]:
    return [each.name for each in ctx.all(Ability, character_id=roster.mine(ctx, character).id)]


def suggest_ranks(ctx: Context, character: str | None = None) -> list[str]:
    abilities = ctx.all(Ability, character_id=roster.mine(ctx, character).id)
    return [f"{each.name} {each.ranks + 1}" for each in abilities if each.tier is not None]
