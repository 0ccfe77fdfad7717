"""The tables of Realm's magic: spells, who knows or is offered them, castings, and the Curse table."""

from dataclasses import dataclass
from operator import not_
from typing import Annotated, ClassVar, Literal

from pydantic import Field
from sqlalchemy import Index
from sqlalchemy.orm import Mapped, mapped_column

from bot.store.models.audiences import HasAudience, HasVenue
from bot.store.models.base import Count, GmText, Json, Moment, Name, Named, Number, Row, refers
from bot.store.models.characters import on_a_sheet
from bot.store.models.declared import GMS_ONLY, SHEET, TableMetadata
from rules import names
from rules.effects.values import ChangeNumbers, GainTrait
from rules.realm.magic import CastRoll, Severity


@dataclass(frozen=True)
class SpellEffects:
    """A spell's effects besides damage: how far it moves each number, and the conditions that it gives."""

    numbers: tuple[tuple[Name, Number], ...] = ()
    conditions: tuple[GainTrait, ...] = ()
    # Those that have a formula or an `if`. They are worked out when a casting takes hold, and then join the others.
    unworked: Annotated[tuple[ChangeNumbers | GainTrait, ...], Field(exclude_if=not_)] = ()


@dataclass(frozen=True)
class Enchantment:
    """The changes that one casting has made to one character. There are none until the spell works."""

    character_id: Count
    healed: Count = 0
    # The count of hits at 0 that the healing wiped.
    hits_at_zero: Count = 0
    moved: tuple[tuple[Name, Number], ...] = ()
    trait_ids: tuple[Count, ...] = ()


class Spell(Named):
    """A spell on the campaign's list, with its casting value and what it does."""

    __tablename__ = "spells"
    declared = GMS_ONLY
    noun: ClassVar[str] = "spell"

    casting_value: Mapped[Count]
    effect: Mapped[GmText] = mapped_column(default="")
    # Added to the d10, as a weapon's value is. None for a spell that does no damage.
    damage: Mapped[Number | None] = mapped_column(default=None)
    per_die: Mapped[Count] = mapped_column(default=0)
    does: Mapped[SpellEffects] = mapped_column(Json(SpellEffects), default=SpellEffects())
    lasting: Mapped[bool] = mapped_column(default=False)
    ease_in_armor: Mapped[bool] = mapped_column(default=False)

    def claims(self) -> set[str]:
        return {names.key(self.name)}


class WizardSpell(HasAudience):
    """The record that a wizard knows a spell, or has been offered it."""

    __tablename__ = "lore"
    declared = SHEET
    __table_args__ = (*on_a_sheet(), refers("spell_id", "spells"))

    character_id: Mapped[Count]
    spell_id: Mapped[Count]
    known: Mapped[bool] = mapped_column(default=True)

    def claims(self) -> set[str]:
        return {f"{self.character_id}/{self.spell_id}"}


class SpellOffer(Row):
    """A GM's offer of spells to a wizard, with how many of them the wizard may still pick."""

    __tablename__ = "offers"
    declared = TableMetadata(seen_by="player", on_sheet=False, owner="character_id")
    __table_args__ = on_a_sheet()
    noun: ClassVar[str] = "offer of spells"

    character_id: Mapped[Count]
    picks: Mapped[Count]
    since: Mapped[Moment]

    def claims(self) -> set[str]:
        return {str(self.character_id)}


class Casting(HasVenue):
    """One roll to cast a spell, or to dispel the casting named by `counters`."""

    __tablename__ = "castings"
    declared = GMS_ONLY
    __table_args__ = (
        refers("caster_id", "characters"),
        refers("target_id", "characters"),
        refers("spell_id", "spells"),
        refers("blow_id", "blows"),
        refers("counters", "castings"),
        Index(None, "campaign_id", "scene_id", "round"),
        Index(None, "campaign_id", "lasts"),
        Index(None, "campaign_id", "cursed"),
        Index(None, "campaign_id", "dispelled"),
        Index(None, "campaign_id", "counters"),
    )
    noun: ClassVar[str] = "spell"

    caster_id: Mapped[Count]
    spell_id: Mapped[Count]
    since: Mapped[Moment]
    cast: Mapped[CastRoll] = mapped_column(Json(CastRoll))
    target_id: Mapped[Count | None] = mapped_column(default=None)
    blow_id: Mapped[Count | None] = mapped_column(default=None)
    counters: Mapped[Count | None] = mapped_column(default=None)
    scene_id: Mapped[Count | None] = mapped_column(default=None)
    round: Mapped[Count] = mapped_column(default=0)
    # As the spell was written when it was cast.
    does: Mapped[SpellEffects] = mapped_column(Json(SpellEffects), default=SpellEffects())
    enchantments: Mapped[tuple[Enchantment, ...]] = mapped_column(Json(tuple[Enchantment, ...]), default=())
    # A lasting spell that is still in force.
    lasts: Mapped[bool] = mapped_column(default=False)
    # `contested`: the target has fallen since, so the GM decides whether a dispel takes the damage back.
    dispelled: Mapped[Literal["no", "yes", "contested"]] = mapped_column(default="no")
    # Whether its Curse waits for the GM's ruling.
    cursed: Mapped[bool] = mapped_column(default=False)
    # What came up on a table of the house rules for that ruling, written as effects.
    drawn: Mapped[GmText] = mapped_column(default="")


class CurseTableLine(Row):
    """One line of the GM's table for the Curse of the Magi."""

    __tablename__ = "mishaps"
    declared = GMS_ONLY

    severity: Mapped[Severity]
    text: Mapped[GmText]
