"""Runs a line of Python that a recorded R script gives as the name of a printout."""

import linecache

import rstyle


def evaluated(line, variables):
    """The value of the line's last statement. Headings come from source text, so it has some."""
    *statements, last = line.split("; ")
    source, filename = "\n".join([*statements, f"result = {last}\n"]), f"<phrase {line}>"
    linecache.cache[filename] = (len(source), None, source.splitlines(keepends=True), filename)
    namespace = {name: getattr(rstyle, name) for name in rstyle.__all__} | variables
    exec(compile(source, filename, "exec"), namespace)
    return namespace["result"]
