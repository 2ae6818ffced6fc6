"""Frames of what is stored: scores, predictions, features and comparisons."""

import io
import json
from collections.abc import Sequence
from pathlib import Path
from typing import TypedDict

import pandas as pd

from ._errors import Error
from ._process import FilePath, command
from ._selection import Runs, Selection

# Those in which the runs of one grid can differ. A dataset's name implies its language.
AXES = ["dataset", "model", "context", "filter", "ranker", "post_filter", "candidates", "precision"]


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
    return frame_of_runs(json.loads(command("scores", *selection.arguments())), selection.database)


def frame_of_runs(runs: list[StoredRun], database: FilePath) -> pd.DataFrame:
    rows = [
        run["labels"]
        | {"candidates": int(run["labels"]["candidates"]) if run["labels"]["candidates"] else None}
        | {"marks": ", ".join(dict.fromkeys(mark["kind"] for mark in run["marks"]))}
        | {"run_id": run["run"], "cell": run["cell"]}
        for run in runs
    ]
    values = pd.DataFrame([run["scores"] for run in runs], index=range(len(runs)), dtype=float)
    frame = pd.concat([values, pd.DataFrame(rows)], axis="columns").set_axis(_labels_of(runs))
    frame.attrs["db"] = str(Path(database).absolute())
    return frame


def _labels_of(runs: list[StoredRun]) -> list[str]:
    """Names each run by what tells it from the others."""
    of_grids = [run["labels"] for run in runs if run["labels"]["model"]]
    varying = [axis for axis in AXES[1:] if len({labels[axis] for labels in of_grids}) > 1] or ["model"]
    has_datasets = len({run["labels"]["dataset"] for run in runs}) > 1

    def label_of(labels: dict[str, str]) -> str:
        own = [labels["name"]] if labels["name"] else [labels[axis] for axis in varying]
        return ", ".join([labels["dataset"]] * has_datasets + own)

    names = pd.Series([label_of(run["labels"]) for run in runs])
    is_shared = names.duplicated(keep=False)
    return [
        f"{name}, cell {run['cell']}" if is_shared[i] else name
        for i, (name, run) in enumerate(zip(names, runs, strict=True))
    ]


def _with_frame(runs: Runs, options: dict[str, object]) -> tuple[Selection, pd.DataFrame]:
    """A frame that no option narrows keeps its own labels."""
    is_complete = isinstance(runs, pd.DataFrame | pd.Series) and options.keys() <= {"db"}
    selection = Selection(runs, options) if is_complete else Selection(scores(runs, **options), {})  # type: ignore[arg-type]
    selection.require_stored()
    assert selection.frame is not None
    return selection, selection.frame


def predictions(runs: Runs = None, **options: object) -> pd.DataFrame:
    """Returns a row for each run and instance, with the gold's votes, the run's words, and its scores there."""
    selection, frame = _with_frame(runs, options)
    rows = []
    with selection.connection() as database:
        for label, run_id in frame["run_id"].items():
            own = {
                number: {"system": label, "instance": number, "sentence": sentence, "target": target}
                | {"gold": dict(json.loads(gold or "[]")), "predictions": []}
                for number, sentence, target, gold in database.execute(
                    "SELECT instance, sentence, target, gold FROM instances WHERE run_id = ? ORDER BY 1", [run_id]
                )
            }
            for number, word in database.execute(
                "SELECT instance, word FROM predictions WHERE run_id = ? ORDER BY instance, rank", [run_id]
            ):
                own[number]["predictions"].append(word)
            for number, metric, value in database.execute(
                "SELECT instance, metric, value FROM instance_scores WHERE run_id = ?", [run_id]
            ):
                if metric in frame.columns:
                    own[number][metric] = value
            rows += own.values()
    found = pd.DataFrame(rows)
    metrics = [column for column in frame.columns if column in found.columns]
    return found[[column for column in found.columns if column not in metrics] + metrics]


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
                parts.append(_read_features(exported).assign(system=str(label)))
    if not parts:
        raise Error("none of these runs has features; they are stored where the last ranker is weighted or learned")
    found = pd.concat(parts, ignore_index=True)
    return found[["system", *found.columns.drop("system")]]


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


def compare(runs: Runs, baseline: str, **options: object) -> pd.DataFrame:
    """Tests each run against the baseline, and returns a row for each metric and run.

    `baseline` is a label in the frame's index, or names a run as on the command line. `p` is the p-value after Holm's
    correction. The other arguments are the options of `lexgrid compare`.
    """
    selection = Selection(runs, {"rounding": "none", **options, "format": "json"})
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
