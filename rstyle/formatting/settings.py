"""The options that govern printing."""

from dataclasses import dataclass


@dataclass
class Settings:
    """R's printing options, with R's defaults."""

    digits: int = 7
    width: int = 80
    scipen: int = 0
    max_print: int = 99999


settings = Settings()
