"""Checks that what the writer keeps in memory is just what a fresh session would read."""

from sqlalchemy import select

from bot.store.models.base import column_types


def differences(session):
    for (model, campaign_id), held in session.held.items():
        table = model.__table__
        stored = session.connection().execute(select(table).where(table.c.campaign_id == campaign_id)).mappings()
        stored = {row["id"]: row for row in stored}
        for row_id, row in held.items():
            for name in column_types(model):
                if row_id not in stored or getattr(row, name) != stored[row_id][name]:
                    yield f"{table.name}.{name} of row {row_id} is remembered as {getattr(row, name)!r}"
        for question in session._asked[model, campaign_id]:
            for row_id in stored.keys() - held.keys():
                if all(stored[row_id][name] == value for name, value in question):
                    yield f"row {row_id} of {table.name} is missing from the answer to {question}"


async def check(table):
    return await table.env.bot.database.write(table.guild.id, lambda session: list(differences(session)))
