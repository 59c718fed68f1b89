"""NLP's words and runs of words, from which a lesson makes a tokenizer of its own."""

from rstyle.declarations import declare
from rstyle.texts.documents import lines_of, words_of
from rstyle.values.arrays import Vector
from rstyle.values.cells import character_cells
from rstyle.values.convert import numbers_of
from rstyle.values.lists import List


@declare("NLP", also_in=("tm",))
def words(x: object) -> Vector:
    """The words of the document `x`, as white space separates them.

    Examples:
        >>> from rstyle.library.tm import words
        >>> words(PlainTextDocument("Call me"))
        [1] "Call" "me"
    """
    return Vector.of(character_cells(words_of(x)))


@declare("NLP", also_in=("tm",))
def ngrams(x: object, n: object) -> List:
    """A list of each run of `n` words of the vector `x`. `n` may hold several lengths.

    Examples:
        >>> sapply(ngrams(c("call", "me", "now"), 2), paste, collapse=" ")
        [1] "call me" "me now"
    """
    texts, sizes = lines_of(x), map(int, numbers_of(n, "n"))
    runs = (texts[at : at + size] for size in sizes for at in range(len(texts) - size + 1))
    return List.of([Vector.of(character_cells(list(run))) for run in runs])
