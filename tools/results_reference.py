"""Answers the tests' questions on statistics and on written tables with the reference libraries.

Usage: results_reference.py QUESTION REQUEST.json ANSWER.json

Each question is a function here, and the request holds its arguments by name.
"""

from __future__ import annotations

import csv
import io
import json
import sys
from collections.abc import Callable
from pathlib import Path
from typing import Any
from xml.etree import ElementTree


def resampled(series: list[list[float]], clusters: list[int], resamples: int) -> dict[str, Any]:
    """SciPy's interval and p-values for each series of differences, and statsmodels' correction of one of them."""
    import numpy as np
    from scipy import stats
    from statsmodels.stats.multitest import multipletests

    def ratio(sums: np.ndarray, sizes: np.ndarray, axis: int) -> np.ndarray:
        means: np.ndarray = sums.sum(axis) / sizes.sum(axis)
        return means

    estimates = []
    for values in series:
        sums = np.bincount(clusters, weights=values)
        drawn = stats.bootstrap(
            (sums, np.bincount(clusters)), ratio, paired=True, method="percentile", n_resamples=resamples, rng=1
        )
        flipped = stats.permutation_test((sums,), np.sum, permutation_type="samples", n_resamples=resamples, rng=2)
        mean = np.mean(values)
        estimates.append(
            {
                "low": drawn.confidence_interval.low,
                "high": drawn.confidence_interval.high,
                "error": drawn.standard_error,
                "randomisation": flipped.pvalue,
                "bootstrap": np.mean(np.abs(drawn.bootstrap_distribution - mean) >= abs(mean) - 1e-12),
            }
        )
    corrected = multipletests([estimate["randomisation"] for estimate in estimates], method="holm")[1]
    return {"estimates": estimates, "holm": corrected.tolist()}


def weighted_mean(strata: list[list[float]], weights: list[float], resamples: int) -> dict[str, float]:
    """SciPy's interval and p-value for a weighted sum of the means of independent samples."""
    import numpy as np
    from scipy import stats

    def statistic(*samples: np.ndarray, axis: int) -> np.ndarray:
        total: np.ndarray = np.sum([weight * one.mean(axis) for weight, one in zip(weights, samples, strict=True)], 0)
        return total

    drawn = stats.bootstrap(strata, statistic, method="percentile", n_resamples=resamples, rng=1)
    shares = np.concatenate([weight * np.array(one) / len(one) for weight, one in zip(weights, strata, strict=True)])
    flipped = stats.permutation_test((shares,), np.sum, permutation_type="samples", n_resamples=resamples, rng=2)
    low, high = drawn.confidence_interval
    return {"low": low, "high": high, "error": drawn.standard_error, "randomisation": flipped.pvalue}


def csv_rows(text: str) -> list[dict[str, str]]:
    return list(csv.DictReader(io.StringIO(text.removeprefix("\ufeff")), strict=True))


def svg_texts(text: str) -> list[str]:
    """Fails for a picture that is not well-formed."""
    return ["".join(element.itertext()).strip() for element in ElementTree.fromstring(text).findall(".//{*}text")]


def markdown_cells(text: str) -> list[str]:
    """The plain text of each cell. One that became markup is left out."""
    from markdown_it import MarkdownIt

    tokens = MarkdownIt().enable("table").parse(text)
    cells = [
        token.children or [] for before, token in zip(tokens, tokens[1:], strict=False) if before.type == "td_open"
    ]
    return ["".join(part.content for part in cell) for cell in cells if all(part.type == "text" for part in cell)]


def refused_by_schema(schema: str, texts: list[str]) -> list[str]:
    import jsonschema
    import yaml

    jsonschema.Draft7Validator.check_schema(json.loads(schema))
    validator = jsonschema.Draft7Validator(json.loads(schema))
    return [text for text in texts if not validator.is_valid(yaml.safe_load(text))]


def main() -> None:
    question, request_file, answer_file = sys.argv[1:]
    questions: list[Callable[..., Any]] = [
        resampled,
        weighted_mean,
        csv_rows,
        svg_texts,
        markdown_cells,
        refused_by_schema,
    ]
    answer = {function.__name__: function for function in questions}[question]
    request = json.loads(Path(request_file).read_text(encoding="utf-8"))
    Path(answer_file).write_text(json.dumps(answer(**request)), encoding="utf-8")


if __name__ == "__main__":
    main()
