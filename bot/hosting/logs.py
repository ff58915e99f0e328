"""Logging that cannot give a secret away."""

import logging
from collections.abc import Collection

import discord

_FORMAT = "%(asctime)s %(levelname)-8s %(name)s %(message)s"


class RedactingFormatter(logging.Formatter):
    """It works on the finished line, so it covers tracebacks and other libraries too."""

    def __init__(self, secrets: Collection[str]) -> None:
        super().__init__(_FORMAT)
        self._secrets = sorted(secrets, key=len, reverse=True)  # One may hold another.

    def format(self, record: logging.LogRecord) -> str:
        line = super().format(record)
        for secret in self._secrets:
            line = line.replace(secret, "***")
        return line


def start_logging(secrets: Collection[str]) -> None:
    """Warnings only at first, so that a failure to start is the only thing said."""
    handler = logging.StreamHandler()
    handler.setFormatter(RedactingFormatter(secrets))
    logging.basicConfig(level=logging.WARNING, handlers=[handler])
    # The bot has no voice, so its libraries are not missed.
    discord.VoiceClient.warn_nacl = discord.VoiceClient.warn_dave = False


def log_routine_news() -> None:
    for name in ("bot", "discord"):
        logging.getLogger(name).setLevel(logging.INFO)
