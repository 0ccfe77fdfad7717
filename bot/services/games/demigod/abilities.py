"""Inventing abilities, and buying ranks in them."""

from typing import Annotated

from bot.services.games.demigod import sheet as sheets
from bot.services.games.demigod import tiers
from bot.services.spine.action import Action
from bot.services.spine.boxes import Lines
from bot.services.spine.context import Context, Ref, check_limit, named
from bot.services.spine.requests import Form, Request
from bot.services.spine.subjects import SheetChange
from bot.services.spine.view_models import Choice, Quoted, ViewModel, mark_private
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


def _inventor(ctx: Context, character: Ref | None) -> Character:
    """The caller's character, who must be a Demigod PC."""
    ctx.need_game("demigod", "abilities")
    found = roster.mine(ctx, character)
    if not found.is_pc:
        raise Refusal(f"{found.name} is an NPC. The GM gives NPCs abilities by name, with /gm set.")
    return found


class ProposeAbilities(Request, route="proposals", opener="propose"):
    """Proposes the abilities in a list, one `Name: description` to a line, or the one that a command gives."""

    character: Ref | None = None
    text: Annotated[
        str | tuple[str, str],
        Lines(
            "Abilities",
            about="One to a line, as Name: description. Send as many as you like.",
            example="Storm Call: I summon wind and lightning\nFlight: I ride the gale",
            required=True,
        ),
    ] = ""

    def form(self, ctx: Context) -> Form:
        """It holds whatever half of a proposal a command gave, and every ability that the GM sent back."""
        inventor = _inventor(ctx, self.character)
        abilities = ctx.all(Ability, character_id=inventor.id)
        name, description = self.text if isinstance(self.text, tuple) else ("", "")
        asked_for = named(abilities, name)
        lines = [f"{name}: {description}"] if (name or description) and not asked_for else []
        to_reword = [each for each in abilities if each is asked_for or each.review == "changes"]
        lines += [f"{each.name}: {each.proposed or each.description}" for each in to_reword]
        self.character, self.text = inventor.id, "\n".join(lines)
        return Form(self, "Propose abilities")

    def carry_out(self, act: Action) -> None:
        if isinstance(self.text, tuple):
            propose(act, self.character, [self.text])
            return
        known = [each.name for each in act.all(Ability, character_id=_inventor(act, self.character).id)]
        propose(act, self.character, ability_lists.read(self.text, known), from_the_form=True)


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
            act.advise(f"{ability.name} still waits for new wording. If this replaces it, use /ability drop.")
        elif ability.tier is None:
            act.remove(ability)
            act.advise(f"{ability.name}, which the GM sent back, is withdrawn.")
        else:
            ability.review = "approved"
            ability.proposed = ""
            ability.gm_note = ""
            act.advise(f"{ability.name} keeps its old wording.")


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


class BuyRanks(Request, route="ranks", opener="buy"):
    """Buys or sells ranks. `ranks` are final ranks or changes to them, and are judged as one purchase."""

    character: Ref | None = None
    ranks: Annotated[
        str, Lines("The ranks that you want", about="Each rank needs another ability one rank below it.", required=True)
    ] = ""

    def form(self, ctx: Context) -> Form:
        demigod = sheets.load(ctx, _inventor(ctx, self.character))
        priced = {each: sheet.TIERS[each.tier].price for each in demigod.abilities if each.tier is not None}
        if not priced:
            raise Refusal("No ability has a tier yet. Invent some with /ability propose, and the GM will price them.")
        self.character = demigod.character.id
        self.ranks = "\n".join(f"{each.name} {each.ranks}" for each in priced)
        prices = [f"{mark_private(each.name, each.is_private)}: {price}" for each, price in priced.items()]
        intro = "\n".join([f"{names.count(demigod.points_left, 'point')} left.", *prices])
        return Form(self, "Buy ranks", intro, depends_on=list(priced.values()))

    def carry_out(self, act: Action) -> None:
        found = _inventor(act, self.character)
        roster.check_unfrozen(act, found)
        demigod = sheets.load(act, found)
        spent, level = demigod.spent, demigod.level
        before = {each.name: each.ranks for each in demigod.abilities}
        changed = []
        for typed, change in stats.read(self.ranks).items():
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


def suggest(ctx: Context, character: str | None = None) -> list[Choice]:
    owner = roster.mine(ctx, character)
    return roster.belongings(owner, ctx.all(Ability, character_id=owner.id))


def suggest_ranks(ctx: Context, character: str | None = None) -> list[Choice]:
    priced = [each for each in ctx.all(Ability, character_id=roster.mine(ctx, character).id) if each.tier is not None]
    return [Choice(f"{each.name} {each.ranks + 1}", private=each.is_private) for each in priced]
