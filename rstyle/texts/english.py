"""Martin Porter's English stemmer, "Porter2", as Snowball 2 defines it and R has it.

Snowball 3 gives other stems for such words as "added" and "university". The steps have the numbers
of Porter's description. A y that acts as a consonant is written Y while they run.
"""

import re

_VOWEL, _CONSONANT = "[aeiouy]", "[^aeiouy]"
_has_vowel = re.compile(_VOWEL).search
_first_syllable = re.compile(f"^(?:gener|commun|arsen)|{_VOWEL}{_CONSONANT}").search
_next_syllable = re.compile(_VOWEL + _CONSONANT).search
_ends_short = re.compile(rf"(?:{_CONSONANT}{_VOWEL}[^aeiouywxY]|^{_VOWEL}{_CONSONANT})\Z").search
_CONSONANT_Y = re.compile(f"(^|{_VOWEL})y")
_DOUBLES = tuple(letter * 2 for letter in "bdfgmnprt")

_IRREGULAR = {
    "skis": "ski", "skies": "sky", "dying": "die", "lying": "lie", "tying": "tie", "idly": "idl",
    "gently": "gentl", "ugly": "ugli", "early": "earli", "only": "onli", "singly": "singl",
    **{word: word for word in ("sky", "news", "howe", "atlas", "cosmos", "bias", "andes")},
}  # fmt: skip
_NO_VERB_FORMS = frozenset(
    ["inning", "outing", "canning", "herring", "earring", "proceed", "exceed", "succeed"]
)
_STEP_2 = {
    "tional": "tion", "enci": "ence", "anci": "ance", "abli": "able", "entli": "ent",
    "izer": "ize", "ization": "ize", "ational": "ate", "ation": "ate", "ator": "ate",
    "alism": "al", "aliti": "al", "alli": "al", "fulness": "ful", "ousli": "ous", "ousness": "ous",
    "iveness": "ive", "iviti": "ive", "biliti": "ble", "bli": "ble", "ogi": "og", "fulli": "ful",
    "lessli": "less", "li": "",
}  # fmt: skip
_STEP_3 = {
    "tional": "tion", "ational": "ate", "alize": "al", "icate": "ic", "iciti": "ic", "ical": "ic",
    "ful": "", "ness": "", "ative": "",
}  # fmt: skip
_STEP_4 = dict.fromkeys((
    "al", "ance", "ence", "er", "ic", "able", "ible", "ant", "ement", "ment", "ent", "ism", "ate",
    "iti", "ous", "ive", "ize", "ion",
), "")  # fmt: skip
_ONLY_AFTER = {"ogi": "l", "li": "cdeghkmnrt", "ion": "st"}
_STEPS_2_TO_4 = [
    (table, tuple(sorted(table, key=len)[::-1])) for table in (_STEP_2, _STEP_3, _STEP_4)
]


def english_stem(word: str) -> str:
    """The stem of a word in small letters."""
    if word in _IRREGULAR or len(word) < 3:
        return _IRREGULAR.get(word, word)
    marked, consonant_ys = _CONSONANT_Y.subn(r"\1Y", word.removeprefix("'"))
    # Most endings go only if they lie after the first syllable, and some only after the second.
    first = found.end() if (found := _first_syllable(marked)) else len(marked)
    second = found.end() if (found := _next_syllable(marked, first)) else len(marked)
    stem = _without_plural(re.sub(r"'(s'?)?\Z", "", marked) if "'" in marked else marked)
    if stem not in _NO_VERB_FORMS:
        stem = _without_tense(stem, first)
        if len(stem) > 2 and stem[-1] in "yY" and not _has_vowel(stem[-2]):
            stem = stem[:-1] + "i"
        stem = _without_last_letter(_without_derivations(stem, first, second), first, second)
    return stem.replace("Y", "y") if consonant_ys else stem


def _without_plural(word: str) -> str:
    """Step 1a."""
    if word.endswith("sses"):
        return word[:-2]
    if word.endswith(("ied", "ies")):
        return word[:-2] if len(word) > 4 else word[:-1]
    is_plural = word.endswith("s") and not word.endswith(("us", "ss")) and _has_vowel(word[:-2])
    return word[:-1] if is_plural else word


def _without_tense(word: str, first: int) -> str:
    """Step 1b."""
    if not (ending := _longest_ending(word, ("eedly", "ingly", "edly", "eed", "ing", "ed"))):
        return word
    stem = word.removesuffix(ending)
    if ending.startswith("eed"):
        return stem + "ee" if len(stem) >= first else word
    if not _has_vowel(stem):
        return word
    if stem.endswith(("at", "bl", "iz")) or (len(stem) == first and _ends_short(stem)):
        return stem + "e"
    return stem[:-1] if stem.endswith(_DOUBLES) else stem


def _without_derivations(word: str, first: int, second: int) -> str:
    """Steps 2 to 4, each of which considers only its longest ending."""
    for replacements, endings in _STEPS_2_TO_4:
        if ending := _longest_ending(word, endings):
            stem = word.removesuffix(ending)
            start = second if replacements is _STEP_4 or ending == "ative" else first
            if len(stem) >= start and stem[-1] in _ONLY_AFTER.get(ending, stem):
                word = stem + replacements[ending]
    return word


def _without_last_letter(word: str, first: int, second: int) -> str:
    """Step 5."""
    stem = word[:-1]
    if word.endswith("e") and (
        len(stem) >= second or (len(stem) >= first and not _ends_short(stem))
    ):
        return stem
    return stem if word.endswith("ll") and len(stem) >= second else word


def _longest_ending(word: str, longest_first: tuple[str, ...]) -> str:
    return next(filter(word.endswith, longest_first)) if word.endswith(longest_first) else ""
