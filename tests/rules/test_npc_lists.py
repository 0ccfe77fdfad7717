import pytest

from rules import npc_lists
from rules.errors import Refusal

ARMED, UNARMED = npc_lists.NpcSheet(), npc_lists.NpcSheet(armed=False)
BOTH = [("Cave Troll", "WS 40, W 20", "Great club SB+2"), ("Goblin", "WS 30", "")]


@pytest.mark.parametrize(
    "text",
    [
        "Cave Troll: WS 40, W 20, weapon Great club SB+2\nGoblin: WS 30",
        "\ufeff- **Cave Troll:** WS 40, W 20; Weapon: Great club SB+2\r\n\r\n2. Goblin: WS 30\r\n",
        "Name\tWS\tW\tWeapon\nCave Troll\t40\t20\tGreat club SB+2\nGoblin\t30",
        'Name,WS,W,Weapon,Damage\n"Cave Troll",40,20,Great club,SB+2\nGoblin,30,,,',
        "# Exported: 2027-01-02\nWS,Name,W,Weapon\n40,Cave Troll,20,Great club SB+2\n30,Goblin,,",
        "name;WS;W;weapon\nCave Troll;40;20;Great club SB+2\nGoblin;30;-;",
        "| Name | WS | W | Weapon |\n|-|-:|-|-|\n| Cave Troll | 40 | 20 | Great club SB+2 |\n| Goblin | 30 | | |",
        "```\nName  WS W  Weapon\nCave Troll 40 20 Great club SB+2\nGoblin 30 -\n```",
    ],
)
def test_a_list_reads_the_same_however_it_was_pasted(text):
    assert [(each.name, each.stats, each.weapon.strip()) for each in npc_lists.read(text, ARMED)] == BOTH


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
        npc_lists.read(text, ARMED)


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
    assert npc_lists.read("Ogre: Weapon Skill 45", ARMED)[0].stats == "Weapon Skill 45"
    assert npc_lists.read("Titan: Weapon Mastery 2", UNARMED)[0].stats == "Weapon Mastery 2"


def test_counts():
    found = npc_lists.counted("6 Goblin, 2x Dire Wolf; Rat x12\nBat 3, Ogre, ")
    assert found == [("Goblin", 6), ("Dire Wolf", 2), ("Rat", 12), ("Bat", 3), ("Ogre", None)]


@pytest.mark.parametrize(
    "above", ["# The Warband\n\n", "NPC Roster\n", "Chapter 2,,\n,,\n", "**Enemies:**\n", "Name,WS,W\n"]
)
def test_a_title_over_a_table_is_no_npc(above):
    found = npc_lists.read(f"{above}Name,WS,W\nOgre,40,20\n,,\n", ARMED)
    assert [(each.name, each.stats) for each in found] == [("Ogre", "WS 40, W 20")]


@pytest.mark.parametrize(
    ("line", "said"),
    [
        ("Abilities: Stone Skin 2", "looks like a heading"),
        ("**Stats:** might 4", "looks like a heading"),
        ("Encounter 1: Goblin 3, Ogre 1", "looks like a heading"),
        ("Temple NPCs: level 2", "looks like a heading"),
        ("## Cultists", "Leave out any title"),
        ("## Cultist: might 2", "cannot place “## Cultist”"),
        ("Goblin (x3): might 2", "give how many|cannot place"),
        ("Goblin x3: might 2", "give how many"),
        ("6 Goblins: might 2", "give how many"),
        ("Ogre (boss): might 2", r"cannot place “\(boss\)”"),
        ("Ogre - the boss: might 2", "cannot place “- the boss”"),
        ("[[Ogre]]: might 2", "cannot place"),
    ],
)
def test_nothing_but_a_name_becomes_an_npcs_name(line, said):
    with pytest.raises(Refusal, match=f"Line 2.*({said})"):
        npc_lists.read(f"Titan: might 6\n{line}", UNARMED)


def test_quotes_force_a_name_and_a_plain_number_needs_none():
    found = npc_lists.read('"Ogre (boss)": WS 40\n"Notes": WS 20\nGuard 2: WS 30\nSir Hobb the Bold: WS 35', ARMED)
    assert [each.name for each in found] == ["Ogre (boss)", "Notes", "Guard 2", "Sir Hobb the Bold"]


@pytest.mark.parametrize(
    "text",
    ["Club (two-handed) SB+2", "Sword and shield", "Bow armor 2", "Club damage 3", "Club - 3 - heavy", "Axe x 2"],
)
def test_nothing_but_a_name_becomes_a_weapons_name(text):
    with pytest.raises(Refusal, match="Club SB"):
        npc_lists.weapon(text)


def test_a_weapon_in_quotes_is_taken_whole_and_none_is_no_weapon():
    assert npc_lists.weapon('"Sword and shield" SB+1') == ("Sword and shield", "SB+1")
    assert npc_lists.read("Ogre: WS 40, weapon: none", ARMED)[0].weapon == ""


@pytest.mark.parametrize(
    "typed",
    ["Stone Skin rank", "Stone Skin (passive)", "and Flight", "Has Flight", "Huge. Might", "huge brute might", "Qty"],
)
def test_nothing_but_a_name_becomes_an_abilitys_name(typed):
    with pytest.raises(Refusal, match="Stone Skin 2"):
        npc_lists.ability(typed)
    assert npc_lists.ability(f'"{typed}"') == typed


@pytest.mark.parametrize("name", ["Stone Skin", "Giant Might", "St. Elmo's Fire", "fire breath", "Hasty Retreat"])
def test_a_plain_ability_is_taken(name):
    assert npc_lists.ability(name) == name


def test_a_columns_heading_never_joins_the_name_in_its_cell():
    [titan] = npc_lists.read('Creature,Might,Abilities\nTitan,6,"Stone Skin 2, Flight 1"', UNARMED)
    assert titan.stats == "Might 6, Stone Skin 2, Flight 1"
    with pytest.raises(Refusal, match="“flees at 3”, under “Notes”, is not a whole number"):
        npc_lists.read("Name,Might,Notes\nTitan,6,flees at 3", UNARMED)
