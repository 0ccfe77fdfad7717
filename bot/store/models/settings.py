"""The settings that a GM can change for a campaign. Only the changed values are stored."""

from typing import Any, Literal

from pydantic import BaseModel, ConfigDict, Field

_TAXED = "demigod realm"


def _setting(default: Any, about: str, games: str = "", **bounds: Any) -> Any:
    return Field(default, description=about, json_schema_extra={"games": games}, **bounds)


class Settings(BaseModel):
    """Every campaign setting, with its default, its bounds and the description that a GM sees."""

    model_config = ConfigDict(frozen=True, extra="forbid")

    time_zone: str = _setting("UTC", "The time zone in which a GM types deadlines", max_length=60)
    reminder_hours: int = _setting(24, "How many hours before a deadline players are reminded", ge=1, le=168)
    reports: Literal["private", "public"] = _setting(
        "private", "Who reads a player's monthly report: they and the GMs (private), or everyone (public)"
    )

    ladder: Literal["whole", "top"] = _setting(
        "whole", "Which ranks need another ability one rank below them: all (whole), or the highest (top)", "demigod"
    )
    empty_tie: bool = _setting(False, "When on, an attack wins 1 victory if neither side rolls a success", "demigod")
    curse_penalty: Literal["curse", "scene"] = _setting(
        "curse",
        "Cursing costs 1 success on the rolls for that curse (curse), or on all in the scene (scene)",
        "demigod",
    )
    fate_dice: bool = _setting(False, "When on, each player's character has 3 fate dice to spend on rerolls", "demigod")
    both_actions_dice: int = _setting(2, "Extra dice for spending the whole month on one task", "demigod", ge=0, le=20)

    absorbed_hits: bool = _setting(
        True, "When on, a player's character at 0 wounds rolls to survive even a hit that does no damage", "realm"
    )
    monthly_healing: bool = _setting(True, "When on, wounds heal at the end of each turn", "realm")
    both_actions_bonus: int = _setting(
        20, "The bonus to a check for spending the whole month on one task", "realm", ge=0, le=100
    )

    working_share: int = _setting(50, "The percentage of a domain's people who work and pay tax", _TAXED, ge=0, le=100)
    starting_tax: int = _setting(50, "The tax rate that a new domain starts with, in percent", _TAXED, ge=0, le=100)
    starting_prosperity: int = _setting(
        100, "A new domain's prosperity. At 100 it earns the usual amount, and at 50 half", _TAXED, ge=0, le=200
    )
    fair_tax: int = _setting(
        50, "Tax above this rate lowers a domain's prosperity each turn, and tax below raises it", _TAXED, ge=0, le=100
    )
    prosperity_step: int = _setting(
        5, "Prosperity moves by 1 for every so many points off the fair tax. At 0 it stays put", _TAXED, ge=0, le=100
    )


def of_game(system: str) -> list[str]:
    """The names of the settings that apply to this game."""
    fields: dict[str, Any] = Settings.model_fields
    games = {name: field.json_schema_extra["games"].split() for name, field in fields.items()}
    return [name for name in games if system in games[name] or not games[name]]
