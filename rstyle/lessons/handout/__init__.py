"""What a translated notebook uses as it runs: R's text for values, and knitr's chunk options."""

from rstyle.lessons.handout.jupyter import show_as_r
from rstyle.lessons.handout.running import Handout

__all__ = ["Handout", "show_as_r"]
