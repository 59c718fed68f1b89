"""The mkdocs hook that writes the reference: a page for each topic, with every public name."""

import griffe
from mkdocs.config.defaults import MkDocsConfig
from mkdocs.structure.files import File, Files
from pygments.formatters import HtmlFormatter

import rstyle


def _base(modules: str) -> list[str]:
    return [f"base.{module}" for module in modules.split()]


# A name goes to the topic that lists its module, or else the nearest package above that.
TOPICS = {
    "Trees": ["models.trees"],
    "Naive Bayes": ["models.bayes"],
    "Support vector machines": ["models.support_vectors"],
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
    "Arithmetic and statistics": _base(
        "elementwise totals cumulative statistics correlation distributions"
    ),
    "Text": _base("text patterns"),
}
_WRAPPED_TABLES = ".rst-content table.docutils td { white-space: normal; }"


class BuiltinStr(griffe.Extension):
    """Keeps `str` in an annotation from being read as ``rstyle.str``, which is R's function."""

    def on_module_members(self, *, mod: griffe.Module, **_: object) -> None:
        if mod.path == "rstyle":
            mod.del_member("str")


def names_by_topic() -> dict[str, list[str]]:
    topics = {f"rstyle.{module}.": topic for topic, modules in TOPICS.items() for module in modules}
    names: dict[str, list[str]] = {topic: [] for topic in TOPICS}
    for name in sorted(rstyle.__all__, key=str.lower):
        # Plain floats such as `pi` do not know where they were defined.
        module = getattr(getattr(rstyle, name), "__module__", "rstyle.base") + "."
        names[topics[max(filter(module.startswith, topics), key=len)]].append(name)
    return names


def page_path(topic: str) -> str:
    return f"reference/{topic.lower().replace(' ', '-')}.md"


def on_config(config: MkDocsConfig) -> None:
    config.nav.insert(-1, {"Reference": [page_path(topic) for topic in TOPICS]})


def on_files(files: Files, config: MkDocsConfig) -> None:
    colours = HtmlFormatter().get_style_defs(".highlight")
    files.append(File.generated(config, "code.css", content=f"{colours}\n{_WRAPPED_TABLES}"))
    for topic, names in names_by_topic().items():
        contents = ", ".join(f"[`{name}`](#rstyle.{name})" for name in names)
        page = "\n\n".join([f"# {topic}", contents, *(f"::: rstyle.{name}" for name in names)])
        files.append(File.generated(config, page_path(topic), content=page))
