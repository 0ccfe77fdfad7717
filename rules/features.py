"""The plain facts in which the games differ. Shared code asks these, and never which game it is."""

from dataclasses import dataclass


@dataclass(frozen=True, kw_only=True)
class Features:
    """What one game has, and what it calls things."""

    # As in “This campaign plays Realm”.
    name: str
    # Whether an item can be a weapon or armor, and so has a value and can be worn.
    arms: bool = False
    # Whether a talent can give a reroll, or ease casting in armor.
    special_talents: bool = False
    # Whether a character can lead, rally or cast in a battle.
    heroes: bool = False
    # Whether every PC has fate dice. If not, a campaign may switch them on.
    fate: bool = False
    # Whether a domain has people, prosperity, tax and a wage chart. If not, it is a treasury that every PC has.
    taxes: bool = True
    # Whether domains and battles stay off the GM's cards until they have made one.
    land_on_request: bool = False
    # Whether the game has rolls of its own from the sheet, with a bonus for spending both actions on one.
    sheet_rolls: bool = True
    # Whether a player proposes the extra numbers on their sheet. If not, the GM writes them.
    proposals: bool = False
    # Whether a roll can need a number of successes, and is settled without dice at a large modifier unless forced.
    difficulties: bool = False
    # Whether those who are down roll to live when a scene ends.
    death_saves: bool = False
    # Whether an attack waits for its target to resist it.
    resisting: bool = False
    # Whether a modifier is a number of dice.
    modifiers_are_dice: bool = False
    # What one roll from the sheet is called, and one of a character's extra numbers.
    roll_word: str = "roll"
    skill_word: str = "skill"
    # The numbers that a refusal gives as examples of what an effect can change.
    example_numbers: tuple[str, ...] = ()
    # The label of the box for a roll's difficulty.
    difficulty_word: str = "Successes needed"


FEATURES = {
    "demigod": Features(
        name="Demigod",
        land_on_request=True,
        proposals=True,
        difficulties=True,
        resisting=True,
        modifiers_are_dice=True,
        skill_word="ability",
        example_numbers=("XP",),
    ),
    "realm": Features(
        name="Realm",
        arms=True,
        special_talents=True,
        heroes=True,
        fate=True,
        death_saves=True,
        roll_word="check",
        example_numbers=("WP", "levy"),
    ),
    "custom": Features(
        name="a custom game", taxes=False, sheet_rolls=False, difficulties=True, difficulty_word="Total needed"
    ),
}
