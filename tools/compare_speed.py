"""Times Copy on bert-base-uncased over the English test set: lexgrid against tuned transformers, in turns.

Usage: compare_speed.py LEXGRID [--threads N] [--repeats N]

lexgrid's time is its whole process on an empty stage cache. transformers' leaves out starting Python, importing and
loading. It gets batches of 16 sorted by length, and the output head at the mask alone.
"""

import argparse
import json
import os
import re
import sqlite3
import statistics
import subprocess
import sys
import tempfile
import time
from contextlib import closing
from dataclasses import dataclass
from pathlib import Path

MODEL = "google-bert/bert-base-uncased"
EXPERIMENT = Path(__file__).parent.parent / "experiments/cental/copy.yaml"
BATCH = 16


@dataclass
class Measurement:
    seconds: float
    peak_megabytes: float
    first_words: list[str]


def run_measured(command: list[str], variables: dict[str, str]) -> tuple[float, float]:
    """The seconds and peak megabytes of a process."""
    start = time.perf_counter()
    process = subprocess.Popen(command, env=os.environ | variables, stdout=subprocess.DEVNULL)
    _, status, usage = os.wait4(process.pid, 0)
    if status != 0:
        sys.exit(f"failed: {' '.join(command)}")
    return time.perf_counter() - start, usage.ru_maxrss * 1024 / 1e6


def measure_lexgrid(program: str, threads: int, folder: Path) -> Measurement:
    """Also leaves the prompts in the folder, for the peer."""
    database = folder / "runs.db"
    command = [program, "run", str(EXPERIMENT), f"--set=model={MODEL}", f"--threads={threads}", f"--db={database}"]
    seconds, peak = run_measured(command, {"LEXGRID_CACHE": str(folder / "cache")})
    with closing(sqlite3.connect(database)) as connection:
        prompts = [text for (text,) in connection.execute("SELECT prompt FROM prompts ORDER BY instance")]
        words = [word for (word,) in connection.execute("SELECT word FROM candidates WHERE rank = 1 ORDER BY instance")]
    (folder / "prompts.json").write_text(json.dumps(prompts))
    return Measurement(seconds, peak, words)


def measure_transformers(program: str, threads: int, folder: Path) -> Measurement:
    _, peak = run_measured([sys.executable, __file__, program, f"--threads={threads}", f"--peer={folder}"], {})
    seconds, words = json.loads((folder / "peer.json").read_text())
    return Measurement(seconds, peak, words)


def act_as_peer(threads: int, folder: Path) -> None:
    # Imported here, since a child's peak memory starts from its parent's.
    import torch
    import transformers

    transformers.logging.set_verbosity_error()
    transformers.logging.disable_progress_bar()
    torch.set_num_threads(threads)
    tokenizer = transformers.AutoTokenizer.from_pretrained(MODEL)
    model = transformers.AutoModelForMaskedLM.from_pretrained(MODEL).eval()
    prompts = json.loads((folder / "prompts.json").read_text())

    start = time.perf_counter()
    ids = tokenizer(prompts, add_special_tokens=False)["input_ids"]
    order = sorted(range(len(ids)), key=lambda place: len(ids[place]))
    words = [""] * len(ids)
    with torch.inference_mode():
        for first in range(0, len(order), BATCH):
            places = order[first : first + BATCH]
            batch = tokenizer.pad({"input_ids": [ids[place] for place in places]}, return_tensors="pt")
            states = model.bert(**batch).last_hidden_state[batch["input_ids"] == tokenizer.mask_token_id]
            for place, top in zip(places, model.cls(states).softmax(1).topk(20).indices.tolist(), strict=True):
                words[place] = tokenizer.convert_ids_to_tokens(top)[0]
    (folder / "peer.json").write_text(json.dumps([time.perf_counter() - start, words]))


def report(name: str, measurements: list[Measurement]) -> float:
    seconds = statistics.median(measurement.seconds for measurement in measurements)
    peak = max(measurement.peak_megabytes for measurement in measurements)
    print(f"{name:<13}{seconds:6.1f} s  {peak:5.0f} MB")
    return seconds


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("lexgrid")
    parser.add_argument("--threads", type=int, default=len(os.sched_getaffinity(0)))
    parser.add_argument("--repeats", type=int, default=3)
    parser.add_argument("--peer", type=Path, help=argparse.SUPPRESS)
    options = parser.parse_args()
    if options.peer:
        act_as_peer(options.threads, options.peer)
        return

    subprocess.run([options.lexgrid, "fetch", MODEL], check=True, stdout=subprocess.DEVNULL)
    ours, theirs = [], []
    for _ in range(options.repeats):
        with tempfile.TemporaryDirectory() as folder:
            ours.append(measure_lexgrid(options.lexgrid, options.threads, Path(folder)))
            theirs.append(measure_transformers(options.lexgrid, options.threads, Path(folder)))
    if ours[0].first_words != theirs[0].first_words:
        sys.exit("lexgrid and transformers disagree on the likeliest words, so their times cannot be compared")

    processor = re.findall(r"model name\s*: (.*)", Path("/proc/cpuinfo").read_text())[0]
    print(f"\nMedian of {options.repeats} on {options.threads} threads of {processor}")
    ratio = report("transformers", theirs) / report("lexgrid", ours)
    print(f"lexgrid is {ratio:.2f} times as fast")


if __name__ == "__main__":
    main()
