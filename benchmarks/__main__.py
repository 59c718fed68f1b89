"""The one benchmark command. It prints a Markdown table for each package."""

import argparse
import dataclasses
import importlib
import pkgutil
import re
from collections.abc import Iterator

from benchmarks import cases, start, whole_lessons
from benchmarks.harness import measure
from benchmarks.report import HEADER, line_of

PACKAGES = [module.name for module in pkgutil.iter_modules(cases.__path__)]


def table_lines(package: str, options: argparse.Namespace) -> Iterator[str]:
    yield f"\n### {package.replace('_', ' ').capitalize()}\n\n{HEADER}"
    for group in importlib.import_module(f"{cases.__name__}.{package}").groups():
        chosen = [case for case in group.cases if re.search(options.k, f"{case.name} {group.size}")]
        rows = measure(
            dataclasses.replace(group, cases=chosen),
            with_r=not options.no_r,
            with_peers=not options.no_peers,
        )
        yield from map(line_of, rows)


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks", description=__doc__)
    parser.add_argument("packages", nargs="*", help=f"any of {', '.join(PACKAGES)}; by default all")
    parser.add_argument("-k", default="", help="only cases whose 'call input' matches this regex")
    parser.add_argument("--no-r", action="store_true", help="do not time R")
    parser.add_argument("--no-peers", action="store_true", help="do not time the Python peers")
    options = parser.parse_args()
    if unknown := set(options.packages) - set(PACKAGES):
        parser.error(f"no cases for {', '.join(unknown)}; there are {', '.join(PACKAGES)}")
    for package in options.packages or PACKAGES:
        for line in table_lines(package, options):
            print(line, flush=True)
    if not options.packages and not options.k:
        print(f"\n### A first script, with all three models\n\n{start.report()}")
        print(f"\n### Whole lessons, with the start of the process\n\n{whole_lessons.report()}")


if __name__ == "__main__":
    main()
