"""Times `likelihood` with three examples and twelve words an instance: lexgrid against transformers, in turns.

Usage: compare_likelihood.py LEXGRID [--model NAME] [--precision fp32|bf16] [--threads N] [--repeats N] [--instances N]

transformers scores the words in two ways: each with its whole prompt, in one batch for an instance; and all as one tree
over the instance's own text, after the cached examples. Both compute the output head only where it is read. No time
includes starting or loading, and each includes reading the examples.
"""

import argparse
import csv
import io
import os
import shutil
import sqlite3
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from contextlib import closing
from dataclasses import dataclass
from pathlib import Path

import torch
import transformers

TEMPLATE = r"""text: "Sentence: {sentence}\nSimpler synonyms of \"{target}\" in this sentence: {mask}",
    examples: tsar2022-en-trial, window: 12"""
SCORING = """
features:
  causal: {likelihood: {model: MODEL, TEMPLATE}}
candidates: 40
grid:
  dataset: tsar2022-en-test
  model: google-bert/bert-base-uncased
  context: copy
  filter: cental
  ranker: {weighted: {weights: {causal: 1}, top: 12}}
"""
# The same template as a context stores its prompts, which transformers is then given.
PROMPTING = "{candidates: 1, grid: {dataset: tsar2022-en-test, model: MODEL, context: {template: {TEMPLATE}}}}"


@dataclass
class Question:
    prompt: list[int]
    words: list[list[int]]


class Lexgrid:
    def __init__(self, options: argparse.Namespace, folder: Path) -> None:
        self.options, self.folder = options, folder
        self.database = folder / "lexgrid.db"

    def run(self, experiment: str, *flags: str) -> tuple[float, float]:
        """The seconds spent on `likelihood` and the peak megabytes, with no answer cached."""
        self.database.unlink(missing_ok=True)
        shutil.rmtree(self.folder / "cache/answers-1", ignore_errors=True)
        file = self.folder / "e.yaml"
        file.write_text(experiment.replace("MODEL", self.options.model).replace("TEMPLATE", TEMPLATE))
        command = [self.options.lexgrid, "run", file, f"--db={self.database}", f"--limit={self.options.instances}"]
        command += [f"--threads={self.options.threads}", f"--set=precision={self.options.precision}", "--profile"]
        variables = os.environ | {"LEXGRID_CACHE": str(self.folder / "cache")}
        finished = subprocess.run([*command, *flags], env=variables, capture_output=True, text=True, check=False)
        if finished.returncode != 0:
            sys.exit(finished.stderr)
        # A row of the profile has a stage's seconds, its share, its peak and its name.
        stages = {cells[-1]: cells for line in finished.stderr.splitlines() if (cells := line.split(maxsplit=3))}
        return float(stages.get("likelihood", "0")[0]), float(stages["the whole command"][2])

    def prompts(self) -> list[str]:
        self.run(PROMPTING)
        with closing(sqlite3.connect(self.database)) as connection:
            return [text for (text,) in connection.execute("SELECT prompt FROM prompts ORDER BY instance")]

    def values(self) -> list[dict[str, float]]:
        """For each instance of the last run, its words with their scores."""
        command = [self.options.lexgrid, "export", "ranker=weighted*", "--features", f"--db={self.database}"]
        table = subprocess.run(command, check=True, capture_output=True, encoding="utf-8-sig").stdout
        found: dict[str, dict[str, float]] = {}
        for row in csv.DictReader(io.StringIO(table)):
            found.setdefault(row["instance"], {})[row["word"]] = float(row["causal"])
        return list(found.values())


def with_whole_prompts(model: torch.nn.Module, questions: list[Question]) -> list[float]:
    scores = []
    for question in questions:
        rows = [torch.tensor(question.prompt + word[:-1]) for word in question.words]
        # Padding on the right needs no mask, since no token sees those after it.
        ids = torch.nn.utils.rnn.pad_sequence(rows, batch_first=True)
        kept = ids.size(1) - len(question.prompt) + 1
        table = model(ids, use_cache=False, logits_to_keep=kept).logits.float().log_softmax(2)
        scores += [table[row, range(len(word)), word].sum().item() for row, word in enumerate(question.words)]
    return scores


def with_tree(model: torch.nn.Module, questions: list[Question]) -> list[float]:
    shared = len(os.path.commonprefix([question.prompt for question in questions]))  # noqa: RUF071
    cache = model(torch.tensor([questions[0].prompt[:shared]]), logits_to_keep=1).past_key_values
    scores = []
    for question in questions:
        root = len(question.prompt) - 1
        stems = sorted({tuple(word[:length]) for word in question.words for length in range(1, len(word))})
        rows: dict[tuple[int, ...], int] = {stem: row for row, stem in enumerate([(), *stems])}
        size = root + len(rows)
        visible = torch.ones(size, size, dtype=torch.bool).tril()
        visible[root:, root:] = torch.tensor([[stem[: len(other)] == other for other in rows] for stem in rows])
        logits = model(
            torch.tensor([question.prompt[shared:] + [stem[-1] for stem in stems]]),
            position_ids=torch.tensor([[*range(shared, root), *(root + len(stem) for stem in rows)]]),
            attention_mask=visible[None, None, shared:],
            past_key_values=cache,
            logits_to_keep=len(rows),
        ).logits
        cache.crop(shared)
        table = logits[0].float().log_softmax(1)
        for word in question.words:
            scores.append(table[[rows[tuple(word[:length])] for length in range(len(word))], word].sum().item())
    return scores


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("lexgrid")
    parser.add_argument("--model", default="HuggingFaceTB/SmolLM2-360M-Instruct")
    parser.add_argument("--precision", choices=("fp32", "bf16"), default="fp32")
    parser.add_argument("--threads", type=int, default=len(os.sched_getaffinity(0)))
    parser.add_argument("--repeats", type=int, default=3)
    parser.add_argument("--instances", type=int, default=40)
    parser.add_argument("--slow-instances", type=int, default=4, help="of these, how many get whole prompts")
    options = parser.parse_args()
    torch.set_num_threads(options.threads)
    transformers.logging.disable_progress_bar()
    tokenizer = transformers.AutoTokenizer.from_pretrained(options.model)
    is_exact = options.precision == "fp32"
    kind = torch.float32 if is_exact else torch.bfloat16
    model = transformers.AutoModelForCausalLM.from_pretrained(options.model, dtype=kind).eval()

    peers: dict[str, tuple[Callable[[torch.nn.Module, list[Question]], list[float]], int]] = {
        "transformers, each word with its whole prompt": (with_whole_prompts, options.slow_instances),
        "transformers, cached examples and a tree": (with_tree, options.instances),
    }
    seconds: dict[str, list[float]] = {name: [] for name in ("lexgrid", *peers)}
    peak = 0.0
    with tempfile.TemporaryDirectory() as folder, torch.inference_mode():
        lexgrid = Lexgrid(options, Path(folder))
        prompts = lexgrid.prompts()
        lexgrid.run(SCORING, "--set=ranker=model_order")
        for _ in range(options.repeats):
            own, megabytes = lexgrid.run(SCORING)
            seconds["lexgrid"].append(own / options.instances)
            peak = max(peak, megabytes)
            values = lexgrid.values()
            questions = [
                Question(
                    tokenizer.encode(prompt.rstrip(" ")),
                    [tokenizer.encode(" " + word, add_special_tokens=False) for word in words],
                )
                for prompt, words in zip(prompts, values, strict=True)
            ]
            for name, (score, count) in peers.items():
                start = time.perf_counter()
                theirs = score(model, questions[:count])
                seconds[name].append((time.perf_counter() - start) / count)
                ours = [value for words in values[:count] for value in words.values()]
                if max(abs(one - other) for one, other in zip(ours, theirs, strict=True)) > (1e-3 if is_exact else 1):
                    sys.exit(f"lexgrid and {name} disagree, so their times cannot be compared")

    print(f"\n{options.model} in {options.precision}: median of {options.repeats} on {options.threads} threads")
    for name, times in seconds.items():
        ratio = statistics.median(times) / statistics.median(seconds["lexgrid"])
        print(f"{name:<48}{statistics.median(times):7.3f} s an instance{ratio:7.2f} times lexgrid's")
    weights = sum(weight.numel() * weight.element_size() for weight in model.parameters()) / 1e6
    print(f"lexgrid's peak is {peak:.0f} MB, which is {peak - weights:.0f} more than the weights")


if __name__ == "__main__":
    main()
