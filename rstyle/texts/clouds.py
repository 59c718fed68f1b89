"""Word clouds. R's rules choose the words, their order, sizes and colours."""

import math
from typing import Any

import numpy as np

from rstyle.declarations import declare
from rstyle.graphics.colours import colours_of
from rstyle.graphics.pages import Axes, new_axes
from rstyle.runtime.arguments import one_number, shown
from rstyle.streams.generator import uniforms
from rstyle.streams.sampling import permutation, with_replacement
from rstyle.texts.corpora import AnyCorpus, Corpus
from rstyle.texts.counting import TermDocumentMatrix
from rstyle.texts.documents import lines_of
from rstyle.texts.languages import stopwords
from rstyle.texts.mapping import tm_map
from rstyle.texts.matrices import TERMS
from rstyle.texts.pictures import draw_words
from rstyle.texts.sources import VectorSource
from rstyle.texts.transformations import removePunctuation, removeWords
from rstyle.values.cells import Array
from rstyle.values.convert import numbers_of

_MOST_WORDS = 1000  # More cannot be read, and take long to place.


@declare(
    "wordcloud",
    picture="starts",
    random=True,
    visible=False,
    ignores=("use_r_layout", "fixed_asp", "vfont", "family", "font", "main"),
)
def wordcloud(
    words: object,
    freq: object = None,
    scale: object = (4, 0.5),
    min_freq: float = 3,
    max_words: float = math.inf,
    random_order: bool = True,
    random_color: bool = False,
    rot_per: float = 0.1,
    colors: object = "black",
    ordered_colors: bool = False,
    *,
    ax: Axes | None = None,
) -> None:
    """Draw words, each the larger the more frequent it is. It uses up R's random draws.

    Args:
        words: The words; or, without `freq`, a corpus, or texts whose stop words are left out.
        freq: Each word's frequency.
        scale: The sizes of the largest and the smallest word.
        min_freq: The least frequency of a word that is drawn, if any word reaches it.
        max_words: The most words to draw.
        random_order: Whether the words are placed at random, and not the commonest in the middle.
        random_color: Whether colours are drawn at random.
        rot_per: The share of words that are turned upright.
        colors: Colours, from the rarest words to the commonest.
        ordered_colors: Whether `colors` has one for each word instead.
        ax: matplotlib's axes to draw on, in place of a new picture.

    Examples:
        >>> wordcloud(c("win", "cash", "now"), c(9, 5, 3))
    """
    texts, counts = _counted(words) if freq is None else (lines_of(words), numbers_of(freq, "freq"))
    if len(texts) != len(counts) or not len(counts) or not (counts >= 0).all() or not counts.any():
        raise ValueError(f"there must be words, and a frequency for each, not {shown(counts)}")
    palette = colours_of(colors, "colors")
    if ordered_colors and len(palette) not in (1, len(texts)):
        raise ValueError(f"colors has {len(palette)} values, for {len(texts)} words")
    chosen = _chosen(counts, one_number(min_freq, "min_freq"), max_words, random_order)
    chances, shades = _chances_and_shades(len(chosen), len(palette) if random_color else None)
    if not random_color:
        by_frequency = np.ceil(len(palette) * counts[chosen] / counts.max()).astype(int) - 1
        shades = chosen % len(palette) if ordered_colors else by_frequency.clip(0)
    largest, smallest = numbers_of(scale, "scale")
    sizes = (largest - smallest) * counts[chosen] / counts.max() + smallest
    are_upright = chances < one_number(rot_per, "rot_per")
    drawn = np.sort(np.argsort(-sizes, kind="stable")[:_MOST_WORDS])
    draw_words(
        new_axes(ax, framed=False),
        [(str(texts[chosen[at]]), sizes[at], are_upright[at], palette[shades[at]]) for at in drawn],
    )


def _counted(texts: Any) -> tuple[tuple[str | None, ...], Array]:
    if not isinstance(texts, AnyCorpus):
        texts = tm_map(
            tm_map(Corpus(VectorSource(texts)), removePunctuation), removeWords, stopwords()
        )
    counts = TermDocumentMatrix(texts)
    return lines_of(counts.labels(TERMS)), counts.totals(TERMS)


def _chosen(counts: Array, min_freq: float, max_words: float, random_order: bool) -> Array:
    """The positions of the words, in the order of drawing. Chance settles a tie at `max_words`."""
    ranked = np.lexsort((uniforms(len(counts)), -counts))
    ranked = ranked[np.arange(len(counts)) < max_words]
    if random_order:
        ranked = ranked[permutation(len(ranked))]
    return ranked[counts[ranked] >= (min_freq if min_freq <= counts.max() else 0)]


def _chances_and_shades(words: int, colours: int | None) -> tuple[Array, Array]:
    """One of R's two random numbers for each word's place and, if R draws one, its colour."""
    chances, shades = np.empty(words), np.zeros(words, dtype=int)
    for at in range(words):
        chances[at] = uniforms(2)[0]
        if colours is not None:
            shades[at] = with_replacement(colours, 1)[0]
    return chances, shades
