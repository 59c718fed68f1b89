"""Tables from a function's name to the code that deals with it."""

from collections.abc import Callable
from typing import TypeVar

Handler = TypeVar("Handler")


class Registry(dict[str, Handler]):
    """Handlers by name, which are added with the decorator `register`."""

    def register(self, *names: str) -> Callable[[Handler], Handler]:
        """Make the decorated function the handler for these names."""

        def add(handler: Handler) -> Handler:
            self.update(dict.fromkeys(names, handler))
            return handler

        return add
