"""The mkdocs hook that writes the reference and the list of R packages from the declarations."""

import inspect
import re
from collections import defaultdict
from importlib import import_module

from mkdocs.config.defaults import MkDocsConfig
from mkdocs.structure.files import File, Files
from mkdocs.structure.pages import Page
from pygments.formatters import HtmlFormatter

import rstyle
from rstyle.declarations import DECLARATIONS, OUR_OWN, Declaration
from rstyle.models.model import MODELS
from rstyle.values.protocols import Value


def _base(modules: str) -> list[str]:
    return [f"base.{module}" for module in modules.split()]


def _model_topic(model: type) -> tuple[str, list[str]]:
    """A model's folder, under the words before the first comma or colon of its docstring."""
    folder = ".".join(model.__module__.split(".")[1:3])
    return re.split("[,:.]", import_module(f"rstyle.{folder}").__doc__)[0], [folder]


# A name goes to the topic that lists its module, or else the nearest package above that.
TOPICS = {
    **dict(map(_model_topic, MODELS.values())),
    "Any model": ["models", "formulas", "runtime"],
    "Evaluation and tuning": ["evaluation"],
    "Pictures": ["graphics"],
    "Data sets and files": ["datasets"],
    "Random numbers": ["streams"],
    "Printing": ["display"],
    "Vectors": ["base", "values"],
    "Types and names": _base("coercion kinds naming identifiers"),
    "Factors and tables": _base("factors intervals tables groups"),
    "Frames and matrices": _base("frames binding shape matrices margins mapping"),
    "Expressions among columns": ["wrangling"],
    "Arithmetic and statistics": _base(
        "elementwise totals cumulative statistics correlation distributions"
    ),
    "Text": _base("text patterns"),
    "Corpora and terms": ["texts"],
}
_DECLARED = {f"{x.function.__module__}.{x.function.__name__}": x.function for x in DECLARATIONS}
# These are not imported, so that the manual builds without scikit-learn.
_ESTIMATORS = "# scikit-learn\n\n::: rstyle.sklearn.Classifier\n\n::: rstyle.sklearn.Regressor"


def entries_by_topic() -> dict[str, list[tuple[str, str, str]]]:
    """Each public name, where it is defined, and what it is in R."""
    in_r = {declared.function: _in_r(declared) for declared in DECLARATIONS}
    topics = {f"rstyle.{module}.": topic for topic, modules in TOPICS.items() for module in modules}
    entries: dict[str, list[tuple[str, str, str]]] = {topic: [] for topic in TOPICS}
    flat = rstyle.library.FLAT_NAMES.items()
    constants = {name: x for name, x in flat if not (inspect.isfunction(x) or isinstance(x, type))}
    classes = [x for x in map(vars(rstyle).get, rstyle.__all__) if isinstance(x, type)]
    found = [
        (name, f"{'rstyle.base' if isinstance(x, Value) else x.__module__}.{name}", "")
        for name, x in constants.items()
    ]
    for public in (*in_r, *classes):
        path = f"{public.__module__}.{public.__name__}"
        found.append((public.__name__, path, in_r.get(public, "")))
    for entry in sorted(found, key=lambda entry: entry[0].lower()):
        entries[topics[max(filter(entry[1].startswith, topics), key=len)]].append(entry)
    return entries


def _in_r(declared: Declaration) -> str:
    if declared.package == OUR_OWN:
        return "R does not have this function."
    names = ", ".join(f"`{name}`" for name in declared.r_names)
    return f"In R this is {names}, of the package {declared.package}."


def _section(path: str) -> str:
    """mkdocstrings reads the source, and so cannot describe what is made only as that runs."""
    module, _, name = path.rpartition(".")
    public = _DECLARED.get(path) or getattr(import_module(module), name)
    is_function = inspect.isfunction(public)
    is_written = is_function and inspect.unwrap(public).__code__.co_name == name
    if is_written or isinstance(public, type | Value):
        return f"::: {path}"
    usage = f"```python\n{name}{inspect.signature(public) if is_function else ''}\n```"
    return f'<h2 id="{path}"><code>{name}</code></h2>\n\n{usage}\n\n{inspect.getdoc(public)}'


def page_path(topic: str) -> str:
    return f"reference/{topic.lower().replace(' ', '-')}.md"


def _packages() -> str:
    """A table of R's packages and their functions, which are linked to the reference."""
    pages = {
        path: page_path(topic)
        for topic, entries in entries_by_topic().items()
        for _, path, _ in entries
    }
    links: dict[str, dict[str, str]] = defaultdict(dict)
    for declared in DECLARATIONS:
        function = declared.function
        path = f"{function.__module__}.{function.__name__}"
        star = "" if rstyle.library.FLAT_NAMES.get(function.__name__) is function else r"\*"
        for package in {declared.package, *declared.also_in} - {OUR_OWN}:
            for name in declared.r_names:
                links[package][name] = f"[`{name}`]({pages[path]}#{path}){star}"

    rows = ["| R package | Functions |", "|---|---|"]
    for package in sorted(links, key=str.lower):
        names = sorted(links[package], key=str.lower)
        rows.append(f"| **{package}** | {', '.join(links[package][name] for name in names)} |")
    return "\n".join(rows)


def on_page_markdown(markdown: str, page: Page, **_: object) -> str:
    if page.file.src_uri == "packages.md":
        return markdown.replace("<!-- packages -->", _packages())
    return markdown


def on_config(config: MkDocsConfig) -> None:
    config.nav.insert(-1, {"Reference": [page_path(topic) for topic in (*TOPICS, "scikit-learn")]})


def on_files(files: Files, config: MkDocsConfig) -> None:
    colours = HtmlFormatter().get_style_defs(".highlight")
    files.append(File.generated(config, "code.css", content=colours))
    files.append(File.generated(config, page_path("scikit-learn"), content=_ESTIMATORS))
    for topic, entries in entries_by_topic().items():
        contents = ", ".join(f"[`{name}`](#{path})" for name, path, _ in entries)
        sections = (f"{_section(path)}\n\n{in_r}" for _, path, in_r in entries)
        page = "\n\n".join([f"# {topic}", contents, *sections])
        files.append(File.generated(config, page_path(topic), content=page))
