"""Writes R programs at random, from the rules in grammar/.

A rule is a heading, `[name]`, and a line for each of its forms. In a form, `<name>` is a hole that
the rule of that name fills.
"""

import random
import re
from dataclasses import dataclass
from pathlib import Path

_HOLE = re.compile(r"<([a-z_]+)>")
_WORD = re.compile(r'(?<![\w.$"%\\])[\w.]+')
_DEEPEST = 3
_PLAIN_SHARE = 0.55  # Of the holes within an expression, those that nest no further.
_ODD_SHARE = 0.04  # Those that get a value of any type, whichever they ask for.


def _read_rules():
    rules = {}
    for path in sorted(Path(__file__).with_name("grammar").glob("*.txt")):
        for line in path.read_text(encoding="utf-8").splitlines():
            if heading := re.fullmatch(r"\[(\w+)\]", line):
                forms = rules[heading[1]] = []
            elif line and not line.startswith("#"):
                forms.append(line)
    return rules


RULES = _read_rules()


@dataclass(frozen=True)
class Code:
    """Some R, and the expressions within it."""

    text: str
    parts: tuple["Code", ...] = ()

    def expressions(self):
        for part in self.parts:
            yield part
            yield from part.expressions()


@dataclass(frozen=True)
class Program:
    seed: int
    definitions: tuple[str, ...]
    spellings: dict[str, str]
    statements: tuple[Code, ...]

    @property
    def source(self):
        body = "\n".join(statement.text for statement in self.statements)
        used = set(_WORD.findall(body))
        lines = [line for line in self.definitions if line.split()[0] in used]
        source = "\n".join([*lines, body, ""])
        source = _WORD.sub(lambda word: self.spellings.get(word[0], word[0]), source)
        draws = re.search("sample|runif|rnorm|rbinom", source)
        return f"set.seed({self.seed})\n{source}" if draws else source


def program(seed):
    """The program that `seed` stands for."""
    chance = random.Random(seed)
    definitions = tuple(_filled(form, chance, 0).text for form in RULES["variables"])
    statements = tuple(_written("statement", chance, 0) for _ in range(chance.randint(2, 4)))
    names = chance.sample([line.split()[0] for line in definitions], 2)
    spellings = dict(zip(names, chance.sample(RULES["awkward_name"], 2), strict=True))
    return Program(seed, definitions, spellings, statements)


def _written(rule, chance, depth):
    is_value = f"plain_{rule}" in RULES and rule != "anything"
    if is_value and chance.random() < _ODD_SHARE:
        rule = "plain_anything"
    elif is_value and depth and (depth >= _DEEPEST or chance.random() < _PLAIN_SHARE):
        rule = f"plain_{rule}"
    code = _filled(chance.choice(RULES[rule] or [""]), chance, depth + is_value)
    return Code(code.text, (code,)) if is_value else code


def _filled(form, chance, depth):
    parts = []

    def fill(hole):
        code = _written(hole[1], chance, depth)
        parts.extend(code.parts)
        return code.text

    return Code(_HOLE.sub(fill, form), tuple(parts))
