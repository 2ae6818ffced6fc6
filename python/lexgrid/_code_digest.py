"""A digest of a function, which drops its cached answers if the user edits it and forgets to change its version."""

import argparse
import dataclasses
import dis
import functools
import hashlib
import inspect
import numbers
import os
from collections.abc import Collection, Iterator
from contextlib import suppress
from types import CodeType, FunctionType, ModuleType, SimpleNamespace

import numpy as np

# Of a larger list or dict only the length counts, so that a whole lexicon is not read in every run.
MOST_ITEMS = 10_000


def code_digest(call: object) -> str:
    """Covers the function's code and the plain values that it names, and likewise the helpers of its own module.

    For a method or a callable object, it covers the class's methods and the object's plain attributes. It cannot cover
    arrays, a model's weights, files or other modules. That is what a version is for.
    """
    walk = _Walk()
    parts = walk.parts_of(call) if isinstance(call, functools.partial) or inspect.isroutine(call) else walk.owner(call)
    return hashlib.sha256(repr(list(parts)).encode()).hexdigest()


class _Walk:
    def __init__(self) -> None:
        # It holds the objects themselves, so that no other can take the id of one.
        self._seen: dict[int, object] = {}

    def parts_of(self, value: object) -> Iterator[object]:
        if value is None or isinstance(value, str | bytes | numbers.Number | np.generic | os.PathLike):
            yield repr(value)
        elif isinstance(value, tuple | frozenset):
            yield from self._items(value)
        elif not self._is_new(value):
            yield "as before"
        elif isinstance(value, list | set | dict):
            yield from self._items(value)
        elif isinstance(value, CodeType):
            yield value.co_code, value.co_names
            yield from self.parts_of(value.co_consts)
        elif isinstance(value, functools.partial):
            yield from self.parts_of((value.func, value.args, value.keywords))
        elif inspect.ismethod(value):
            yield from self.parts_of(value.__func__)
            yield from self.owner(value.__self__)
        elif isinstance(value, FunctionType):
            yield from self._function(value)
        elif dataclasses.is_dataclass(value) or isinstance(value, SimpleNamespace | argparse.Namespace):
            yield from self.owner(value)
        else:
            yield from self._other(value)

    def owner(self, instance: object) -> Iterator[object]:
        """An object that is called, or whose method is."""
        yield from self._other(instance)
        yield from self._items({} if inspect.isclass(instance) else getattr(instance, "__dict__", {}))
        for base in type(instance).__mro__:
            if base.__module__ == type(instance).__module__:
                yield from self._items({name: one for name, one in vars(base).items() if not _is_bookkeeping(name)})

    def _is_new(self, value: object) -> bool:
        is_new = id(value) not in self._seen
        self._seen[id(value)] = value
        return is_new

    def _items(self, items: Collection[object]) -> Iterator[object]:
        if len(items) > MOST_ITEMS:
            yield len(items)
        elif isinstance(items, set | frozenset):
            yield sorted(repr(list(self.parts_of(item))) for item in items)
        else:
            yield [list(self.parts_of(item)) for item in (items.items() if isinstance(items, dict) else items)]

    def _function(self, function: FunctionType) -> Iterator[object]:
        yield from self.parts_of((function.__code__, function.__defaults__, function.__kwdefaults__))
        for cell in function.__closure__ or ():
            with suppress(ValueError):  # A cell is empty until its variable has a value.
                yield from self.parts_of(cell.cell_contents)
        module = function.__globals__.get("__name__")
        for name in _globals_in(function.__code__):
            named = function.__globals__.get(name)
            is_own = getattr(named, "__module__", None) == module
            if is_own and not inspect.isroutine(named) and not inspect.isclass(named) and self._is_new(named):
                yield from self.owner(named)
            elif is_own or not inspect.isroutine(named):
                yield from self.parts_of(named)

    def _other(self, value: object) -> Iterator[object]:
        yield type(value).__qualname__
        if isinstance(value, ModuleType):
            return
        # These are the name of a class, where transformers loaded a model from, and the functions inside decorators.
        for attribute in ("__qualname__", "name_or_path", "__wrapped__", "fget"):
            if isinstance(found := getattr(value, attribute, None), str | FunctionType):
                yield from self.parts_of(found)


def _is_bookkeeping(name: str) -> bool:
    """Python's own entries in a class, such as its line number, change without changing what it does."""
    return name.startswith("__") and name not in ("__call__", "__init__")


def _globals_in(code: CodeType) -> Iterator[str]:
    yield from (step.argval for step in dis.get_instructions(code) if step.opname in ("LOAD_GLOBAL", "LOAD_NAME"))
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            yield from _globals_in(constant)
