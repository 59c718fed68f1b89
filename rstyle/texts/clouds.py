"""Word clouds. R's rules choose the words, their order, sizes and colours."""

import itertools
import math
from typing import Any

import numpy as np

from rstyle.declarations import declare
from rstyle.graphics.colours import colours_of
from rstyle.graphics.pages import Axes, new_axes
from rstyle.graphics.palettes.named import brewer_pal
from rstyle.runtime.arguments import one_number, shown
from rstyle.runtime.docstrings import shares_arguments
from rstyle.streams.generator import uniforms
from rstyle.streams.sampling import permutation, with_replacement
from rstyle.texts.corpora import AnyCorpus, Corpus
from rstyle.texts.counting import TermDocumentMatrix
from rstyle.texts.documents import lines_of
from rstyle.texts.languages import stopwords
from rstyle.texts.mapping import tm_map
from rstyle.texts.matrices import TERMS
from rstyle.texts.pictures import Word, draw_words
from rstyle.texts.sources import VectorSource
from rstyle.texts.transformations import removePunctuation, removeWords
from rstyle.values.cells import Array
from rstyle.values.convert import numbers_of, numeric_array

_MOST_WORDS = 1000  # More cannot be read, and take long to place.
_IDLE = ("use.r.layout", "fixed.asp", "vfont", "family", "font", "main")


@declare("wordcloud", picture="starts", random=True, visible=False, ignores=_IDLE)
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
    sizes, are_upright = _sizes(counts, scale), chances < one_number(rot_per, "rot_per")
    cloud = [
        Word(str(texts[at]), sizes[at], palette[shade], is_upright)
        for at, shade, is_upright in zip(chosen, shades, are_upright, strict=True)
    ]
    draw_words(new_axes(ax, framed=False), _largest(cloud))


@declare(
    "wordcloud", picture="starts", random=True, visible=False, ignores=(*_IDLE, "title.bg.colors")
)
@shares_arguments(wordcloud)
def comparison_cloud(
    term_matrix: object,
    scale: object = (4, 0.5),
    max_words: float = 300,
    random_order: bool = False,
    rot_per: float = 0.1,
    colors: object = None,
    *,
    title_size: float = 3,
    title_colors: object = None,
    match_colors: bool = False,
    ax: Axes | None = None,
) -> None:
    """Draw each word in the sector of the document in which its rate is most above its average.

    Args:
        term_matrix: Counts, with a named row for each word and a named column for each document.
        colors: One for each document; by default from the palette "Dark2".
        title_size: The size of the documents' names.
        title_colors: Their colours; by default black.
        match_colors: Whether by default they have their words' colours instead.

    Examples:
        >>> comparison_cloud(cbind(spam=c(win=9, home=1), ham=c(1, 5)))
    """
    matrix = numeric_array(term_matrix, "term_matrix")
    if matrix.ndim != 2 or not all(matrix.dimnames) or matrix.shape[1] < 2:
        raise ValueError("term_matrix needs names for its rows, and two named columns or more")
    counts, (texts, titles) = matrix.cells.floats(), (labels or () for labels in matrix.dimnames)
    if not ((counts >= 0).all() and counts.any(axis=0).all()):
        raise ValueError("term_matrix must hold counts, with some words in each column")
    rates = counts / counts.sum(axis=0)
    excess = rates - rates.mean(axis=1, keepdims=True)
    if not excess.any():
        raise ValueError("the documents have the same words at the same rates")
    palette = colours_of(
        brewer_pal(max(3, len(titles)), "Dark2") if colors is None else colors, "colors"
    )
    if len(palette) < len(titles):
        raise ValueError(f"colors has {len(palette)} values, for {len(titles)} documents")
    inks = palette if match_colors else colours_of("black", "title_colors")
    inks = inks if title_colors is None else colours_of(title_colors, "title_colors")
    sectors = list(itertools.pairwise(np.linspace(0, math.tau, len(titles) + 1)))
    size = one_number(title_size, "title_size", above=0)
    headings = [
        Word(str(title), size, inks[at % len(inks)], sector=sectors[at], is_title=True)
        for at, title in enumerate(titles)
    ]
    weights, owners = excess.max(axis=1), excess.argmax(axis=1)
    chosen, sizes = _chosen(weights, -math.inf, max_words, random_order), _sizes(weights, scale)
    are_upright = _chances_and_shades(len(chosen), None)[0] < one_number(rot_per, "rot_per")
    cloud = [
        Word(str(texts[at]), sizes[at], palette[owners[at]], is_upright, sectors[owners[at]])
        for at, is_upright in zip(chosen, are_upright, strict=True)
    ]
    draw_words(new_axes(ax, framed=False), [*headings, *_largest(cloud)])


def _sizes(counts: Array, scale: object) -> Array:
    largest, smallest = numbers_of(scale, "scale")
    return np.asarray((largest - smallest) * counts / counts.max() + smallest)


def _largest(words: list[Word]) -> list[Word]:
    """As many of the largest words as are drawn, in their own order."""
    by_size = sorted(range(len(words)), key=lambda at: -words[at].size)
    return [words[at] for at in sorted(by_size[:_MOST_WORDS])]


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
    kept = np.sort(ranked[np.arange(len(counts)) < max_words])
    kept = kept[
        permutation(len(kept)) if random_order else np.argsort(-counts[kept], kind="stable")
    ]
    return kept[counts[kept] >= (min_freq if min_freq <= counts.max() else 0)]


def _chances_and_shades(words: int, colours: int | None) -> tuple[Array, Array]:
    """One of R's two random numbers for each word's place and, if R draws one, its colour."""
    chances, shades = np.empty(words), np.zeros(words, dtype=int)
    for at in range(words):
        chances[at] = uniforms(2)[0]
        if colours is not None:
            shades[at] = with_replacement(colours, 1)[0]
    return chances, shades
