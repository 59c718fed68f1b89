"""The manual's examples run, its links lead somewhere, and editors see the signatures."""

import inspect
import re
import subprocess
import sys

import pytest

import rstyle
from docs.examples import EXAMPLE, run_examples, save_small
from rstyle.declarations import DECLARATIONS
from tests.processes import ROOT

PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]
PUBLIC = {name: getattr(rstyle, name) for name in rstyle.__all__}


def text_of(page):
    return page.read_text(encoding="utf-8")


@pytest.mark.parametrize(
    "page", [page for page in PAGES if EXAMPLE.search(text_of(page))], ids=lambda page: page.name
)
def test_examples_print_what_they_show_and_draw_small_pictures(page, tmp_path):
    for name, figure in run_examples(page):
        save_small(figure, tmp_path / name)
        assert 2_000 < (tmp_path / name).stat().st_size < 80_000


def test_an_example_that_prints_something_else_fails(tmp_path):
    page = tmp_path / "page.md"
    page.write_text("```pycon\n>>> rlist(1, 2)\n[[1]]\n[1] 1\n\n[[2]]\n[1] 3\n```\n")
    with pytest.raises(AssertionError, match="does not print what it shows"):
        list(run_examples(page))


def test_each_picture_has_its_code():
    shown = {block["picture"] for page in PAGES for block in EXAMPLE.finditer(text_of(page))}
    assert shown - {None} == {path.name for path in ROOT.glob("docs/gallery/*.png")}


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_to_files(page):
    targets = re.findall(r"\]\((?!https?:)([^)#\s]+)", re.sub(r"`[^`]*`", "", text_of(page)))
    assert [target for target in targets if not (page.parent / target).exists()] == []


def test_every_public_function_has_an_example():
    functions = {name: value for name, value in PUBLIC.items() if inspect.isfunction(value)}
    assert [name for name, value in functions.items() if ">>>" not in (value.__doc__ or "")] == []


def test_no_page_or_docstring_shows_doctests_own_markup():
    """Whitespace is not compared and ... matches anything, so no example needs it."""
    files = [*PAGES, *ROOT.glob("rstyle/**/*.py")]
    assert [path for path in files if re.search(r"<BLANKLINE>|#\s*doctest:", text_of(path))] == []


def tool(name, *arguments):
    pytest.importorskip(name)
    command = [sys.executable, "-m", name, *arguments]
    return subprocess.run(command, cwd=ROOT, capture_output=True, encoding="utf-8")


@pytest.mark.slow
def test_the_built_manual_has_every_public_name_once_and_every_package(tmp_path):
    built = tool("mkdocs", "build", "--strict", "--site-dir", tmp_path)
    assert built.returncode == 0, built.stderr
    pages = "".join(map(text_of, tmp_path.glob("reference/*.html")))
    functions = [each.function for each in DECLARATIONS]
    in_packages = [each.__name__ for each in functions if PUBLIC.get(each.__name__) is not each]
    listed = re.findall(r'<h2 id="rstyle[\w.]*\.(\w+)"', pages)
    assert sorted(listed) == sorted([*PUBLIC, *in_packages, "Classifier", "Regressor"])

    packages = text_of(tmp_path / "packages.html")
    in_r = {name for each in DECLARATIONS for name in (each.package, *each.also_in)} - {"rstyle"}
    assert set(re.findall("<td><strong>(.*)</strong>", packages)) == in_r
    assert re.search(r'#rstyle\.models\.trees[\w.]*"><code>rpart\.control</code></a>,', packages)
    assert re.search(r"<code>mutate</code></a>\*", packages)


@pytest.mark.slow
def test_a_type_checker_sees_every_name_and_its_arguments(tmp_path):
    script = tmp_path / "lesson.py"
    lines = [f"reveal_type({name})" for name in PUBLIC]
    script.write_text("\n".join(["from rstyle import *", *lines]), encoding="utf-8")
    report = tool("mypy", "--follow-imports=silent", script).stdout
    assert "error" not in re.sub('Revealed type is ".*', "", report), report
    types = dict(zip(PUBLIC, re.findall('Revealed type is "(.*)"', report), strict=True))
    unseen = [
        f"{name}({parameter.name})"
        for name, value in PUBLIC.items()
        if inspect.isfunction(value)
        for parameter in inspect.signature(value).parameters.values()
        if parameter.kind in (parameter.POSITIONAL_OR_KEYWORD, parameter.KEYWORD_ONLY)
        and f"{parameter.name}: " not in types[name]
    ]
    assert unseen == []
