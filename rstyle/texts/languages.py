"""What is known of each language: its stop words, and the stems of its words."""

import functools
import tomllib
from collections.abc import Callable
from importlib import import_module, metadata, resources

from rstyle.declarations import Atomic, declare
from rstyle.runtime.arguments import lone_item, shown
from rstyle.runtime.extras import extra_module
from rstyle.texts.documents import lines_of
from rstyle.texts.english import english_stem
from rstyle.values.arrays import Vector
from rstyle.values.cells import character_cells

_LANGUAGE_OF_TAG = {
    "ar": "arabic", "ca": "catalan", "da": "danish", "de": "german", "el": "greek",
    "en": "english", "eng": "english", "es": "spanish", "eu": "basque", "fi": "finnish",
    "fr": "french", "ga": "irish", "hi": "hindi", "hu": "hungarian", "id": "indonesian",
    "it": "italian", "lt": "lithuanian", "ne": "nepali", "nl": "dutch", "no": "norwegian",
    "pt": "portuguese", "ro": "romanian", "ru": "russian", "sv": "swedish", "ta": "tamil",
    "tr": "turkish",
}  # fmt: skip
_STEMMERS = sorted({*_LANGUAGE_OF_TAG.values(), "porter"})


@declare("tm")
def stopwords(kind: str = "en") -> Vector:
    """The commonest words of a language, which say little of a text's subject.

    Args:
        kind: A language's name or tag, such as "german" or "de"; or "SMART", a longer English list.

    Examples:
        >>> head(stopwords("english"), 4)
        [1] "i"      "me"     "my"     "myself"
    """
    lists, language = _stop_words(), language_named(kind)
    if language not in lists:
        raise ValueError(f"there are no stop words for {language!r}, only for {', '.join(lists)}")
    return Vector.of(character_cells(lists[language].split()))


@declare("SnowballC")
def wordStem(words: object, language: str = "porter") -> Atomic:
    """The stem of each word.

    Args:
        words: Single words, in small letters.
        language: A language's name or tag. "porter" is an older stemmer of English.

    Examples:
        >>> wordStem(c("learning", "learns"), "english")
        [1] "learn" "learn"
    """
    stem = stemmer_for(language)
    return Vector.of(character_cells([word and stem(word) for word in lines_of(words)]))


def language_named(name: object) -> str:
    """The language of a tag such as "en-GB". Any other text is taken for a name already."""
    if not isinstance(text := lone_item(name), str):
        raise TypeError(f"a language must be given as one text, not {shown(name)}")
    return _LANGUAGE_OF_TAG.get(text.partition("-")[0], str(text))


def stemmer_for(name: object) -> Callable[[str], str]:
    """The function from a word to its stem."""
    if (language := language_named(name)) == "english":
        return english_stem
    if language not in _STEMMERS:
        raise ValueError(f"there is no stemmer for {language!r}, only for {', '.join(_STEMMERS)}")
    extra_module("snowballstemmer", f"stemming in {language!r}")
    if language != "porter" and not metadata.version("snowballstemmer").startswith("2."):
        raise ImportError("R's stems are those of Snowball 2: pip install 'snowballstemmer<3'")
    # The package's own `stemmer` would hand over to PyStemmer, whatever version that is.
    module = import_module(f"snowballstemmer.{language}_stemmer")
    stem: Callable[[str], str] = getattr(module, f"{language.title()}Stemmer")().stemWord
    return stem


@functools.cache
def _stop_words() -> dict[str, str]:
    return tomllib.loads((resources.files(__package__) / "stop_words.toml").read_text("utf-8"))
