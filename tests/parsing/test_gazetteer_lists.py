import random

import pytest

from bot.services.parsing.gazetteer import places
from rules.errors import Refusal

FEN = {"terrain": "marsh", "truth": "The owner is mad, and a god sleeps.", "links": "Oakford, Greyhill"}
TRUTH = FEN["truth"]
WAYS = [
    f"Blackfen: Links: Oakford, Greyhill. Terrain: marsh. {TRUTH}\nOakford: Pop 1,200.\nGreyhill",
    f"Blackfen (marsh): {TRUTH} Links: Oakford, Greyhill.\nOakford: pop 1,200\nGreyhill",
    f"- **Blackfen** (marsh) — {TRUTH} -> Oakford, Greyhill\n- Oakford; Population: 1,200\n\n- Greyhill",
    f"1. Blackfen | {TRUTH} | terrain marsh | links Oakford, Greyhill\n2. Oakford | pop 1,200\n3. Greyhill",
    f"## Blackfen\n{TRUTH}\n- Terrain: marsh\n- **Links:** Oakford, Greyhill\n\n## Oakford\nPop: 1,200\n## Greyhill",
    f"Blackfen (marsh)\n  {TRUTH}\n  links to: Oakford, Greyhill\nOakford\n  people: 1,200\nGreyhill",
    f"Name\tTerrain\tLinks\tPop\tNotes\nBlackfen\tmarsh\tOakford, Greyhill\t\t{TRUTH}\nOakford\t\t\t1,200\nGreyhill",
    f"# The Marches\n## Blackfen (marsh)\n{TRUTH}\nLinks: Oakford, Greyhill\n## Oakford\nPop: 1,200\n## Greyhill",
    f"**The Marches**\nBlackfen (marsh): {TRUTH} Links: Oakford, Greyhill\nOakford: Pop 1,200\nGreyhill",
    f"Blackfen (marsh)\n{TRUTH}\nLinks: Oakford, Greyhill\n\nOakford\nPop: 1,200\n\nGreyhill",
    (
        "```\n| Place | Truth | Type | Links | Pop |\n|---|---|---|---|--:|\n"
        f"| Blackfen | {TRUTH} | marsh | Oakford, Greyhill | |\n| Oakford | | | | 1,200 |\n| Greyhill |\n```"
    ),
]


@pytest.mark.parametrize("typed", WAYS)
def test_a_region_is_read_however_it_is_laid_out(typed):
    read = {each.name: each.details for each in places.read(typed).places}
    assert read == {"Blackfen": FEN, "Oakford": {"population": "1200"}, "Greyhill": {}}


@pytest.mark.parametrize("mark", ["## {}", "**{}**", "{}"])
@pytest.mark.parametrize(
    "truth",
    [
        "The reeve is a spy",
        "Hook: the reeve is a spy\nDanger: wolves",
        "Quiet.\nOld Tom (a spy): knows the way",
        "A god sleeps here. His name: Ul",
        "The reeve - a spy - rules here",
    ],
)
def test_a_truth_under_a_heading_never_becomes_a_name_that_players_would_read(mark, truth):
    typed = f"{mark.format('Fen')}\n{truth}\nLinks: Hill\n\n{mark.format('Hill')}\nBare."
    read = {each.name: each.details for each in places.read(typed).places}
    assert read == {"Fen": {"truth": truth, "links": "Hill"}, "Hill": {"truth": "Bare."}}


@pytest.mark.parametrize(
    ("typed", "refusal"),
    [
        ("Fen\n\nHill\nFEN: again", "Line 4: FEN is already on line 1"),
        ("Fen | marsh | A god", "Line 1: I cannot tell what “A god” is"),
        ("Fen (marsh)\nterrain: bog", "Line 2: .*terrain twice"),
        ("Links: Fen", "Line 1: Start with a place's name"),
        ("Name | Terain\nFen | bog", "Line 1: .*Did you mean terrain"),
        ("Name | Terrain\nFen | bog | deep", "Line 2: This row has 3 cells"),
        ("Fen, Hill", "cannot contain “,”"),
        ("\n---\n", "one place to a line"),
    ],
)
def test_a_bad_line_is_refused_by_its_number(typed, refusal):
    with pytest.raises(Refusal, match=refusal):
        places.read(typed)


def test_any_text_gives_a_region_or_our_refusal():
    chance, understood = random.Random(15), 0
    for _ in range(1000):
        text = chance.choice(WAYS)
        for _ in range(3):
            at = chance.randrange(len(text))
            text = text[:at] + chance.choice([*"|\t\n:()*#İſ\0", "->", ". lınks:", ""]) + text[at + 1 :]
        try:
            understood += bool(places.read(text))
        except Refusal:
            continue
    assert understood > 200
