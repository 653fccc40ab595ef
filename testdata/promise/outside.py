"""Code that generated programs call and fix cannot see.

No function returns None as a value: that is the documented exception to the promise.
"""

import itertools
from collections.abc import Callable
from typing import Any

_turns = itertools.count()
_kept: list[Any] = []


def yes() -> bool:
    """Pass a test."""
    return True


def no() -> bool:
    """Fail a test."""
    return False


def flip() -> bool:
    """Pass every other test."""
    return next(_turns) % 2 == 1


def count(n: int) -> range:
    """Give a loop a length that its text does not show."""
    return range(n)


def fail() -> None:
    """Raise."""
    raise ValueError


def keep(value: Any) -> None:
    """Hold a value for kinds and stir."""
    _kept.append(value)


def kinds() -> int:
    """Count the dicts among all that is kept, at any depth."""

    def dicts(value: Any) -> int:
        if isinstance(value, list):
            return sum(map(dicts, value))
        if isinstance(value, dict):
            return 1 + sum(map(dicts, value.values()))
        return dicts(value.item) if type(value).__name__.startswith(("class", "Simple")) else 0

    return dicts(_kept)


def stir() -> None:
    """Move the items of the lists and dicts that are kept, and call the functions and the methods named run."""
    for value in _kept[:4]:
        if isinstance(value, list):
            value.reverse()
        elif isinstance(value, dict) and "a" in value:
            value["a"], value["b"] = value["b"], value["a"]
        elif isinstance(value, type(stir)) and not getattr(value, "running", False):
            value.running = True
            value()
        elif hasattr(value, "run") and not getattr(value, "running", False):
            value.running = True
            value.run()


def call(function: Callable[..., Any], *args: Any) -> None:
    """Call back twice."""
    function(*args)
    function(*args)
