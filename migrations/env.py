"""Runs on the bot's own connection. Alembic's command line gets scratch.db, for writing and checking."""

from typing import Any, Literal

from alembic import context
from sqlalchemy import Connection, TypeDecorator, create_engine

from bot.store.history.search_index import is_not_index_table
from bot.store.tables import metadata


def render_item(kind: str, item: Any, _: object) -> str | Literal[False]:
    """A migration names the stored type, never one of ours, which a later release may change."""
    return f"sa.{type(item.impl).__name__}()" if kind == "type" and isinstance(item, TypeDecorator) else False


def run(connection: Connection) -> None:
    context.configure(
        connection=connection,
        target_metadata=metadata,
        render_as_batch=True,
        render_item=render_item,
        include_name=is_not_index_table,
    )
    with context.begin_transaction():
        context.run_migrations()


if given := context.config.attributes.get("connection"):
    run(given)
else:
    with create_engine("sqlite:///scratch.db").begin() as scratch:
        run(scratch)
