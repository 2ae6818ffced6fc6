"""Models and sentences of random numbers, for checking and timing a device without a network."""

from typing import Any

import torch
import transformers

SIZES = {"layers": 2, "heads": 4, "width": 256, "inner_width": 1024, "vocabulary": 1000, "positions": 130}
ENCODERS = ("bert", "roberta", "xlm-roberta", "camembert", "distilbert", "modernbert", "xlnet")
SEQ2SEQ = ("bart", "pegasus", "m2m_100")
CAUSAL = ("llama", "mistral", "qwen2", "qwen3")
Rows = list[list[int]]


def small_model(kind: str) -> transformers.PreTrainedModel:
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
        # The third layer lets one with a window run over all tokens.
        settings |= {"num_hidden_layers": 3}
        settings |= {"local_attention": 32} | {f"{name}_token_id": 1 for name in ("pad", "bos", "eos", "cls", "sep")}
    if kind in CAUSAL:
        settings |= {"num_key_value_heads": heads // 2} | ({"sliding_window": 4} if kind == "mistral" else {})
    task = "Seq2SeqLM" if kind in SEQ2SEQ else "CausalLM" if kind in (*CAUSAL, "xlnet") else "MaskedLM"
    return (
        getattr(transformers, f"AutoModelFor{task}")
        .from_config(transformers.AutoConfig.for_model(kind, **settings))
        .eval()
    )


def flattened(values: dict[Any, Any], prefix: str = "") -> dict[str, Any]:
    """Nested values get keys such as "rope_parameters.rope_theta", as in ConfigFile."""
    flat: dict[str, Any] = {}
    for key, value in values.items():
        inner = dict(enumerate(value)) if isinstance(value, list) else value
        flat |= flattened(inner, f"{prefix}{key}.") if isinstance(inner, dict) else {}
        flat[f"{prefix}{key}"] = type(value).__name__ if isinstance(inner, dict) and inner else value
    return flat


def checkpoint_of(model: transformers.PreTrainedModel) -> tuple[dict[str, Any], dict[str, float], dict[str, str]]:
    """The tensors and the configuration, as the operators take them."""
    config = flattened(model.config.to_dict())
    numbers = {key: float(value) for key, value in config.items() if isinstance(value, int | float)}
    texts = {key: value for key, value in config.items() if isinstance(value, str)}
    return dict(model.state_dict()), numbers, texts


def random_rows(count: int, vocabulary: int) -> Rows:
    """As long as Copy's prompts on the English test set: 70 tokens on average."""
    return [torch.randint(5, vocabulary, (int(length),)).tolist() for length in torch.randint(20, 121, (count,))]
