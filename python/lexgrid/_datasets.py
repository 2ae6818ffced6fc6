"""Reads datasets into frames, and scores predictions that are in memory."""

import json
import os
import tempfile
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path

import pandas as pd

from ._errors import Error
from ._process import FilePath, command
from ._rows import plain, write_rows

Words = Iterable[str]
Gold = FilePath | pd.DataFrame | Iterable[Words | Mapping[str, int]]


def dataset(name: FilePath, **options: object) -> pd.DataFrame:
    """Returns a dataset of the catalogue, or a file, with a row for each instance.

    The columns are `sentence`, `target`, `offset`, `language`, and `gold`, which maps each word to its votes. The
    other arguments are the options of `lexgrid rows`.
    """
    lines = command("rows", name, quiet=False, **options).split("\n")
    return pd.DataFrame([json.loads(line) for line in lines if line]).astype({"offset": "Int64"})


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
        try:
            gold_file = write_rows(gold, folder / "gold") if isinstance(gold, pd.DataFrame) else gold
            if not isinstance(predictions, str | os.PathLike | pd.DataFrame):
                reading = {key: value for key, value in options.items() if key.startswith("gold_")}
                predictions = _frame_of_predictions(predictions, dataset(gold_file, **reading))
                options["predictions_columns"] = "words=predictions,split=none"
            if isinstance(predictions, pd.DataFrame):
                predictions = write_rows(predictions, folder / "predictions")
            files = {"gold_file": gold_file, "predictions_file": predictions}
            output = command("evaluate", "--json", quiet=False, metrics=metrics, **files, **options)
        except Error as error:
            raise Error(str(error).replace(f"{folder}/", "")) from None
    return pd.Series(json.loads(output), dtype=float)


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
        raise ValueError(f"there are {len(lists)} lists of predictions for the {len(instances)} instances of the gold")
    return instances[["sentence", "target", "offset"]].assign(predictions=pd.Series(lists, dtype=object))


def _list_of(words: object, what: str) -> list[str]:
    listed = plain(words)
    if not isinstance(listed, list) or not all(isinstance(word, str) for word in listed):
        raise TypeError(f"the {what} of an instance must be a list of words, not {words!r}")
    return listed
