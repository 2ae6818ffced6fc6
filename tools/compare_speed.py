"""Times Copy over the English test set: lexgrid in each precision and the programs of peers.py, in turns.

Usage: compare_speed.py LEXGRID [--model NAME] [--threads N] [--repeats N] [--limit ROWS] [--without PEER]

Every time in the first column leaves out starting and loading. lexgrid scores everyone's words.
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
from collections import defaultdict
from contextlib import closing
from dataclasses import dataclass
from pathlib import Path
from typing import Any

TOOLS = Path(__file__).parent
EXPERIMENT = TOOLS.parent / "experiments/cental/copy.yaml"
PEERS = {"fp32": ["one-at-a-time", "batched", "onnx-fp32"], "bf16": ["batched-bf16"], "int8": ["onnx-int8"]}


@dataclass
class Measurement:
    seconds: float
    whole_seconds: float
    peak_megabytes: float
    scores: list[float]


def run_measured(command: list[Any], variables: dict[str, str] | None = None) -> tuple[float, float]:
    """The seconds and peak megabytes of a process."""
    with tempfile.TemporaryFile("w+") as log:
        start = time.perf_counter()
        process = subprocess.Popen(list(map(str, command)), env=os.environ | (variables or {}), stdout=log, stderr=log)
        _, status, usage = os.wait4(process.pid, 0)
        if status != 0:
            log.seek(0)
            sys.exit(f"failed: {command}\n{log.read()}")
    return time.perf_counter() - start, usage.ru_maxrss * 1024 / 1e6


def processor_field(name: str) -> str:
    return str(re.findall(rf"{name}\s*: (.*)", Path("/proc/cpuinfo").read_text())[0])


class Job:
    def __init__(self, options: argparse.Namespace, folder: Path) -> None:
        self.options, self.folder = options, folder
        self.database = folder / "runs.db"

    def query(self, sql: str) -> list[Any]:
        with closing(sqlite3.connect(self.database)) as connection:
            return connection.execute(sql).fetchall()

    def scores(self) -> list[float]:
        return [
            value
            for (value,) in self.query("SELECT value FROM scores WHERE metric IN ('ACC@1', 'MAP@3') ORDER BY metric")
        ]

    def run(self, *settings: str) -> tuple[float, float]:
        """With no pass cached. The model's digest is remembered, as after `lexgrid fetch`."""
        self.database.unlink(missing_ok=True)
        subprocess.run(["rm", "-rf", self.folder / "cache/stages-2"], check=True)
        command = [
            self.options.lexgrid,
            "run",
            EXPERIMENT,
            f"--threads={self.options.threads}",
            f"--db={self.database}",
        ]
        command += [f"--limit={self.options.limit}", *(f"--set={setting}" for setting in settings)]
        return run_measured(command, {"LEXGRID_CACHE": str(self.folder / "cache")})

    def measure_lexgrid(self, precision: str) -> Measurement:
        """Also leaves the prompts for the peers."""
        whole, peak = self.run(f"model={self.options.model}", f"precision={precision}")
        self.prompts = self.query("SELECT prompt, json_array_length(token_ids) FROM prompts ORDER BY instance")
        self.instances = self.query("SELECT sentence, target FROM instances ORDER BY instance")
        (self.folder / "prompts.json").write_text(json.dumps([text for text, _ in self.prompts]))
        return Measurement(self.query("SELECT seconds FROM generators")[0][0], whole, peak, self.scores())

    def ask_peer(self, peer: str) -> tuple[float, float, Any]:
        whole, peak = run_measured(
            [sys.executable, TOOLS / "peers.py", peer, self.options.model, self.folder, self.options.threads]
        )
        return whole, peak, json.loads((self.folder / "peer.json").read_text())

    def measure_peer(self, peer: str) -> Measurement:
        whole, peak, (seconds, words) = self.ask_peer(peer)
        lists = self.folder / "lists.tsv"
        rows = (
            [*row, *(word for word in own if word.isprintable())]
            for row, own in zip(self.instances, words, strict=True)
        )
        lists.write_text("".join("\t".join(row) + "\n" for row in rows))
        self.run(f"model={{lists: {json.dumps(str(lists))}}}")
        return Measurement(seconds, whole, peak, self.scores())

    def useful_operations(self, config: dict[str, Any]) -> float:
        """With no padding, and the last layer and the head at the mask alone."""
        width, inner, layers = config["hidden_size"], config["intermediate_size"], config["num_hidden_layers"]
        layer = 4 * width * width + 2 * width * inner
        products = 0
        for _, tokens in self.prompts:
            products += (layers - 1) * tokens * (layer + 2 * tokens * width) + tokens * (2 * width * width + 2 * width)
            products += layer - width * width + width * config["vocab_size"]
        return 2.0 * products


def report(measurements: dict[str, list[Measurement]]) -> dict[str, float]:
    print(f"{'':<15}seconds  whole process  peak MB   ACC@1   MAP@3")
    medians = {}
    for name, own in measurements.items():
        medians[name] = statistics.median(one.seconds for one in own)
        whole = statistics.median(one.whole_seconds for one in own)
        scores = "".join(f"{int(score * 1e4) / 1e4:8.4f}" for score in own[0].scores)
        print(f"{name:<15}{medians[name]:7.1f}{whole:15.1f}{own[-1].peak_megabytes:9.0f}{scores}")
    return medians


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("lexgrid")
    parser.add_argument("--model", default="google-bert/bert-base-uncased")
    parser.add_argument("--threads", type=int, default=len(os.sched_getaffinity(0)))
    parser.add_argument("--repeats", type=int, default=3)
    parser.add_argument("--limit", type=int, default=373)
    parser.add_argument("--without", action="append", default=[], metavar="PEER", help="leaves that peer out")
    options = parser.parse_args()
    for peers in PEERS.values():
        peers[:] = [peer for peer in peers if peer not in options.without]
    precisions = [name for name in PEERS if name != "bf16" or "avx512_bf16" in processor_field("flags")]

    measurements: dict[str, list[Measurement]] = defaultdict(list)
    rates = []
    with tempfile.TemporaryDirectory() as folder:
        job = Job(options, Path(folder))
        run_measured([options.lexgrid, "fetch", options.model], {"LEXGRID_CACHE": f"{folder}/cache"})
        for _ in range(options.repeats):
            rate, config = job.ask_peer("limit")[2]
            rates.append(rate)
            for precision in precisions:
                measurements[f"lexgrid {precision}"].append(job.measure_lexgrid(precision))
                for peer in PEERS[precision]:
                    measurements[peer].append(job.measure_peer(peer))

    print(f"\n{options.model}, {len(job.prompts)} instances: median of {options.repeats}", end=" ")
    print(f"on {options.threads} threads of {processor_field('model name')}")
    seconds = report(measurements)
    for precision in precisions:
        for peer in PEERS[precision]:
            ratio = seconds[peer] / seconds[f"lexgrid {precision}"]
            print(f"lexgrid in {precision} is {ratio:.2f} times as fast as {peer}")
    for precision in precisions[1:]:
        ratio = seconds["lexgrid fp32"] / seconds[f"lexgrid {precision}"]
        print(f"lexgrid in {precision} is {ratio:.2f} times as fast as in fp32")
    useful, limit = job.useful_operations(config) / seconds["lexgrid fp32"], statistics.median(rates)
    print(f"{useful / 1e9:.0f} useful GFLOP/s in fp32, {useful / limit:.0%} of the measured {limit / 1e9:.0f}")
    if any(measurements[peer][0].scores != measurements["lexgrid fp32"][0].scores for peer in PEERS["fp32"]):
        sys.exit("the scores in fp32 differ, so the times cannot be compared")


if __name__ == "__main__":
    main()
