"""A SQL test for the journal entries that edit given columns of given rows.

It uses each database's own JSON functions, which are several times quicker than parsing every footprint in Python.
"""

from collections.abc import Sequence

from sqlalchemy import BigInteger, Text, TextClause, bindparam, text
from sqlalchemy.orm import Session

# A field is a column or, as in `skills.Climb`, a column and one key of its mapping.
_SQLITE = """
EXISTS (
    SELECT 1 FROM json_each(entries.footprint, '$.changes') AS change
    WHERE json_extract(change.value, '$.row') IN :edited_rows
    AND json_type(change.value, '$.before') = 'object'
    AND EXISTS (
        SELECT 1 FROM json_each(change.value, '$.after') AS field
        WHERE substr(field.key, 1, instr(field.key || '.', '.') - 1) IN :edited_columns
    )
)
"""
# PostgreSQL refuses to read JSON that spells a NUL. It also refuses to list the keys of JSON's null, hence the `->>`.
_POSTGRES = r"""
EXISTS (
    SELECT 1 FROM json_array_elements(CAST(replace(entries.footprint, '\u0000', '\u0001') AS json) -> 'changes') change
    WHERE CAST(change ->> 'row' AS bigint) IN :edited_rows
    AND json_typeof(change -> 'before') = 'object'
    AND EXISTS (
        SELECT 1 FROM json_object_keys(CAST(change ->> 'after' AS json)) AS field
        WHERE split_part(field, '.', 1) IN :edited_columns
    )
)
"""


def edits(session: Session, rows: Sequence[int], columns: Sequence[str]) -> TextClause:
    """For a query of entries. An entry that only makes or deletes one of the rows does not pass."""
    is_sqlite = session.get_bind().dialect.name == "sqlite"
    return text(_SQLITE if is_sqlite else _POSTGRES).bindparams(
        bindparam("edited_rows", list(rows), BigInteger, expanding=True),
        bindparam("edited_columns", list(columns), Text, expanding=True),
    )
