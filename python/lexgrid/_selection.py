"""Tells the program which stored runs the rows of a frame of scores stand for."""

import sqlite3
from collections.abc import Iterable, Iterator, Mapping
from contextlib import closing, contextmanager
from pathlib import Path

import pandas as pd

from ._errors import Error
from ._labels import with_distinct_labels
from ._process import FilePath, flags

DEFAULT_DATABASE = "lexgrid.db"
# A frame of scores or one of its rows, an experiment file, or None for the whole database.
Runs = pd.DataFrame | pd.Series | FilePath | None


class Selection:
    """Some runs, with the options of the command that is to read them."""

    def __init__(self, runs: Runs, options: Mapping[str, object]) -> None:
        self.options = dict(options)
        self.frame: pd.DataFrame | None = None
        self.file: list[str] = []
        if isinstance(runs, pd.DataFrame | pd.Series):
            self.frame = pd.DataFrame([runs]) if isinstance(runs, pd.Series) else runs
            if not {"cell", "run_id"} <= set(self.frame.columns) or self.frame.empty:
                raise ValueError("give one or more rows of a frame of scores, with their columns 'cell' and 'run_id'")
            self.options.setdefault("db", runs.attrs.get("db"))
            if any(flag.startswith("--where=cell=") for flag in flags(options)):
                raise ValueError("to choose cells, select those rows of the frame")
            self._given_index = self.frame.index
            self.frame = with_distinct_labels(self.frame)
        elif isinstance(runs, Mapping):
            raise TypeError("give the frame that lexgrid.run returned for this experiment")
        elif runs is not None:
            self.file = [str(runs)]
        self.database = Path(str(self.options.pop("db", None) or DEFAULT_DATABASE)).absolute()

    def arguments(self, *operands: str) -> list[str]:
        """Returns all that follows the command's name."""
        options = self.options | {"db": self.database}
        if self.frame is None:
            return [*self.file, *operands, *flags(options)]
        self.require_stored()
        for key in ("baseline", "ablation"):
            options[key] = self.reference(options.get(key))
        if isinstance(systems := options.get("systems"), Mapping):
            options["systems"] = {name: self.reference(run) for name, run in systems.items()}
        # A frame keeps its runs even after later ones have superseded them. Tables then mark them so.
        return [*operands, *flags(options | {"all": True}), f"--where={_condition_for(self.frame['cell'])}"]

    def reference(self, run: object) -> object:
        """Returns the conditions for a label of the frame, which may leave out the dataset to mean a run on each.

        Any other text is left for the program to look up.
        """
        if self.frame is None or run is None:
            return run
        rows = zip(self.frame.index, self.frame["cell"], self.frame.get("dataset", self.frame["cell"]), strict=True)
        cells = [cell for label, cell, dataset in rows if label in (run, f"{dataset}, {run}")]
        if cells:
            return _condition_for(cells)
        if not isinstance(run, str) or run in self._given_index:
            raise ValueError(f"{run!r} is not the label of one row; the labels are {list(self.frame.index)}")
        return run

    def require_stored(self) -> None:
        """The number of a cell means something else in another database, or once its run has been deleted."""
        assert self.frame is not None
        with self.connection() as connection:
            stored = set(connection.execute("SELECT cell, run_id FROM runs"))
        for cell, run_id in zip(self.frame["cell"], self.frame["run_id"], strict=True):
            if (cell, run_id) not in stored:
                raise Error(f"{self.database} does not have the run {run_id}; if it is in another database, give db=")

    @contextmanager
    def connection(self) -> Iterator[sqlite3.Connection]:
        if not self.database.is_file():
            raise Error(f"there is no database {self.database}; name it with db=")
        with closing(sqlite3.connect(f"{self.database.as_uri()}?mode=ro", uri=True, timeout=60)) as connection:
            yield connection


def _condition_for(cells: Iterable[int]) -> str:
    numbers = set(cells)
    firsts = sorted(number for number in numbers if number - 1 not in numbers)
    lasts = sorted(number for number in numbers if number + 1 not in numbers)
    return "cell=" + "+".join(f"{first}-{last}" for first, last in zip(firsts, lasts, strict=True))
