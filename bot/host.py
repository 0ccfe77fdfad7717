"""Runs the bot as a process: starting up, explaining why it cannot, logging, the health file and a clean stop."""

import asyncio
import contextlib
import gc
import logging
import signal
import sqlite3
import sys
import time
import traceback
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import aiohttp
import discord
from sqlalchemy import select

from bot.client import Turnwright, create_bot
from bot.config import Config
from bot.store import migrate
from bot.store.database import read_url
from bot.store.models.campaigns import InstallationFact
from rules.errors import Refusal

log = logging.getLogger(__name__)

HEARTBEAT_SECONDS = 5
HEALTHY_FOR_SECONDS = 60
CONNECT_SECONDS = 60


class RedactingFormatter(logging.Formatter):
    """Logs an exception's type and traceback but not its message, which may quote a secret order or a token."""

    def formatException(self, ei: Any) -> str:  # noqa: N802
        error = ei[1]
        parts: list[str] = []
        while error is not None and len(parts) < 5:
            code = (
                getattr(error, "sqlite_errorname", None)
                or getattr(error, "sqlstate", None)
                or getattr(error, "errno", None)
            )
            parts.append(f"{''.join(traceback.format_tb(error.__traceback__))}{type(error).__name__} {code or ''}")
            error = error.__cause__
        return "\ncaused by\n".join(parts)


def start_logging(level: str) -> None:
    handler = logging.StreamHandler(sys.stderr)
    handler.setFormatter(RedactingFormatter("%(asctime)s %(levelname)s %(name)s: %(message)s"))
    # The libraries' own debug and info lines hold whole payloads and interaction tokens.
    logging.basicConfig(level=logging.WARNING, handlers=[handler], force=True)
    logging.getLogger("bot").setLevel(level)
    discord.VoiceClient.warn_nacl = discord.VoiceClient.warn_dave = False


def _log_stray(_: asyncio.AbstractEventLoop, context: dict[str, Any]) -> None:
    """Log a task that failed unwatched. asyncio's own report would quote the exception's message."""
    log.error("A background task failed", exc_info=context.get("exception"))


@contextlib.contextmanager
def opening_the_database() -> Iterator[None]:
    """Turn any failure to open the database into a refusal that says what to check."""
    try:
        yield
    except Refusal:
        raise
    except Exception as error:  # noqa: BLE001 - each driver raises its own kinds while connecting
        cause = getattr(error, "orig", None) or error
        reason = str(cause).splitlines()[0] if str(cause) else type(cause).__name__
        raise Refusal(
            f"The database could not be opened ({reason}). "
            "Check DATABASE_URL, and that its folder exists or its server is running."
        ) from None


@contextlib.contextmanager
def _shard_locks(config: Config) -> Iterator[None]:
    """On SQLite, hold a lock file for each shard, and refuse if another process has one.

    Two bots on one shard would each send every post. The system drops these locks however the process ends.
    """
    url = read_url(config.database_url)
    with contextlib.ExitStack() as held:
        to_lock = config.shards.ids if url.get_backend_name() == "sqlite" else ()
        for shard in to_lock:
            with opening_the_database():
                lock = sqlite3.connect(f"{Path(str(url.database)).resolve()}.{shard}.lock", timeout=0)
                held.callback(lock.close)
                try:
                    lock.execute("PRAGMA journal_mode=OFF")
                    lock.execute("BEGIN EXCLUSIVE")
                except sqlite3.OperationalError as error:
                    if error.sqlite_errorcode != sqlite3.SQLITE_BUSY:
                        raise
                    raise Refusal(
                        "Another Turnwright is already running on this database. Stop that one first."
                    ) from None
        yield


async def _log_in(bot: discord.Client, token: str) -> None:
    try:
        async with asyncio.timeout(CONNECT_SECONDS):
            await bot.login(token)
    except (discord.LoginFailure, ValueError):
        raise Refusal(
            "Discord rejected DISCORD_TOKEN. In the developer portal, open your application's Bot page, "
            "press Reset Token, and put the new one in .env."
        ) from None
    except (aiohttp.ClientError, OSError, discord.DiscordServerError):
        raise Refusal("Discord could not be reached. Check this machine's connection, and start again.") from None
    except discord.HTTPException as error:
        raise Refusal(
            f"Discord refused to let the bot start (status {error.status}, error {error.code}). Try again later."
        ) from None


async def _heartbeat(bot: Turnwright, file: Path | None) -> None:
    """Look for notices that the command line has written, and touch the file while Discord and the database answer."""
    await bot.wait_until_ready()
    while True:
        bot.courier.wake()
        bot.reader.forget_old_messages()
        try:
            if file and not any(shard.is_closed() for shard in bot.shards.values()):
                await bot.database.read(lambda db: db.scalar(select(InstallationFact.name).limit(1)))
                await asyncio.to_thread(file.touch)
        except Exception:
            log.exception("The health check failed")
        await asyncio.sleep(HEARTBEAT_SECONDS)


def is_healthy(file: Path) -> bool:
    return file.is_file() and time.time() - file.stat().st_mtime < HEALTHY_FOR_SECONDS


def tune_garbage_collector() -> None:
    """Make garbage collection cheaper, once everything has been loaded."""
    # What is loaded by now stays for good, so the collector need not go through it again and again.
    gc.collect()
    gc.freeze()
    # At the default pace, a long export spends a sixth of its time having its own rows looked over. The older
    # generation is swept sooner to match, or garbage would pile up there.
    gc.set_threshold(5_000, 2)


async def _has_message_content(token: str) -> bool:
    """Whether the application has the Message Content intent. Discord shuts out a bot that asks for it without."""
    async with discord.Client(intents=discord.Intents(guilds=True)) as asking:
        await _log_in(asking, token)
        flags = asking.application_flags
    return flags.gateway_message_content or flags.gateway_message_content_limited


async def _connect(config: Config, token: str, closing: contextlib.AsyncExitStack) -> None:
    """Runs the bot until it fails or is cancelled. `closing` shuts it down."""
    with opening_the_database():
        await migrate.upgrade(read_url(config.database_url), discord.utils.utcnow(), config.backups_kept)
    reads = await _has_message_content(token)
    if not reads:
        log.info("The Message Content intent is off, so /story cannot read ordinary messages")
    bot = create_bot(config.database_url, shards=config.shards, backups_kept=config.backups_kept, reads_messages=reads)
    await closing.enter_async_context(bot)
    closing.push_async_callback(_stop_listening, bot)
    with opening_the_database():
        await _log_in(bot, token)
    tune_garbage_collector()
    beating = asyncio.create_task(_heartbeat(bot, config.health_file))
    try:
        await bot.connect()
    except discord.PrivilegedIntentsRequired:
        raise Refusal("The Message Content intent has just been turned off. Start again, to run without it.") from None
    except discord.ConnectionClosed as closed:
        advice = {
            4004: "Check DISCORD_TOKEN.",
            4011: "The bot is in too many servers for one shard: raise SHARD_COUNT.",
        }
        raise Refusal(f"Discord closed the connection with code {closed.code}. {advice.get(closed.code, '')}") from None
    finally:
        beating.cancel()
        if config.health_file:
            with contextlib.suppress(OSError):
                config.health_file.unlink()


async def _stop_listening(bot: Turnwright) -> None:
    """Disconnect from the gateway before shutting down.

    A command that came in during the last moments could be carried out and never answered.
    """
    with contextlib.suppress(TimeoutError):
        async with asyncio.timeout(1):
            await asyncio.gather(*(shard.disconnect() for shard in bot.shards.values()))


def stop_signal() -> asyncio.Event:
    """An event that is set by SIGTERM or Ctrl+C."""
    stop = asyncio.Event()
    loop = asyncio.get_running_loop()
    for number in (signal.SIGTERM, signal.SIGINT):
        signal.signal(number, lambda *_: loop.call_soon_threadsafe(stop.set))
    return stop


async def serve(config: Config) -> None:
    stop = stop_signal()
    try:
        with _shard_locks(config):
            await _serve(config, stop)
    except Exception as fault:
        # Docker restarts at once, and Discord resets a token that connects 1,000 times in a day.
        if config.fault_wait_seconds:
            cause = fault if isinstance(fault, Refusal) else f"The bot failed with {type(fault).__name__}."
            log.error("%s Waiting %d seconds before exiting.", cause, config.fault_wait_seconds)
            with contextlib.suppress(TimeoutError):
                await asyncio.wait_for(stop.wait(), config.fault_wait_seconds)
        raise


async def _serve(config: Config, stop: asyncio.Event) -> None:
    token = config.discord_token.get_secret_value().strip()
    if not token:
        raise Refusal(
            "DISCORD_TOKEN is not set. Copy .env.example to .env and put your bot's token in it; the README says "
            "how to get one. To look around without a token, run: turnwright demo"
        )
    asyncio.get_running_loop().set_exception_handler(_log_stray)
    async with contextlib.AsyncExitStack() as closing:
        running = asyncio.create_task(_connect(config, token, closing))
        stopping = asyncio.create_task(stop.wait())
        await asyncio.wait((running, stopping), return_when=asyncio.FIRST_COMPLETED)
        stopping.cancel()
        if running.done():
            running.result()
        log.info("Shutting down")
        running.cancel()
