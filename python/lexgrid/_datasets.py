"""Reads datasets into frames, and scores predictions that are in memory."""

import json
import os
import tempfile
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path

import pandas as pd

from ._process import FilePath, Process, command, flags
from ._rows import as_json_lines, plain, scoring_of

Words = Iterable[str]
Gold = FilePath | pd.DataFrame | Iterable[Words | Mapping[str, int]]


def dataset(name: FilePath, **options: object) -> pd.DataFrame:
    """Returns a dataset of the catalogue, or a file, with a row for each instance.

    The columns are `sentence`, `target`, `offset`, `language`, `gold`, which maps each word to its votes, and
    `scoring`, which names the benchmark's rule. The other arguments are the options of `lexgrid rows`.
    """
    return _frame_of_rows(command("rows", name, quiet=False, **options))


def evaluate(
    predictions: Iterable[Words] | pd.DataFrame | FilePath,
    gold: Gold,
    *,
    targets: Iterable[str] | None = None,
    metrics: str | Sequence[str] | None = None,
    **options: object,
) -> "pd.Series[float]":
    """Scores predictions as the benchmark's organisers do, and returns each metric's unrounded value.

    `predictions` has a list of words for each instance of the gold, in the gold's order and with the best word first.
    It may also be a frame or a file, whose rows pair up with the gold's by their sentence and target.

    `gold` is a dataset's name, a file or a frame. It may also be a list, with each instance's gold words once for
    every vote, or with a dict of their votes. Such a list needs the `targets`, since a target never counts as a
    prediction. The other arguments are the options of `lexgrid evaluate`.
    """
    with tempfile.TemporaryDirectory(prefix="lexgrid-") as name:
        folder = Path(name)
        if not isinstance(gold, str | os.PathLike | pd.DataFrame):
            gold = _frame_of_gold(gold, targets)
        elif targets is not None:
            raise ValueError("this gold has its own targets; leave out targets=")
        if isinstance(gold, pd.DataFrame):
            options["scoring"] = options.get("scoring") or scoring_of(gold)
            gold = _written(gold, folder / "gold")

        def output_of(*words: str, **given: object) -> str:
            return Process([*words, *flags(given)], reword=lambda text: text.replace(f"{folder}/", "")).output()

        if not isinstance(predictions, str | os.PathLike | pd.DataFrame):
            reading = {key: value for key, value in options.items() if key.startswith("gold_")}
            predictions = _frame_of_predictions(predictions, _frame_of_rows(output_of("rows", str(gold), **reading)))
            options["predictions_columns"] = "words=predictions,split=none"
        if isinstance(predictions, pd.DataFrame):
            predictions = _written(predictions, folder / "predictions")
        output = output_of(
            "evaluate", "--json", gold_file=gold, predictions_file=predictions, metrics=metrics, **options
        )
    return pd.Series(json.loads(output), dtype=float)


def _frame_of_rows(printed: str) -> pd.DataFrame:
    return pd.DataFrame([json.loads(line) for line in printed.split("\n") if line]).astype({"offset": "Int64"})


def _written(frame: pd.DataFrame, path: Path) -> Path:
    path.write_text(as_json_lines(frame), encoding="utf-8")
    return path


def _frame_of_gold(gold: Iterable[Words | Mapping[str, int]], targets: Iterable[str] | None) -> pd.DataFrame:
    if targets is None:
        raise ValueError("gold that is a list needs targets=, since scoring leaves each instance's target out")
    votes = [dict(words) if isinstance(words, Mapping) else Counter(_list_of(words, "gold")) for words in gold]
    targets = list(targets)
    if len(targets) != len(votes):
        raise ValueError(f"there are {len(targets)} targets for the {len(votes)} instances of the gold")
    # Scoring never reads a sentence. These only keep the instances apart.
    sentences = [f"Instance {number}: {target}" for number, target in enumerate(targets, 1)]
    return pd.DataFrame({"sentence": sentences, "target": targets, "gold": votes})


def _frame_of_predictions(predictions: Iterable[Words], instances: pd.DataFrame) -> pd.DataFrame:
    lists = [_list_of(words, "predictions") for words in predictions]
    if len(lists) != len(instances):
        raise ValueError(
            f"there are {len(lists)} lists of predictions for the {len(instances)} instances of the gold, "
            "in which a repeated row counts once"
        )
    return instances[["sentence", "target", "offset"]].assign(predictions=pd.Series(lists, dtype=object))


def _list_of(words: object, what: str) -> list[str]:
    listed = plain(words)
    if not isinstance(listed, list) or not all(isinstance(word, str) for word in listed):
        raise TypeError(f"the {what} of an instance must be a list of words, not {words!r}")
    return listed
