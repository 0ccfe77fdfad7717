"""The cards for a rolled dice pool and for its odds."""

from fractions import Fraction

from bot.services.games.demigod.odds import ContestOdds
from bot.services.games.demigod.rolls import PoolOdds, PoolRolled
from bot.ui.spine.cards import Card, draw
from bot.ui.spine.text import Span, Strong
from bot.ui.table.roll_parts import draw_reroll_buttons, gist_of_a_roll, terms
from rules import names
from rules.demigod.rolls import HIT, Pool, PoolRoll, rating


def successes(count: int) -> str:
    return names.count(count, "success", "successes")


def makeup(pool: Pool) -> str:
    """What a pool is made of, such as `Might 4 + Storm Call 2 = 6 dice`."""
    ability = f" + {pool.ability} {pool.ability_rank}" if pool.ability else ""
    dice = names.count(pool.size, "die", "dice")
    return f"{pool.attribute} {pool.attribute_rank}{ability}{terms(pool.modifiers)} = {dice}"


def faces(roll: PoolRoll) -> list[Span]:
    """The dice that were rolled, with the successes first and in bold."""
    hits = " ".join(str(face) for face in roll.thrown if face >= HIT)
    misses = " ".join(str(face) for face in roll.thrown if face < HIT)
    spans: list[Span] = []
    if hits:
        spans += [Strong(hits), " " if misses else ""]
    penalty = f", less {roll.penalty} for the curse" if roll.penalty else ""
    return [*spans, misses, penalty]


@draw.register
def _rolled(shown: PoolRolled, card: Card) -> None:
    roll = shown.roll
    verdict = "Success" if shown.met else "Failure"
    if roll and roll.automatic is not None:
        card.title(f"{shown.who}: {verdict}, with no dice", "good" if shown.met else "bad")
        card.note(shown.note)
        card.line(
            f"The circumstances are overwhelming, so it is automatic: {roll.pool.name}{terms(roll.pool.modifiers)}"
        )
        return
    card.title(f"{shown.who}: {successes(shown.successes)}", "good" if shown.met else "bad")
    rolled = f" rolls {roll.pool.name}" if roll else ""
    result = successes(shown.successes) if shown.difficulty is None else f"{verdict}, {successes(shown.successes)}"
    card.gist = gist_of_a_roll(f"{shown.who}{rolled}", shown.note, result)
    if shown.difficulty is None:
        card.line(rating(shown.successes))
    else:
        difficulty = f" at difficulty {shown.difficulty}" if shown.difficulty > 1 else ""
        card.line(Strong(verdict), f"{difficulty} · ", rating(shown.successes))
    card.note(shown.note)
    if roll:
        card.line(makeup(roll.pool))
        card.line(*faces(roll))
        if not roll.pool.ability:
            card.small("With no ability, it is only what an ordinary adult could do. The GM judges.")
    draw_reroll_buttons(card, shown.reroll, shown.who)


@draw.register
def _odds(shown: PoolOdds, card: Card) -> None:
    how = "automatic, with no dice" if shown.automatic else f"for {successes(shown.difficulty)} or more"
    who = f"{shown.who}: " if shown.who else ""
    card.title(f"{who}{names.percent(shown.chance)} {how}")
    card.line(makeup(shown.pool))
    for needed, chance in shown.spread:
        card.small(f"{successes(needed)} or more: {names.percent(chance)}")


@draw.register
def _contest_odds(shown: ContestOdds, card: Card) -> None:
    chances = shown.victories
    card.title(f"{names.percent(1 - chances.get(0, Fraction()))} to score a victory")
    card.line(makeup(shown.pool))
    defender = f"{shown.against} with " if shown.against else ""
    card.line(f"against {defender}{names.count(shown.defense, 'die', 'dice')}")
    average = sum(score * chance for score, chance in chances.items())
    card.line(f"{float(average):.1f} victories on average")
    likeliest = sorted(chances, key=lambda score: chances[score])[-10:]
    for score in sorted(likeliest):
        card.small(f"{names.count(score, 'victory', 'victories')}: {names.percent(chances[score])}")
