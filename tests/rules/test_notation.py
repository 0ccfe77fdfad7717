import random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from pydantic import TypeAdapter

from rules.errors import Refusal
from rules.notation import DiceGroup, Face, Throw, Throws, looks_like_dice, roll

seeded = settings(derandomize=True, deadline=None, database=None, max_examples=300)


def rolled(text, *faces, modifier=0):
    """Roll with exactly these faces."""
    left = list(faces)

    def dice(sides):
        assert left[0] <= sides
        return left.pop(0)

    result = roll(text, dice, modifier)
    assert not left
    return result


def never(sides):
    raise AssertionError("A die was drawn")


@pytest.mark.parametrize(
    ("text", "faces", "expression", "total"),
    [
        ("D10+3", [7], "1d10 + 3", 10),
        ("1D100", [42], "1d100", 42),
        ("d%", [100], "1d100", 100),
        ("4d6kh3", [3, 1, 6, 4], "4d6kh3", 13),
        ("4d6k3", [3, 1, 6, 4], "4d6kh3", 13),
        ("4d6 k3", [3, 1, 6, 4], "4d6kh3", 13),
        ("4d6dl1", [3, 1, 6, 4], "4d6dl1", 13),
        ("4d6pl1", [3, 1, 6, 4], "4d6dl1", 13),
        ("4d6dh1", [3, 1, 6, 4], "4d6dh1", 8),
        ("4d6d1", [3, 1, 6, 4], "4d6dl1", 13),
        ("4d6r1", [3, 1, 1, 6, 4], "4d6r1", 14),
        ("2d6 ro<3 kl1", [2, 5, 4], "2d6r<=2kl1", 4),
        ("2d20kl1", [15, 4], "2d20kl1", 4),
        ("2d20 KH + 1", [15, 4], "2d20kh1 + 1", 16),
        ("4d10>=6", [5, 6, 10, 1], "4d10>=6", 2),
        ("4d10 t6", [5, 6, 10, 1], "4d10>=6", 2),
        ("4d10 ≥ 6", [5, 6, 10, 1], "4d10>=6", 2),
        ("4d10>6", [5, 6, 10, 1], "4d10>6", 1),
        ("4d10<=6", [5, 6, 10, 1], "4d10<=6", 3),
        ("4d10=10", [5, 6, 10, 1], "4d10=10", 1),
        ("3d6!", [6, 6, 1, 2, 3], "3d6!", 18),
        ("3d6e6", [6, 6, 1, 2, 3], "3d6!", 18),
        ("2d6 e5", [5, 6, 1, 2], "2d6e5", 14),
        ("2d6!kh2+1", [6, 1, 4], "2d6!kh2 + 1", 11),
        ("2d10!t8", [10, 8, 3], "2d10e10>=8", 2),
        ("(1d8+4)*2", [3], "(1d8 + 4) × 2", 14),
        ("1d8+4*2", [3], "1d8 + 4 × 2", 11),
        ("2d6×2", [1, 2], "2d6 × 2", 6),
        ("1d10 −2", [5], "1d10 − 2", 3),
        ("10 - 1d4 - 1", [2], "10 − 1d4 − 1", 7),
        ("6 -1d4", [2], "6 − 1d4", 4),
        ("1d20 + -1", [5], "1d20 + −1", 4),
        ("1d8/2", [7], "1d8 ÷ 2", 3),
        ("-1d8/2", [7], "−1d8 ÷ 2", -4),
        ("+7", [], "7", 7),
        ("２ｄ６＋１", [1, 2], "2d6 + 1", 4),
        ("٢d٦\u00a0+\u20091\u200b", [1, 2], "2d6 + 1", 4),
        ("(" * 20 + "1d4" + ")" * 20, [2], "(" * 20 + "1d4" + ")" * 20, 2),
        ("+".join("1" * 250), [], " + ".join("1" * 250), 250),
    ],
)
def test_one_roll(text, faces, expression, total):
    result = rolled(text, *faces)
    assert [(throw.expression, throw.total) for throw in result.throws] == [(expression, total)]
    assert result.note == ""


def test_the_working_is_the_expression_with_its_dice():
    group = DiceGroup(8, (Face(3, kept=True, exploded=False, hit=False),))
    assert rolled("(1d8+4)*2", 3).throws == (Throw("(1d8 + 4) × 2", 14, False, ("(", group, " + 4) × 2")),)


def test_faces_explode_then_are_kept_then_are_counted():
    (throw,) = rolled("3d6>=4 k2 e6", 6, 4, 4, 1).throws
    faces = (
        Face(6, kept=True, exploded=True, hit=True),
        Face(4, kept=True, exploded=False, hit=True),
        Face(4, kept=False, exploded=False, hit=False),
        Face(1, kept=False, exploded=False, hit=False),
    )
    assert throw == Throw("3d6e6kh2>=4", 2, True, (DiceGroup(6, faces),))


@pytest.mark.parametrize(
    ("text", "modifier", "counts"),
    [("2d6t4", 0, True), ("(1d6t4 + 1d8t4)", 0, True), ("2d6t4+1", 0, False), ("2d6t4", 1, False), ("2d6", 0, False)],
)
def test_only_pure_successes_count(text, modifier, counts):
    assert rolled(text, 4, 5, modifier=modifier).throws[0].counts is counts


@pytest.mark.parametrize("text", ["3 2d6", "3x2d6", "3 X 2d6", "2d6; 2d6;2d6", "2x2d6; 2d6", "2d6, 2d6,2d6"])
def test_separate_rolls(text):
    throws = rolled(text, 1, 2, 3, 4, 5, 6).throws
    assert [(throw.expression, throw.total) for throw in throws] == [("2d6", 3), ("2d6", 7), ("2d6", 11)]


@pytest.mark.parametrize("mark", ["! ", "# ", ""])
def test_each_roll_may_have_its_note(mark):
    result = rolled(f"1d20 {mark}Attack; 1d8 {mark}Damage", 15, 4)
    assert ([throw.total for throw in result.throws], result.note) == ([15, 4], "Attack · Damage")


def test_a_named_number_counts_in_the_dice_and_not_in_the_note():
    result = roll("1d10 + sb*2 # +SB", lambda sides: 7, numbers={"SB": 3})
    assert (result.throws[0].total, result.note) == (13, "+SB")


def test_the_modifier_joins_each_roll():
    first, second = rolled("1d6*2; 1d8", 3, 5, modifier=-2).throws
    assert (first.expression, first.total, first.working[1:]) == ("1d6 × 2 − 2", 4, (" × 2 − 2",))
    assert (second.expression, second.total, second.working[1:]) == ("1d8 − 2", 3, (" − 2",))


@pytest.mark.parametrize(
    ("text", "expression", "note"),
    [
        ("1d20 keep your head down", "1d20", "keep your head down"),
        ("1d20 +5 to hit", "1d20 + 5", "to hit"),
        ("1d20 # advantage", "1d20", "advantage"),
        ("1d20 drop the rope", "1d20", "drop the rope"),
        ("1d8[fire]+2", "1d8 + 2", "fire"),
        ("1d8 [Fire] + 2 at the troll", "1d8 + 2", "Fire · at the troll"),
        ("1d6 # dodge", "1d6", "dodge"),
        ("1d6#Dodge, then 1d8 +2; k3", "1d6", "Dodge, then 1d8 +2; k3"),
        ("1d6 ! dodge", "1d6", "dodge"),
        ("1d6 ! 2nd try", "1d6", "2nd try"),
        ("1d6! dodge", "1d6!", "dodge"),
        ("1d6 dodge!", "1d6", "dodge!"),
        ("1d20 I explode the door", "1d20", "I explode the door"),
        ("1d20 T-rex vs DC15", "1d20", "T-rex vs DC15"),
        ("1d20 (stealth)", "1d20", "(stealth)"),
        ("1d20 Épée — 🔥", "1d20", "Épée — 🔥"),
        ("1d20 <@123> @everyone", "1d20", "<@123> @everyone"),
    ],
)
def test_words_are_a_note(text, expression, note):
    result = rolled(text, 3)
    assert (result.throws[0].expression, result.note) == (expression, note)


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ("", "no dice"),
        ("3d6 +", "“3d6 +” is unfinished. Add a number or dice at the end."),
        ("2d6 + dodge", "“2d6 +” is unfinished. Add a number or dice before “dodge”."),
        ("(1d6+2", "Add a closing bracket"),
        ("1d6+2)", "“)” after “1d6+2”"),
        ("2d6 1d8", "“1d8” after “2d6”"),
        ("2d6 5", "“5” after “2d6”"),
        ("2 d6", "“d6” after “2”"),
        ("4d6 d1", "4d6dl1"),
        ("2d6 x2", "2d6*2 to multiply, or 2x2d6 to roll twice"),
        ("2x3", "Use * to multiply"),
        ("1d20 d", "“d” after “1d20”"),
        ("4d6 k 3", "“k 3” after “4d6”"),
        ("4d6 r2", "4d6r<=2"),
        ("4d6r<=6", "every face or none"),
        ("1d20 adv", "2d20kh1"),
        ("3d6 !", "no space"),
        ("3d6 ! + 2", "no space"),
        ("2d6!dodge", "“!dodge” after “2d6”"),
        ("8d10!>8", "8d10e9"),
        ("5+1d20>=15", "(5+1d20)>=15"),
        ("3d6<=12", "write (3d6)<=12"),
        ("1d20 advantage", "2d20kh1"),
        ("1d20 vs 15", "to compare a total"),
        ("1d20+2 DC 15", "to compare a total"),
        ("1d20 to hit with Disadvantage", "2d20kl1"),
        ("1d20[adv]", "2d20kh1"),
        ("4d6 drop lowest", "4d6dl1"),
        ("4d6 ! drop the lowest", "4d6dl1"),
        ("4d6 keep 3", "4d6kh3"),
        ("2d6 plus 3", "2d6+3"),
        ("5d6 count 5+", "5d6>=5"),
        ("4d6 reroll ones", "4d6r1"),
        ("1d100 tl45", "“tl45” after"),
        ("4d6 ie", "3d6!"),
        ("6d10 km2", "“km2” after"),
        ("6d10 i1 t7", "“i1 t7” after"),
        ("1d20 stealth >= 15", "comes after words"),
        ("1d1,500d6", "whole numbers"),
        ("1d10+SB", "“SB” after"),
        ("20x1d6 # a; 1d6", "from 1 to 20"),
        ("2d6>=7", "counts each die"),
        ("1d6*1.5", "whole numbers"),
        ("2d6²", "“²” after “2d6”"),
        ("2d6 ½", "“½” after “2d6”"),
        ("2d6 fire + 1d8 cold", "comes after words"),
        ("1d20 attack -1", "“-1” comes after words"),
        ("2d6 attack, 1d8", "“1d8” comes after words"),
        ("6#4d6", "6x4d6"),
        ("4d6kh9", "keep in “4d6kh9” must be from 1 to 4"),
        ("4d6k0", "from 1 to 4"),
        ("4d6dl4", "drop every die"),
        ("4d6kh3kl1", "both “kh3” and “kl1”"),
        ("3d6e7", "never explode"),
        ("1d0", "sides in “1d0” must be from 1 to 10,000"),
        ("0d6", "from 1 to 1,000"),
        ("1/0", "“÷ 0” divides by zero"),
        ("1d6; 1d6/(2-2)", "“÷ (2 − 2)” divides by zero"),
        ("5000000d5000000", "from 1 to 1,000"),
        ("1d10001", "from 1 to 10,000"),
        ("1d1!", "never stop"),
        ("3d6e1", "never stop"),
        ("21 1d6", "from 1 to 20"),
        ("999999999x1d6", "from 1 to 20"),
        ("20 1d6; 1d6", "from 1 to 20"),
        ("20 501d6", "10,020 dice in all, and the limit is 10,000"),
        ("(" * 21 + "1" + ")" * 21, "21 deep, and the limit is 20"),
        ("(" * 300 + "1" + ")" * 300, "the limit is 500"),
        ("9" * 400, "400 digits, and the limit is 9"),
        ("1d6*999999999*999999999", "±1,000,000,000,000,000"),
    ],
)
def test_refused_before_any_die_is_drawn(text, said):
    with pytest.raises(Refusal) as refusal:
        roll(text, never)
    assert said in str(refusal.value)


def test_faults_that_only_the_dice_reveal():
    with pytest.raises(Refusal, match="came to 0"):
        rolled("6/(1d4-1)", 1)
    with pytest.raises(Refusal, match="beyond the limit"):
        rolled("1d6*999999999*999999", 2)
    assert rolled("6/(1d4-1)", 3).throws[0].total == 3


def test_explosions_stop_at_the_limit():
    drawn = []
    with pytest.raises(Refusal, match="limit of 10,000 dice"):
        roll("1d6!", lambda sides: drawn.append(sides) or sides)
    assert len(drawn) == 10_000


def test_the_largest_roll():
    assert [throw.total for throw in roll("20 500d100", lambda sides: 7).throws] == [3500] * 20


def test_a_result_survives_json():
    result = rolled("(2d6!kh1+4)*2; 1d10t6 # go", 6, 1, 2, 9)
    adapter = TypeAdapter(Throws)
    assert adapter.validate_json(adapter.dump_json(result)) == result


@pytest.mark.parametrize(
    "text",
    [
        *["2d6+3", "D10", "d%", "(1d8+4)*2", "6 4d6", "6x4d6", "1/0", "3d6 +", "-1d4", "−1d4", " d20 to hit", "d20kh1"],
        *["d6!", "2 d6", "4dF", "2d", "12", "3 +", "２ｄ６", "(" * 300 + "1" + ")" * 300, "9" * 600],
    ],
)
def test_looks_like_dice(text):
    assert looks_like_dice(text)


@pytest.mark.parametrize(
    "text",
    [
        *["Might + Storm Call", "Dodge", "Dexterity", "d", "2nd Wind", "D10ish Power", "7 League Boots"],
        *["", "3D Vision", "3-Point Shot", "(Might)", "9 Dragons", "10x Strength"],
    ],
)
def test_looks_like_a_name(text):
    assert not looks_like_dice(text)


pieces = st.sampled_from([*"0126d%!+-*/()x;# ", "2d6", "1d20", "3d4", "kh1", "dl1", "e4", "t3", ">=", "hit", "×", "²"])


@seeded
@given(st.text() | st.lists(pieces, max_size=12).map("".join), st.integers())
def test_any_text_gives_a_result_or_a_refusal(text, modifier):
    looks_like_dice(text)
    try:
        result = roll(text, lambda sides: (sides + 1) // 2, modifier)
    except Refusal as refusal:
        said = str(refusal)
    else:
        said = result.throws[0].expression
    assert said


expressions = st.recursive(
    st.sampled_from(["2", "7", "d6", "3d6!", "4d6k3", "3d8dh1", "5d10!t6", "2d4<3"]),
    lambda inner: st.tuples(inner, st.sampled_from("+-*"), inner).map("".join) | inner.map("(-({}))".format),
    max_leaves=6,
)


@seeded
@given(expressions)
def test_the_expression_reads_back_and_the_working_adds_up(text):
    def once(text):
        source = random.Random(1)
        return roll(text, lambda sides: source.randint(1, sides)).throws[0]

    def worth(group):
        # In these expressions only the d10s and d4s count successes.
        return sum(face.hit if group.sides in {4, 10} else face.value for face in group.faces if face.kept)

    throw = once(text)
    assert once(throw.expression) == throw
    sums = "".join(part if isinstance(part, str) else str(worth(part)) for part in throw.working)
    assert eval(sums.replace("×", "*").replace("−", "-")) == throw.total
