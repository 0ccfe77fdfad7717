"""The least that a durable bot can do: bare discord.py, and one ORM row committed for each command."""

import asyncio
import os
import secrets
from contextlib import nullcontext

import discord
from discord import app_commands
from sqlalchemy import BigInteger, event
from sqlalchemy.ext.asyncio import AsyncSession, create_async_engine
from sqlalchemy.orm import DeclarativeBase, Mapped, mapped_column

from tests.process.launch import point_at_the_standin, slow_the_disk


class Base(DeclarativeBase):
    pass


class Roll(Base):
    __tablename__ = "rolls"

    id: Mapped[int] = mapped_column(primary_key=True)
    user_id: Mapped[int] = mapped_column(BigInteger)
    what: Mapped[str]
    face: Mapped[int]


def tune_sqlite(engine):
    @event.listens_for(engine, "connect")
    def connect(connection, _):
        connection.isolation_level = None
        cursor = connection.cursor()
        cursor.execute("PRAGMA journal_mode=WAL")
        cursor.execute("PRAGMA synchronous=FULL")
        cursor.close()

    event.listen(engine, "begin", lambda connection: connection.exec_driver_sql("BEGIN IMMEDIATE"))


async def main():
    engine, lock = create_async_engine(os.environ["DATABASE_URL"]), nullcontext()
    if engine.name == "sqlite":
        tune_sqlite(engine.sync_engine)
        lock = asyncio.Lock()
    async with engine.begin() as connection:
        await connection.run_sync(Base.metadata.create_all)

    client = discord.AutoShardedClient(intents=discord.Intents(guilds=True), max_messages=None, shard_count=1)

    @app_commands.CommandTree(client).command()
    async def roll(interaction: discord.Interaction, what: str):
        row = Roll(user_id=interaction.user.id, what=what, face=secrets.randbelow(100) + 1)
        async with lock, AsyncSession(engine, expire_on_commit=False) as session, session.begin():
            session.add(row)
        await interaction.response.send_message(f"{what}: {row.face}\nLog #{row.id}")

    await client.start(os.environ["DISCORD_TOKEN"])


if __name__ == "__main__":
    point_at_the_standin()
    slow_the_disk()
    asyncio.run(main())
