"""Runs an experiment."""

import json
import tempfile
from collections.abc import Mapping
from pathlib import Path

import pandas as pd

from ._errors import CellsFailed, Error
from ._experiment import Experiment, ExperimentFile
from ._frames import frame_of_runs
from ._process import FilePath, Process, flags
from ._selection import DEFAULT_DATABASE


def run(
    experiment: Experiment,
    *,
    db: FilePath = DEFAULT_DATABASE,
    limit: int | None = None,
    device: str | None = None,
    quiet: bool = False,
    **options: object,
) -> pd.DataFrame:
    """Runs the cells that the database lacks, and returns a frame of scores with a row for each cell.

    `experiment` is a file, the name of a shipped experiment, or a dict with the keys of such a file. The other
    arguments are the options of `lexgrid run`. If a cell fails, the others still run, and CellsFailed is raised.
    """
    if options.get("dry_run") or options.get("shard"):
        raise TypeError("dry_run and shard give no scores; use them with lexgrid.command('run', FILE, ...)")
    arguments = ["--json", *flags({"db": db, "limit": limit, "device": device, **options})]
    if isinstance(experiment, Mapping) and "name" not in experiment:
        # As with any --set, the grid then adds to its experiment, and does not supersede the cells of earlier grids.
        arguments.append("--set=name=python")
    with tempfile.TemporaryDirectory(prefix="lexgrid-") as folder:
        file = ExperimentFile(experiment, Path(folder))
        process = Process(["run", file.path, *arguments], file.functions, quiet, file.without_temporary_paths)
        output = process.finish()
    if process.error and not output.endswith("]\n"):
        raise Error(process.error)
    runs = json.loads(output)
    scores = frame_of_runs(runs, db)
    if process.error:
        causes = dict.fromkeys(file.without_temporary_paths(one["error"]) for one in runs if one["error"])
        failure = CellsFailed("\n  ".join([f"{process.error}:", *causes]))
        failure.scores = scores
        raise failure
    return scores
