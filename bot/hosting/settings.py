"""What the host chooses."""

from pathlib import Path
from typing import Self

from pydantic import (
    NonNegativeInt,
    PositiveInt,
    SecretStr,
    ValidationError,
    field_validator,
    model_validator,
)
from pydantic_settings import BaseSettings, SettingsConfigDict
from sqlalchemy import URL

from rules.store.database.shard import Shard
from rules.store.database.urls import parse_url, passwords_in, sqlite_file
from rules.store.store import Store


class BadSetting(Exception):  # noqa: N818
    """One sentence for the host, who can mend it."""


class Settings(BaseSettings):
    """From the environment, or else from `.env` in the working folder."""

    # Windows editors may put a byte-order mark before the first name.
    model_config = SettingsConfigDict(
        env_file=".env", env_file_encoding="utf-8-sig", env_ignore_empty=True, extra="ignore"
    )

    discord_token: SecretStr | None = None
    database_url: SecretStr = SecretStr("sqlite:///jumpzone.db")
    backup_dir: Path | None = None
    backups_kept: NonNegativeInt = 14
    shard_count: PositiveInt = 1
    shard_id: NonNegativeInt = 0

    @classmethod
    def read(cls) -> Self:
        try:
            return cls()
        except ValidationError as error:
            # Not pydantic's own message, which quotes the value.
            fault = error.errors()[0]
            name = "".join(f"{part}: " for part in fault["loc"]).upper()
            raise BadSetting(f"{name}{fault['msg'].removeprefix('Value error, ')}.") from None
        except UnicodeDecodeError:
            raise BadSetting(".env cannot be read: save it as UTF-8.") from None
        except OSError as error:
            raise BadSetting(f".env cannot be read: {error.strerror}.") from None

    @field_validator("discord_token")
    @classmethod
    def _fits_in_a_header(cls, token: SecretStr | None) -> SecretStr | None:
        text = token.get_secret_value().strip() if token else ""
        if not (text.isascii() and text.isprintable()):
            raise ValueError("It holds characters that no token has, so copy it again")
        return SecretStr(text) if text else None

    @model_validator(mode="after")
    def _shard_exists(self) -> Self:
        if self.shard_id >= self.shard_count:
            raise ValueError("SHARD_ID counts from 0, so it must be less than SHARD_COUNT")
        return self

    @property
    def token(self) -> str:
        if self.discord_token is None:
            raise BadSetting(
                "DISCORD_TOKEN is not set: put your bot's token in the environment or in .env."
            )
        return self.discord_token.get_secret_value()

    @property
    def url(self) -> URL:
        return parse_url(self.database_url.get_secret_value())

    @property
    def secrets(self) -> list[str]:
        token = [self.token] if self.discord_token else []
        return [*token, *passwords_in(self.url)]

    @property
    def shard(self) -> Shard:
        return Shard(self.shard_id, of=self.shard_count)

    @property
    def backup_folder(self) -> Path:
        file = sqlite_file(self.url)
        return self.backup_dir or (file.parent if file else Path()) / "backups"

    @property
    def makes_daily_backups(self) -> bool:
        """Shards share a database, so only the first backs it up."""
        return self.backups_kept > 0 and self.shard_id == 0

    def store(self) -> Store:
        return Store(self.database_url.get_secret_value(), self.shard)
