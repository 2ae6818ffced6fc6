"""A user's function as a generator, a feature, a filter or a ranker."""

import functools
import math
import reprlib
from collections.abc import Callable, Iterable, Mapping, Sequence, Set
from dataclasses import dataclass, field
from types import FunctionType, MethodType
from typing import Any, SupportsFloat, TypedDict, overload

import pandas as pd

from ._code_digest import code_digest


@dataclass(frozen=True)
class Instance:
    """One word to simplify, in its sentence. It holds no gold."""

    sentence: str
    target: str
    language: str
    #: Where the target starts in the sentence, or None if the sentence lacks it.
    offset: int | None
    #: The sentence on either side of the target. Where it lacks the target, all of it is `before`.
    before: str = field(repr=False)
    after: str = field(repr=False)


class Word(str):
    """A candidate as a ranker gets it. It is a string that also has its `scores`, such as "probability"."""

    scores: dict[str, float]


class Request(TypedDict):
    sentence: str
    target: str
    language: str
    offset: int
    end: int
    words: list[str]
    lists: list[list[dict[str, Any]]]


class Function:
    """A function with the settings that `lexgrid.function` gives it. It can still be called as before."""

    def __init__(self, call: Callable[..., object], name: str | None, version: object, batch: int | None) -> None:
        if batch is not None and (type(batch) is not int or batch < 1):
            raise ValueError(f"batch is the number of instances in one call, from 1, not {batch!r}")
        if isinstance(call, Function):
            name, batch = name or call.name, batch or call.batch
            version, call = call.version if version is None else version, call.call
        self.call: Callable[..., object] = call
        self.name: str = name or _name_of(call)
        self.version: str = "" if version is None else str(version)
        self.batch: int | None = batch
        functools.update_wrapper(self, call, updated=())

    def __call__(self, *arguments: object, **keywords: object) -> object:
        return self.call(*arguments, **keywords)

    def __get__(self, instance: object, _owner: type | None = None) -> "Function":
        """Binds a decorated method to its object."""
        if instance is None or not isinstance(self.call, FunctionType):
            return self
        return Function(MethodType(self.call, instance), self.name, self.version, self.batch)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Function) and self._settings() == other._settings()

    def __hash__(self) -> int:
        return hash((self.name, self.version, self.batch))

    def _settings(self) -> tuple[object, ...]:
        return self.call, self.name, self.version, self.batch

    def digest(self) -> str:
        return code_digest(self.call)

    def answers(self, role: str, requests: Sequence[Request]) -> list[dict[str, object]]:
        """Calls the function, and returns its answers as the program takes them."""
        instances = [_instance_of(request) for request in requests]
        offered = [_words_of(request) for request in requests]
        # The function gets copies, which it is free to change.
        columns = [list(instances)] if role == "generator" else [list(instances), [list(words) for words in offered]]
        returned = self.call(*columns) if self.batch else [self.call(*row) for row in zip(*columns, strict=True)]
        try:
            results = _items_of(returned, "a list with an answer for each instance")
            if len(results) != len(requests):
                raise _WrongAnswer(f"{len(results)} answers for {len(requests)} instances")
            return [_ANSWER_READERS[role](result, words) for result, words in zip(results, offered, strict=True)]
        except _WrongAnswer as wrong:
            where = f"in the batch that starts at {instances[0]}" if self.batch else f"for {instances[0]}"
            raise ValueError(f"the {role} {self.name} returned {wrong}, {where}") from None


@overload
def function(
    call: Callable[..., object], *, name: str | None = None, version: object = None, batch: int | None = None
) -> Function: ...
@overload
def function(
    *, name: str | None = None, version: object = None, batch: int | None = None
) -> Callable[[Callable[..., object]], Function]: ...
def function(
    call: Callable[..., object] | None = None,
    *,
    name: str | None = None,
    version: object = None,
    batch: int | None = None,
) -> Function | Callable[[Callable[..., object]], Function]:
    """Gives a function settings for its use in an experiment. It also works as a decorator.

    `name` is what frames and tables call it. With a `version`, its answers are cached, so change that whenever
    anything that it reads changes. With `batch`, it gets lists of up to that many instances, and answers for each.
    """
    if call is None:
        return lambda decorated: Function(decorated, name, version, batch)
    return Function(call, name, version, batch)


def _name_of(call: Callable[..., object]) -> str:
    if isinstance(call, functools.partial):
        return _name_of(call.func)
    return str(getattr(call, "__name__", type(call).__name__)).strip("<>")


def _instance_of(request: Request) -> Instance:
    sentence, offset = request["sentence"], request["offset"]
    if offset < 0:
        return Instance(sentence, request["target"], request["language"], None, sentence, "")
    before, after = sentence[:offset], sentence[request["end"] :]
    return Instance(sentence, request["target"], request["language"], offset, before, after)


def _words_of(request: Request) -> list[str]:
    """A pool's lists take turns, as they do for the ranker `model_order`."""
    if "lists" not in request:
        return request.get("words", [])
    words: dict[str, Word] = {}
    for place in range(max(map(len, request["lists"]))):
        for candidate in (candidates[place] for candidates in request["lists"] if place < len(candidates)):
            word = Word(candidate["word"])
            word.scores = {name: score for name, score in candidate.items() if name != "word"}
            words.setdefault(word, word)
    return list(words.values())


class _WrongAnswer(Exception):
    """Its message completes "the function returned"."""


def _items_of(returned: object, expected: str) -> list[object]:
    """A string would be taken for its letters, and a set's order differs from one process to the next."""
    if hasattr(returned, "tolist"):
        returned = returned.tolist()
    if isinstance(returned, str | bytes | set | frozenset | Mapping) or not isinstance(returned, Iterable):
        raise _WrongAnswer(f"{reprlib.repr(returned)} instead of {expected}")
    return list(returned)


def _word(value: object) -> str:
    if not isinstance(value, str):
        raise _WrongAnswer(f"{reprlib.repr(value)} where a word should be")
    return value


def _score(value: object) -> float | None:
    if value is None:
        return None
    if not isinstance(value, SupportsFloat):
        raise _WrongAnswer(f"{reprlib.repr(value)} where a number should be")
    if math.isinf(value):
        raise _WrongAnswer("an infinite score; return None for a word that has none")
    return None if math.isnan(value) else float(value)


def _by_word(returned: object) -> dict[str, float | None] | None:
    """Reads a dict, or a pandas Series whose index has words. A word that a Series repeats keeps its best score."""
    if isinstance(returned, pd.Series) and all(isinstance(key, str) for key in returned.index):
        returned = returned.groupby(level=0, sort=False).max().to_dict()
    if not isinstance(returned, Mapping):
        return None
    return {_word(word): _score(score) for word, score in returned.items()}


def _generated(returned: object, _offered: list[str]) -> dict[str, object]:
    if (scores := _by_word(returned)) is not None:
        order = sorted(scores, key=lambda word: math.inf if (score := scores[word]) is None else -score)
        return {"words": order, "scores": [scores[word] for word in order]}
    return {"words": [_word(word) for word in _items_of(returned, "a list of words, or a dict of their scores")]}


def _scored(returned: object, offered: list[str]) -> dict[str, object]:
    if (scored := _by_word(returned)) is not None:
        returned = [scored.get(word) for word in offered]
    scores = [_score(score) for score in _items_of(returned, "a list with a number for each word")]
    if len(scores) != len(offered):
        raise _WrongAnswer(f"{len(scores)} numbers for {len(offered)} words")
    return {"scores": scores}


def _ranked(returned: object, offered: list[str]) -> dict[str, object]:
    words = [_word(word) for word in _items_of(returned, "a list of words")]
    if added := set(words).difference(offered):
        raise _WrongAnswer(f"{min(added)!r}, which is none of the words that it was given")
    return {"words": words}


def _filtered(returned: object, offered: list[str]) -> dict[str, object]:
    return _ranked(list(returned) if isinstance(returned, Set) else returned, offered)


_ANSWER_READERS = {"generator": _generated, "feature": _scored, "filter": _filtered, "ranker": _ranked}
