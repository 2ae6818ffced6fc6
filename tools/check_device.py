"""Checks every network in every precision of a device against the CPU, and times two of them beside transformers.

Usage: check_device.py [--device cuda] [--build FOLDER] [--sentences N]

It builds the networks against this Python's PyTorch, with CMake and a C++20 compiler. The models have random weights,
so it needs no network.
"""

import argparse
import os
import re
import subprocess
import sys
from collections.abc import Iterator
from pathlib import Path
from types import ModuleType

import torch
import transformers
from random_models import CAUSAL, ENCODERS, SEQ2SEQ, SIZES, Rows, checkpoint_of, random_rows, small_model
from time_device import time_networks

ROOT = Path(__file__).parent.parent
# For the root mean square of the difference, as a share of the spread of the CPU's values.
TOLERANCES = {"fp32": 1e-4, "tf32": 1e-2, "fp16": 1e-2, "bf16": 5e-2, "int8": 1e-1}
# What was checked, and whether it passed.
Checks = Iterator[tuple[str, bool]]


def build(folder: Path) -> ModuleType:
    prefixes = f"{Path(torch.__file__).parent};{sys.prefix}"
    source = ROOT / "tools/device_check"
    configure = ["cmake", "-S", source, "-B", folder, "-DCMAKE_BUILD_TYPE=Release", f"-DCMAKE_PREFIX_PATH={prefixes}"]
    for command in (configure, ["cmake", "--build", folder, "-j", len(os.sched_getaffinity(0))]):
        subprocess.run([str(word) for word in command], check=True, stdout=subprocess.DEVNULL)
    torch.ops.load_library(str(folder / "liblexgrid_operators.so"))
    operators: ModuleType = torch.ops.lexgrid
    return operators


def outputs_of(operators: ModuleType, kind: str, rows: Rows) -> dict[str, torch.Tensor]:
    """What each call of the loaded network gives."""
    vocabulary = SIZES["vocabulary"]
    if kind in ENCODERS:
        outputs = {
            "log_probabilities": operators.log_probabilities(rows, vocabulary),
            "read_slots": operators.read_slots(rows, vocabulary, 1 if kind == "xlnet" else 3),
            "predict": operators.predict(rows, []),
            "predict with targets": operators.predict(rows, list(range(vocabulary))),
        }
        return outputs if kind == "xlnet" else outputs | {"states": operators.states(rows, SIZES["layers"])}
    outputs = {"write": operators.write(rows, 12, vocabulary)}
    if kind in CAUSAL:
        words = [row[: 1 + place % 3] for place, row in enumerate(rows)]
        outputs["likelihood"] = operators.likelihood(rows[0][:20], [row[:60] for row in rows], words)
    return outputs


def check_networks(operators: ModuleType, device: str) -> Checks:
    known = set(re.split(r", | and ", ", ".join(operators.model_types())))
    yield f"this script has all {len(known)} model types", known == {*ENCODERS, *SEQ2SEQ, *CAUSAL}
    rows = random_rows(12, SIZES["vocabulary"])
    for kind in ENCODERS + SEQ2SEQ + CAUSAL:
        checkpoint = checkpoint_of(small_model(kind))
        operators.load(*checkpoint, "cpu:portable", "fp32")
        expected = outputs_of(operators, kind, rows)
        for precision in operators.precisions(device):
            try:
                operators.load(*checkpoint, device, precision)
                found = outputs_of(operators, kind, rows)
            except RuntimeError as error:
                yield f"{kind:<12}{precision:<6}{error}", False
                continue
            errors = {
                call: ((found[call] - cpu).square().mean().sqrt() / cpu.std()).nan_to_num(torch.inf).item()
                for call, cpu in expected.items()
            }
            worst = max(errors, key=errors.__getitem__)
            yield f"{kind:<12}{precision:<6}{errors[worst]:7.1e} in {worst}", errors[worst] <= TOLERANCES[precision]


def check_card(operators: ModuleType, device: str) -> Checks:
    """PyTorch says what the card has."""
    card = torch.cuda.get_device_properties(device)
    wanted = {"fp32", "fp16"} | ({"tf32", "bf16"} if card.major >= 8 else set())
    yield f"{card.name} is offered {', '.join(sorted(wanted))}", wanted <= set(operators.precisions(device))
    yield "its memory is known", abs(operators.free_memory(device) / card.total_memory - 1) < 0.05
    yield "all cards are listed", f"cuda:{torch.cuda.device_count() - 1}" in operators.devices()


def check_host(operators: ModuleType) -> Checks:
    """These calls run on the CPU beside any device."""
    bert = small_model("bert")
    embeddings = bert.get_input_embeddings().weight.flatten()
    yield "read_embeddings", operators.read_embeddings(*checkpoint_of(bert)).equal(embeddings)
    left, right = torch.randn(7, 16), torch.randn(5, 16)
    yield "dot_products", operators.dot_products(left, right).allclose(left @ right.T, atol=1e-4)
    examples = torch.randn(20_000, 16)
    labels = (examples[:, 0] > 0).long()
    head = operators.fit_head(examples, labels.tolist())
    yield "fit_head", ((examples @ head[:, :-1].T + head[:, -1]).argmax(1) == labels).float().mean().item() > 0.9
    yield "the host's memory is known", operators.free_memory("cpu") > 0


def all_checks(operators: ModuleType, device: str) -> Checks:
    if device.startswith("cuda"):
        yield from check_card(operators, device)
    yield from check_host(operators)
    yield from check_networks(operators, device)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--device", default="cuda")
    parser.add_argument("--build", type=Path, default=ROOT / "build/device_check")
    parser.add_argument("--sentences", type=int, default=0, help="for the timing; -1 leaves it out")
    options = parser.parse_args()
    operators = build(options.build)
    try:
        operators.precisions(options.device)
    except RuntimeError as error:
        sys.exit(f"The networks are built, but {error}")
    print(f"{options.device}, {operators.threads()} threads, {operators.version()}", end=", ")
    print(f"transformers {transformers.__version__}")
    torch.manual_seed(0)
    failures = 0
    with torch.inference_mode():
        for description, passed in all_checks(operators, options.device):
            print(f"{'ok' if passed else 'FAILED':<8}{description}", flush=True)
            failures += not passed
        if options.sentences >= 0:
            time_networks(operators, options.device, options.sentences)
    sys.exit(f"{failures} of the checks failed" if failures else 0)


if __name__ == "__main__":
    main()
