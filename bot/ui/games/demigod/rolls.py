"""Pools and their odds."""

from fractions import Fraction

from bot.services.games.demigod.odds import ContestOdds
from bot.services.games.demigod.rolls import PoolOdds, PoolRolled
from bot.ui.spine.cards import Card, draw
from bot.ui.spine.text import Span, Strong
from bot.ui.table.roll_parts import rerolls, terms
from rules import names
from rules.demigod.rolls import HIT, Pool, PoolRoll, rating


def successes(count: int) -> str:
    return names.count(count, "success", "successes")


def makeup(pool: Pool) -> str:
    """`Might 4 + Storm Call 2 = 6 dice`."""
    ability = f" + {pool.ability} {pool.ability_rank}" if pool.ability else ""
    dice = names.count(pool.size, "die", "dice")
    return f"{pool.attribute} {pool.attribute_rank}{ability}{terms(pool.modifiers)} = {dice}"


def faces(roll: PoolRoll) -> list[Span]:
    """The successes come first, in bold."""
    ordered = sorted(roll.faces, reverse=True)
    hits, misses = (" ".join(str(face) for face in ordered if (face >= HIT) == wanted) for wanted in (True, False))
    spans: list[Span] = [Strong(hits), " " if misses else ""] if hits else []
    return [*spans, misses, f", less {roll.penalty} for the curse" if roll.penalty else ""]


@draw.register
def _rolled(shown: PoolRolled, card: Card) -> None:
    roll, verdict = shown.roll, "Success" if shown.met else "Failure"
    if roll and roll.automatic is not None:
        card.title(f"{shown.who}: {verdict}, with no dice", "good" if shown.met else "bad")
        card.note(shown.note)
        card.line(
            f"The circumstances are overwhelming, so it is automatic: {roll.pool.name}{terms(roll.pool.modifiers)}"
        )
        return
    card.title(f"{shown.who}: {successes(shown.successes)}", "good" if shown.met else "bad")
    judged: list[Span] = (
        []
        if shown.difficulty is None
        else [Strong(verdict), (f" at difficulty {shown.difficulty}" if shown.difficulty > 1 else "") + " · "]
    )
    card.line(*judged, rating(shown.successes))
    card.note(shown.note)
    if roll:
        card.line(makeup(roll.pool))
        card.line(*faces(roll))
        if not roll.pool.ability:
            card.small("No ability, so nothing beyond an ordinary adult. The GM judges.")
    rerolls(card, shown.reroll, shown.who)


@draw.register
def _odds(shown: PoolOdds, card: Card) -> None:
    how = "automatic, with no dice" if shown.automatic else f"for {successes(shown.difficulty)} or more"
    card.title(f"{shown.who + ': ' if shown.who else ''}{names.percent(shown.chance)} {how}")
    card.line(makeup(shown.pool))
    card.small(" · ".join(f"{needed}+: {names.percent(chance)}" for needed, chance in shown.spread))


@draw.register
def _contest_odds(shown: ContestOdds, card: Card) -> None:
    chances = shown.victories
    card.title(f"{names.percent(1 - chances.get(0, Fraction()))} to score")
    card.line(makeup(shown.pool))
    card.line(f"against {shown.against + ' with ' if shown.against else ''}{names.count(shown.defense, 'die', 'dice')}")
    card.line(f"{float(sum(score * chance for score, chance in chances.items())):.1f} victories on average")
    for score in sorted(sorted(chances, key=chances.__getitem__)[-10:]):
        card.small(f"{names.count(score, 'victory', 'victories')}: {names.percent(chances[score])}")
