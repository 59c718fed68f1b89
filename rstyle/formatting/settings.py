"""The options that govern printing, and the coding of factors."""

from dataclasses import dataclass

USUAL_CONTRASTS = ("contr.treatment", "contr.poly")  # Of unordered factors, and of ordered ones.


@dataclass
class Settings:
    """R's options, with R's defaults."""

    digits: int = 7
    width: int = 80
    scipen: int = 0
    max_print: int = 99999
    contrasts: tuple[str, ...] = USUAL_CONTRASTS
    show_signif_stars: bool = True


settings = Settings()

# A value of `scipen` that outweighs the width of any double.
DECISIVE_PENALTY = 400
