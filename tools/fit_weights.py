"""Fits the weights of an experiment's chain of `weighted` rankers to gold, and prints the chain with them.

Usage: fit_weights.py LEXGRID EXPERIMENT --on AXES... [--db FILE] [OPTION...]

The experiment's own file must hold the chain under `grid: ranker`, and each link must have `standardize: false`.
Each AXES is an entry of `paired` that names the gold, such as `{dataset: lexmturk}`. Any other option, such as
`--set` or `--device`, goes to `lexgrid run`.

The links are fitted in order, so each sees the words as the fitted links before it have ranked them. The weights make
a softmax over an instance's words match the gold's shares of the votes.
"""

import argparse
import csv
import io
import json
import subprocess
import sys
import uuid
import zlib
from dataclasses import dataclass
from itertools import groupby
from pathlib import Path
from typing import Any

import numpy as np
import yaml
from scipy.optimize import minimize

type Array = np.typing.NDArray[np.float64]

PENALTY = 3.0
"""Multiplies the squared weights of features that are scaled to a standard deviation of 1."""
FOLDS = 5


@dataclass(frozen=True)
class Example:
    """The words of one instance: a row of features and the gold's votes for each."""

    target: str
    features: Array
    votes: Array


def read_examples(exported: str, columns: list[str]) -> list[Example]:
    """Centres each feature within its instance, so that an unknown value counts as the mean, as in `weighted`."""
    examples = []
    for _, group in groupby(csv.DictReader(io.StringIO(exported)), key=lambda row: row["instance"]):
        rows = list(group)
        cells = np.array([[float(row[column] or "nan") for column in columns] for row in rows])
        values = np.ma.masked_invalid(cells)
        votes = np.array([float(row["votes"]) for row in rows])
        examples.append(Example(rows[0]["target"], (values - values.mean(axis=0)).filled(0), votes))
    return examples


def fit(examples: list[Example]) -> Array:
    examples = [example for example in examples if example.votes.any()]
    if not examples:
        raise ValueError("no instance has a gold word among its candidates")
    features = np.concatenate([example.features for example in examples])
    scales = np.where(features.any(axis=0), features.std(axis=0), 1)
    features /= scales
    shares = np.concatenate([example.votes / example.votes.sum() for example in examples])
    sizes = np.array([len(example.votes) for example in examples])
    starts = sizes.cumsum() - sizes

    def loss_and_gradient(weights: Array) -> tuple[float, Array]:
        scores = features @ weights
        log_softmax = scores - np.logaddexp.reduceat(scores, starts).repeat(sizes)
        loss = PENALTY * weights @ weights - shares @ log_softmax
        return loss, 2 * PENALTY * weights + features.T @ (np.exp(log_softmax) - shares)

    return minimize(loss_and_gradient, np.zeros(len(scales)), jac=True, method="L-BFGS-B", tol=1e-12).x / scales


def cross_validated_accuracy(examples: list[Example]) -> float:
    """Returns the ACC@1 of five folds. Instances with the same target share a fold."""
    folds = [zlib.crc32(example.target.encode()) % FOLDS for example in examples]
    weights = {
        fold: fit([example for example, own in zip(examples, folds, strict=True) if own != fold]) for fold in set(folds)
    }
    hits = [
        example.votes[np.argmax(example.features @ weights[fold])] > 0
        for example, fold in zip(examples, folds, strict=True)
    ]
    return float(np.mean(hits))


def exported_features(arguments: argparse.Namespace, run_options: list[str], chain: list[Any]) -> list[str]:
    """Runs the chain, and returns the features that its last link was given in each cell."""

    def lexgrid(*words: str) -> str:
        command = [arguments.lexgrid, *words, "--db", arguments.db]
        return subprocess.run(command, stdout=subprocess.PIPE, encoding="utf-8", check=True).stdout

    # Each link gets an experiment of its own, so that no other runs are taken for its cells.
    name = f"fit-{uuid.uuid4().hex}"
    settings = [f"name={name}", f"ranker={json.dumps([chain])}", f"paired=[{', '.join(arguments.on)}]"]
    lexgrid("run", str(arguments.experiment), *run_options, *(f"--set={setting}" for setting in settings))
    runs = json.loads(lexgrid("runs", "--experiment", name, "--json"))
    return [lexgrid("export", run["run"], "--features") for run in runs]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("lexgrid")
    parser.add_argument("experiment", type=Path)
    parser.add_argument("--on", nargs="+", required=True, metavar="AXES")
    parser.add_argument("--db", default="fit.db")
    arguments, run_options = parser.parse_known_args()
    # The experiment's own dataset is usually a test set, so it must never be fitted on by oversight.
    if any("dataset" not in yaml.safe_load(axes) for axes in arguments.on):
        parser.error("each entry of --on must name its dataset, as in '{dataset: lexmturk}'")

    [chain] = yaml.safe_load(arguments.experiment.read_text(encoding="utf-8"))["grid"]["ranker"]
    for place, link in enumerate(chain, start=1):
        if link["weighted"].get("standardize", True):
            parser.error(f"link {place} needs 'standardize: false'")
        columns = list(link["weighted"]["weights"])
        cells = exported_features(arguments, run_options, chain[:place])
        examples = [example for cell in cells for example in read_examples(cell, columns)]
        weights = [float(f"{weight:.3g}") for weight in fit(examples)]
        link["weighted"]["weights"] = dict(zip(columns, weights, strict=True))
        accuracy = cross_validated_accuracy(examples)
        print(f"link {place}: ACC@1 {accuracy:.4f} in five folds of {len(examples)} instances", file=sys.stderr)
    print(yaml.safe_dump({"ranker": [chain]}, sort_keys=False, allow_unicode=True), end="")


if __name__ == "__main__":
    main()
