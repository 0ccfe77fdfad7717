"""Formulas and conditions, alone and inside effects."""

from fractions import Fraction
from itertools import product

import pytest

from rules import names
from rules.effects import amounts, effect_reader, normal_form
from rules.effects.vocabulary import Vocabulary
from rules.errors import Refusal
from rules.notation import formula_grammar, formulas, odds

NUMBERS = {"Size": 7, "Troops": 3, "Debt": -5, "Rune Lore": 20, "man-at-arms": 2, "None": 0}


def lookup(typed):
    return typed, names.pick("number", typed, NUMBERS)


def scripted(*faces):
    left = list(faces)
    return lambda sides: left.pop(0)


@pytest.mark.parametrize(
    ("formula", "faces", "total"),
    [
        ("-3 * Troops + 5", (), -4),
        ("Size / 2 + Size / 2", (), 7),
        ("Debt / 2", (), -2),
        ("(Debt / 2, rounded down)", (), -3),
        ("(Size / 3, rounded up)", (), 3),
        ("(Size / 2, rounded) + (Debt / 2, rounded)", (), 2),
        ("0.1 * 30 + 1.5k", (), 1503),
        ("20% of Rune Lore + 1", (), 5),
        ("(Size + 3)% of 1,200", (), 120),
        ("min(Size, 1, 200) + MAX(Debt, -9)", (), -4),
        ("Size-Troops x man-at-arms", (), 1),
        ("(Troops)d6!", (6, 1, 2, 3), 12),
        ("(Troops)d6>=5", (5, 4, 6), 2),
        ("(Troops)d6dl4 + (Debt)d6", (1, 2, 3), 0),
        ("(Size / 3, rounded up)d6", (1, 2, 3), 6),
        ("4D6KH3", (1, 4, 5, 6), 15),
    ],
)
def test_a_formula_is_exact_and_then_rounded_toward_zero(formula, faces, total):
    assert formulas.work_out(formula, lookup, scripted(*faces)).total == total


@pytest.mark.parametrize(
    ("condition", "faces", "holds"),
    [
        ("Size / 2 > 3", (), True),
        ("Size = 1 and Troops = 1 or Debt != 0", (), True),
        ("Size = 1 and (Troops = 1 or Debt ≠ 0)", (), False),
        ("None > 0 and Size / None > 1", (), False),
        ("2d6>=7", (3, 4), True),
        ("(Troops)d6t5 >= 2", (5, 1, 2), False),
    ],
)
def test_a_condition_compares_totals_and_stops_when_it_knows(condition, faces, holds):
    assert formulas.judge(condition, lookup, scripted(*faces))[0] is holds


@pytest.mark.parametrize(
    ("formula", "said"),
    [
        ("Size / None", "“None” came to 0"),
        ("1 +", "unfinished"),
        ("__import__('os')", "cannot read"),
        ("(" * 21 + "1" + ")" * 21, "21 deep"),
        ("1+" * 150 + "1", "limit for a formula is 300"),
        ("600d6 + 600d6", "1,200 dice"),
        ("(999999999)d6", "limit of 1,000 dice"),
        ("999999999 * 999999999", "beyond the limit"),
    ],
)
def test_what_cannot_be_worked_out_is_refused(formula, said):
    with pytest.raises(Refusal, match=said):
        formulas.work_out(formula, lookup, lambda sides: 1)


@pytest.mark.parametrize("formula", ["(2d6 + Size) / 3", "(d2)d4kh1", "max(d4, d6r1) * 1.5", "3d4>=3 - 50% of d6"])
def test_the_odds_are_those_of_every_way_that_the_dice_can_fall(formula):
    found = {}
    # Twelve is a multiple of every die's sides, and no formula here throws more than four dice.
    for draws in product(range(12), repeat=4):
        left = list(draws)
        total = formulas.work_out(formula, lookup, lambda sides, left=left: left.pop() % sides + 1).total
        found[total] = found.get(total, 0) + Fraction(1, 12**4)
    assert odds.chances(formula_grammar.formula(formula), lookup, exact=True) == found


@pytest.mark.parametrize(
    ("typed", "faces", "plain"),
    [
        ("treasury -3 * Troops + 5 for Pay", (), "treasury -4 for Pay"),
        ("treasury - Size", (), "treasury -7"),
        ("BP +(Troops)d6!", (6, 1, 1, 1), "treasury +9"),
        ("pay (Size * 2) BP", (), "treasury -14"),
        ("Acts = Debt if Size > 1", (), "Acts = -5"),
        ("Unrest+d4, Loyalty -d4 (riots)", (1, 2), "Unrest +1, Loyalty -2 (riots)"),
        ("population -d10%", (4,), "population -4%"),
        ("item 2d6 gems", (1, 2), "item gems x3"),
        ("lose holding Farm xd4", (2,), "lose holding Farm x2"),
        ("holding Mine x(Troops): income d6 * 10, upkeep (Size)", (2,), "holding Mine x3: income 20, upkeep 7"),
        ("project Wall +Size / 2", (), "project Wall +3"),
        ("condition Shaken: WS -Troops until turn", (), "condition Shaken: WS -3 until turn"),
        ('"The bells; ring" if d6 > 3', (4,), '"The bells; ring"'),
        ("treasury +9999 * 1, Size +9998", (), "treasury +9,999, Size +9,998"),
        ("item Arrows x(None)", (), None),
        ("Size +1 if Debt > 0", (), None),
    ],
)
def test_an_effect_is_worked_out_the_same_as_typed_and_as_written_back(typed, faces, plain):
    [line] = effect_reader.read(typed, Vocabulary("BP"))
    [again] = effect_reader.read(normal_form.spelled(line.effect))
    for effect in (line.effect, again.effect):
        worked = amounts.work_out_together([effect], lookup, scripted(*faces))
        assert list(map(normal_form.spelled, worked)) == [plain] * bool(plain)


@pytest.mark.parametrize(
    "typed",
    [
        "if d6 > 3: Size +1, Debt -1; item Rope",
        "Size +1, Debt -1 if d6 > 3; item Rope if D6 > 3",
        "Size +1, Debt -1 if d6 > 3\nitem Rope if so",
    ],
)
@pytest.mark.parametrize(("face", "count"), [(4, 2), (3, 0)])
def test_neighbors_with_one_condition_share_its_verdict(typed, face, count):
    effects = effect_reader.read_for_one(typed)
    assert list(map(normal_form.spelled, effects)) == ["Size +1, Debt -1 if d6 > 3", "item Rope if so"]
    assert len(amounts.work_out_together(effects, lookup, scripted(face))) == count


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("holding Mill: income 300 - upkeep 50", "holding Mill: income 300, upkeep 50"),
        ("reveal Fen: It floods if rain > 2 days", "reveal Fen: It floods if rain > 2 days"),
        ('reveal Fen: "Dry" if turn > 2', 'reveal Fen: "Dry" if turn > 2'),
    ],
)
def test_words_that_only_look_like_a_formula_are_not_one(typed, meant):
    [effect] = effect_reader.read_for_one(typed)
    assert (normal_form.spelled(effect), effect.formulas) == (meant, ())


@pytest.mark.parametrize(
    ("typed", "said"),
    [
        ("Unrest d4", "put +, - or = before the dice"),
        ("treasury +Size (rounded up)", "inside the formula's brackets"),
        ("treasury +Size *", "unfinished"),
        ("item Rope, WP +3 if Size > 1", "could be for the last effect or for them all"),
        ("WP +3 if Size >", "unfinished"),
        ("WP +3; item Rope if so", "must come straight after"),
        ("Bob: WP +3 if Size > 1; Mira: WP +3 if so", "must come straight after"),
        ("if Size > 1: WP +3 if Debt > 1", "two conditions"),
        ("if Size > 1: WP +3; treasury +5 for 3 turns", "judged again in each turn"),
        ("treasury -300 - bribes", "could give a reason or be a sum"),
        ("WS +10 / BS +5", "could be two numbers or a sum"),
        ("treasury -50 + 10%", "could be for all of"),
        ("treasury +min(Size, 1,500)", "could mark thousands"),
        ("treasury +floor(Size / 2)", "inside the formula's brackets"),
        ("treasury -2 for Troops * Size", "only a label"),
        ("item Sword: weapon SB+d4", "cannot read “+d4”"),
    ],
)
def test_a_formula_that_could_be_misread_is_refused(typed, said):
    with pytest.raises(Refusal) as refusal:
        effect_reader.read(typed)
    assert said in str(refusal.value)
    assert "999" not in str(refusal.value)
