"""The `control` of a matrix of terms: from a corpus to the words that count.

The two kinds of corpus read it differently, as they do in R.
"""

import functools
import math
from collections.abc import Callable, Iterable, Mapping
from typing import Any

from rstyle.base.functions import is_callable
from rstyle.base.text import tolower
from rstyle.runtime.arguments import did_you_mean, one_flag, shown
from rstyle.runtime.warnings import RWarning, warn
from rstyle.texts.corpora import DocumentCorpus, TextCorpus
from rstyle.texts.documents import Document, lines_of, words_in, words_of
from rstyle.texts.languages import stemmer_for, stopwords
from rstyle.texts.tokens import Tokens
from rstyle.texts.transformations import removeNumbers, removePunctuation
from rstyle.values.convert import flat_cells, has_members, members_of, numbers_of

Control = Mapping[str, Any]

_CLEANING = ("removePunctuation", "removeNumbers", "stopwords", "stemming")
_OPTIONS = (
    "tokenize", "tolower", "language", *_CLEANING, "dictionary", "bounds", "wordLengths",
    "weighting",
)  # fmt: skip


def checked_control(control: object) -> Control:
    """The options that are given, in their order."""
    if control is not None and not has_members(control):
        raise TypeError(f"control must be a list or a dict of options, not {shown(control)}")
    options = {name: value for name, value in members_of(control).items() if value is not None}
    for name in options:
        if name not in _OPTIONS:
            warn(f"as in R, control's {name!r} has no effect{did_you_mean(name, _OPTIONS)}")
    return options


def limits_in(options: Any, name: str, least: float) -> tuple[float, float]:
    """An option that is a lower and an upper limit. Without it there is only `least`."""
    given = members_of(options).get(name)
    if given is None:
        return least, math.inf
    if len(limits := numbers_of(given, name)) != 2:
        raise ValueError(f"{name} must be a lower and an upper limit, not {shown(given)}")
    return float(limits[0]), float(limits[1])


def document_tokens(corpus: DocumentCorpus, control: Control) -> Tokens:
    """The words of a VCorpus, which are cleaned in the order of the options."""
    documents = corpus.values()
    if not all(isinstance(document, Document) for document in documents):
        raise TypeError(
            "tm_map has left bare text in place of the documents: wrap a function such as tolower "
            "in content_transformer()"
        )
    tokens = Tokens.of(map(_tokenizer(control.get("tokenize", "words")), documents))
    own_language = documents[0].tags.get("language") if documents else None
    language = own_language or control.get("language", "en")
    steps = {name: x for name, x in control.items() if name in _CLEANING}
    for name, option in {"tolower": control.get("tolower", True), **steps}.items():
        if is_callable(option):
            tokens = tokens.by_document(option)
        else:
            tokens = _cleaned(tokens, name, option, language)
    return _of_wanted_length(_in_dictionary(tokens, control), control, len)


def text_tokens(corpus: TextCorpus, control: Control) -> Tokens:
    """The words of a SimpleCorpus, which are cleaned in a fixed order, and measured in bytes."""
    if any(map(is_callable, control.values())):  # R says so even of a weighting, which it uses.
        warn("custom functions are ignored", RWarning)
    if "tokenize" in control:
        warn("custom tokenizer is ignored", RWarning)
    texts = corpus.content if _is_false(control.get("tolower")) else tolower(corpus.content)
    tokens = Tokens.of(words_in("NA" if text is None else text) for text in lines_of(texts))
    for name in ("removeNumbers", "removePunctuation", "stopwords"):
        option = control.get(name, False)
        if not (is_callable(option) or has_members(option)):
            tokens = _cleaned(tokens, name, option, corpus.tags["language"])
    return _of_wanted_length(_in_dictionary(tokens, control), control, lambda w: len(w.encode()))


def is_true(option: object) -> bool:
    """Whether an option is a plain TRUE."""
    return _is_flag(option) and bool(option)


def _is_false(option: object) -> bool:
    return _is_flag(option) and not option


def _is_flag(option: object) -> bool:
    is_value = not (option is None or is_callable(option) or has_members(option))
    return is_value and flat_cells(option).kind == "logical"


def _tokenizer(option: Any) -> Callable[[Document], Any]:
    if is_callable(option):
        return lambda document: lines_of(option(document))
    if option not in ("words", "scan"):
        raise NotImplementedError(f"tokenize must be 'words' or a function, not {shown(option)}")
    return words_of


def _cleaned(tokens: Tokens, name: str, option: Any, language: object) -> Tokens:
    """The tokens after one of the options that clean them."""
    if name == "removePunctuation" and has_members(option):
        return tokens.respelt(functools.partial(removePunctuation, **dict(option.items())))
    if name == "stopwords" and not _is_flag(option):
        return _without(tokens, lines_of(option))
    if not one_flag(option, name):
        return tokens
    if name == "stopwords":
        return _without(tokens, lines_of(stopwords(str(language))))
    if name == "stemming":
        return tokens.renamed(list(map(stemmer_for(language), tokens.words)))
    functions = {each.__name__: each for each in (tolower, removeNumbers, removePunctuation)}
    return tokens.respelt(functions[name])


def _without(tokens: Tokens, words: Iterable[str | None]) -> Tokens:
    unwanted = set(words)
    return tokens.keeping(lambda word: word not in unwanted)


def _in_dictionary(tokens: Tokens, control: Control) -> Tokens:
    if "dictionary" not in control:
        return tokens
    return tokens.keeping(set(lines_of(control["dictionary"])).__contains__)


def _of_wanted_length(tokens: Tokens, control: Control, length: Callable[[str], int]) -> Tokens:
    shortest, longest = limits_in(control, "wordLengths", 3)
    return tokens.keeping(lambda word: shortest <= length(word) <= longest)
