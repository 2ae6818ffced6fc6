"""Turns an experiment that is a dict, with its functions and frames, into files that the program can read."""

import hashlib
import itertools
import json
import os
import re
from collections.abc import Callable, Iterable, Mapping
from pathlib import Path

import pandas as pd

from ._functions import Function
from ._rows import as_json_lines, language_of, scoring_of

Experiment = str | os.PathLike[str] | Mapping[str, object]
# The keys and the places in lists that lead to a value.
Place = tuple[str | int, ...]
COMPONENT_AXES = ("model", "filter", "ranker", "post_filter")


class ExperimentFile:
    """The file that stands for an experiment. One made of a dict lies in `folder`, with the files of its frames."""

    def __init__(self, experiment: Experiment, folder: Path) -> None:
        self.functions: dict[str, Function] = {}
        self._folder = folder
        if not isinstance(experiment, Mapping):
            self.path = os.fspath(experiment)
            return
        self.path = str(folder / "experiment.yaml")
        document = self._plain({"folder": Path.cwd(), **experiment}, ())
        # JSON is YAML too.
        Path(self.path).write_text(json.dumps(document, ensure_ascii=False, indent=1), encoding="utf-8")

    def without_temporary_paths(self, message: str) -> str:
        """The user has never seen these files, so their names and lines would only confuse."""
        folder = re.escape(f"{self._folder}/")
        message = re.sub(rf"{folder}experiment\.yaml(:\d+)?", "the experiment", message)
        return re.sub(rf"{folder}(\S+)\.jsonl(?::(\d+))?", lambda m: m[1] + (f", row {m[2]}" if m[2] else ""), message)

    def _plain(self, value: object, place: Place) -> object:
        if value is None or isinstance(value, str | int | float):
            return value
        if isinstance(value, os.PathLike):
            return os.fspath(value)
        if isinstance(value, pd.DataFrame):
            return self._with_frame({"lists" if _last_key(place) == "model" else "path": value}, place)
        if isinstance(value, Mapping):
            return self._mapping(value, place)
        if callable(value):
            return self._component(value, {}, place)
        if hasattr(value, "tolist"):
            return self._plain(value.tolist(), place)
        if isinstance(value, Iterable) and not isinstance(value, set | frozenset | bytes):
            return [self._plain(item, (*place, number)) for number, item in enumerate(value)]
        raise TypeError(f"{_describe(place)} cannot be a {type(value).__name__}")

    def _mapping(self, mapping: Mapping[object, object], place: Place) -> object:
        if any(isinstance(mapping.get(key), pd.DataFrame) for key in ("path", "lists")):
            return self._with_frame(mapping, place)
        match list(mapping.items()):
            case [(call, Mapping() as parameters)] if callable(call):
                return self._component(call, parameters, place)
        if any(map(callable, mapping)):
            raise _misplaced_function(place)
        return {str(key): self._plain(value, (*place, str(key))) for key, value in mapping.items()}

    def _component(self, call: Callable[..., object], parameters: Mapping[object, object], place: Place) -> object:
        keys = [key for key in place if isinstance(key, str) and key != "choice"]
        is_feature = len(keys) == 2 and keys[0] == "features"
        is_on_axis = len(keys) == (3 if keys[0] == "pools" else 2) and keys[-1] in COMPONENT_AXES
        if not is_feature and not is_on_axis and keys[0] != "published":
            raise _misplaced_function(place)
        function = call if isinstance(call, Function) else Function(call, None, None, None)
        name = self._offer(function)
        settings: dict[object, object] = {"call": name, "name": name}
        if function.version:
            settings["version"] = function.version
        return {"function": self._mapping({**settings, **parameters}, (*place, name))}

    def _offer(self, function: Function) -> str:
        """Returns the name that the function goes by. That is its own, with a number if another has taken it."""
        for name, other in self.functions.items():
            if other == function:
                return name
        for other in self.functions.values():
            # Only their places in the grid would tell such functions apart in the cache.
            is_alike = (other.name, other.version) == (function.name, function.version)
            if function.version and is_alike and other.digest() == function.digest():
                raise ValueError(f"two functions are called {other.name} and have one version; give each its own name=")
        numbered = (f"{function.name}_{number}" for number in itertools.count(2))
        name = next(name for name in itertools.chain([function.name], numbered) if name not in self.functions)
        self.functions[name] = function
        return name

    def _with_frame(self, mapping: Mapping[object, object], place: Place) -> object:
        key = {"dataset": "path", "model": "lists"}.get(_last_key(place))
        frame = mapping.get(key)
        if not isinstance(frame, pd.DataFrame):
            raise TypeError(f"{_describe(place)} cannot be a frame; a frame can be a dataset, or a model's lists")
        # A name from its contents keeps the runs on one frame from superseding those on another.
        text = as_json_lines(frame)
        name = f"frame-{hashlib.sha256(text.encode()).hexdigest()[:8]}"
        path = self._folder / f"{name}.jsonl"
        path.write_text(text, encoding="utf-8")
        settings: dict[object, object] = {"name": name}
        if key == "path" and "language" not in mapping:
            settings["language"] = language_of(frame)
        if key == "path" and "scoring" not in mapping:
            settings["scoring"] = scoring_of(frame) or "auto"
        return self._mapping({**settings, **mapping, key: path}, place)


def _last_key(place: Place) -> str:
    return next((key for key in reversed(place) if isinstance(key, str) and key != "choice"), "")


def _describe(place: Place) -> str:
    return "experiment" + "".join(f"[{key!r}]" for key in place)


def _misplaced_function(place: Place) -> TypeError:
    return TypeError(
        f"{_describe(place)} cannot hold a function. Put it under {', '.join(COMPONENT_AXES)}, or give it a name as "
        "in {'features': {'mine': function}} and use that name"
    )
