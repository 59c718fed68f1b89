"""The manual's examples run, its links lead somewhere, and editors see the signatures."""

import doctest
import inspect
import re
import subprocess
import sys

import numpy as np
import pandas as pd
import pytest

import rstyle
from rstyle.declarations import DECLARATIONS
from rstyle.graphics.pages import collect_pictures
from tests.processes import ROOT

PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]
PUBLIC = {name: getattr(rstyle, name) for name in rstyle.__all__}
PYTHON_BLOCK = re.compile(r"^```(?:python|pycon)\n(.*?)^```$", re.DOTALL | re.MULTILINE)


def text_of(page):
    return page.read_text(encoding="utf-8")


@pytest.mark.parametrize(
    "page", [page for page in PAGES if PYTHON_BLOCK.search(text_of(page))], ids=lambda p: p.name
)
def test_examples_run_and_print_what_they_show(page, tmp_path, monkeypatch):
    """A page's blocks share their variables. One with prompts is a doctest, and others just run."""
    monkeypatch.chdir(tmp_path)
    text, variables = text_of(page), PUBLIC | {"np": np, "pd": pd, "__name__": "__main__"}
    runner = doctest.DocTestRunner(
        verbose=False, optionflags=doctest.NORMALIZE_WHITESPACE | doctest.ELLIPSIS
    )
    with collect_pictures():
        for block in PYTHON_BLOCK.finditer(text):
            line = text.count("\n", 0, block.start(1))
            if block[1].startswith(">>>"):
                test = doctest.DocTestParser().get_doctest(block[1], {}, page.name, str(page), line)
                test.globs = variables
                assert runner.run(test, clear_globs=False).failed == 0
            else:
                # From a file, since headings and `Call:` lines come from the source text.
                script = tmp_path / f"line_{line}.py"
                script.write_text(block[1], encoding="utf-8")
                exec(compile(block[1], script, "exec"), variables)


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_to_files(page):
    targets = re.findall(r"\]\((?!https?:)([^)#\s]+)", re.sub(r"`[^`]*`", "", text_of(page)))
    assert [target for target in targets if not (page.parent / target).exists()] == []


def test_every_public_function_has_an_example():
    functions = {name: value for name, value in PUBLIC.items() if inspect.isfunction(value)}
    assert [name for name, value in functions.items() if ">>>" not in (value.__doc__ or "")] == []


def tool(name, *arguments):
    pytest.importorskip(name)
    command = [sys.executable, "-m", name, *arguments]
    return subprocess.run(command, cwd=ROOT, capture_output=True, encoding="utf-8")


@pytest.mark.slow
def test_the_reference_has_every_public_name_once(tmp_path):
    built = tool("mkdocs", "build", "--strict", "--site-dir", tmp_path)
    assert built.returncode == 0, built.stderr
    pages = "".join(map(text_of, tmp_path.glob("reference/*.html")))
    functions = [each.function for each in DECLARATIONS]
    in_packages = [each.__name__ for each in functions if PUBLIC.get(each.__name__) is not each]
    listed = re.findall(r'<h2 id="rstyle[\w.]*\.(\w+)"', pages)
    assert sorted(listed) == sorted([*PUBLIC, *in_packages])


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
