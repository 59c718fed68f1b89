"""The griffe extension that shows in the reference what `shares_arguments` adds to a docstring."""

import griffe


class SharedArguments(griffe.Extension):
    """mkdocstrings reads the source, which has only a function's own part of such a docstring."""

    def on_function_instance(self, *, func: griffe.Function, **_: object) -> None:
        if any(each.callable_path.endswith(".shares_arguments") for each in func.decorators):
            func.docstring.value = griffe.dynamic_import(func.path).__doc__
