"""The `jumpzone` command."""

import asyncio
import logging
import random
import signal
import socket
from collections.abc import Awaitable, Callable, Coroutine
from contextlib import suppress
from errno import EADDRINUSE
from pathlib import Path
from typing import Annotated, Any

import discord
import typer

from bot.app import create_bot, invite_link
from bot.hosting import checking, logs, startup, tuning
from bot.hosting.backups import daily_backups
from bot.hosting.doctor import Verdict, examine
from bot.hosting.faults import sentence_for
from bot.hosting.settings import BadSetting, Settings
from rules.service import privacy
from rules.service.referee import Referee
from rules.store import backups
from rules.store.database import sqlite_files
from rules.store.store import Store
from rules.wording import count

log = logging.getLogger(__name__)

# Tracebacks with local variables would print the token.
app = typer.Typer(no_args_is_help=True, add_completion=False, pretty_exceptions_enable=False)

_LARGEST_ID = 2**63 - 1


def _run(work: Coroutine[Any, Any, None]) -> None:
    """Ctrl+C or SIGTERM lets the work clean up, and then raises `KeyboardInterrupt`."""
    # A job started in the background inherits an ignored SIGINT, which asyncio would leave so.
    signal.signal(signal.SIGINT, signal.default_int_handler)
    signal.signal(signal.SIGTERM, lambda *_: signal.raise_signal(signal.SIGINT))
    asyncio.run(work)


def _host(job: Callable[[Settings], Awaitable[None]]) -> None:
    """Do a job with the host's settings. A failure is one sentence, or else goes to the log."""

    async def work() -> None:
        try:
            settings = Settings.read()
            logs.start_logging(settings.secrets)
            await job(settings)
        except typer.Exit:
            raise
        except Exception as error:
            if sentence := sentence_for(error):
                typer.echo(sentence, err=True)
            else:
                log.exception("Jumpzone has failed")
            raise typer.Exit(1) from None

    _run(work())


@app.command()
def run() -> None:
    """Connect to Discord with DISCORD_TOKEN, from the environment or .env."""
    with suppress(KeyboardInterrupt):
        _host(_serve)


async def _serve(settings: Settings) -> None:
    token, outages = settings.token, startup.Outages()
    tuning.favour_the_event_loop()

    async def attempt() -> None:
        """With a new bot each time, since a client can log in only once."""
        url = settings.database_url.get_secret_value()
        async with create_bot(url, shard=settings.shard) as bot:
            await bot.store.open()  # A fault on this machine is found without troubling Discord.
            await outages.log_in(bot, token)
            await startup.ration_logins(bot)
            await bot.dispatcher.referee.sessions.warm_up()
            logs.log_routine_news()
            typer.echo(f"Invite the bot to a server with {invite_link(bot)}")
            async with daily_backups(bot.store, settings):
                await outages.connect(bot)

    await outages.wait_out(attempt)


@app.command()
def demo(
    port: Annotated[int | None, typer.Option(help="A port on 127.0.0.1.", min=0, max=65535)] = None,
) -> None:
    """Play the example campaign in a web page, with no token and no Discord."""
    try:
        socket.create_server(("127.0.0.1", port or 0)).close()
    except OSError as error:
        why = "another program is using it" if error.errno == EADDRINUSE else "it is not allowed"
        typer.echo(f"Port {port} cannot be opened, as {why}: choose another --port.", err=True)
        raise typer.Exit(1) from None

    from bot.demo.page import serve  # SimCord is slow to import, and only the demo needs it.

    with suppress(KeyboardInterrupt):
        _run(serve(port, typer.echo))


@app.command()
def doctor() -> None:
    """Check the settings, database, backups, token and permissions."""

    async def job(settings: Settings) -> None:
        verdicts = set()
        async for finding in examine(settings):
            typer.echo(finding)
            verdicts.add(finding.verdict)
        if Verdict.FAIL in verdicts:
            raise typer.Exit(1)

    _host(job)


@app.command()
def backup(
    file: Annotated[Path | None, typer.Argument(help="By default, one in BACKUP_DIR.")] = None,
) -> None:
    """Copy the database to a new file. The bot may be running."""

    async def job(settings: Settings) -> None:
        name = f"jumpzone-{backups.stamp(discord.utils.utcnow())}.db"
        target = file if file and not file.is_dir() else (file or settings.backup_folder) / name
        async with settings.store() as store:
            await backups.back_up(store, target)
        typer.echo(f"Backed up to {target}")

    _host(job)


@app.command()
def restore(file: Annotated[Path, typer.Argument(help="A backup.")]) -> None:
    """Put a backup in the database's place, keeping what was there. Stop the bot first."""

    async def job(settings: Settings) -> None:
        async with settings.store() as store:
            if store.file is None:
                await _load(store, file)
                return
            kept = await backups.restore_file(file, store.file, discord.utils.utcnow())
        typer.echo(f"Restored {file}" + (f", and kept what it replaced as {kept}" if kept else ""))

    _host(job)


@app.command()
def move_to_postgres(file: Annotated[Path, typer.Argument(help="A SQLite database.")]) -> None:
    """Copy a SQLite database into the empty PostgreSQL one at DATABASE_URL. Stop the bot first."""

    async def job(settings: Settings) -> None:
        async with settings.store() as store:
            if store.is_sqlite:
                raise BadSetting("Set DATABASE_URL to the postgresql:// database to move to.")
            sqlite_files.require_idle(file)  # Or play would go on in the copy left behind.
            await _load(store, file)

    _host(job)


async def _load(store: Store, file: Path) -> None:
    copied = await backups.load_into(store, file)
    typer.echo(f"Copied {count(copied, 'campaign')} from {file}, which is still there.")


@app.command()
def forget(
    user_id: Annotated[int, typer.Argument(help="A Discord id.", min=1, max=_LARGEST_ID)],
) -> None:
    """Erase a person's id from every campaign, and free their seats. The bot may be running."""

    async def job(settings: Settings) -> None:
        async with settings.store() as store:
            await store.require_used()
            await store.open()
            referee = Referee(store, random.SystemRandom(), discord.utils.utcnow)
            erased_from = await privacy.forget(referee, user_id)
        typer.echo(f"Erased from {count(len(erased_from), 'campaign')}.")

    _host(job)


app.command()(checking.check)
app.command()(checking.schema)
