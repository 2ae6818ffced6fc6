"""Times whole commands on large sweeps of made-up words. Several builds of lexgrid take turns.

Usage: time_sweeps.py LEXGRID... [--repeats N]

It needs 4 GB for temporary files. Figures are medians. The ratio is a build's time divided by the first build's.
"""

import argparse
import os
import random
import statistics
import subprocess
import sys
import tempfile
import time
from dataclasses import dataclass
from pathlib import Path


@dataclass
class Usage:
    seconds: float
    cpu_seconds: float
    peak_megabytes: float


def write_inputs(folder: Path) -> None:
    """Each instance has 20 gold words and 20 candidates, drawn from the same 64."""
    draws = random.Random(1)
    vocabulary = [f"word{first}{second}" for first in "abcdefgh" for second in "abcdefgh"]
    for rows in (373, 37_300):
        for name in ("gold", "lists", "others"):
            lines = (
                "\t".join([f"Hall {row} is vast.", "vast", *draws.choices(vocabulary, k=20)]) for row in range(rows)
            )
            (folder / f"{name}-{rows}.tsv").write_text("\n".join(lines) + "\n")

    grid = "grid:\n  dataset: {path: gold-373.tsv, language: en}\n  model: {lists: lists-373.tsv}\n"
    for trials in (1000, 10_000, 100_000):
        ranker = "  ranker: {reciprocal_rank: {k: {range: [1, 1000000]}}}\n"
        (folder / f"search-{trials}.yaml").write_text(f"{grid}{ranker}search: {{budget: {trials}}}\n")
    axes = f"  ranker: {{reciprocal_rank: {{k: {list(range(1000))}}}}}\n  candidates: {list(range(1, 101))}\n"
    (folder / "grid.yaml").write_text(grid + axes)
    (folder / "large.yaml").write_text(
        "grid:\n  dataset: {path: gold-37300.tsv, language: en}\n"
        "  model: {lists: [lists-37300.tsv, others-37300.tsv]}\n  ranker: [model_order, reciprocal_rank]\n"
    )


def measure(program: Path, arguments: str, database: Path) -> Usage:
    if arguments.startswith("run"):
        database.unlink(missing_ok=True)
    with tempfile.TemporaryFile("w+") as log:
        start = time.perf_counter()
        command = [str(program), *arguments.format(build=database.stem).split(), f"--db={database}"]
        process = subprocess.Popen(command, cwd=database.parent, stdout=subprocess.DEVNULL, stderr=log)
        _, status, usage = os.wait4(process.pid, 0)
        if status != 0:
            log.seek(0)
            sys.exit(f"failed: {command}\n{log.read()}")
    return Usage(time.perf_counter() - start, usage.ru_utime + usage.ru_stime, usage.ru_maxrss * 1024 / 1e6)


def compare(title: str, arguments: str, databases: dict[Path, Path], repeats: int) -> None:
    turns = [[measure(program, arguments, own) for program, own in databases.items()] for _ in range(repeats)]
    print(title)
    times = [statistics.median(one.seconds for one in own) for own in zip(*turns, strict=True)]
    for place, database in enumerate(databases.values()):
        cpu_seconds = statistics.median(turn[place].cpu_seconds for turn in turns)
        size = database.stat().st_size / 1e6 if database.exists() else 0
        peak = turns[-1][place].peak_megabytes
        print(
            f"  build {place + 1}: {times[place]:6.2f} s, {cpu_seconds:6.2f} CPU s, {peak:4.0f} MB"
            f" of memory, {size:4.0f} MB of database, ratio {times[place] / times[0]:.2f}",
            flush=True,
        )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("lexgrid", nargs="+", type=lambda path: Path(path).resolve())
    parser.add_argument("--repeats", type=int, default=3)
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        write_inputs(folder)
        databases = {program: folder / f"{place}.db" for place, program in enumerate(options.lexgrid)}
        first = {options.lexgrid[0]: folder / "0.db"}
        baseline = "model=lists-37300.tsv,ranker=model_order"
        repeats = options.repeats
        compare("Planning a grid of 100,000 cells", "run grid.yaml --dry-run", databases, repeats)
        compare("Planning a search of 100,000 trials", "run search-100000.yaml --dry-run", databases, repeats)
        compare("Running 1,000 cells on 373 instances", "run search-1000.yaml", databases, repeats)
        compare("Running 4 cells on 37,300 instances", "run large.yaml", databases, 1)
        compare("compare on those", f"compare {baseline}", databases, repeats)
        compare("report on those", "report --output report-{build}.html", databases, repeats)
        compare("Running 10,000 cells on 373 instances", "run search-10000.yaml", first, 1)
        compare("table on those", "table", first, repeats)
        compare("select on those", "select --folds 5", first, repeats)


if __name__ == "__main__":
    main()
