"""Turns an experiment that is a dict, with its functions and frames, into files that the program can read."""

import itertools
import json
import os
import re
from collections.abc import Callable, Container, Iterable, Mapping
from pathlib import Path

import pandas as pd

from ._functions import Function
from ._rows import write_rows

Experiment = str | os.PathLike[str] | Mapping[str, object]
# The keys and the places in lists that lead to a value.
Place = tuple[str | int, ...]
COMPONENT_AXES = ("model", "filter", "ranker", "post_filter")


class ExperimentFile:
    """The file that stands for an experiment. One made of a dict lies in `folder`, with the files of its frames."""

    def __init__(self, experiment: Experiment, folder: Path) -> None:
        self.functions: dict[str, Function] = {}
        self._folder = folder
        # These hold the objects themselves, so that one which occurs twice keeps its name.
        self._named_calls: dict[str, object] = {}
        self._named_frames: dict[str, object] = {}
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
        name = _name_for(call, function.name, self._named_calls)
        self.functions[name] = function
        settings = {"call": name, "name": name} | ({"version": function.version} if function.version else {})
        return {"function": self._mapping({**settings, **parameters}, (*place, name))}

    def _with_frame(self, mapping: Mapping[object, object], place: Place) -> object:
        key = {"dataset": "path", "model": "lists"}.get(_last_key(place))
        frame = mapping.get(key)
        if not isinstance(frame, pd.DataFrame):
            raise TypeError(f"{_describe(place)} cannot be a frame; a frame can be a dataset, or a model's lists")
        name = _name_for(frame, "frame", self._named_frames)
        path = write_rows(frame, self._folder / f"{name}.jsonl")
        needs_language = key == "path" and "language" not in mapping
        language = {"language": _language_of(frame)} if needs_language else {}
        return self._mapping({"name": name, **language, **mapping, key: path}, place)


def _name_for(thing: object, wanted: str, taken: dict[str, object]) -> str:
    """Returns the name that the thing has already. Otherwise it gets the wanted one, with a number if need be."""
    for name, other in taken.items():
        if other is thing or (callable(thing) and other == thing):
            return name
    name = _first_free(wanted, taken)
    taken[name] = thing
    return name


def _first_free(wanted: str, taken: Container[str]) -> str:
    numbered = (f"{wanted}_{number}" for number in itertools.count(2))
    return next(name for name in itertools.chain([wanted], numbered) if name not in taken)


def _language_of(frame: pd.DataFrame) -> str:
    columns = [column for column in frame.columns if str(column).strip().lower() == "language"]
    languages = frame[columns[0]].dropna().unique() if columns else []
    if len(languages) != 1:
        raise ValueError(
            "a frame needs one language: give it a column 'language', or write {'path': frame, 'language': 'en'}"
        )
    return str(languages[0])


def _last_key(place: Place) -> str:
    return next((key for key in reversed(place) if isinstance(key, str) and key != "choice"), "")


def _describe(place: Place) -> str:
    return "experiment" + "".join(f"[{key!r}]" for key in place)


def _misplaced_function(place: Place) -> TypeError:
    return TypeError(
        f"{_describe(place)} cannot hold a function. Put it under {', '.join(COMPONENT_AXES)}, or give it a name as "
        "in {'features': {'mine': function}} and use that name"
    )
