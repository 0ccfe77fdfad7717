import pytest

from rules import npc_lists
from rules.errors import Refusal

BOTH = [("Cave Troll", "WS 40, W 20", "Great club SB+2"), ("Goblin", "WS 30", "")]


@pytest.mark.parametrize(
    "text",
    [
        "Cave Troll: WS 40, W 20, weapon Great club SB+2\nGoblin: WS 30",
        "\ufeff- **Cave Troll:** WS 40, W 20; Weapon: Great club SB+2\r\n\r\n2. Goblin: WS 30\r\n",
        "Name\tWS\tW\tWeapon\nCave Troll\t40\t20\tGreat club SB+2\nGoblin\t30",
        'Name,WS,W,Weapon,Damage\n"Cave Troll",40,20,Great club,SB+2\nGoblin,30,,,',
        "name;WS;W;weapon\nCave Troll;40;20;Great club SB+2\nGoblin;30;-;",
        "| Name | WS | W | Weapon |\n|-|-:|-|-|\n| Cave Troll | 40 | 20 | Great club SB+2 |\n| Goblin | 30 | | |",
        "```\nName  WS W  Weapon\nCave Troll 40 20 Great club SB+2\nGoblin 30 -\n```",
    ],
)
def test_a_list_reads_the_same_however_it_was_pasted(text):
    assert [(each.name, each.stats, each.weapon.strip()) for each in npc_lists.read(text)] == BOTH


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ("Ogre: WS 40\n\nGoblin WS 30", "Line 3: put a colon"),
        ("Name WS T\nOgre 40", "Line 2 has 2 cells"),
        ("Name,WS\nOgre,40,50", "Line 2 has 3 cells"),
        ("Ogre: weapon Club, weapon Bow", "one weapon"),
        ("Enemies:\nOgre: WS 40", "Line 1 does not look like an NPC"),
        ("Name,WS\nOgre,40\nTotal,40", "Line 3 does not look like an NPC"),
        ('Name,WS\n"Og\nre",40', "quotation mark"),
        ("Name,Weapon,Weapon\nOgre,Club,Bow", "same heading"),
        ("Name | WS", "Give each NPC a line"),
        ("Rat: WS 5\n" * 26, "limit is 25"),
    ],
)
def test_what_could_be_misread_is_refused(text, said):
    with pytest.raises(Refusal, match=said):
        npc_lists.read(text)


@pytest.mark.parametrize(
    ("text", "read"),
    [
        ("Great club SB + 2", ("Great club", "SB + 2")),
        ("Bow (3)", ("Bow", "3")),
        ("Spear: 1d10+3", ("Spear", "1d10+3")),
        ("Club SB+2.", ("Club", "SB+2")),
        ("Claws", ("Claws", None)),
    ],
)
def test_a_weapon(text, read):
    assert npc_lists.weapon(text) == read


@pytest.mark.parametrize("text", ["Club SB+2 wounds 20", "Club 1d6+2", "Sword SB+1, Bow 3"])
def test_a_weapon_with_more_after_it_is_refused(text):
    with pytest.raises(Refusal, match="cannot read the weapon"):
        npc_lists.weapon(text)


def test_a_stat_with_weapon_in_its_name_is_a_stat():
    assert npc_lists.read("Ogre: Weapon Skill 45")[0].stats == "Weapon Skill 45"
    assert npc_lists.read("Titan: Weapon Mastery 2", armed=False)[0].stats == "Weapon Mastery 2"


def test_counts():
    found = npc_lists.counted("6 Goblin, 2x Dire Wolf; Rat x12\nBat 3, Ogre, ")
    assert found == [("Goblin", 6), ("Dire Wolf", 2), ("Rat", 12), ("Bat", 3), ("Ogre", None)]
