"""The rules of docs/architecture.md that a program can check."""

import ast
import builtins
from pathlib import Path

import pytest

import rstyle
from tests.processes import run_python

PACKAGE = Path(rstyle.__file__).parent
LAYERS = [
    ["runtime"],
    ["kernels"],
    ["formatting"],
    ["language"],
    ["values"],
    ["declarations"],
    ["base"],
    ["streams"],
    ["display"],
    ["datasets"],
    ["formulas"],
    ["wrangling"],
    ["models"],
    ["evaluation"],
    ["graphics"],
    ["library"],
    ["lessons"],
]
LAYER_OF = {package: depth for depth, layer in enumerate(LAYERS) for package in layer}
FENCED = {
    "formulaic": "formulas",
    "matplotlib": "graphics",
    "rdata": "datasets",
}


def imports_in(folder):
    for path in folder.rglob("*.py"):
        for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
            if isinstance(node, ast.Import):
                yield from ((path, alias.name.split(".")) for alias in node.names)
            elif isinstance(node, ast.ImportFrom):
                yield from ((path, [*node.module.split("."), alias.name]) for alias in node.names)


def test_every_package_has_its_layer():
    packages = {path.parent.name for path in PACKAGE.glob("*/__init__.py")}
    assert packages | {"declarations"} == set(LAYER_OF)


@pytest.mark.parametrize("package", LAYER_OF)
def test_imports_point_one_way(package):
    wrong = []
    for path, (library, *inside) in imports_in(PACKAGE / package):
        if library != "rstyle":
            allowed = FENCED.get(library, package) == package
        else:
            # The top of the package holds every layer but the last.
            depth = LAYER_OF.get(inside[0] if inside else "", len(LAYERS) - 2)
            allowed = inside[:1] == [package] or depth < LAYER_OF[package]
        if not allowed:
            wrong.append((path.name, library, *inside))
    assert not wrong


@pytest.mark.parametrize("folder", sorted(PACKAGE.rglob("kernels")), ids=lambda p: p.parent.name)
def test_kernels_use_only_the_sources_that_key_their_cache(folder):
    allowed = (list(folder.relative_to(PACKAGE.parent).parts), ["rstyle", "runtime", "jit"])
    used = [parts for _, parts in imports_in(folder) if parts[0] == "rstyle"]
    assert [parts for parts in used if all(parts[: len(a)] != a for a in allowed)] == []


def test_public_names_hide_nothing_and_are_defined_once():
    assert len(set(rstyle.__all__)) == len(rstyle.__all__)
    assert not set(rstyle.__all__) & (set(dir(builtins)) | set(LAYER_OF))


@pytest.mark.slow
def test_heavy_libraries_wait_for_their_first_use():
    late = "executing formulaic joblib matplotlib pyuca rdata scipy.stats tqdm".split()  # noqa: SIM905
    assert run_python(f"import sys, rstyle; print(sorted(sys.modules.keys() & {late}))") == "[]\n"
