"""The `turnwright` command. Each subcommand imports what it needs, so that the quick ones start quickly."""

import asyncio
import contextlib
import threading
from collections.abc import Iterator
from enum import StrEnum
from pathlib import Path
from typing import Annotated

import typer

from bot import console
from bot.services.spine.progress import WorkProgress
from rules.errors import Refusal

app = typer.Typer(
    help="A Discord bot for play-by-post tabletop campaigns.",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
)
Id = Annotated[int, typer.Option(min=1, max=2**63 - 1)]
PROGRESS_EVERY = 2


class System(StrEnum):
    """The games that the demo can show."""

    demigod = "demigod"
    realm = "realm"
    custom = "custom"


@contextlib.contextmanager
def _without_tracebacks() -> Iterator[None]:
    """Turn a refusal or an OS error into one plain message and a non-zero exit."""
    try:
        yield
    except (Refusal, OSError) as problem:
        typer.echo(str(problem), err=True)
        raise typer.Exit(1) from None


@contextlib.contextmanager
def _showing_progress() -> Iterator[WorkProgress]:
    """Print progress on stderr once the work has gone on for a while. A thread does it, as the work seldom pauses."""
    progress = WorkProgress()
    over = threading.Event()

    def show() -> None:
        while not over.wait(PROGRESS_EVERY):
            if step := progress.step:
                typer.echo(f"{step.doing}: {step.done / step.total:.0%}" if step.total else step.doing, err=True)

    showing = threading.Thread(target=show)
    showing.start()
    try:
        yield progress
    finally:
        over.set()
        showing.join()


@app.callback()
def _before_any_command() -> None:
    console.allow_any_character()


@app.command()
def run() -> None:
    """Run the bot, with DISCORD_TOKEN and DATABASE_URL from the environment or .env."""
    from bot import config, host

    with _without_tracebacks():
        settings = config.load()
        host.start_logging(settings.log_level)
        asyncio.run(host.serve(settings))


@app.command()
def demo(
    system: Annotated[System | None, typer.Option(help="Which game to show. Demigod if left out.")] = None,
    transcript: Annotated[
        bool, typer.Option("--transcript", help="Play a short game of each in the terminal instead.")
    ] = False,
    empty: Annotated[bool, typer.Option("--empty", help="Start with no campaign, as a new GM would.")] = False,
    port: Annotated[int, typer.Option(min=0, max=65535, help="A port on this machine. Any free one if left out.")] = 0,
) -> None:
    """Take a tour of the real bot in a simulated Discord. It needs no token, and keeps nothing."""
    with _without_tracebacks(), contextlib.suppress(KeyboardInterrupt):
        try:
            from bot.demo import stage
        except ModuleNotFoundError:
            raise Refusal('The demo needs an extra. In the project\'s folder, run: pip install ".[demo]"') from None
        if transcript:
            systems = [system] if system else list(System)
            for each in systems:
                asyncio.run(stage.transcript(each.value, typer.echo))
        elif empty:
            asyncio.run(stage.serve(None, port, typer.echo))
        else:
            asyncio.run(stage.serve((system or System.demigod).value, port, typer.echo))


@app.command()
def chart(file: Path) -> None:
    """Show how a wage chart (Role, Day wage, Days) is read, from a CSV or XLSX file."""
    from bot.services.parsing.wage_chart import MAX_BYTES, read_chart

    with _without_tracebacks(), file.open("rb") as opened:
        for wage in read_chart(opened.read(MAX_BYTES + 1)):
            typer.echo(wage)


@app.command()
def backup(
    file: Annotated[Path | None, typer.Argument(help="Where to put it. In the backups folder if left out.")] = None,
) -> None:
    """Copy the SQLite database. It is safe while the bot runs."""
    from bot import config, operations

    with _without_tracebacks():
        typer.echo(operations.back_up(config.load(), file))


@app.command()
def campaigns() -> None:
    """List the campaigns: id, server, game and name."""
    from bot import config, operations

    with _without_tracebacks():
        for each in operations.campaigns(config.load()):
            typer.echo(f"{each.id}\t{each.guild_id}\t{each.system}\t{each.name}")


@app.command()
def export(campaign: str, file: Path) -> None:
    """Save a campaign, given by name or id, as a JSON file."""
    from bot import config, operations

    with _without_tracebacks(), _showing_progress() as progress:
        operations.export(config.load(), campaign, file, progress)


@app.command("import")
def import_campaign(files: list[Path], guild: Id, channel: Id, gm: Id) -> None:
    """Make a new campaign from an export, or all its parts. Give the Discord ids of its server, channel and GM."""
    from bot import config, operations

    with _without_tracebacks():
        with _showing_progress() as progress:
            said = operations.import_campaign(config.load(), files, guild, channel, gm, progress)
        typer.echo(said)


@app.command()
def erase(user: Annotated[int, typer.Argument(min=1, max=2**63 - 1, help="Their Discord id.")]) -> None:
    """Erase one person's data from every server."""
    from bot import config, operations

    with _without_tracebacks():
        typer.echo(f"Servers erased from: {operations.erase(config.load(), user)}")


@app.command()
def move(url: str) -> None:
    """Copy the whole database into an empty one, such as a PostgreSQL URL. Stop the bot first."""
    from bot import config, operations

    with _without_tracebacks():
        typer.echo(f"Campaigns copied: {operations.move(config.load(), url)}")


@app.command()
def health() -> None:
    """Exit with 0 if the running bot has lately reached both Discord and its database. Needs HEALTH_FILE."""
    from bot import config, host

    with _without_tracebacks():
        file = config.load().health_file
        if not file:
            raise Refusal("Set HEALTH_FILE, both here and for the bot.")
        if not host.is_healthy(file):
            raise Refusal("Not healthy.")
        typer.echo("Healthy.")
