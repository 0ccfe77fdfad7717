import pytest

from rules.demigod import rolls
from rules.demigod.rolls import Pool, PoolRoll
from rules.dice import Modifier
from rules.errors import Refusal
from tests.rules.scripted import NO_DICE, dice

ATTRIBUTES = {"Agility": 3, "Eminence": 2, "Might": 4, "Wits": 1}
ABILITIES = {"Storm Call": 2, "Agility": 1, "I'm a giant": 1, "Flight": 0}


def might(*amounts, claimed=False):
    return Pool("Might", 4, "Storm Call", 2, tuple(Modifier("wind", amount, claimed) for amount in amounts))


def test_six_or_more_is_a_success():
    roll = rolls.roll(might(), dice(10, 9, 8, 6, 5, 2, 1))
    assert roll.successes == 3
    assert [roll.meets(difficulty) for difficulty in (1, 3, 4)] == [True, True, False]


def test_all_modifiers_are_added_before_the_pool_is_held_to_zero():
    assert might(-10, 6).size == 2
    assert [rolls.roll(might(amount), NO_DICE).successes for amount in (-6, -9)] == [0, 0]


def test_the_scale():
    assert ", ".join(map(rolls.rating, range(13))) == (
        "subhuman, weak mortal, average mortal, above average mortal, top tier mortal, "
        "pinnacle of mortal achievement, superhuman, epic, legendary, godlike, mythic, cosmic, cosmic"
    )


@pytest.mark.parametrize(("amounts", "result"), [((7,), True), ((4, 3), True), ((-7,), False), ((-9, 1), False)])
def test_overwhelming_circumstances_need_no_dice(amounts, result):
    assert rolls.attempt(might(*amounts), NO_DICE).meets(5) is result


@pytest.mark.parametrize(
    ("pool", "forced"), [(might(6), False), (might(8, -2), False), (might(7, claimed=True), False), (might(7), True)]
)
def test_dice_are_rolled_below_seven_on_a_players_word_or_when_forced(pool, forced):
    roll = rolls.attempt(pool, lambda sides: 1, forced=forced)
    assert (len(roll.faces), roll.meets(1)) == (pool.size, False)


def test_a_roll_that_needs_a_count_is_never_automatic():
    assert rolls.roll(might(7), lambda sides: 6).successes == 13


def test_a_curse_costs_a_success_and_not_a_die():
    assert rolls.roll(might(), lambda sides: 10, penalty=1).successes == 5
    assert rolls.roll(might(), lambda sides: 1, penalty=1).successes == 0


def test_a_reroll_keeps_its_inputs_and_the_pool_with_more_successes():
    first = PoolRoll(Pool("Wits", 2), (7, 1), penalty=1)
    better, same = first.again(dice(10, 6, 6)), first.again(dice(10, 10, 5))
    assert better.successes == 1
    assert first.better(better) is better.better(first) is better
    assert first.better(same) is first


def test_the_largest_pool():
    assert len(rolls.roll(Pool("Might", rolls.MAX_POOL), lambda sides: 1).faces) == 300
    with pytest.raises(Refusal, match="limit is 300"):
        rolls.roll(Pool("Might", rolls.MAX_POOL + 1), NO_DICE)


@pytest.mark.parametrize(
    ("typed", "name", "size"),
    [
        ("Might", "Might", 4),
        ("MIG+STORM  CALL ", "Might + Storm Call", 6),
        ("storm call + wit", "Wits + Storm Call", 3),
        ("Agility", "Agility", 3),
        ("Agility + Agility", "Agility + Agility", 4),
        ("Might + Agility", "Might + Agility", 5),
        ("Agility + Might", "Might + Agility", 5),
        ("agility + agi", "Agility + Agility", 4),
        ("emi + I’m a Giant", "Eminence + I'm a giant", 3),
    ],
)
def test_reading_a_pool(typed, name, size):
    pool = rolls.read_pool(typed, ATTRIBUTES, ABILITIES)
    assert (pool.name, pool.size) == (name, size)


@pytest.mark.parametrize(
    ("typed", "said"),
    [
        ("Might + Strom Call", "Did you mean Storm Call"),
        ("Mihgt", "Did you mean Might"),
        ("Storm Call", "needs one attribute"),
        ("Might + Wits", "only one attribute"),
        ("Might + Storm Call + Flight", "at most one ability"),
        ("Might +", "at most one ability"),
        ("Might + Flight", "no ranks yet"),
    ],
)
def test_pools_that_are_refused(typed, said):
    with pytest.raises(Refusal, match=said):
        rolls.read_pool(typed, ATTRIBUTES, ABILITIES)
