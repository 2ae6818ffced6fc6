"""A system that stays loaded, to be called again and again."""

import json
import tempfile
import threading
import weakref
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path

import pandas as pd

from ._errors import Error
from ._experiment import Experiment, ExperimentFile
from ._process import Process, flags
from ._rows import plain


class System:
    """Call it with a sentence and its target to get simpler words, the best first.

    Its models load at the first call, and stay in memory until `close`, or the end of a `with` block. After that, or
    after an interrupt or an exception, the next call loads them again.
    """

    def __init__(self, experiment: Experiment | None, quiet: bool, options: Mapping[str, object]) -> None:
        self._folder = tempfile.TemporaryDirectory(prefix="lexgrid-")
        weakref.finalize(self, self._folder.cleanup)
        self._file = ExperimentFile(experiment or "", Path(self._folder.name))
        self._arguments = ["simplify", "--stream", "--json", *flags({"system": self._file.path or None, **options})]
        self._quiet = quiet
        self._lock = threading.RLock()
        self._is_answering = False
        self._process: Process | None = None
        # This starts the program, so that a mistake in the experiment shows at once.
        self.simplify([])

    def __call__(self, sentence: str, target: str, offset: int | None = None) -> list[str]:
        """`offset` says where the target starts, for a sentence that has it twice."""
        return self.simplify([(sentence, target, offset)])[0]

    def simplify(self, rows: pd.DataFrame | Iterable[Sequence[object] | Mapping[str, object]]) -> list[list[str]]:
        """Answers many rows at once, which is faster. They are a frame, dicts, or pairs of a sentence and a target."""
        if isinstance(rows, pd.DataFrame):
            rows = [{str(key): value for key, value in row.items()} for row in rows.to_dict("records")]
        line = json.dumps([_request_for(row) for row in rows], ensure_ascii=False)
        with self._lock:
            if self._is_answering:
                raise Error("a function cannot call the system that is waiting for its answer")
            self._is_answering = True
            try:
                answers = json.loads(self._running_process().answer(line))
            finally:
                self._is_answering = False
        if "error" in answers:
            raise Error(answers["error"])
        return [answer["words"] for answer in answers]

    def close(self) -> None:
        """Frees the models."""
        if self._process is not None:
            self._stop()
        self._process = None

    def _running_process(self) -> Process:
        if self._process is None or not self._process.is_running:
            self.close()
            self._process = Process(
                self._arguments, self._file.functions, self._quiet, self._file.without_temporary_paths
            )
            self._stop = weakref.finalize(self, self._process.stop)
        return self._process

    def __enter__(self) -> "System":
        return self

    def __exit__(self, *_exception: object) -> None:
        self.close()


def _request_for(row: Sequence[object] | Mapping[str, object]) -> object:
    keys = ("sentence", "target", "offset", "language")
    if isinstance(row, Mapping):
        return plain({name: value for key, value in row.items() if (name := key.strip().lower()) in keys})
    return plain(dict(zip(keys[:3], row, strict=False)))


def load(
    experiment: Experiment | None = None,
    *,
    language: str | None = None,
    count: int = 10,
    quiet: bool = False,
    **options: object,
) -> System:
    """Returns the system of an experiment that has one cell. Without an experiment it is the language's best system.

    A dict needs no dataset. The language is that of its dataset, and otherwise English. `count` is the most words in
    an answer. The other arguments are the options of `lexgrid simplify`.
    """
    if isinstance(experiment, Mapping) and "include" not in experiment and isinstance(experiment.get("grid"), Mapping):
        experiment = {**experiment, "grid": {"dataset": "sample", **experiment["grid"]}}  # type: ignore[dict-item]
    return System(experiment, quiet, {"language": language, "count": count, **options})
