"""Looks up the roles on the campaign's wage chart, with their pay and how they fight."""

import re
from collections.abc import Iterable, Mapping

from bot.services.spine.context import Context
from bot.store.models.wages import Profiles, WageChart
from rules import names
from rules.economy.wages import LABORER, WAGES, Wage
from rules.war.troops import PROFILES, TroopProfile


def role_key(role: str) -> str:
    return names.key(role).replace("labourer", LABORER)


def wages(ctx: Context) -> Mapping[str, Wage]:
    """The campaign's wage chart by role key, or the default one. A game without tax starts with none."""
    chart = ctx.first(WageChart)
    default = WAGES if ctx.features.taxes else ()
    return {role_key(wage.role): wage for wage in (chart.wages if chart else default)}


def fighters(roles: Iterable[str], own: Profiles) -> dict[str, TroopProfile]:
    """The roles that fight. A Skill of 0 takes a profile away."""
    known = {**PROFILES, **own}
    return {role: known[role] for role in roles if role in known and known[role].skill}


def profiles(ctx: Context) -> dict[str, TroopProfile]:
    """The battle profile of each role on the chart that fights."""
    chart = ctx.first(WageChart)
    return fighters(wages(ctx), chart.profiles if chart else {})


def find_role(ctx: Context, typed: str) -> str | None:
    """The key of a role on the chart, which may be typed in the plural."""
    chart = wages(ctx)
    key = role_key(typed)
    singulars = (key, key.removesuffix("s"), re.sub("ies$", "y", key), re.sub(r"men\b", "man", key))
    return next((each for each in singulars if each in chart), None)
