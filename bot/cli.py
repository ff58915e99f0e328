"""The `jumpzone` command."""

import asyncio
import signal
from collections.abc import Coroutine
from contextlib import suppress
from typing import Annotated, Any, NoReturn

import aiohttp
import discord
import typer
from sqlalchemy.exc import DBAPIError

from bot.app import create_bot
from bot.settings import Settings
from rules.store.database import UnusableDatabase

# Tracebacks with local variables would print the token.
app = typer.Typer(no_args_is_help=True, add_completion=False, pretty_exceptions_enable=False)


def fail(sentence: str) -> NoReturn:
    typer.echo(sentence, err=True)
    raise typer.Exit(1)


def until_stopped(work: Coroutine[Any, Any, None]) -> None:
    """Run until Ctrl+C or SIGTERM, either of which lets the work clean up."""
    signal.signal(signal.SIGTERM, lambda *_: signal.raise_signal(signal.SIGINT))
    with suppress(KeyboardInterrupt):
        asyncio.run(work)


@app.command()
def run() -> None:
    """Connect to Discord with DISCORD_TOKEN, from the environment or .env."""
    settings = Settings()
    if settings.discord_token is None:
        fail("DISCORD_TOKEN is not set: put your bot's token in the environment or in .env.")
    discord.utils.setup_logging()
    try:
        until_stopped(_serve(settings.discord_token.get_secret_value(), settings))
    except discord.LoginFailure:
        fail("Discord rejected DISCORD_TOKEN: copy a new one from the bot's page in its portal.")
    except aiohttp.ClientError:
        fail("Discord cannot be reached: check this machine's network connection.")
    except UnusableDatabase as error:
        fail(str(error))
    except (DBAPIError, OSError) as error:
        fail(f"The database cannot be opened: {getattr(error, 'orig', error)}.")


async def _serve(token: str, settings: Settings) -> None:
    async with create_bot(settings.database_url.get_secret_value()) as bot:
        await bot.login(token)
        typer.echo(f"Invite the bot to a server with {bot.invite_link}")
        await bot.connect()


@app.command()
def demo(port: Annotated[int | None, typer.Option(help="A port on 127.0.0.1.")] = None) -> None:
    """Play the example campaign in a web page, with no token and no Discord."""
    from bot.demo import serve  # SimCord is slow to import, and only the demo needs it.

    until_stopped(serve(port, typer.echo))
