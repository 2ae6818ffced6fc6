"""Frames of what is stored: scores, predictions, features and comparisons."""

import io
import json
import sqlite3
from collections import defaultdict
from collections.abc import Hashable, Sequence
from pathlib import Path
from typing import TypedDict

import pandas as pd

from ._errors import Error
from ._labels import labelled
from ._process import FilePath, command
from ._selection import Runs, Selection

INSTANCE_COLUMNS = ["system", "instance", "sentence", "target", "gold", "predictions"]


class StoredRun(TypedDict):
    run: str
    cell: int
    labels: dict[str, str]
    marks: list[dict[str, str]]
    error: str | None
    scores: dict[str, float | None]


def scores(runs: Runs = None, *, metrics: str | Sequence[str] | None = None, **options: object) -> pd.DataFrame:
    """Returns the unrounded scores of stored runs, with a row for each.

    `runs` is a frame of scores, an experiment file, or None for the whole database. Any metric can be asked for,
    whether or not it was stored. The other arguments are the options of `lexgrid scores`, such as `experiment`.
    """
    selection = Selection(runs, {"metrics": metrics, **options})
    found = frame_of_runs(json.loads(command("scores", *selection.arguments())), selection.database)
    if selection.frame is None:
        return found
    # A frame keeps its order and its labels.
    cells = selection.frame["cell"][selection.frame["cell"].isin(found["cell"])]
    return found.set_index("cell", drop=False).loc[cells].set_axis(cells.index)


def frame_of_runs(runs: list[StoredRun], database: FilePath) -> pd.DataFrame:
    rows = [
        run["labels"]
        | {"candidates": int(run["labels"]["candidates"]) if run["labels"]["candidates"] else None}
        | {"marks": ", ".join(dict.fromkeys(mark["kind"] for mark in run["marks"]))}
        | {"run_id": run["run"], "cell": run["cell"]}
        for run in runs
    ]
    values = pd.DataFrame([run["scores"] for run in runs], index=range(len(runs)), dtype=float)
    frame = labelled(pd.concat([values, pd.DataFrame(rows)], axis="columns"))
    frame.attrs["db"] = str(Path(database).absolute())
    return frame


def _with_frame(runs: Runs, options: dict[str, object]) -> tuple[Selection, pd.DataFrame]:
    is_complete = isinstance(runs, pd.DataFrame | pd.Series) and options.keys() <= {"db"}
    selection = Selection(runs, options) if is_complete else Selection(scores(runs, **options), {})  # type: ignore[arg-type]
    selection.require_stored()
    assert selection.frame is not None
    return selection, selection.frame


def predictions(runs: Runs = None, **options: object) -> pd.DataFrame:
    """Returns a row for each run and instance, with the gold's votes, the run's words, and its scores there."""
    selection, frame = _with_frame(runs, options)
    with selection.connection() as database:
        parts = [_predictions_of(label, run_id, database) for label, run_id in frame["run_id"].items()]
    found = pd.concat(parts, ignore_index=True)
    metrics = [column for column in frame.columns if column in found.columns.drop(INSTANCE_COLUMNS)]
    # In a frame that `scores` has just made, the metrics stand before the first label.
    asked = list(frame.columns[: list(frame.columns).index("experiment")]) if "metrics" in options else []
    if unstored := [metric for metric in asked if metric not in metrics]:
        raise Error(f"{unstored[0]} is not stored for each instance; add it to the experiment's metrics, and run again")
    return found[INSTANCE_COLUMNS + metrics]


def _predictions_of(label: Hashable, run_id: str, database: sqlite3.Connection) -> pd.DataFrame:
    def rows_of(view: str, columns: str) -> sqlite3.Cursor:
        return database.execute(f"SELECT instance, {columns} FROM {view} WHERE run_id = ? ORDER BY 1, 2", [run_id])

    words = defaultdict(list)
    for number, _rank, word in rows_of("predictions", "rank, word"):
        words[number].append(word)
    values: defaultdict[int, dict[str, float]] = defaultdict(dict)
    for number, metric, value in rows_of("instance_scores", "metric, value"):
        values[number][metric] = value
    rows = []
    for number, sentence, target, gold in rows_of("instances", "sentence, target, gold"):
        own = [label, number, sentence, target, dict(json.loads(gold or "[]")), words[number]]
        rows.append(dict(zip(INSTANCE_COLUMNS, own, strict=True)) | values[number])
    return pd.DataFrame(rows)


def features(runs: Runs = None, **options: object) -> pd.DataFrame:
    """Returns a row for each word that a run's last ranker scored, with its gold votes and its features.

    Runs whose last ranker uses no features are left out.
    """
    selection, frame = _with_frame(runs, options)
    parts = []
    with selection.connection() as database:
        for label, run_id in frame["run_id"].items():
            if database.execute("SELECT 1 FROM features WHERE run_id = ? LIMIT 1", [run_id]).fetchone():
                exported = command("export", f"run={run_id}", "--features", "--with-gated-gold", db=selection.database)
                parts.append(_read_features(exported))
                parts[-1].insert(0, "system", [label] * len(parts[-1]))
    if not parts:
        raise Error("none of these runs has features; they are stored where the last ranker is weighted or learned")
    return pd.concat(parts, ignore_index=True)


def _read_features(exported: str) -> pd.DataFrame:
    """Words such as "null" stay words, and lose the apostrophe that keeps a spreadsheet from running them."""
    texts = ["sentence", "target", "word"]
    part = pd.read_csv(
        io.StringIO(exported),
        dtype=dict.fromkeys(texts, str),
        keep_default_na=False,
        na_values=[""],
        float_precision="round_trip",
    )
    return part.assign(**{text: part[text].str.replace(r"^'(?=[=+\-@])", "", regex=True) for text in texts})


def compare(runs: Runs, baseline: Hashable, **options: object) -> pd.DataFrame:
    """Tests each run against the baseline, and returns a row for each metric and run.

    `baseline` is a label in the frame's index, or names a run as on the command line. `p` is the p-value after Holm's
    correction. If a frame has several datasets, each is tested by itself. The other arguments are the options of
    `lexgrid compare`.
    """
    selection = Selection(runs, {"rounding": "none", **options, "format": "json"})
    if selection.frame is not None and "dataset" in selection.frame and selection.frame["dataset"].nunique() > 1:
        parts = selection.frame.groupby("dataset", sort=False)
        options["db"] = selection.database
        return pd.concat([compare(part, baseline, **options) for _, part in parts], ignore_index=True)
    sheets = json.loads(command("compare", *selection.arguments(str(selection.reference(baseline)))))["tables"]
    labels = {} if selection.frame is None else {run_id: label for label, run_id in selection.frame["run_id"].items()}
    names = {"randomisation": "p_randomisation", "bootstrap": "p_bootstrap", "Holm": "p"}
    rows = []
    for sheet in sheets:
        for row in sheet["rows"]:
            system, *cells = row["cells"]
            label = labels.get(row["runs"][0], system["text"]) if len(row["runs"]) == 1 else system["text"]
            columns = [names.get(column["name"], column["name"]) for column in sheet["columns"][1:]]
            rows.append(
                {"metric": row["group"], "system": label}
                | {column: cell.get("value") for column, cell in zip(columns, cells, strict=True)}
                | {"significant": any(cell.get("significant") for cell in cells)}
                | {"marks": ", ".join(dict.fromkeys(mark["kind"] for mark in row["marks"]))}
            )
    return pd.DataFrame(rows)
