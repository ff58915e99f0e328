"""Running `jumpzone run` in a process of its own, with every address of Discord's on loopback."""

import multiprocessing
import os
import re
import sys
import threading
from collections.abc import Mapping
from pathlib import Path
from unittest import mock

import discord.gateway
import discord.http
import yarl

from benchmarks.loopback.fake_discord import HOST
from bot import cli

LOG = "bot.log"


def database_file(folder: Path) -> Path:
    return folder / "jumpzone.db"


def database_url(folder: Path) -> str:
    return f"sqlite:///{database_file(folder)}"


def _end_with_parent() -> None:
    """Or a benchmark that is killed would leave the bot reconnecting for ever."""
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)


def _run(folder: Path, port: int, constants: Mapping[str, float]) -> None:
    discord.http.Route.BASE = f"http://{HOST}:{port}/api"
    discord.Asset.BASE = f"http://{HOST}:{port}/cdn"
    discord.gateway.DiscordWebSocket.DEFAULT_GATEWAY = yarl.URL(f"ws://{HOST}:{port}/gateway")
    for path, value in constants.items():
        mock.patch(path, value).start()
    threading.Thread(target=_end_with_parent, daemon=True).start()
    os.chdir(folder)  # Away from any real .env.
    os.environ.update(DISCORD_TOKEN="loopback", DATABASE_URL=database_url(folder))
    with Path(LOG).open("a") as log:
        for stream in (sys.stdout, sys.stderr):
            os.dup2(log.fileno(), stream.fileno())
    cli.app(["run"])


class BotProcess:
    """Forking skips seconds of imports, but blurs the figures for memory."""

    def __init__(
        self, folder: Path, port: int, constants: Mapping[str, float], *, is_forked: bool
    ) -> None:
        context = multiprocessing.get_context("forkserver" if is_forked else "spawn")
        context.set_forkserver_preload([__name__])
        self._process = context.Process(target=_run, args=(folder, port, constants))
        self._process.start()
        self.pid = self._process.pid

    @property
    def is_alive(self) -> bool:
        return self._process.is_alive()

    def kill(self) -> None:
        """With SIGKILL."""
        self._process.kill()
        self._process.join()

    def megabytes(self, *, peak: bool = False) -> float:
        """Resident memory. This and the figures below need Linux."""
        status = Path(f"/proc/{self.pid}/status").read_text()
        return int(re.findall(rf"Vm{'HWM' if peak else 'RSS'}:\s*(\d+)", status)[0]) * 1024 / 1e6

    def helpers_megabytes(self) -> float:
        """What its child processes add: their memory, less the libraries that they share."""
        lists = Path(f"/proc/{self.pid}/task").glob("*/children")
        children = [child for each in lists for child in each.read_text().split()]
        maps = "".join(Path(f"/proc/{child}/smaps_rollup").read_text() for child in children)
        return sum(map(int, re.findall(r"Private_(?:Clean|Dirty):\s*(\d+)", maps))) * 1024 / 1e6

    def processor_seconds(self) -> float:
        fields = Path(f"/proc/{self.pid}/stat").read_text().rpartition(")")[2].split()
        return (int(fields[11]) + int(fields[12])) / os.sysconf("SC_CLK_TCK")
