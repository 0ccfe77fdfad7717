"""A Demigod sheet: viewing and changing attributes, points and level, and giving XP."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import chain
from typing import Annotated

from bot.services.spine import sources
from bot.services.spine.action import Action
from bot.services.spine.boxes import Number
from bot.services.spine.context import Context, check_limit, named
from bot.services.spine.requests import Form, Request
from bot.services.spine.subjects import SheetChange
from bot.services.spine.view_models import ViewModel
from bot.services.table import roster, sheet_numbers, sheet_rolls
from bot.services.table.common_boxes import PartyMembers
from bot.services.table.private_changes import PublicCopies
from bot.store.models.abilities import Ability
from bot.store.models.characters import Character
from bot.store.models.goals import Goal
from bot.store.models.items import Item
from bot.store.models.journal import Values
from bot.store.models.settings import Settings
from bot.store.models.traits import Trait
from rules import changes, names, npc_lists, stats
from rules.changes import ChangeResult, Changes, Clamper
from rules.demigod import sheet
from rules.demigod.rolls import Pool, read_pool
from rules.demigod.sheet import XP_BANDS
from rules.errors import Refusal, within

MAX_ABILITIES = 100
MAX_POINTS = 1_000_000
_GM_NUMBERS = {"level": "Level", "lvl": "Level", "xp": "Points", "points": "Points", **sheet_numbers.FATE}
BUILT_IN_NAMES = (*sheet.ATTRIBUTES, *sheet.ALIASES, *_GM_NUMBERS)


@dataclass(frozen=True)
class Demigod:
    """A character with their abilities, from which their points, level and pools are worked out."""

    character: Character
    abilities: Sequence[Ability]

    @property
    def spent(self) -> int:
        return sheet.spent((each.tier, each.ranks) for each in self.abilities)

    @property
    def points_left(self) -> int:
        return self.character.points - self.spent

    @property
    def level(self) -> int:
        return sheet.level(self.spent) if self.character.is_pc else self.character.npc_level

    @property
    def attribute_points(self) -> int:
        return sheet.attribute_points_left(self.character.stats, self.level) if self.character.is_pc else 0

    def pool(self, text: str) -> Pool:
        return read_pool(text, self.character.stats, {each.name: each.ranks for each in self.abilities})

    @cached_property
    def secrets(self) -> set[str]:
        """The abilities that a player has kept private, and would give away by using them in the open."""
        return {each.name for each in self.abilities if each.is_private and self.character.has_a_player}

    def pools(self) -> list[Pool]:
        """Every pool that they could roll, the largest first, but any secret one last, so no list starts on it."""
        ranked = [(each.name, each.ranks) for each in self.abilities if each.ranks]
        every = []
        for attribute, rank in self.character.stats.items():
            every.append(Pool(attribute, rank, "", 0))
            for ability, ability_rank in ranked:
                every.append(Pool(attribute, rank, ability, ability_rank))
        return sorted(every, key=lambda pool: (pool.ability in self.secrets, -pool.ranks))


class DemigodSheet(ViewModel):
    """A Demigod character's sheet, holding only what its reader may know of."""

    demigod: Demigod
    # The true one, which /party shows, even if the reader does not know of all that was spent.
    level: int
    harm: Sequence[Goal]
    has_fate: bool
    defenses: Mapping[str, str]
    items: Sequence[Item]
    traits: Sequence[Trait]

    @property
    def attribute_points(self) -> int:
        character = self.demigod.character
        return sheet.attribute_points_left(character.stats, self.level) if character.is_pc else 0


def load(ctx: Context, character: Character) -> Demigod:
    return Demigod(character, ctx.all(Ability, character_id=character.id))


def _as_the_table_knows(
    ctx: Context, characters: Sequence[Character], gear: Sequence[Item]
) -> tuple[list[Demigod], list[Item]]:
    abilities = {each: [it for it in load(ctx, each).abilities if not it.is_private] for each in characters}
    public = PublicCopies(ctx, [*characters, *chain(*abilities.values()), *gear], "stats", "points")
    demigods = [Demigod(public.of(each), list(map(public.of, abilities[each]))) for each in characters]
    return demigods, list(map(public.of, gear))


def as_the_table_knows(ctx: Context, characters: Sequence[Character]) -> list[Demigod]:
    """Each of them without the abilities, ranks, attributes and points that they gained in private."""
    return _as_the_table_knows(ctx, characters, ())[0]


def secret_points(act: Action, character: Character) -> int:
    """How far the true points left are from those that the hearers of this action can know of.

    A card takes this off its figure, or it would give away what was done in private.
    """
    if act.may_name(character, None):
        return 0
    [known] = as_the_table_knows(act, [character])
    return load(act, character).points_left - known.points_left


def _harm(ctx: Context, character: Character) -> list[Goal]:
    harm = [goal for goal in ctx.all(Goal, target_id=character.id) if goal.victories and goal.kind != "nonlethal"]
    return ctx.known(character, harm)


def view(ctx: Context, character: Character) -> DemigodSheet:
    demigod = load(ctx, character)
    level = demigod.level
    defenses = character.defenses
    gear = ctx.known(character, ctx.all(Item, character_id=character.id))
    if not ctx.runs(character):
        [demigod], gear = _as_the_table_knows(ctx, [character], gear)
        defenses = {}
    traits = ctx.known(character, ctx.all(Trait, character_id=character.id))
    fate = sheet_rolls.has_fate(ctx, character)
    return DemigodSheet(demigod, level, _harm(ctx, character), fate, defenses, gear, traits)


def status_line(ctx: Context, character: Character) -> str:
    parts = [f"Level {load(ctx, character).level}"]
    if sheet_rolls.has_fate(ctx, character):
        parts.append(f"Fate {character.fate}")
    parts += (f"{goal.name} {goal.victories}/{goal.threshold}" for goal in _harm(ctx, character))
    parts += (each.name for each in ctx.known(character, ctx.all(Trait, character_id=character.id)) if each.ends)
    return " · ".join(parts)


def check_level(act: Action, character: Character) -> None:
    """Refuses if the attributes are more than the level allows, or warns if the caller is the GM.

    A level that is given back takes its attribute point with it. Only the GM can leave that point spent.
    """
    level = load(act, character).level
    if sheet.attributes_are_legal(character.stats, level):
        return
    problem = f"{character.name}'s attributes are more than level {level} allows"
    if not act.is_gm:
        raise Refusal(f"That gives a level back, and {problem}. Lower one first, with /character edit.")
    act.advise(f"{problem}. /gm set lowers one.")


def next_step(ctx: Context, character: Character) -> str:
    demigod = load(ctx, character)
    steps = to_spend(ctx, character)
    if "stats" in steps:
        return f"Spend {names.count(demigod.attribute_points, 'more attribute point')} with /character edit."
    if not demigod.abilities:
        return "Invent your abilities with /ability propose."
    if "ranks" in steps and not demigod.spent:
        return "Buy ranks with /ability buy."
    return ""


def to_spend(ctx: Context, character: Character) -> list[str]:
    demigod = load(ctx, character)
    if character.frozen and character.standing != "approved":
        return []
    steps = {
        "stats": demigod.attribute_points > 0,
        "abilities": not demigod.abilities,
        "ranks": demigod.points_left > 0 and any(each.tier is not None for each in demigod.abilities),
    }
    return [step for step, due in steps.items() if due]


def stat_line(character: Character) -> str:
    return ", ".join(f"{name} {character.stats[name]}" for name in sheet.ATTRIBUTES)


def judge(character: Values, belongings: Sequence[Values], settings: Settings) -> dict[str, bool]:
    """Whether a sheet, as the journal has it, keeps each of the rules that its fields are bound by."""
    if not character["is_pc"]:
        return {}
    abilities = [each for each in belongings if "ranks" in each]
    spent = sheet.spent((each["tier"], each["ranks"]) for each in abilities)
    return {
        "attributes": sheet.attributes_are_legal(character["stats"], sheet.level(spent)),
        "ladder": sheet.missing_rung((each["ranks"] for each in abilities), settings.ladder == "whole") is None,
        "budget": spent <= character["points"],
    }


def begin(character: Character) -> None:
    character.stats = dict.fromkeys(sheet.ATTRIBUTES, 1)
    character.points = sheet.STARTING_POINTS if character.is_pc else 0


def numbers(demigod: Demigod) -> dict[str, int]:
    """Every number on the sheet. An ability may share an attribute's name, so its number is called its rank."""
    return {
        **{f"{each.name} rank": each.ranks for each in demigod.abilities},
        **demigod.character.stats,
        "Level": demigod.level,
        "Points": demigod.points_left if demigod.character.is_pc else 0,
        **sheet_numbers.fate(demigod.character),
    }


@sources.sheet_reader("demigod")
def read_number(ctx: Context, character: Character, typed: str) -> tuple[str, int] | None:
    """An ability's name stands for its rank."""
    built_in = (sheet.ALIASES | _GM_NUMBERS).get(stats.bare(typed))
    wanted = names.key(built_in or f"{stats.after('ability', typed) or typed} rank")
    known = numbers(load(ctx, character))
    return next(((name, value) for name, value in known.items() if names.key(name) == wanted), None)


def number_names(ctx: Context, character: Character) -> list[str]:
    return [*BUILT_IN_NAMES, *(each.name for each in load(ctx, character).abilities)]


def choose(act: Action, character: Character, typed: Changes, new: bool) -> list[ChangeResult]:
    """Applies a player's own choice of attributes. After approval they can only spend what levels bring."""
    asked, rest = stats.sort(typed, sheet.ALIASES)
    sheet_numbers.refuse_extras(rest, sheet.ATTRIBUTES, _GM_NUMBERS, "might 4, wits 3")
    before = character.stats
    given = sheet_numbers.wanted(asked, before, new)
    changed = {name: rank for name, rank in given.items() if rank != character.stats[name]}
    if any(rank < character.stats[name] for name, rank in changed.items()):
        roster.check_editable(act, character)
    if not changed:
        return []
    roster.check_unfrozen(act, character)
    demigod = load(act, character)
    wanted = {**character.stats, **changed}
    sheet.check_attributes(wanted, changed, demigod.level)
    character.stats = wanted
    return changes.between(before, wanted)


def set_numbers(act: Action, character: Character, typed: Changes, new: bool) -> list[ChangeResult]:
    """Applies the GM's change to any numbers, which no budget or ladder binds."""
    asked, rest = stats.sort(typed, sheet.ALIASES | _GM_NUMBERS)
    before = numbers(load(act, character))
    given = sheet_numbers.wanted(asked, before, new)
    stops = Clamper()
    bounds = dict.fromkeys(sheet.ATTRIBUTES, (0, sheet.MAX_RANK)) | {"Level": (1, sheet.MAX_RANK)}
    given = sheet_numbers.limited(character, asked, given, bounds, stops)
    attributes = {name: within(name, given[name], 0, sheet.MAX_RANK) for name in given if name in sheet.ATTRIBUTES}
    character.stats = {**character.stats, **attributes}
    for name, change in rest.items():
        ability = _ability(act, character, name)
        number_name = f"{ability.name} rank"
        ranks = change.apply(ability.name, before.get(number_name))
        ranks = stops.limit(number_name, change, ranks, 0, sheet.MAX_RANK)
        ability.ranks = within(f"The rank of {ability.name}", ranks, 0, sheet.MAX_RANK)
        given[number_name] = ranks
    if "Level" in given:
        if character.is_pc:
            raise Refusal("A PC's level comes from the points they have spent. Give them more with /gm xp.")
        character.npc_level = within("Level", given["Level"], 1, sheet.MAX_RANK)
    if "Points" in given:
        demigod = load(act, character)
        # Ranks that were just set have moved the points left, and a change comes on top of that.
        left = asked["Points"].apply("Points", None if new else demigod.points_left)
        character.points = demigod.spent + within("Points", left, -MAX_POINTS, MAX_POINTS)
    sheet_numbers.set_fate(character, given)
    totals = {name: f"stats.{name}" for name in sheet.ATTRIBUTES} | {"Points": "points"} | sheet_numbers.FATE_TOTALS
    sheet_numbers.declare_for_undo(act, character, asked, totals)
    after = numbers(load(act, character))
    return stops.marked(changes.between({} if new else before, after, given))


def _ability(act: Action, character: Character, typed: str) -> Ability:
    """The ability that the GM means. An NPC gains one just by its being named, unless it looks like a slip."""
    abilities = act.all(Ability, character_id=character.id)
    insisted = None if named(abilities, typed) else stats.after("ability", typed)
    name = insisted or typed
    if ability := named(abilities, name):
        if character.is_pc and ability.tier is None:
            raise Refusal(f"{ability.name} has no tier yet. Give it one with /ability tier.")
        return act.use(ability)
    known = [*sheet.ATTRIBUTES, *_GM_NUMBERS.values(), *(each.name for each in abilities)]
    if character.is_pc:
        raise names.unknown("number on that sheet", name, known, "/sheet shows what is there.")
    if not insisted and stats.bare(name) in ("hp", "w", "wounds", "ap"):
        raise Refusal(f"Demigod has no {name}: harm is counted by goals. If it is an ability, write “ability {name}”.")
    slip = next((each for each in known if names.edit_distance(names.key(each), names.key(name)) == 1), None)
    if slip and not insisted:
        raise Refusal(f"Did you mean {slip}? If “{name}” really is a new ability, write “ability {name}”.")
    check_limit(abilities, MAX_ABILITIES, "abilities on a sheet")
    label = stats.label(name if insisted else npc_lists.ability(name), "an ability")
    return act.add(Ability(character_id=character.id, name=label, since=act.now, review="approved"))


def suggest_xp(ctx: Context) -> dict[str, int]:
    """The lowest, middle and highest amount of each band."""
    suggestions = {}
    for band, span in sheet.XP_BANDS.items():
        for amount in (span[0], span[len(span) // 2], span[-1]):
            suggestions[f"{amount} ({band})"] = amount
    return suggestions


_BANDS = ", ".join(f"{span[0]} to {span[-1]} is {band}" for band, span in XP_BANDS.items())


def _read_xp(text: str, _: str) -> int:
    return stats.number(names.key(text).removesuffix("xp"), "XP")


class GiveXp(Request, route="xp", gm="give XP"):
    """Gives XP to the party, or to some of its PCs."""

    amount: Annotated[int, Number("XP for each", about=f"{_BANDS}.", required=True, parse=_read_xp)] = 0
    character: PartyMembers = None

    def form(self, ctx: Context) -> Form:
        form = Form(self, "Give XP")
        form.offer("character", roster.as_choices(ctx, roster.several(ctx, None)))
        return form

    def carry_out(self, act: Action) -> None:
        act.need_game("demigod", "XP. Raise a stat with /gm set instead")
        amount = within("XP", self.amount, -10_000, 10_000)
        if not amount:
            raise Refusal("0 XP would change nothing.")
        receivers = roster.several(act, self.character)
        known = dict(zip(receivers, as_the_table_knows(act, receivers), strict=True))
        for each in receivers:
            if not each.is_pc:
                raise Refusal(f"{each.name} is an NPC, and has no points. Use /gm set.")
            act.about(SheetChange([each], to_the_party=self.character is None))
            # Others could work out from the true figure what was gained or spent in private.
            as_heard = load(act, each) if act.may_name(each, None) else known[each]
            before = as_heard.points_left
            each.points += amount
            act.adds(each, "points", amount)
            moved = f"{'gains' if amount > 0 else 'loses'} {abs(amount):,} XP"
            act.tell(f"{each.name} {moved}. Points to spend: {changes.arrow(before, before + amount)}.")
