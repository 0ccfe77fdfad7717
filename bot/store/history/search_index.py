"""The full-text index of each campaign's log: FTS5 on SQLite, and a GIN index on PostgreSQL.

It maps terms to entry numbers. A term is a label, an underscore and a word, such as `gm_troll`, and has no other ASCII
punctuation. It is also found by any start of its word, such as `gm_tro`.

All of it can be made again from the journal, so its tables are not among the models. They are never exported or moved.
"""

from collections.abc import Collection, Mapping, Sequence
from functools import lru_cache

from sqlalchemy import BigInteger, column, delete, insert, select, table, text
from sqlalchemy.orm import Session

Query = Sequence[Sequence[str]]
"""Lists of terms. An entry is found if it has at least one term of every list."""

# For each campaign that has an index, the last entry in it.
PROGRESS = table("search_progress", column("campaign_id", BigInteger), column("last_entry", BigInteger))


def is_not_index_table(name: str | None, kind: str, _parents: object) -> bool:
    """Alembic's `include_name`, so that it compares only the other tables with the models."""
    return not (kind == "table" and str(name).startswith("search_"))


@lru_cache(maxsize=2048)
def _with_prefixes(term: str) -> str:
    word_starts = term.index("_") + 1
    return " ".join(term[:end] for end in range(word_starts, len(term) + 1))


class _SqliteIndex:
    """One FTS5 table for each campaign, with an entry's number as its rowid.

    FTS5 keeps deleted words in its segments until the whole table is rewritten. A table that is dropped is wiped from
    the file at once, and no other campaign's has to be touched.
    """

    def __init__(self, session: Session, campaign_id: int) -> None:
        self._connection = session.connection()
        self._name = f"search_terms_{campaign_id:d}"
        self._table = table(self._name, column("rowid"), column("terms"))

    def create(self) -> None:
        options = """content='', detail=none, columnsize=0, tokenize="ascii tokenchars '_'" """
        self._connection.execute(text(f"CREATE VIRTUAL TABLE {self._name} USING fts5(terms, {options})"))

    def drop(self) -> None:
        self._connection.execute(text(f"DROP TABLE IF EXISTS {self._name}"))

    def add(self, entries: Mapping[int, Collection[str]]) -> None:
        # Each prefix is stored as a term, since a prefix query in FTS5 reads all its matches before it gives the first.
        rows = [{"rowid": number, "terms": " ".join(map(_with_prefixes, terms))} for number, terms in entries.items()]
        self._connection.execute(insert(self._table), rows)

    def find(self, query: Query, before: int, limit: int) -> list[int]:
        clauses = [" OR ".join(f'"{term}"' for term in terms) for terms in query]
        match = " AND ".join(f"({clause})" for clause in clauses)
        entry = self._table.c.rowid
        found = select(entry).where(column(self._name).match(match), entry < before)
        return list(self._connection.scalars(found.order_by(entry.desc()).limit(limit)))


class _PostgresIndex:
    """One table for all campaigns, with a row for each entry.

    A GIN index gives all its matches, in no order, which is slow for a common word. So the nearest entries are read
    first, and GIN is asked only for what is rare among them.
    """

    _NEAREST = text("""
        SELECT entry FROM (
            SELECT entry, terms FROM search_terms WHERE campaign_id = :campaign_id AND entry < :before
            ORDER BY entry DESC LIMIT 5000
        ) AS nearest
        WHERE terms @@ CAST(:match AS tsquery) ORDER BY entry DESC LIMIT :limit
    """)
    _ANYWHERE = text("""
        WITH found AS MATERIALIZED (SELECT entry FROM search_terms WHERE terms @@ CAST(:match AS tsquery))
        SELECT entry FROM found WHERE entry < :before ORDER BY entry DESC LIMIT :limit
    """)
    _ADD = text("INSERT INTO search_terms VALUES (:campaign_id, :entry, array_to_tsvector(CAST(:terms AS text[])))")

    def __init__(self, session: Session, campaign_id: int) -> None:
        self._connection = session.connection()
        self._ours = {"campaign_id": campaign_id}
        # Every row has this among its terms, so that GIN alone can tell the campaigns apart.
        self._campaign_term = f"campaign_{campaign_id}"

    def create(self) -> None:
        """The table is already there."""

    def drop(self) -> None:
        self._connection.execute(text("DELETE FROM search_terms WHERE campaign_id = :campaign_id"), self._ours)

    def add(self, entries: Mapping[int, Collection[str]]) -> None:
        rows = [
            {**self._ours, "entry": number, "terms": [self._campaign_term, *terms]} for number, terms in entries.items()
        ]
        self._connection.execute(self._ADD, rows)

    def find(self, query: Query, before: int, limit: int) -> list[int]:
        clauses = [" | ".join(f"'{term}':*" for term in terms) for terms in query]
        clauses.append(f"'{self._campaign_term}'")
        match = " & ".join(f"({clause})" for clause in clauses)
        asked = {**self._ours, "match": match, "before": before, "limit": limit}
        found = list(self._connection.scalars(self._NEAREST, asked))
        if len(found) == limit:
            return found
        # The planner overrates how many rows a prefix matches, and would read the whole table instead of the index.
        self._connection.execute(text("SET LOCAL enable_seqscan = off"))
        return list(self._connection.scalars(self._ANYWHERE, asked))


def _index(session: Session, campaign_id: int) -> _SqliteIndex | _PostgresIndex:
    if session.connection().dialect.name == "sqlite":
        return _SqliteIndex(session, campaign_id)
    return _PostgresIndex(session, campaign_id)


def last_indexed(session: Session, campaign_id: int) -> int:
    """The number of the entry up to which the campaign is indexed, or 0."""
    return session.scalar(select(PROGRESS.c.last_entry).where(PROGRESS.c.campaign_id == campaign_id)) or 0


def _forget_progress(session: Session, campaign_id: int) -> None:
    session.connection().execute(delete(PROGRESS).where(PROGRESS.c.campaign_id == campaign_id))


def add(session: Session, campaign_id: int, entries: Mapping[int, Collection[str]]) -> None:
    """Index the entries that come next, given as the terms of each by its number, oldest first."""
    index = _index(session, campaign_id)
    if not last_indexed(session, campaign_id):
        # So a migration can have every index made again just by emptying `search_progress`.
        index.drop()
        index.create()
    index.add(entries)
    _forget_progress(session, campaign_id)
    session.connection().execute(insert(PROGRESS).values(campaign_id=campaign_id, last_entry=max(entries)))


def find(session: Session, campaign_id: int, query: Query, before: int, limit: int) -> list[int]:
    """The numbers of the newest matching entries below `before`. The campaign must have an index."""
    return _index(session, campaign_id).find(query, before, limit)


def drop(session: Session, campaign_id: int) -> None:
    """Remove the campaign's whole index."""
    _index(session, campaign_id).drop()
    _forget_progress(session, campaign_id)
