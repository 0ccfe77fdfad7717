"""The settings that a GM can change for a campaign. Only the changed values are stored."""

from typing import Any, Literal

from pydantic import BaseModel, ConfigDict, Field

_TAXED = "demigod realm"


def _setting(default: Any, about: str, games: str = "", **bounds: Any) -> Any:
    return Field(default, description=about, json_schema_extra={"games": games}, **bounds)


class Settings(BaseModel):
    """Every campaign setting, with its default, its bounds and the description that a GM sees."""

    model_config = ConfigDict(frozen=True, extra="forbid")

    ladder: Literal["whole", "top"] = _setting(
        "whole", "Whether every step of the ladder is held to 1, or only the top one", "demigod"
    )
    empty_tie: bool = _setting(False, "0 successes against 0 scores a victory", "demigod")
    curse_penalty: Literal["curse", "scene"] = _setting(
        "curse", "A curse costs a success on rolls toward it, or on every roll for the rest of the scene", "demigod"
    )
    fate_dice: bool = _setting(False, "Characters have fate dice, as in Realm", "demigod")
    both_actions_dice: int = _setting(2, "Extra dice for both actions on one task", "demigod", ge=0, le=20)

    absorbed_hits: bool = _setting(True, "A fully absorbed hit still calls for Heroic Fortitude", "realm")
    monthly_healing: bool = _setting(True, "Closing a turn restores wounds", "realm")
    both_actions_bonus: int = _setting(20, "The bonus for both actions on one task", "realm", ge=0, le=100)

    reports: Literal["private", "public"] = _setting("private", "Who may read situation reports")
    working_share: int = _setting(50, "The percentage of a population that works", _TAXED, ge=0, le=100)
    starting_tax: int = _setting(50, "A new domain's tax rate", _TAXED, ge=0, le=100)
    starting_prosperity: int = _setting(100, "A new domain's prosperity", _TAXED, ge=0, le=200)
    fair_tax: int = _setting(50, "The tax rate at which prosperity holds still", _TAXED, ge=0, le=100)
    prosperity_step: int = _setting(
        5, "Points of tax that move prosperity by 1; 0 holds it still", _TAXED, ge=0, le=100
    )
    time_zone: str = _setting("UTC", "The zone in which deadlines are typed", max_length=60)
    reminder_hours: int = _setting(24, "How long before a deadline the reminder goes out", ge=1, le=168)


def of_game(system: str) -> list[str]:
    """The names of the settings that apply to this game."""
    fields: dict[str, Any] = Settings.model_fields
    games = {name: field.json_schema_extra["games"].split() for name, field in fields.items()}
    return [name for name in games if system in games[name] or not games[name]]
