"""Gazetteers from a wiki or a word processor."""

import pytest

from bot.services.parsing.gazetteer import places
from rules.errors import Refusal


def read(text):
    return {each.name: each.details for each in places.read(text).places}


NOTE = """---
title: Oakford
tags: [settlement, marches]
aliases:
  - The Ford
type: village
population: 1,200
region: "[[The Marches]]"
---
# Oakford
<!-- TODO: map
## Old Oakford -->
**Oakford** lies on the [[River Wend|Wend]]. The reeve spies for [[Farhold]]. ![[oakford.png]]

## Rumors
- The mill is *haunted*

## Notable NPCs
### Old Tom
Owner: of the inn

## Connections
- [[Greyhill]] (two days north)
- [[Places/Blackfen#Paths|the fen]]
"""


@pytest.mark.parametrize(
    "saved", [NOTE, "\ufeff" + NOTE.replace("\n", "\r\n"), NOTE.replace("\n", "  \n"), NOTE.replace("- ", "-\xa0")]
)
def test_a_note_is_one_place_and_only_its_labelled_links_are_links(saved):
    truth = [
        "Region: The Marches",
        "Oakford lies on the Wend. The reeve spies for Farhold.",
        *("Rumors:", "The mill is haunted", "Notable NPCs:", "Old Tom:", "Owner: of the inn"),
        "Links: Greyhill (two days north)",
    ]
    details = {"terrain": "village", "population": "1200", "links": "Greyhill, Blackfen", "truth": "\n".join(truth)}
    assert read(saved) == {"Oakford": details}


@pytest.mark.parametrize(
    "text",
    [
        "# Oakford\nPopulation: 200\n## Rumors\nWolves\n# Saltby\nPop: 80",
        "# Oakford\n- Ruler: Tom\n- Old Meg: a witch\n- Population 200\n# Saltby\n- **Pop** 80",
        (
            "# The Reach\nAn old land.\n## Towns\n### 🏰 Oakford\n**Type:** location **Population:** ~200\n"
            "### Saltby\nPop: 80"
        ),
        (
            "# Greyvale\nA valley.\n## 1. Oakford (pop. 200)\n### The Drowned Rat\n"
            "Ale.\n## 2. Saltby (pop 80)\n## To do\nMore"
        ),
        (
            "- The North\n  - **Oakford** – pop 200\n    - Old Tom (smith): drunk\n"
            "  - **Saltby** is a port. Population: 80"
        ),
        (
            "== Oakford ==\n'''Oakford''' is a town. Population: 200\n"
            "=== History ===\nOld.\n== Saltby ==\n* Population: 80"
        ),
        "Oakford\nA town.\nPopulation: 200\n\nRumors\nWolves were seen.\n\nSaltby\n• A port\n• Population: 80 souls",
        "# Notes\nLast updated: May\n## Oakford\nType: town (pop. 200)\n## Saltby\n- Size: small (pop. 80)",
        "## Oakford\n*Town · Pop. 200[^1] · Held by the Duke*\n## Saltby\n*Port, population 80*",
        "THE COAST\n\n1) Oakford - pop 200 - walled\n2) Saltby - pop 80\n\nNotes: bad roads.",
        "Name: Oakford\nPopulation: 200\n\nName: Saltby\nPopulation: 80",
        "**The Marches**\n\n**Oakford**\nPop: 200\n\n**Rumors**\n- wolves\n\n**Saltby**\nPop: 80",
        "## Oakford\nPop: 200\nA market town\n---\n## Saltby\n| | |\n|-|-|\n| Type | place |\n| Population | 80 |",
        (
            "---\ntitle: Oakford\npopulation: 200\n---\n## Who lives here\n"
            "Tom.\n---\ntags: x\n---\n# Saltby\npopulation:: 80"
        ),
        (
            "# Oakford #town\nPop: 200\n```dataview\nLIST\n```\n## Districts\n"
            "| Name | Pop |\n|-|-|\n| Docks | 4 |\n# Saltby\nPop: 80"
        ),
        "## Towns\n- Oakford: Pop 200\n- Saltby: Pop 80\n## NPCs\n- Old Tom (village elder): a spy\n- Meg",
    ],
)
def test_titles_subjects_and_people_are_not_places(text):
    populations = {name: details["population"] for name, details in read(text).items()}
    assert populations == {"Oakford": "200", "Saltby": "80"}


def test_bullets_under_a_heading_are_its_notes():
    assert read("# Oakford\n- Ruler: Tom\n- Old Meg: a witch") == {"Oakford": {"truth": "Ruler: Tom\nOld Meg: a witch"}}


def test_what_is_in_no_place_is_named():
    gazetteer = places.read(
        "# The Marches\nAn old land.\n## Oakford\n%% later %%\n## Saltby\n## Random Encounters\nBats"
    )
    assert gazetteer.titles == ["The Marches"]
    assert gazetteer.left_out == ["“An old land.” (line 2)", "“Random Encounters” (line 6)", "1 comment"]


def test_an_aside_on_a_terrain_stays_the_gms_secret():
    assert read("## Oakford\nTerrain: hills (hollow)") == {
        "Oakford": {"terrain": "hills", "truth": "Terrain: hills (hollow)"}
    }


def test_people_in_prose_are_pointed_out_and_not_counted():
    [place] = places.read("Oakford: It fears Saltby's 800 people").places
    assert "population" not in place.details
    assert "“800 people” is only in its truth" in place.remarks[0]


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ("# Greyvale\n- Oakford: a town\n- Greyhill: barrows", "Line 1: .* whether Greyvale is a place"),
        ("# Greyvale\nA valley.\n## Oakford\nA town.\n## Greyhill\nBare.", "Line 1: .* whether Greyvale is a place"),
        ("## Oakford\nA town.\n## Things to add\nAn inn.", "Line 3: .* whether “Things to add” is a place"),
        ("Oakford: a town\n\nGreyhill is a barrow field.", "Line 3: .* a place or more about Oakford"),
        ("Oakford\nA town.\nOld Meg: a witch", "Line 3: .* a place or a note on Oakford"),
        ("---\ntags: x\npopulation: 200\n---\nA town.", "Line 1: .* which place this is about"),
        ("## Oakford [draft]", r"Line 1: I cannot place “\[draft\]”"),
        ("## Oakford\n\nPopulation: 200-300", "Line 3: .* how many people"),
        ("## Oakford\nPopulation: 1.200", "Line 2: .* how many people"),
        ("## Oakford\nPopulation: 40 families", "Line 2: .* how many people"),
        ("Oakford (800): a town", "Line 1: I cannot tell what “800” is"),
        ("Oakford\n" + " " * 41 + "- deep", "Line 2 is indented"),
        ("Oakford: a town\n## Saltby\nA port.", "Line 1: .* whether “Oakford” is a place"),
        ("# Oakford\n## The Fleece\nAn inn.\n## The Green\nGeese.", "Line 1: .* whether Oakford is a place"),
        ("## The Wild Lands\nCold.\n## Oakford\nA town.", "Line 1: .* a place or a title"),
        ("0304 Oakford (village)", "Line 1: .* whether the number is part of the name"),
        ("## Hex 0304: Oakford", "Line 1: .* whether the number is part of the name"),
        ("## Oakford\n<!-- ## Saltby", "Line 2: .* Close it"),
    ],
)
def test_what_could_be_read_two_ways_is_refused(text, said):
    with pytest.raises(Refusal, match=said):
        places.read(text)


def test_the_advice_of_a_refusal_works():
    listed = "\n- Oakford: a town\n- Greyhill: barrows"
    assert list(read(f"# Greyvale (village){listed}")) == ["Greyvale"]
    assert list(read(f"# Greyvale Gazetteer{listed}")) == ["Oakford", "Greyhill"]
    assert list(read('## "Rumors"\nA town.\n## "Things to add"')) == ["Rumors", "Things to add"]


def test_a_plain_sentence_gives_a_population_or_links():
    text = """== Settlements ==
=== Varn ===
The capital, with a population of 12,000. It borders [[Kessel]] & [[Morrow|the old fort]].
=== Kessel ===
A mining town (pop. 1,800) founded in 1142.
=== Morrow ===
A hill fort of some 400 souls."""
    found = read(text)
    assert [each["population"] for each in found.values()] == ["12000", "1800", "400"]
    assert found["Varn"]["links"] == "Kessel, Morrow"


@pytest.mark.parametrize(
    ("prose", "remark"),
    [
        ("It once had a population of 900.", "only in its truth"),
        ("It has 12 monks.", "only in its truth"),
        ("It hides a cult of 40 souls.", "only in its truth"),
        ("A smugglers' road to Kessel runs under the hill.", "not linked to Kessel"),
        ("Secret: the cellar.\nLeads to Kessel.", "not linked to Kessel"),
    ],
)
def test_a_sentence_that_is_not_plain_stays_in_the_truth_and_is_pointed_to(prose, remark):
    varn, _ = places.read(f"## Varn\nTerrain: hills\n{prose}\n## Kessel\nTerrain: hills").places
    assert varn.details.keys() == {"terrain", "truth"}
    assert remark in varn.remarks[0]


def test_a_forums_marks_and_a_settlements_number_in_brackets_are_read():
    found = read("[b]Redhill[/b] (town, 900)\n[b]Stoke[/b] (village, 250) - [i]quiet[/i]\nEDIT: a typo")
    assert found["Stoke"]["truth"] == "quiet"
    assert {name: (each["terrain"], each["population"]) for name, each in found.items()} == {
        "Redhill": ("town", "900"),
        "Stoke": ("village", "250"),
    }


def test_a_number_in_brackets_a_path_and_a_line_of_tags_are_not_lost_in_silence():
    hollow, _ = places.read("1. Hag's Hollow - hamlet (60), path to Old Quarry\n2. Old Quarry - ruin").places
    assert ["“60” is only" in hollow.remarks[0], "not linked to Old Quarry" in hollow.remarks[1]] == [True, True]
    assert read("## Eel Marsh\n#wilderness\nFog.")["Eel Marsh"]["truth"] == "Tags: wilderness\nFog."


def test_a_ruler_a_tag_and_a_wikis_opening_sentence_are_named_in_the_preview():
    text = "'''The Amber Coast''' is a region.\n== Varn ==\nRuler: Bob\n== Kessel ==\nThe old seat. #capital"
    gazetteer = places.read(text)
    assert [each.name for each in gazetteer.places] == ["Varn", "Kessel"]
    assert "write “Owner: Bob”" in gazetteer.places[0].remarks[0]
    assert gazetteer.left_out == ["“The Amber Coast is a region.” (line 1)", "the tag #capital"]


def test_a_bare_number_and_a_sign_off_are_pointed_to():
    text = "[b]Lowfield[/b] - hamlet, 60\n[b]Scar[/b] - ruin, 2 days away\n\nTell me what I have missed!"
    lowfield, scar = places.read(text).places
    assert lowfield.remarks == ["“60” is only in its truth. To set its population, write “Population: …”."]
    assert scar.remarks == ["“Tell me what I have missed!” is kept in its truth. Is it about this place?"]
