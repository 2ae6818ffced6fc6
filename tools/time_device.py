"""Times Copy and `likelihood` on a device, beside transformers with sorted batches. check_device.py calls it."""

import copy
import statistics
import time
from collections.abc import Callable
from functools import partial
from types import ModuleType

import torch
import transformers
from random_models import Rows, checkpoint_of, random_rows
from torch.nn.utils.rnn import pad_sequence

Peer = Callable[[transformers.PreTrainedModel], object]
BERT_LARGE = {"num_hidden_layers": 24, "hidden_size": 1024, "num_attention_heads": 16, "intermediate_size": 4096}
SMOLLM2_360M = {"num_hidden_layers": 32, "hidden_size": 960, "num_attention_heads": 15, "intermediate_size": 2560}


def sorted_batches(rows: Rows, tokens: int) -> list[Rows]:
    batches: list[Rows] = [[]]
    for row in sorted(rows, key=len):
        if batches[-1] and (len(batches[-1]) + 1) * len(row) > tokens:
            batches.append([])
        batches[-1].append(row)
    return batches


def padded(rows: Rows, model: transformers.PreTrainedModel) -> torch.Tensor:
    return pad_sequence([torch.tensor(row) for row in rows], batch_first=True).to(model.device)


def copy_with_transformers(batches: list[Rows], model: transformers.PreTrainedModel) -> None:
    for rows in batches:
        ids = padded(rows, model)
        states = model.bert(input_ids=ids, attention_mask=ids != 0).last_hidden_state
        slots = states[range(len(rows)), [len(row) // 2 for row in rows]]
        model.cls(slots).float().softmax(1).topk(20).values.cpu()


def likelihood_with_transformers(batches: list[Rows], model: transformers.PreTrainedModel) -> None:
    """Each word is read with its whole prompt, and the head runs at the word's two pieces alone."""
    for rows in batches:
        ids = padded(rows, model)
        # Padding at the end needs no mask in a causal model, which lets it use the flash kernel.
        states = model.model(input_ids=ids, use_cache=False).last_hidden_state
        places = torch.tensor([[len(row) - 3, len(row) - 2] for row in rows], device=model.device)
        slots = states.gather(1, places[:, :, None].expand(-1, -1, states.shape[2]))
        model.lm_head(slots).float().log_softmax(2).gather(2, ids.gather(1, places + 1)[:, :, None]).cpu()


def seconds_of(work: Callable[[], object]) -> float:
    start = time.perf_counter()
    work()
    return time.perf_counter() - start


def race(
    operators: ModuleType, device: str, model: transformers.PreTrainedModel, own: Callable[[], object], peer: Peer
) -> None:
    """The two take turns four times in each precision, and the first turn does not count."""
    for precision in operators.precisions(device):
        operators.load(*checkpoint_of(model), device, precision)
        # transformers has no int8, and runs in fp32 beside ours.
        kind = {"bf16": torch.bfloat16, "fp16": torch.float16}.get(precision, torch.float32)
        theirs = copy.deepcopy(model).to(device if device.startswith("cuda") else "cpu", kind).eval()
        turns = []
        for _ in range(4):
            ours = seconds_of(own)
            torch.backends.cuda.matmul.allow_tf32 = precision == "tf32"
            turns.append((ours, seconds_of(partial(peer, theirs))))
        ours, other = (statistics.median(times) for times in zip(*turns[1:], strict=True))
        print(f"{precision:<6}lexgrid {ours:7.3f} s  transformers {other:7.3f} s  {other / ours:5.2f} times as fast")


def time_networks(operators: ModuleType, device: str, sentences: int) -> None:
    """On a CPU the models have two layers, since the point there is only that this runs."""
    on_gpu = device.startswith("cuda")
    tokens = 16384 if on_gpu else 1024
    smaller = {} if on_gpu else {"num_hidden_layers": 2}

    bert = transformers.BertForMaskedLM(transformers.BertConfig(**BERT_LARGE | smaller))
    rows = random_rows(sentences or (2000 if on_gpu else 28), bert.config.vocab_size)
    batches = sorted_batches(rows, tokens)
    print(f"\nCopy on {len(rows)} sentences, with {bert.config.num_hidden_layers} layers of bert-large's shape")
    race(
        operators,
        device,
        bert,
        lambda: [operators.predict(batch, []) for batch in batches],
        partial(copy_with_transformers, batches),
    )

    config = transformers.LlamaConfig(**SMOLLM2_360M | smaller, num_key_value_heads=5, vocab_size=49152)
    prompts = [row[: len(row) // 2 + 10] for row in rows[: len(rows) // 20 + 1]]
    examples = torch.randint(5, 1000, (150 if on_gpu else 10,)).tolist()
    words = torch.randint(5, 1000, (12, 2)).tolist()
    whole = sorted_batches([examples + prompt + word for prompt in prompts for word in words], tokens)
    shape = f"{config.num_hidden_layers} layers of SmolLM2-360M's shape"
    print(f"\nlikelihood of 12 words after {len(prompts)} prompts, with {shape}")
    race(
        operators,
        device,
        transformers.LlamaForCausalLM(config),
        partial(operators.likelihood, examples, prompts, words),
        partial(likelihood_with_transformers, whole),
    )
