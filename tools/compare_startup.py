"""Times whole processes: `evaluate`, the first result from a cached model, and growth with the size of the dataset.

Usage: compare_startup.py LEXGRID [--organisers tsar_eval.py --gold FILE --predictions FILE] [--repeats N]
"""

import argparse
import json
import os
import statistics
import sys
import tempfile
from pathlib import Path
from typing import Any

from compare_speed import TOOLS, processor_field, run_measured

MODEL = "google-bert/bert-base-uncased"
THREADS = len(os.sched_getaffinity(0))


def compare(title: str, ours: list[Any], theirs: list[Any], repeats: int, folder: Path) -> None:
    own, peer = [], []
    for _ in range(repeats):
        with tempfile.TemporaryDirectory(dir=folder) as fresh:
            (Path(fresh) / "digests").symlink_to(folder / "cache/digests")
            (Path(fresh) / "checks-1").symlink_to(folder / "cache/checks-1")
            (folder / "runs.db").unlink(missing_ok=True)
            own.append(run_measured(ours, {"LEXGRID_CACHE": fresh})[0])
        peer.append(run_measured(theirs, {"HF_HUB_OFFLINE": "1"})[0])
    mine, other = statistics.median(own), statistics.median(peer)
    print(f"{title}: {mine:.3f} s against {other:.3f} s, {other / mine:.1f} times as fast")


def grid_of(lexgrid: str, folder: Path, rows: int, models: str = MODEL) -> list[Any]:
    (folder / "data.tsv").write_text("".join(f"Hall {row:05} is vast.\tvast\tbig\n" for row in range(rows)))
    (folder / "e.yaml").write_text(f"grid: {{dataset: {{path: data.tsv, language: en}}, model: [{models}]}}\n")
    database = folder / f"runs{rows if rows > 1 else ''}.db"
    return [lexgrid, "run", folder / "e.yaml", "--db", database, f"--threads={THREADS}"]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("lexgrid")
    for name in ("--organisers", "--gold", "--predictions"):
        parser.add_argument(name, type=Path)
    parser.add_argument("--repeats", type=int, default=5)
    options = parser.parse_args()
    print(f"Median of {options.repeats} on {processor_field('model name')}")
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        cache = {"LEXGRID_CACHE": str(folder / "cache")}
        run_measured([options.lexgrid, "fetch", MODEL], cache)
        if options.organisers:
            files = [
                "--gold_file",
                options.gold,
                "--predictions_file",
                options.predictions,
                "--output_file",
                folder / "out",
            ]
            theirs = [sys.executable, options.organisers, *files]
            compare("evaluate", [options.lexgrid, "evaluate", *files], theirs, options.repeats, folder)
        else:
            print("evaluate: not timed, since --organisers names no script")

        (folder / "prompts.json").write_text(json.dumps(["[CLS] Hall 00000 is vast. Hall 00000 is [MASK]. [SEP]"]))
        peer = [sys.executable, TOOLS / "peers.py", "one-at-a-time", MODEL, folder, THREADS]
        compare("first result", grid_of(options.lexgrid, folder, 1), peer, options.repeats, folder)

        for rows in (100, 1000, 10_000):
            seconds, peak = run_measured(grid_of(options.lexgrid, folder, rows), cache)
            print(f"{rows} instances: {seconds:.1f} s, {peak:.0f} MB")
        several = f"{MODEL}, FacebookAI/roberta-base, google-bert/bert-base-multilingual-cased"
        print(
            f"three models in one grid: {run_measured(grid_of(options.lexgrid, folder, 50, several), cache)[1]:.0f} MB"
        )


if __name__ == "__main__":
    main()
