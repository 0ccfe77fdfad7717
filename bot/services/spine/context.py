"""The context that a service reads through: who is asking, their rights, and their campaign's rows."""

import re
from collections.abc import Collection, Iterable
from functools import cached_property
from typing import Any, TypeVar

from sqlalchemy import select

from bot.services.spine.caller import Caller
from bot.store import coin
from bot.store.models.audiences import PUBLIC, AudienceGroup, HasAudience
from bot.store.models.base import Named, Row
from bot.store.models.campaigns import Campaign, Member, System
from bot.store.models.characters import Character
from bot.store.row_cache import CachingSession
from rules import names
from rules.errors import Refusal
from rules.features import FEATURES, Features

R = TypeVar("R", bound=Row)
N = TypeVar("N", bound=Named)
A = TypeVar("A", bound=HasAudience)
Ref = int | str
"""A row's id from a button or a list, or its name from a command."""
Refs = Ref | list[int]
"""One or more rows: their ids, or their names with commas between."""

NOBODY = -2


class Context:
    """One caller's access to one campaign: their rights, and queries that cannot reach another campaign."""

    def __init__(
        self, session: CachingSession, caller: Caller, campaign: Campaign, member: Member | None = None
    ) -> None:
        self.session = session
        self.caller = caller
        self.now = caller.now
        self.campaign = campaign
        self.settings = campaign.settings_in_force
        self.member_id = member.id if member else NOBODY
        self.is_gm = bool(member and member.is_gm) or campaign.gm_role_id in caller.role_ids

    def need_gm(self, to: str) -> None:
        """Refuse unless the caller is a GM. `to` completes "Only a GM of this campaign can"."""
        if not self.is_gm:
            raise Refusal(f"Only a GM of this campaign can {to}.")

    def need_game(self, system: System, what: str) -> None:
        """Refuse unless the campaign plays this game.

        For a game's own commands. Shared code asks for a feature instead. Any advice that follows `what`, after a
        period or a colon, is for the other of Demigod and Realm.
        """
        if not self.features.sheet_rolls:
            what = re.split("[.:] ", what)[0]
        self.need_feature(self.campaign.system == system, what)

    @property
    def features(self) -> Features:
        return FEATURES[self.campaign.system]

    def need_feature(self, is_there: bool, what: str) -> None:
        if not is_there:
            raise Refusal(f"This campaign plays {self.features.name}, which has no {what}.")

    def as_a_player(self, member: Member | None = None) -> "Context":
        """A context for this member without GM rights or, with no member, for one who knows only what is public."""
        ctx = Context(self.session, self.caller, self.campaign, member)
        ctx.is_gm = False
        return ctx

    @cached_property
    def audiences(self) -> list[int]:
        """The ids of the audiences that the caller is in as a player."""
        groups = [group.id for group in self.all(AudienceGroup) if self.member_id in group.members]
        return [PUBLIC, self.member_id, *groups]

    def sees(self, audience: int) -> bool:
        """Whether the caller may see what is stored for this audience."""
        return self.is_gm or audience in (PUBLIC, self.member_id) or audience in self.audiences

    def known(self, character: Character, rows: Iterable[A]) -> list[A]:
        """The rows of a sheet that the caller may know of. Whoever runs a character knows them all."""
        return [row for row in rows if self.runs(character) or self.sees(row.audience)]

    def may_name(self, character: Character, row: HasAudience | None) -> bool:
        """Whether the answer may name a thing of the character's. None stands for one that is always their secret."""
        return self.runs(character) or (row is not None and self.sees(row.audience))

    def runs(self, character: Character) -> bool:
        """Whether the caller controls the character, as its player or as a GM."""
        return self.is_gm or character.member_id == self.member_id

    def use(self, row: R) -> R:
        """Note that the caller relied on this row, and return it. An action records such rows for undo."""
        return row

    def peek(self, model: type[R], row_id: int | None) -> R | None:
        """The row with this id, or None. It does not count as used."""
        return None if row_id is None else self.session.find_one(model, self.campaign.id, row_id)

    def get(self, model: type[R], row_id: int | None) -> R:
        """The row with this id, which counts as used. Refuses if it is gone."""
        row = self.peek(model, row_id)
        if row is None:
            raise Refusal(f"That {model.noun} is no longer there. /log shows what happened, and /inbox what is next.")
        return self.use(row)

    def all(self, model: type[R], **where: Any) -> list[R]:
        """The campaign's rows with these values, oldest first."""
        return self.session.find(model, self.campaign.id, where)

    def load(self, model: type[Row], **where: Any) -> None:
        """Have these rows fetched at once, so that asking for some of them, again and again, takes one statement."""
        self.session.expect(model, self.campaign.id, where)

    def load_each(self, model: type[Row], column: str, values: Collection[int]) -> None:
        """Like `load`, for only the rows with these values in a column. It suits a table that keeps growing."""
        self.session.learn_each(model, self.campaign.id, column, values)

    def first(self, model: type[R], **where: Any) -> R | None:
        return next(iter(self.all(model, **where)), None)

    def query(self, model: type[R], *tests: Any, newest: int | None = None) -> list[R]:
        """The campaign's rows that pass the tests: all of them in order, or the newest few, newest first."""
        query = select(model).where(model.campaign_id == self.campaign.id, *tests)
        order = model.id.desc() if newest else model.id
        return list(self.session.scalars(query.order_by(order).limit(newest)))

    def treasury(self, domain_id: int) -> int:
        return coin.treasury(self.session, self.campaign.id, domain_id)

    def load_treasuries(self) -> None:
        coin.load(self.session, self.campaign.id)

    def pick(self, model: type[N], typed: str, among: Iterable[N], advice: str = "") -> N:
        """The row whose name best matches what was typed, which counts as used."""
        return self.use(names.pick(model.noun, typed, {row.name: row for row in among}, advice))

    def remember(self, row: R) -> R:
        """Adds a row that has no audience and that the journal does not keep, such as a close's dice."""
        assert not isinstance(row, HasAudience)
        return insert(self, row)

    def user_id(self, member_id: int | None) -> int | None:
        member = self.peek(Member, member_id)
        return member.user_id if member else None


def named(rows: Iterable[N], name: str) -> N | None:
    """The row with this name, compared by `names.key`, or None."""
    wanted = names.key(name)
    return next((row for row in rows if names.key(row.name) == wanted), None)


def check_limit(rows: list[R], limit: int, what: str, adding: int = 1) -> None:
    """Refuse if adding to these rows would pass the limit."""
    if len(rows) + adding > limit:
        raise Refusal(f"The limit is {limit:,} {what}, and that would make {len(rows) + adding:,}.")


def insert(ctx: Context, row: R, former_id: int | None = None) -> R:
    """Give a new row its campaign and id, and add it to the session.

    This is for the spine. A service calls `Action.add`, which also gives the row its audience.
    """
    next_id = ctx.campaign.next_id()
    row.campaign_id = ctx.campaign.id
    row.id = former_id or next_id
    ctx.session.add(row)
    return row
