"""Settings from the environment or a `.env` file."""

import re
from pathlib import Path
from typing import Literal

from pydantic import Field, SecretStr, ValidationError
from pydantic_settings import BaseSettings, SettingsConfigDict

from bot.services.notices.outbox import Shards
from bot.store import backups
from rules.errors import Refusal


class Config(BaseSettings):
    """The host's settings, such as the token and the database. Each field is an environment variable."""

    model_config = SettingsConfigDict(
        env_file=".env", env_file_encoding="utf-8-sig", env_ignore_empty=True, extra="ignore", str_strip_whitespace=True
    )

    discord_token: SecretStr = SecretStr("")
    database_url: str = Field("sqlite:///turnwright.db", repr=False)
    backups_kept: int = Field(backups.KEEP, ge=1)
    shard_count: int = Field(1, ge=1, le=4096)
    shard_ids: str = ""
    fault_wait_seconds: int = Field(0, ge=0)
    health_file: Path | None = None
    log_level: Literal["DEBUG", "INFO", "WARNING", "ERROR"] = "INFO"

    @property
    def shards(self) -> Shards:
        """The shards that this process serves, which is all of them unless SHARD_IDS is set."""
        wanted = self.shard_ids or f"0-{self.shard_count - 1}"
        ids = range(0)
        if match := re.fullmatch(r"([0-9]{1,4})(?: *- *([0-9]{1,4}))?", wanted):
            first = int(match[1])
            last = int(match[2]) if match[2] else first
            ids = range(first, last + 1)
        if not ids or ids[-1] >= self.shard_count:
            raise Refusal("SHARD_IDS must be a number or a range such as 0-3, and below SHARD_COUNT.")
        return Shards(self.shard_count, tuple(ids))


def load() -> Config:
    try:
        return Config()
    except ValidationError as error:
        first = error.errors(include_input=False)[0]
        raise Refusal(f"{str(first['loc'][0]).upper()} is not valid: {first['msg']}.") from None
    except UnicodeDecodeError:
        raise Refusal("The .env file is not UTF-8 text. Save it again as UTF-8.") from None
