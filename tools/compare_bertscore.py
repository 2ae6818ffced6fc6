"""Times BERTScore on roberta-large for 20 candidates an instance: lexgrid against the bert-score package, in turns.

Usage: compare_bertscore.py LEXGRID [--threads N] [--repeats N] [--instances N]

Both times leave out starting and loading. The package
gets all pairs in one call, so it too encodes each original once.
"""

import argparse
import os
import shutil
import sqlite3
import statistics
import subprocess
import sys
import tempfile
import time
from contextlib import closing
from pathlib import Path

import torch
from feature_reference import bert_scorer

MODEL = "FacebookAI/roberta-large"
LAYER = 17
EXPERIMENT = f"""
candidates: 80
grid:
  dataset: tsar2022-en-test
  model: google-bert/bert-base-uncased
  context: injection
  filter: [[other_lemmas, {{first: {{count: 20}}}}]]
  ranker: {{rcml: {{grammar: false, simplicity: 0, meaning_model: {MODEL}}}}}
"""
RANKED = """
SELECT sentence, target, word, rank FROM predictions JOIN instances USING (run_id, instance) ORDER BY instance, rank
"""


def run_lexgrid(options: argparse.Namespace, folder: Path, *flags: str) -> float:
    """The seconds that it spent on BERTScore, on a new database."""
    (folder / "lexgrid.db").unlink(missing_ok=True)
    shutil.rmtree(folder / "cache/answers-1", ignore_errors=True)
    command = [options.lexgrid, "run", folder / "e.yaml", f"--db={folder / 'lexgrid.db'}", *flags]
    command += [f"--limit={options.instances}", f"--threads={options.threads}"]
    variables = os.environ | {"LEXGRID_CACHE": str(folder / "cache")}
    profile = subprocess.run([*command, "--profile"], env=variables, check=True, capture_output=True, text=True).stderr
    return sum(float(line.split()[0]) for line in profile.splitlines() if line.endswith("  BERTScore"))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("lexgrid")
    parser.add_argument("--threads", type=int, default=len(os.sched_getaffinity(0)))
    parser.add_argument("--repeats", type=int, default=3)
    parser.add_argument("--instances", type=int, default=12)
    options = parser.parse_args()
    torch.set_num_threads(options.threads)
    scorer = bert_scorer(MODEL, LAYER)

    ours, in_int8, theirs = [], [], []
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        (folder / "e.yaml").write_text(EXPERIMENT)
        run_lexgrid(options, folder, "--set=ranker=model_order")
        for _ in range(options.repeats):
            in_int8.append(run_lexgrid(options, folder, "--set=precision=int8"))
            ours.append(run_lexgrid(options, folder))
            with closing(sqlite3.connect(folder / "lexgrid.db")) as connection:
                rows = connection.execute(RANKED).fetchall()
            start = time.perf_counter()
            changed = [sentence.replace(target, word, 1) for sentence, target, word, _ in rows]
            scores = scorer.score(changed, [row[0] for row in rows])[2].tolist()
            theirs.append(time.perf_counter() - start)

    if any(
        row[3] > 1 and score > earlier + 1e-4 for row, score, earlier in zip(rows[1:], scores[1:], scores, strict=False)
    ):
        sys.exit("lexgrid and bert-score disagree on the order, so their times cannot be compared")
    print(f"\n{len(rows)} candidates, median of {options.repeats} on {options.threads} threads")
    print(f"bert-score {statistics.median(theirs):6.1f} s\nlexgrid    {statistics.median(ours):6.1f} s")
    print(f"lexgrid is {statistics.median(theirs) / statistics.median(ours):.2f} times as fast")
    print(f"and {statistics.median(theirs) / statistics.median(in_int8):.2f} times in int8, whose scores differ")


if __name__ == "__main__":
    main()
