"""The rules of docs/architecture.md that a program can check."""

import ast
import builtins
import functools
from graphlib import TopologicalSorter
from pathlib import Path

import pytest

import rstyle
from tests.processes import run_python

PACKAGE = Path(rstyle.__file__).parent
MODEL_FOLDERS = [f"models.{path.parent.name}" for path in PACKAGE.glob("models/*/__init__.py")]
LAYERS = [
    ["runtime"],
    ["kernels"],
    ["formatting"],
    ["language"],
    ["values"],
    ["conventions"],
    ["declarations"],
    ["base"],
    ["streams"],
    ["display"],
    ["datasets"],
    ["formulas"],
    ["wrangling"],
    ["graphics"],
    ["texts"],
    ["models"],
    ["evaluation"],
    MODEL_FOLDERS,
    ["library"],
    ["lessons", "sklearn"],
]
LAYER_OF = {package: depth for depth, layer in enumerate(LAYERS) for package in layer}
FENCED = {
    "formulaic": "formulas",
    "matplotlib": "graphics",
}


def module_at(path):
    return ".".join(path.relative_to(PACKAGE.parent).with_suffix("").parts).removesuffix(
        ".__init__"
    )


PATHS = {module_at(path): path for path in PACKAGE.rglob("*.py") if path.stem != "__main__"}


def package_of(module):
    """The entry of LAYERS that holds a module. The top of rstyle stands with `library`."""
    parts = module.split(".")[1:]
    return next((p for p in (".".join(parts[:2]), *parts[:1]) if p in LAYER_OF), "library")


@functools.cache
def imports_of(module):
    """Every module that it imports, also in a function or for type checks alone."""
    imported = set()
    for node in ast.walk(ast.parse(PATHS[module].read_text(encoding="utf-8"))):
        if isinstance(node, ast.Import):
            imported |= {alias.name for alias in node.names}
        elif isinstance(node, ast.ImportFrom):
            inner = (f"{node.module}.{alias.name}" for alias in node.names)
            imported |= {name if name in PATHS else node.module for name in inner}
    return imported


def imports_in(package):
    modules = (module for module in PATHS if package_of(module) == package)
    return {module: imports_of(module) for module in modules}


def test_every_package_has_its_layer():
    packages = {path.parent.name for path in PACKAGE.glob("*/__init__.py")}
    assert packages | {"conventions", "declarations", "sklearn", *MODEL_FOLDERS} == set(LAYER_OF)


@pytest.mark.parametrize("package", LAYER_OF)
def test_imports_point_one_way(package):
    def is_allowed(module, imported):
        if imported not in PATHS:
            # A picture is drawn on matplotlib's Axes, wherever it is defined.
            is_picture = imported.startswith("matplotlib") and ".pictures" in module
            return is_picture or FENCED.get(imported.partition(".")[0], package) == package
        other = package_of(imported)
        return LAYER_OF[other] <= LAYER_OF[package]

    pairs = [(module, each) for module, all_ in imports_in(package).items() for each in all_]
    assert [pair for pair in pairs if not is_allowed(*pair)] == []


@pytest.mark.parametrize("package", LAYER_OF)
def test_there_is_no_import_cycle(package):
    graph = imports_in(package)
    assert graph.keys() <= set(TopologicalSorter(graph).static_order())


def test_no_two_models_build_on_each_other():
    def folders_used_by(folder):
        imported = set().union(*imports_in(folder).values()) & PATHS.keys()
        return set(map(package_of, imported)) - {folder}

    graph = {folder: folders_used_by(folder) for folder in MODEL_FOLDERS}
    assert graph.keys() <= set(TopologicalSorter(graph).static_order())


def test_kernels_use_only_the_sources_that_key_their_cache():
    for module in filter(lambda module: ".kernels." in module, PATHS):
        keyed = (module.rpartition(".")[0], "rstyle.kernels", "rstyle.runtime.jit")
        assert [m for m in imports_of(module) & PATHS.keys() if not m.startswith(keyed)] == []


def test_public_names_hide_nothing_and_are_defined_once():
    assert len(set(rstyle.__all__)) == len(rstyle.__all__)
    assert not set(rstyle.__all__) & (set(dir(builtins)) | set(LAYER_OF))


@pytest.mark.slow
def test_heavy_libraries_wait_for_their_first_use():
    late = "executing formulaic joblib matplotlib plotnine pyuca scipy.stats tqdm".split()  # noqa: SIM905
    assert run_python(f"import sys, rstyle; print(sorted(sys.modules.keys() & {late}))") == "[]\n"
