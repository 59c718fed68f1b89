import random
import re

import pytest

from oracle import run_r
from rstyle.language import tree
from rstyle.language.parser import RSyntaxError, on_one_line, parse


def prefixed(node):
    """The tree as R's own parser would give it, in prefix notation."""
    match node:
        case None:
            return "_"
        case tree.Name(name=text) | tree.Number(spelling=text) | tree.Jump(keyword=text):
            return text
        case tree.Text():
            return repr(node.value)
        case tree.Argument():
            return (f"{node.name}=" if node.name else "") + prefixed(node.value)
        case tree.Field():
            return f"($ {prefixed(node.target)} {node.name})"
        case tree.Call():
            return f"({' '.join(map(prefixed, node.children))})"
        case tree.Index():
            head = "[[" if node.double else "["
        case tree.Assign():
            head = "<<-" if node.outer else "<-"
        case tree.Unary() | tree.Binary():
            head = node.operator
        case _:
            head = {tree.Group: "(", tree.Block: "{"}.get(type(node), type(node).__name__.lower())
    return f"({' '.join([head, *map(prefixed, node.children)])})"


def parsed(source):
    return "; ".join(map(prefixed, parse(source).statements))


@pytest.mark.parametrize(
    ("source", "expected"),
    [
        ("-1:3", "(: (- 1) 3)"),
        ("!a == b & c", "(& (! (== a b)) c)"),
        ("-2^2", "(- (^ 2 2))"),
        ("2**-1^3", "(^ 2 (- (^ 1 3)))"),
        ("a + !b == c", "(+ a (! (== b c)))"),
        ("x<-1; x< -1", "(<- x 1); (< x (- 1))"),
        ("a = b <- 1 -> c", "(<- a (<- b (<- c 1)))"),
        ("1 ->> x", "(<<- x 1)"),
        ('"x" <- 1', "(<- x 1)"),
        ("x[[a[1]]][, 2]", "([ ([[ x ([ a 1)) _ 2)"),
        ("a$b@c$'d e'", "($ ($ ($ a b) c) d e)"),
        ("f(a = 1, 'b c' = , 2)", "(f a=1 b c=_ 2)"),
        ("d |> f(1) |> g(y = _)", "(g y=(f d 1))"),
        ("d %>% f %>% g(1, .)", "(g 1 (f d))"),
        ("\\(x, y = 2) x + y", "(function x=_ y=2 (+ x y))"),
        ("1 +\n\n 2\n-3", "(+ 1 2); (- 3)"),
        ("f(1\n+ 2)", "(f (+ 1 2))"),
        ("f({1\n+2})", "(f ({ 1 (+ 2)))"),
        ("if (a)\n b\nc", "(if a b); c"),
        ("{if (a) b\n\n else c}", "({ (if a b c))"),
        ("if (a) if (b) c else d", "(if a (if b c d))"),
        ("repeat\n{ break }", "(while TRUE ({ break))"),
        ("iffy <- in.dex + .5e3 + größe", "(<- iffy (+ (+ in.dex .5e3) größe))"),
        ("`a b` + `\\``", "(+ a b `)"),
        (r"'AA\u00e9\U{1F600}\n'", repr("AAé😀\n")),
        (r'r"-(a)"\n)-"', repr('a)"\\n')),
        ("'# text' # comment", repr("# text")),
        ("", ""),
        ('base::"sum"(0x1.8p3)', "(sum 0x1.8p3)"),
        ("a ? b = c", "(? a (<- b c))"),
        ("नाम <- हिन्दी", "(<- नाम हिन्दी)"),
        ("mtcars |> _$mpg[1]", "([ ($ mtcars mpg) 1)"),
        ("d %>% .[, 1]", "([ d _ 1)"),
    ],
)
def test_parses(source, expected):
    assert parsed(source) == expected


@pytest.mark.parametrize(
    ("source", "message"),
    [
        ("x <- 1\ny <- 1 +* 2", r"line 2, column 9: unexpected '\*'"),
        ("f(1,\n  2", "line 2, column 4: the code ends in mid-statement"),
        ("if (a) b\nelse c", "line 2, column 1: unexpected 'else'"),
        ("x <- 1)", r"line 1, column 7: unexpected '\)'"),
        ("a < b < c", "line 1, column 7: unexpected '<'"),
        ("a |> f", r"line 1, column 6: \|> needs a call"),
        ("function(x, x) 1", "line 1, column 13: the parameter x is repeated"),
        (r"'\xe9\u00e9'", r"line 1, column 1: R takes no \\u escape"),
        pytest.param("(" * 9999, "nested too deeply", id="deep"),
        ("a b", "line 1, column 3: unexpected 'b'"),
        ("\n  'open", "line 2, column 3: this ' is never closed"),
        ("read.csv('C:\\data')", r"line 1, column 10: \\d is not an escape"),
        ("x <- \u201ca\u201d", "line 1, column 6: unexpected '\u201c'"),
    ],
)
def test_a_syntax_error_gives_line_and_column(source, message):
    with pytest.raises(RSyntaxError, match=message):
        parse(source)


def test_one_line_drops_comments_but_not_the_spaces_in_text():
    assert on_one_line("y ~ a +  # first\n    `b  #c`") == "y ~ a + `b  #c`"


def test_comments_and_blank_lines_are_kept_by_line():
    source = "\n# one\nx <- 'a\n\n#b' # two \n  \nf(\n\n)\n# end"
    assert parse(source).remarks == {1: "", 2: "# one", 5: "# two", 6: "", 8: "", 10: "# end"}


def random_expression(generator, depth):
    if depth == 0:
        return generator.choice(["a", "b", "1", "f(a)", "a$b", "a[1]"])
    operators = ["+", "-", "*", "/", "^", ":", "%%", "%in%", "&", "&&", "|", "||", "~"]
    left, right = (random_expression(generator, generator.randrange(depth)) for _ in range(2))
    forms = [f"{left} {operator} {right}" for operator in operators]
    forms += [f"-{left}", f"!{left}", f"~{left}", f"({left})", f"(a < {right})", f"(a <- {right})"]
    return generator.choice([*forms, f"if (a) {left} else {right}"])


@pytest.mark.live_r
def test_precedence_is_rs():
    generator = random.Random(9)
    sources = [random_expression(generator, 5) for _ in range(2000)]
    answers = run_r(
        """
        prefixed <- function(e) {
          if (!is.call(e)) return(as.character(e))
          paste0("(", paste(vapply(as.list(e), prefixed, ""), collapse = " "), ")")
        }
        value("trees", vapply(sources, function(text) prefixed(str2lang(text)), ""))
        """,
        sources=sources,
    )
    assert list(map(parsed, sources)) == list(answers.value("trees"))


WORDS = """a a a b 1 1 0x1p3 'u' `v` TRUE ( ( ) ) ) [ ] ] [[ { } } , ; \\n \\n + - * ^ : ! ~ ?
<- -> & || %o% $ :: if if(a) if(a) else else for(i in a) while(a) repeat function(x) \\\\(x=1)
= == < f( break #c\\n""".split()  # noqa: SIM905


def statement_count(source):
    try:
        return len(parse(source).statements)
    except RSyntaxError:
        return -1


@pytest.mark.live_r
def test_a_jumble_of_words_has_as_many_statements_as_in_r_or_is_refused_as_there():
    generator = random.Random(4)
    jumbles = (" ".join(generator.choices(WORDS, k=generator.randint(1, 7))) for _ in range(30000))
    sources = [text.encode().decode("unicode_escape") for text in jumbles]
    sources = [text for text in sources if not re.search(r"::\s*(#|\n)", text)]
    answers = run_r(
        """
        count <- function(text) tryCatch(length(parse(text = text)), error = function(e) -1L)
        value("counts", vapply(sources, count, 0L, USE.NAMES = FALSE))
        """,
        sources=sources,
    )
    counts = zip(sources, answers.value("counts"), strict=True)
    assert [source for source, count in counts if statement_count(source) != count] == []
