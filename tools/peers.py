"""The Python programs that lexgrid is timed against. Each writes its seconds and its words for the prompts.

Usage: peers.py PEER MODEL FOLDER THREADS

FOLDER holds prompts.json, and gets peer.json and the exported ONNX models. The seconds leave out starting, importing,
exporting and loading.
"""

import json
import sys
import time
from collections.abc import Callable
from pathlib import Path
from typing import Any

import torch
import transformers

Logits = Callable[[torch.Tensor, torch.Tensor, torch.Tensor], torch.Tensor]


class HeadAtMask(torch.nn.Module):  # type: ignore[misc]  # mypy does not read PyTorch.
    def __init__(self, model: transformers.PreTrainedModel) -> None:
        super().__init__()
        self.encoder = model.base_model
        self.head = model.cls if hasattr(model, "cls") else model.lm_head

    def forward(self, ids: torch.Tensor, visible: torch.Tensor, slots: torch.Tensor) -> torch.Tensor:
        states = self.encoder(input_ids=ids, attention_mask=visible).last_hidden_state
        return self.head(states.gather(1, slots[:, None, None].expand(-1, 1, states.shape[2])))[:, 0]


def load(name: str, **options: object) -> transformers.PreTrainedModel:
    return transformers.AutoModelForMaskedLM.from_pretrained(name, **options).eval()


def export(name: str, folder: Path, quantised: bool) -> Path:
    from onnxruntime.quantization import QuantType, quantize_dynamic

    whole, small = folder / "fp32.onnx", folder / "int8.onnx"
    if not whole.exists():
        ids = torch.full((2, 9), 100)
        visible = torch.ones_like(ids)
        visible[1, 5:] = 0
        both = {0: "batch", 1: "length"}
        torch.onnx.export(
            HeadAtMask(load(name, attn_implementation="eager")).eval(),
            (ids, visible, torch.tensor([1, 2])),
            whole,
            input_names=["ids", "visible", "slots"],
            dynamic_axes={"ids": both, "visible": both, "slots": {0: "batch"}},
            dynamo=False,
        )
    if quantised and not small.exists():
        # Without VNNI, sums of full-range weights overflow, and every answer is wrong.
        seven_bits = "vnni" not in Path("/proc/cpuinfo").read_text()
        quantize_dynamic(whole, small, per_channel=True, reduce_range=seven_bits, weight_type=QuantType.QInt8)
    return small if quantised else whole


def onnx_runtime(path: Path, threads: int) -> Logits:
    import onnxruntime

    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = threads
    session = onnxruntime.InferenceSession(path, options)
    return lambda ids, visible, slots: torch.from_numpy(
        session.run(None, {"ids": ids.numpy(), "visible": visible.numpy(), "slots": slots.numpy()})[0]
    )


def make_peer(peer: str, name: str, folder: Path, threads: int) -> tuple[Logits, int]:
    """With the size of its batches."""
    if peer.startswith("onnx"):
        # PyTorch's idle threads would spin beside the runtime's.
        path = export(name, folder, peer == "onnx-int8")
        torch.set_num_threads(1)
        return onnx_runtime(path, threads), 8
    if peer == "one-at-a-time":
        model = load(name)
        return lambda ids, visible, slots: model(input_ids=ids, attention_mask=visible).logits[0, slots], 1
    return HeadAtMask(load(name, dtype=torch.bfloat16 if peer == "batched-bf16" else torch.float32)), 16


def predict(
    logits: Logits, size: int, tokenizer: transformers.PreTrainedTokenizerBase, prompts: list[str]
) -> list[list[str]]:
    ids = tokenizer(prompts, add_special_tokens=False)["input_ids"]
    order = sorted(range(len(ids)), key=lambda place: len(ids[place]))
    words: list[list[str]] = [[] for _ in ids]
    for first in range(0, len(order), size):
        places = order[first : first + size]
        batch = tokenizer.pad({"input_ids": [ids[place] for place in places]}, return_tensors="pt")
        slots = (batch["input_ids"] == tokenizer.mask_token_id).int().argmax(1)
        best = logits(batch["input_ids"], batch["attention_mask"], slots).float().softmax(1).topk(20).indices
        for place, tokens in zip(places, best.tolist(), strict=True):
            words[place] = [tokenizer.decode([token]).strip() for token in tokens]
    return words


def multiply_rate() -> float:
    """Operations a second on a layer's matrices: the best of oneDNN with packed weights and of PyTorch's BLAS."""
    best = 0.0
    for count, depth, width in ((1024, 768, 3072), (1024, 3072, 768), (2048, 2048, 2048)):
        rows, weights = torch.randn(count, depth), torch.randn(width, depth)
        packed = torch.ops.mkldnn._reorder_linear_weight(weights, count)
        for _ in range(10):
            start = time.perf_counter()
            torch.ops.mkldnn._linear_pointwise(rows, packed, None, "none", [], "")
            middle = time.perf_counter()
            torch.nn.functional.linear(rows, weights)
            best = max(best, 2 * count * depth * width / min(middle - start, time.perf_counter() - middle))
    return best


def main() -> None:
    peer, name, folder, threads = sys.argv[1], sys.argv[2], Path(sys.argv[3]), int(sys.argv[4])
    transformers.logging.set_verbosity_error()
    transformers.logging.disable_progress_bar()
    torch.set_num_threads(threads)
    if peer == "limit":
        config = transformers.AutoConfig.from_pretrained(name)
        result: Any = [multiply_rate(), config.to_dict()]
    else:
        tokenizer = transformers.AutoTokenizer.from_pretrained(name)
        logits, size = make_peer(peer, name, folder, threads)
        prompts = json.loads((folder / "prompts.json").read_text())
        start = time.perf_counter()
        with torch.inference_mode():
            words = predict(logits, size, tokenizer, prompts)
        result = [time.perf_counter() - start, words]
    (folder / "peer.json").write_text(json.dumps(result))


if __name__ == "__main__":
    main()
