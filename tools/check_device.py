"""Checks every network in every precision of a device against the CPU, and times BERT beside transformers.

Usage: check_device.py [--device cuda] [--build FOLDER] [--sentences N]

It builds the networks against this Python's PyTorch, with CMake and a C++20 compiler. The models have random weights,
so it needs no network.
"""

import argparse
import os
import statistics
import subprocess
import sys
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path
from types import ModuleType
from typing import Any

import torch
import transformers

ROOT = Path(__file__).parent.parent
# For the root mean square of the difference, as a share of the spread of the CPU's values.
TOLERANCES = {"fp32": 1e-4, "tf32": 1e-2, "fp16": 1e-2, "bf16": 5e-2, "int8": 1e-1}
SIZES = {"layers": 2, "heads": 4, "width": 256, "inner_width": 1024, "vocabulary": 1000, "positions": 130}
ENCODERS = ("bert", "roberta", "distilbert", "modernbert", "xlnet")
SEQ2SEQ = ("bart", "pegasus", "m2m_100")
CAUSAL = ("llama", "mistral", "qwen2", "qwen3")
Rows = list[list[int]]


def build(folder: Path) -> ModuleType:
    prefixes = f"{Path(torch.__file__).parent};{sys.prefix}"
    source = ROOT / "tools/device_check"
    configure = ["cmake", "-S", source, "-B", folder, "-DCMAKE_BUILD_TYPE=Release", f"-DCMAKE_PREFIX_PATH={prefixes}"]
    for command in (configure, ["cmake", "--build", folder, "-j", len(os.sched_getaffinity(0))]):
        subprocess.run([str(word) for word in command], check=True, stdout=subprocess.DEVNULL)
    torch.ops.load_library(str(folder / "liblexgrid_operators.so"))
    operators: ModuleType = torch.ops.lexgrid
    return operators


def small_model(kind: str, head: type[transformers.AutoModel]) -> transformers.PreTrainedModel:
    layers, heads, width, inner, vocabulary, positions = SIZES.values()
    settings: dict[str, Any] = {"vocab_size": vocabulary, "initializer_range": 0.05}
    if kind == "xlnet":
        settings |= {"n_layer": layers, "n_head": heads, "d_model": width, "d_inner": inner}
    elif kind in SEQ2SEQ:
        settings |= {"d_model": width, "max_position_embeddings": positions, "init_std": 0.05}
        for side in ("encoder", "decoder"):
            settings |= {f"{side}_layers": layers, f"{side}_attention_heads": heads, f"{side}_ffn_dim": inner}
    else:
        settings |= {"num_hidden_layers": layers, "num_attention_heads": heads, "hidden_size": width}
        settings |= {"hidden_dim" if kind == "distilbert" else "intermediate_size": inner}
        settings |= {"max_position_embeddings": positions}
    if kind == "modernbert":
        settings |= {"local_attention": 32} | {f"{name}_token_id": 1 for name in ("pad", "bos", "eos", "cls", "sep")}
    if kind in CAUSAL:
        settings |= {"num_key_value_heads": heads // 2} | ({"sliding_window": 4} if kind == "mistral" else {})
    return head.from_config(transformers.AutoConfig.for_model(kind, **settings)).eval()


def flattened(values: dict[Any, Any], prefix: str = "") -> dict[str, Any]:
    """Nested values get keys such as "rope_parameters.rope_theta", as in ConfigFile."""
    flat: dict[str, Any] = {}
    for key, value in values.items():
        inner = dict(enumerate(value)) if isinstance(value, list) else value
        flat |= flattened(inner, f"{prefix}{key}.") if isinstance(inner, dict) else {}
        flat[f"{prefix}{key}"] = type(value).__name__ if isinstance(inner, dict) and inner else value
    return flat


def load(operators: ModuleType, model: transformers.PreTrainedModel, device: str, precision: str) -> None:
    config = flattened(model.config.to_dict())
    numbers = {key: float(value) for key, value in config.items() if isinstance(value, int | float)}
    texts = {key: value for key, value in config.items() if isinstance(value, str)}
    operators.load(dict(model.state_dict()), numbers, texts, device, precision)


def random_rows(count: int, vocabulary: int) -> Rows:
    """As long as Copy's prompts on the English test set: 70 tokens on average."""
    return [torch.randint(5, vocabulary, (int(length),)).tolist() for length in torch.randint(20, 121, (count,))]


def encoder_outputs(operators: ModuleType, kind: str, rows: Rows) -> Callable[[str, str], list[torch.Tensor]]:
    is_xlnet = kind == "xlnet"
    model = small_model(kind, transformers.AutoModelForCausalLM if is_xlnet else transformers.AutoModelForMaskedLM)
    vocabulary = SIZES["vocabulary"]

    def outputs(device: str, precision: str) -> list[torch.Tensor]:
        load(operators, model, device, precision)
        found = [operators.log_probabilities(rows, vocabulary), operators.predict(rows, [])]
        found.append(operators.predict(rows, list(range(vocabulary))))
        return found if is_xlnet else [*found, operators.states(rows, SIZES["layers"])]

    return outputs


def writer_outputs(operators: ModuleType, kind: str, rows: Rows) -> Callable[[str, str], list[torch.Tensor]]:
    head = transformers.AutoModelForCausalLM if kind in CAUSAL else transformers.AutoModelForSeq2SeqLM
    model = small_model(kind, head)

    def outputs(device: str, precision: str) -> list[torch.Tensor]:
        load(operators, model, device, precision)
        return [operators.write(rows, 12, SIZES["vocabulary"])]

    return outputs


def check(operators: ModuleType, device: str) -> bool:
    rows = random_rows(12, SIZES["vocabulary"])
    networks = {
        kind: make(operators, kind, rows)
        for make, kinds in ((encoder_outputs, ENCODERS), (writer_outputs, SEQ2SEQ + CAUSAL))
        for kind in kinds
    }
    passed = True
    for kind, outputs in networks.items():
        expected = outputs("cpu:portable", "fp32")
        for precision in operators.precisions(device):
            pairs = zip(outputs(device, precision), expected, strict=True)
            error = torch.stack([(own - cpu).square().mean().sqrt() / cpu.std() for own, cpu in pairs]).max().item()
            within = error <= TOLERANCES[precision]
            passed &= within
            print(f"{kind:<11}{precision:<6}{error:9.1e}  {'ok' if within else 'FAILED'}")
    return passed


def predict_with_transformers(model: transformers.PreTrainedModel, batches: list[Rows]) -> None:
    for rows in batches:
        ids = torch.nn.utils.rnn.pad_sequence([torch.tensor(row) for row in rows], batch_first=True).to(model.device)
        states = model.bert(input_ids=ids, attention_mask=ids != 0).last_hidden_state
        slots = states[range(len(rows)), [len(row) // 2 for row in rows]]
        model.cls(slots).float().softmax(1).topk(20).values.cpu()


def seconds_of(work: Callable[[], object]) -> float:
    start = time.perf_counter()
    work()
    return time.perf_counter() - start


def time_bert(operators: ModuleType, device: str, sentences: int) -> None:
    on_gpu = device.startswith("cuda")
    config = transformers.BertConfig()
    bert = transformers.BertForMaskedLM(config)
    rows = random_rows(sentences or (2000 if on_gpu else 28), config.vocab_size)
    size = 230 if on_gpu else 14
    ours, theirs = ([some[i : i + size] for i in range(0, len(rows), size)] for some in (rows, sorted(rows, key=len)))

    print(f"\nbert-base with random weights on {len(rows)} sentences, in batches of {size}; median seconds of 3")
    for precision in operators.precisions(device):
        load(operators, bert, device, precision)
        # transformers has no int8, and runs in fp32 beside ours.
        kind = {"bf16": torch.bfloat16, "fp16": torch.float16}.get(precision, torch.float32)
        model: Any = transformers.BertForMaskedLM(config)
        model = model.to(device if on_gpu else "cpu", kind).eval()
        own, peer = [], []
        for _ in range(4):
            own.append(seconds_of(lambda: [operators.predict(batch, []) for batch in ours]))
            torch.backends.cuda.matmul.allow_tf32 = precision == "tf32"
            peer.append(seconds_of(partial(predict_with_transformers, model, theirs)))
        print(
            f"{precision:<6}lexgrid {statistics.median(own[1:]):7.3f}  transformers {statistics.median(peer[1:]):7.3f}"
        )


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
    name = torch.cuda.get_device_name(options.device) if options.device.startswith("cuda") else options.device
    print(f"{name}, PyTorch {torch.__version__}, transformers {transformers.__version__}")
    torch.manual_seed(0)
    with torch.inference_mode():
        passed = check(operators, options.device)
        if options.sentences >= 0:
            time_bert(operators, options.device, options.sentences)
    sys.exit(0 if passed else "some networks differ from the CPU's by more than their tolerance")


if __name__ == "__main__":
    main()
