"""Gazetteers from a spreadsheet or a map generator."""

import pytest

from bot.services.parsing.gazetteer import places
from rules.errors import Refusal
from tests.parsing.test_gazetteer_notes import read


@pytest.mark.parametrize(
    "text",
    [
        'Burg,Population\nOakford,"1,200"\nSaltby,80',
        "Id\tSettlement Name\tPop. (est.)\n1\tOakford\t1200\n\n2\tSaltby\t80\n\tTotal\t1280",
        "Towns of the Reach;;\n;;\nInhabitants;Town;\n1 200;Oakford;\n80;Saltby;",
        "| Settlement | Pop |\n|:-|-:|\n| **Oakford** | 1,200 |\n\n| [[Saltby|the port]] | 80 |\n| **Total** | 1,280 |",
        "# The Reach\n## North\nCity | Residents\nOakford | 1.2k\n## South\n```csv\nplace,population\nSaltby,80\n```",
        "# Exported: 2027-01-02\n# Source: a generator\nBurg,Population\nOakford,1200\nSaltby,80",
        "Yearly report,\n,\nBurg,Population\nOakford,1200\nSaltby,80",
        "Name      Population\nOakford   1,200\nName      Population\nSaltby    80",
    ],
)
def test_each_row_is_a_place_with_its_population(text):
    assert read(text) == {"Oakford": {"population": "1200"}, "Saltby": {"population": "80"}}


def test_other_columns_go_into_the_truth_and_a_generators_own_are_left_out():
    text = (
        "Id,Burg,Province,State,Population,X,Y,Port,Emblem,Preview link\n"
        '1,St. Anne,"Wend, North",Aldia,87,512,300.1,,"{""t1"":""or""}",https://maps.example/?a=1'
    )
    assert read(text) == {"St. Anne": {"population": "87", "truth": "Province: Wend, North\nState: Aldia"}}
    assert places.read(text).left_out == ["the columns Id, X, Y, Emblem and Preview link"]


def test_a_name_column_wins_over_a_location_and_a_terrain_over_a_type():
    details = {"terrain": "hills", "truth": "Location: North\nType: town"}
    assert read("Location,Name,Type,Terrain\nNorth,Oakford,town,hills") == {"Oakford": details}


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ("Ort,Population\nOakford,200", "Line 1: .* which column has the places' names"),
        ("Town,City,Population\nOakford,Aldia,200", "Line 1: .* “Town” or “City”"),
        ("Burg,Population (thousands)\nOakford,2", "Line 1: .* not counted in people"),
        ("Burg,Urban Population\nOakford,2", "Line 1: .* Did you mean population"),
        ("Burg,Population\nOakford,1,200", "Line 2: This row has 3 cells"),
        ("Burg,Population,Notes\nOakford,1,200", "Line 2: “1,200” could be one number or two cells"),
        ("| Burg | Pop |\n|-|-|\n| Oakford | 1 | 200 |", "Line 3: This row has 3 cells"),
        ("Burg,Population\nOakford,200\nMade by a generator", "Line 3: .* does not fill"),
        ("Burg,Population\n,200", "Line 2: .* cannot be empty"),
        ("Burg,Population\nOakford (ruined),200", "Line 2: I cannot place"),
        ("Burg,Population\nOakford,200\nOakford,80", "Line 3: Oakford is already on line 2"),
        ("Oakford\t200", "Line 1: I cannot tell what “200” is"),
    ],
)
def test_a_table_that_could_be_misread_is_refused(text, said):
    with pytest.raises(Refusal, match=said):
        places.read(text)
