"""Rolling a pool from the sheet, and its odds."""

from dataclasses import replace
from fractions import Fraction
from typing import Self

from bot.services.games.demigod import sheet as sheets
from bot.services.spine.action import Action
from bot.services.spine.context import Context, named
from bot.services.spine.view_models import Typed, ViewModel
from bot.services.table import sheet_rolls, traits
from bot.services.table.sheet_rolls import RerollOffer, SheetRollRequest
from bot.store.models.characters import Character
from bot.store.models.rolls import Call, Modifiers, Roll
from bot.store.models.scenes import Presence
from rules import names, stats
from rules.demigod import odds, rolls
from rules.demigod.contests import CURSE_PENALTY
from rules.demigod.rolls import Pool, PoolRoll
from rules.demigod.sheet import ALIASES, ATTRIBUTES
from rules.errors import Refusal, within


class PoolRolled(ViewModel, kind="pool"):
    """The event of a pool being rolled from the sheet."""

    is_story = True

    who: str
    successes: int
    met: bool
    # None where the roll is part of something longer, and neither passes nor fails.
    difficulty: int | None
    roll: PoolRoll | None
    note: Typed = ""
    hidden: bool = False
    reroll: RerollOffer | None = None

    def masked(self) -> Self:
        return replace(self, roll=None) if self.hidden else self


class PoolOdds(ViewModel, kind="pool odds"):
    """A pool's chance of meeting a difficulty."""

    who: str
    pool: Pool
    difficulty: int
    chance: Fraction
    automatic: bool = False
    # The chance of at least each number of successes.
    spread: tuple[tuple[int, Fraction], ...] = ()


def pool_of(ctx: Context, character: Character, text: str, modifiers: Modifiers = ()) -> Pool:
    """Reads a pool from the character's sheet. In an action, tells undo that this depends on its ability."""
    demigod = sheets.load(ctx, character)
    pool = replace(demigod.pool(text), modifiers=modifiers)
    if isinstance(ctx, Action) and (ability := named(demigod.abilities, pool.ability)):
        ctx.relies_on(ctx.use(ability), "ranks", at_least=1)
    return pool


def with_traits(ctx: Context, character: Character, pool: Pool) -> Pool:
    """Adds to the pool the dice that the character's talents and conditions give."""
    lasting = traits.modifiers(ctx, character, traits.applying_to(ctx, character, pool.attribute))
    return replace(pool, modifiers=(*pool.modifiers, *lasting))


def use_traits(act: Action, character: Character, pool: Pool) -> Pool:
    """Adds the dice from talents and conditions for a roll that is being made, and uses up those that end with it."""
    pool = with_traits(act, character, pool)
    traits.use_up(act, traits.applying_to(act, character, pool.attribute))
    return pool


def trait_stat(character: Character, typed: str) -> str:
    advice = "Dice go to one attribute, or to every roll."
    return ALIASES.get(stats.bare(typed)) or names.pick("attribute", typed, {n: n for n in ATTRIBUTES}, advice)


def suggest_trait_stats(character: Character | None) -> list[str]:
    return list(ATTRIBUTES)


def as_known(ctx: Context, character: Character, pool: Pool) -> Pool:
    """Hides the name of an ability that this audience may not know of.

    This is for a pool that its player did not name in the open, such as a standing defense.
    """
    ability = named(sheets.load(ctx, character).abilities, pool.ability) if pool.ability else None
    return replace(pool, ability="an ability") if ability and not ctx.may_name(character, ability) else pool


def curse_penalty(ctx: Context, character: Character) -> int:
    """The penalty for having attempted a curse, in a campaign where it lasts for the rest of the scene."""
    if ctx.settings.curse_penalty == "scene" and ctx.first(Presence, character_id=character.id, cursing=True):
        return CURSE_PENALTY
    return 0


def difficulty_of(ask: SheetRollRequest) -> int:
    return within("A difficulty", 1 if ask.difficulty is None else ask.difficulty, 1, rolls.MAX_POOL)


def rolled(
    character: Character, result: PoolRoll, difficulty: int | None, note: str, reroll: RerollOffer | None
) -> PoolRolled:
    met = result.meets(difficulty or 1)
    return PoolRolled(character.name, result.successes, met, difficulty, result, note, character.hidden, reroll)


def _answer(act: Action, call: Call | None, result: PoolRoll, difficulty: int) -> None:
    """Writes the result on the GM's call, if the roll answers one."""
    score = names.count(result.successes, "success", "successes") if result.automatic is None else "no dice needed"
    verdict = "Success" if result.meets(difficulty) else "Failure"
    sheet_rolls.answer(act, call, f"{result.pool.name}: {verdict}, {score}")


def roll(act: Action, character: Character, ask: SheetRollRequest) -> None:
    if ask.against:
        raise Refusal("In Demigod, rolling against someone is a contest. Use /attack.")
    pool = pool_of(act, character, ask.what, ask.modifiers)
    difficulty = difficulty_of(ask)
    result = rolls.attempt(use_traits(act, character, pool), act.dice, curse_penalty(act, character), ask.forced)
    subject = ask.call.id if ask.call else None
    reroll = sheet_rolls.keep(act, character, "pool", result, subject, difficulty) if result.faces else None
    _answer(act, ask.call, result, difficulty)
    act.record(rolled(character, result, difficulty, ask.note, reroll))


def amend(act: Action, character: Character, stored: Roll) -> None:
    assert isinstance(stored.result, PoolRoll)
    assert isinstance(stored.against, int)
    _answer(act, act.peek(Call, stored.subject), stored.result, stored.against)
    act.record(rolled(character, stored.result, stored.against, "", None))


def chances(ctx: Context, character: Character, ask: SheetRollRequest) -> PoolOdds:
    """The one figure that a called roll shows."""
    pool = as_known(ctx, character, pool_of(ctx, character, ask.what, ask.modifiers))
    pool = with_traits(ctx, character, pool)
    in_full = pool_odds(character.name, pool, difficulty_of(ask), curse_penalty(ctx, character), ask.forced)
    return replace(in_full, spread=())


def pool_odds(who: str, pool: Pool, difficulty: int, lost: int = 0, forced: bool = False) -> PoolOdds:
    settled = None if forced else rolls.automatic(pool.modifiers)
    if settled is not None:
        return PoolOdds(who, pool, difficulty, Fraction(settled), automatic=True)
    size = within("A pool", pool.size, 0, rolls.MAX_POOL)
    middle = range(max(1, size // 2 - 4), min(size, size // 2 + 5) + 1)
    spread = tuple((needed, odds.at_least(size, needed, lost)) for needed in middle)
    return PoolOdds(who, pool, difficulty, odds.at_least(size, difficulty, lost), spread=spread)


def choices(ctx: Context, character: Character, what: str) -> list[str]:
    """The pools that may answer a call for `what`: any at all, or any with that attribute, or just the one."""
    demigod = sheets.load(ctx, character)
    asked = demigod.pool(what) if what else None
    if asked and asked.ability:
        return [asked.name]
    return [pool.name for pool in demigod.pools() if asked is None or pool.attribute == asked.attribute]


def secret_choices(ctx: Context, character: Character) -> set[str]:
    demigod = sheets.load(ctx, character)
    return {pool.name for pool in demigod.pools() if pool.ability in demigod.secrets}


def proper_name(ctx: Context, character: Character, what: str) -> str:
    return sheets.load(ctx, character).pool(what).name


def suggest(ctx: Context, character: Character) -> list[str]:
    return [pool.name for pool in sheets.load(ctx, character).pools()]
