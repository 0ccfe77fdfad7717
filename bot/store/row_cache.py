"""Caches the rows that a session has met, so that it asks the database nothing twice and can put off flushing.

Once the rows with certain values have been loaded, any row that has them now is one of those, or one that the
session has made or changed since. All of them are held here, so that question, and any narrower one, needs no SQL.
"""

from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Mapping
from contextlib import contextmanager
from functools import cache
from itertools import combinations
from operator import attrgetter
from typing import Any, TypeVar

from sqlalchemy import Select, bindparam, event, select
from sqlalchemy.orm import ORMExecuteState, Session
from sqlalchemy.orm.attributes import set_committed_value

from bot.store.models.base import Base, Row, column_types

R = TypeVar("R", bound=Row)
Table = tuple[type[Row], int]
"""One campaign's part of a table."""
Question = tuple[tuple[str, Any], ...]


@cache
def _matching(model: type[Row], columns: tuple[tuple[str, bool], ...]) -> Select[Any]:
    tests = (
        getattr(model, name).is_(None) if null else getattr(model, name) == bindparam(name) for name, null in columns
    )
    # Unordered, since for ORDER BY id SQLite would walk the campaign's whole primary key instead of an index.
    return select(model).where(model.campaign_id == bindparam("campaign_id"), *tests)


def having(rows: Iterable[R], where: Mapping[str, Any]) -> list[R]:
    for name, value in where.items():
        # A row's own dictionary is far quicker to ask than its attribute, but lacks a value that is left to default.
        rows = [row for row in rows if row.__dict__.get(name, value) == value and getattr(row, name) == value]
    return sorted(rows, key=attrgetter("id"))


def question_of(where: Mapping[str, Any]) -> Question:
    return tuple(sorted(where.items()))


def is_covered(question: Question, asked: set[Question]) -> bool:
    """Whether it has been asked, or a wider one has."""
    return question in asked or any(not asked.isdisjoint(combinations(question, n)) for n in range(len(question)))


class CachingSession(Session):
    """A session that caches rows. This one is for reading, and holds only the rows that `find` has given."""

    def __init__(self, *args: Any, **options: Any) -> None:
        super().__init__(*args, **options)
        self.held: dict[Table, dict[int, Any]] = defaultdict(dict)
        self._asked: dict[Table, set[Question]] = defaultdict(set)
        # Rows have changed behind the session's back, so from here on only the database knows.
        self.in_doubt = False

    def expect(self, model: type[Row], campaign_id: int, where: Mapping[str, Any]) -> None:
        """Fetch all these rows at once, if this transaction comes to ask anything of their table."""
        self.info.setdefault((model, campaign_id), []).append(question_of(where))

    def _learn_expected(self, model: type[Row], campaign_id: int) -> None:
        for question in sorted(self.info.pop((model, campaign_id), ()), key=len):
            self.learn(model, campaign_id, question)

    def find(self, model: type[R], campaign_id: int, where: Mapping[str, Any]) -> list[R]:
        """The campaign's rows with these values, oldest first."""
        self._learn_expected(model, campaign_id)
        self.learn(model, campaign_id, question_of(where))
        return having(self.held[model, campaign_id].values(), where)

    def find_one(self, model: type[R], campaign_id: int, row_id: int) -> R | None:
        held = self.held[model, campaign_id]
        if row_id not in held:
            self._learn_expected(model, campaign_id)
        if row_id not in held or self.in_doubt or self.deleted:
            self.learn(model, campaign_id, (("id", row_id),))
        row: R | None = held.get(row_id)
        return row

    def learn(self, model: type[Row], campaign_id: int, question: Question) -> None:
        held, asked = self.held[model, campaign_id], self._asked[model, campaign_id]
        if self.in_doubt or self.deleted:
            self.flush()
        if self.in_doubt:
            held.clear()
        elif is_covered(question, asked):
            return
        query = _matching(model, tuple((name, value is None) for name, value in question))
        found = self.scalars(query, dict(question, campaign_id=campaign_id), execution_options={"autoflush": False})
        held.update({row.id: row for row in found})
        asked.add(question)

    def learn_each(self, model: type[Row], campaign_id: int, column: str, values: Collection[int]) -> None:
        """Asks in one statement for the rows that have each of these values."""
        query = select(model).where(model.campaign_id == campaign_id, getattr(model, column).in_(values))
        self.held[model, campaign_id].update({row.id: row for row in self.scalars(query)})
        self._asked[model, campaign_id].update(((column, value),) for value in values)

    def trim(self) -> int:
        """Let go of the tables that nothing was asked of, and say how much is left."""
        for table in [each for each in self.held if not self._asked.get(each)]:
            for row in self.held.pop(table).values():
                self.expunge(row)
        return sum(map(len, self.held.values())) + sum(map(len, self._asked.values()))


class WritingSession(CachingSession):
    """The session for a write. It caches every row that it loads or is given, since any of them may be changed."""

    # While a scratch session has its connection, the database holds changes that this session must not see.
    is_suspended = False


@contextmanager
def scratch_session(session: CachingSession) -> Iterator[WritingSession]:
    """A second session that sees all that this one has done, in a savepoint that is always rolled back.

    The two share no rows, so what the first holds is still true afterwards.
    """
    if not isinstance(session, WritingSession):
        raise TypeError("Only a job that writes can try something and roll it back")
    _check_not_suspended(session)
    session.flush()
    with WritingSession(session.connection(), join_transaction_mode="create_savepoint") as scratch:
        session.is_suspended = True
        try:
            yield scratch
        finally:
            session.is_suspended = False


def _check_not_suspended(session: Session) -> None:
    if isinstance(session, WritingSession) and session.is_suspended:
        raise RuntimeError("A session cannot be used while its scratch session is open")


@event.listens_for(WritingSession, "do_orm_execute")
def _guard_statements(state: ORMExecuteState) -> None:
    _check_not_suspended(state.session)


@event.listens_for(WritingSession, "before_flush")
def _guard_flushes(session: WritingSession, *_: object) -> None:
    _check_not_suspended(session)


@event.listens_for(WritingSession, "loaded_as_persistent")
@event.listens_for(WritingSession, "transient_to_pending")
def _hold(session: WritingSession, row: object) -> None:
    if isinstance(row, Row):
        session.held[type(row), row.campaign_id][row.id] = row


@event.listens_for(WritingSession, "transient_to_pending")
def _fill_in(_: WritingSession, row: Base) -> None:
    """A column left to its default has no value on the row, and a later change to it would have no `before`.

    Rows that all give the same columns are also inserted by one statement.
    """
    for name in column_types(type(row)).keys() - vars(row).keys():
        set_committed_value(row, name, getattr(row, name))


@event.listens_for(WritingSession, "persistent_to_deleted")
@event.listens_for(WritingSession, "pending_to_transient")
def _let_go(session: WritingSession, row: object) -> None:
    if isinstance(row, Row):
        session.held[type(row), row.campaign_id].pop(row.id, None)


@event.listens_for(WritingSession, "do_orm_execute")
def _notice_bulk_changes(state: ORMExecuteState) -> None:
    if not state.is_select and isinstance(state.session, WritingSession):
        state.session.in_doubt = True


@event.listens_for(WritingSession, "after_soft_rollback")
def _notice_a_rollback(session: WritingSession, _: object) -> None:
    session.in_doubt = True
