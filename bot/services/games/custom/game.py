"""The custom game as the shared services see it. Its sheet has no numbers of its own, and it has no other part."""

from collections.abc import Sequence

from bot.services.economy import domains
from bot.services.games import parts
from bot.services.spine.action import Action
from bot.services.spine.context import Context
from bot.services.spine.view_models import ViewModel
from bot.services.table import house_rules
from bot.services.table.private_changes import PublicCopies
from bot.store.models.characters import Character
from bot.store.models.items import Item
from bot.store.models.journal import Values
from bot.store.models.settings import Settings
from bot.store.models.traits import Trait
from rules import names
from rules.changes import ChangeResult, Changes


class CustomSheet(ViewModel):
    """A character's gear, talents and conditions, as far as the reader may know of them."""

    character: Character
    items: Sequence[Item]
    traits: Sequence[Trait]
    treasury: int | None


class _Sheets(parts.Sheets):
    def begin(self, character: Character, /) -> None:
        return

    def set_numbers(self, act: Action, character: Character, typed: Changes, new: bool, /) -> list[ChangeResult]:
        """Whatever is not on the page is no number at all."""
        for name in typed:
            known = (each.name for each in house_rules.page(act).numbers.values())
            advice = f"{house_rules.number_list(act)} The GM adds them in /campaign rules."
            raise names.unknown("number", name, known, advice)
        return []

    choose = set_numbers

    def number_names(self, ctx: Context, character: Character, /) -> list[str]:
        return []

    def view(self, ctx: Context, character: Character, /) -> CustomSheet:
        gear = ctx.known(character, ctx.all(Item, character_id=character.id))
        if not ctx.runs(character):
            gear = list(map(PublicCopies(ctx, gear).of, gear))
        traits = ctx.known(character, ctx.all(Trait, character_id=character.id))
        treasury = domains.treasury_of(ctx, character) if character.is_pc and ctx.runs(character) else None
        return CustomSheet(character, gear, traits, treasury)

    def stat_line(self, character: Character, /) -> str:
        return ""

    def status_line(self, ctx: Context, character: Character, /) -> str:
        borne = ctx.known(character, ctx.all(Trait, character_id=character.id))
        return " · ".join(each.name for each in borne if each.ends)

    def to_spend(self, ctx: Context, character: Character, /) -> list[str]:
        is_free = character.standing != "approved" and not character.frozen
        return ["stats"] if is_free and house_rules.page(ctx).numbers else []

    def judge(self, character: Values, belongings: Sequence[Values], settings: Settings, /) -> dict[str, bool]:
        return {}

    def rest(self, act: Action, character: Character, /) -> None:
        act.need_feature(False, "rests. /gm set changes any number")


CUSTOM = parts.Game(
    sheets=_Sheets(),
    months=parts.Months(),
    examples=parts.Examples(
        stats="",
        about_stats="",
        npcs="The Baron\nThe Abbess",
        bonuses="good maps +2",
        effects="treasury -5 for Bribes\nholding Market\nitem Signet ring\nproject Wall +1",
    ),
)
