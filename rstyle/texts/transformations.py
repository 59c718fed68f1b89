"""tm's ways to clean text. Each takes a document or a vector, and gives back the same kind."""

import functools
import re
import string
from collections.abc import Callable
from typing import Any

from rstyle.base.dialects import compiled
from rstyle.base.text import changed_texts
from rstyle.declarations import declare
from rstyle.runtime.arguments import one_flag, shown
from rstyle.runtime.warnings import differs_from_r
from rstyle.texts.documents import Document, lines_of, words_in
from rstyle.texts.languages import language_named, stemmer_for
from rstyle.values.cells import character_cells
from rstyle.values.convert import flat_cells, is_categorical, is_data
from rstyle.values.results import like

_ASCII_PUNCTUATION = f"[{re.escape(string.punctuation)}]+"
# The C library's white space, which leaves out the spaces that do not break a line. A lone blank
# would only be replaced by itself.
_SPACE = "\t-\r\u1680\u2000-\u2006\u2008-\u200a\u2028\u2029\u205f\u3000"
_SPACES_TO_STRIP = re.compile(f"[ {_SPACE}]{{2,}}|[{_SPACE}]")
# PCRE's idea of a word, which is not that of Python's \b.
_IN_WORD = r"[\p{L}\p{N}\p{Mn}\p{Pc}]"
_WORD_EDGE = f"(?:(?<!{_IN_WORD})(?={_IN_WORD})|(?<={_IN_WORD})(?!{_IN_WORD}))"
_PLAIN_WORDS = re.compile(r"[\w'|-]*")


@declare("tm")
def removeNumbers(x: object, ucp: bool = False) -> Any:
    """Text without its digits.

    Args:
        x: A document, or text.
        ucp: Whether the digits of all scripts go, and not only 0 to 9.

    Examples:
        >>> removeNumbers("Win 100 pounds")
        'Win  pounds'
    """
    digits = re.compile(r"\d+" if one_flag(ucp, "ucp") else "[0-9]+")
    return _changed(x, functools.partial(digits.sub, ""))


@declare("tm")
def removePunctuation(
    x: object,
    preserve_intra_word_contractions: bool = False,
    preserve_intra_word_dashes: bool = False,
    ucp: bool = False,
) -> Any:
    """Text without its punctuation.

    Args:
        x: A document, or text.
        preserve_intra_word_contractions: Whether to keep an apostrophe inside a word.
        preserve_intra_word_dashes: Whether to keep a hyphen inside a word.
        ucp: Whether Unicode's punctuation goes, in place of ASCII's marks and symbols.

    Examples:
        >>> removePunctuation("Don't wait, sign-up!", preserve_intra_word_dashes=True)
        'Dont wait sign-up'
    """
    marks = _perl(r"\p{P}+") if one_flag(ucp, "ucp") else re.compile(_ASCII_PUNCTUATION)
    # As in R, a mark that is to stay hides as a control character while the others go.
    hidden = {
        **({"'": "\1"} if preserve_intra_word_contractions else {}),
        **({"-": "\2"} if preserve_intra_word_dashes else {}),
    }

    def cleaned(line: str) -> str:
        for mark, disguise in hidden.items():
            line = re.sub(rf"(\w){mark}(\w)", rf"\1{disguise}\2", line, flags=re.ASCII)
        line = marks.sub("", line)
        for mark, disguise in hidden.items():
            line = line.replace(disguise, mark)
        return line

    return _changed(x, cleaned)


@declare("tm")
def removeWords(x: object, words: object) -> Any:
    """Text without some whole words. The spaces around them stay.

    Args:
        x: A document, or text.
        words: The words, in the case that they have in the text. As in R, each is a regular
            expression.

    Examples:
        >>> removeWords("call me later", stopwords())
        'call  later'
    """
    # Backwards, so that "don't" is tried before "don".
    choices = "|".join(sorted(filter(None, lines_of(words)), reverse=True))
    remove = functools.partial(_perl(f"{_WORD_EDGE}(?:{choices}){_WORD_EDGE}").sub, "")
    if not _PLAIN_WORDS.fullmatch(choices):
        return _changed(x, remove)
    listed = set(choices.split("|"))

    @functools.cache  # No match can span a space, so each distinct word is searched only once.
    def cleaned(word: str) -> str:
        return str(remove(word)) if word in listed or not word.isalpha() else word

    return _changed(x, lambda line: " ".join(map(cleaned, line.split(" "))))


@declare("tm")
def stripWhitespace(x: object) -> Any:
    """Text with one blank in place of each run of white space, also at its ends.

    Args:
        x: A document, or text.

    Examples:
        >>> stripWhitespace("call   later ")
        'call later '
    """
    return _changed(x, functools.partial(_SPACES_TO_STRIP.sub, " "))


@declare("tm")
def stemDocument(x: object, language: str = "english") -> Any:
    """Text with each word cut to its stem, and one blank between words.

    Args:
        x: A document, or text.
        language: A language's name or tag; see `wordStem`.

    Examples:
        >>> stemDocument("winning prizes")
        'win prize'
    """
    if isinstance(x, Document) and language_named(language) != "english":
        differs_from_r("R stems the documents of a VCorpus as English, whatever the language")
    stem = functools.cache(stemmer_for(language))
    return _changed(x, lambda line: " ".join(map(stem, words_in(line))), if_missing="NA")


@declare("base")
def enc2utf8(x: object) -> Any:
    """Text as it is, since Python's has no other encoding.

    Args:
        x: The text.

    Examples:
        >>> enc2utf8("café")
        'café'
    """
    return changed_texts(x, str)


def _perl(pattern: str) -> Any:
    return compiled(pattern, ignore_case=False, perl=True, fixed=False)


def _changed(x: object, change: Callable[[str], str], if_missing: str | None = None) -> Any:
    is_text = is_data(x) and (is_categorical(x) or flat_cells(x).kind == "character")
    if not (isinstance(x, Document) or is_text):
        raise TypeError(f"x must be text or a document, not {shown(x)}; for a corpus, see tm_map()")
    lines = [if_missing if line is None else change(line) for line in lines_of(x)]
    return x.with_lines(lines) if isinstance(x, Document) else like(x, character_cells(lines))
