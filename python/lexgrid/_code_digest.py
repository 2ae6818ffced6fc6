"""Notices the edits to a function that can be seen, so that a version left unchanged by mistake does less harm."""

import functools
import hashlib
import inspect
from collections.abc import Iterator
from contextlib import suppress
from types import CodeType, FunctionType


def code_digest(call: object) -> str:
    """Covers the function's code, the numbers and strings that it names, and likewise its module's helpers.

    It cannot cover what changes in place, such as a list or a model's weights. That is what a version is for.
    """
    return hashlib.sha256(repr(list(_parts_of(call, set()))).encode()).hexdigest()


def _parts_of(value: object, seen: set[int]) -> Iterator[object]:
    if value is None or isinstance(value, int | float | str | bytes):
        yield value
    elif isinstance(value, tuple):
        yield [list(_parts_of(item, seen)) for item in value]
    elif isinstance(value, frozenset):
        yield sorted(repr(list(_parts_of(item, seen))) for item in value)
    elif isinstance(value, CodeType):
        yield value.co_code, value.co_names
        yield from _parts_of(value.co_consts, seen)
    elif isinstance(value, functools.partial):
        yield from _parts_of((value.func, value.args, tuple(value.keywords.items())), seen)
    elif inspect.ismethod(value):
        yield from _parts_of(value.__func__, seen)
    elif callable(value) and id(value) not in seen:
        seen.add(id(value))
        yield from _parts_of_callable(inspect.unwrap(value), seen)


def _parts_of_callable(call: object, seen: set[int]) -> Iterator[object]:
    if not isinstance(call, FunctionType):
        yield getattr(call, "__qualname__", type(call).__qualname__)
        yield from _parts_of(getattr(call, "forward", type(call).__call__), seen)
        return
    yield from _parts_of((call.__code__, call.__defaults__, tuple((call.__kwdefaults__ or {}).items())), seen)
    for cell in call.__closure__ or ():
        with suppress(ValueError):  # A cell is empty until its variable has a value.
            yield from _parts_of(cell.cell_contents, seen)
    for name in _names_in(call.__code__):
        named = call.__globals__.get(name)
        if not callable(named) or getattr(named, "__module__", None) == call.__module__:
            yield from _parts_of(named, seen)


def _names_in(code: CodeType) -> Iterator[str]:
    yield from code.co_names
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            yield from _names_in(constant)
