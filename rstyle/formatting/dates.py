"""Dates and times as text."""

import numpy as np
from numpy.typing import NDArray


def date_texts(values: NDArray[np.datetime64]) -> list[str | None]:
    """Write moments as R does, leaving out the time of day if it is always midnight."""
    known = values[~np.isnat(values)]
    are_days = (known == known.astype("datetime64[D]")).all()
    texts = np.datetime_as_string(values, unit="D" if are_days else "s")
    return [None if text == "NaT" else text.replace("T", " ") for text in texts.tolist()]
