"""Writes tiny random checkpoints of every supported family with transformers, for the tests.

Usage: make_tiny_models.py TEXT_FILE OUTPUT_FOLDER
"""

import io
import json
import shutil
import sys
from collections.abc import Callable
from pathlib import Path
from typing import Any

import sentencepiece
import tiny_tokenizers
import tokenizers
import torch
import transformers

VOCABULARY = 400
SIZES = {"hidden_size": 32, "num_hidden_layers": 2, "num_attention_heads": 4, "intermediate_size": 64}
TEXT_SIZES = {"d_model": 32, "encoder_layers": 2, "decoder_layers": 3, "encoder_ffn_dim": 48, "decoder_ffn_dim": 64} | {
    "encoder_attention_heads": 2,
    "decoder_attention_heads": 4,
}
ROBERTA_SPECIALS = ["<s>", "<pad>", "</s>", "<unk>", "<mask>"]


def word_piece(lines: list[str]) -> transformers.PreTrainedTokenizerBase:
    # The special tokens are in BETO's order, so that a test fails where BERT's ids are assumed.
    specials = ["[MASK]", "[PAD]", "[unused0]", "[UNK]", "[CLS]", "[SEP]"]
    letters = sorted(set("".join(lines).lower()) - {" "})
    words = sorted({word for line in lines for word in line.lower().split() if word.isalpha()})
    tokens = dict.fromkeys(specials + letters + [f"##{letter}" for letter in letters] + words)
    return transformers.BertTokenizer(vocab={token: place for place, token in enumerate(tokens)})


def byte_level_bpe(lines: list[str]) -> transformers.PreTrainedTokenizerBase:
    trained = tokenizers.ByteLevelBPETokenizer()
    trained.train_from_iterator(lines, vocab_size=VOCABULARY, special_tokens=ROBERTA_SPECIALS, show_progress=False)
    model = json.loads(trained.to_str())["model"]
    return transformers.RobertaTokenizer(vocab=model["vocab"], merges=[tuple(merge) for merge in model["merges"]])


def unigram_pieces(lines: list[str], specials: list[str]) -> list[tuple[str, float]]:
    trained = tokenizers.SentencePieceUnigramTokenizer()
    trained.train_from_iterator(
        lines, vocab_size=VOCABULARY, special_tokens=specials, unk_token="<unk>", show_progress=False
    )
    return [tuple(piece) for piece in json.loads(trained.to_str())["model"]["vocab"]]


def write(
    folder: Path,
    tokenizer: transformers.PreTrainedTokenizerBase,
    config: transformers.PreTrainedConfig,
    dtype: torch.dtype = torch.float32,
) -> None:
    config.vocab_size = len(tokenizer)
    config.pad_token_id = tokenizer.pad_token_id
    kind = transformers.AutoModelForCausalLM if config.model_type == "xlnet" else transformers.AutoModelForMaskedLM
    model = kind.from_config(config)
    # Large random values everywhere, biases and norms included, so that every tensor shows in the output.
    with torch.no_grad():
        for parameter in model.parameters():
            parameter.add_(torch.randn_like(parameter) * 0.3)
    model.to(dtype).save_pretrained(folder)
    tokenizer.save_pretrained(folder)


def write_older_form(source: Path, folder: Path, *, zipped: bool, protocol: int = 2) -> None:
    """The same model as Spanish and Portuguese BERTs are published: `pytorch_model.bin` and `vocab.txt`."""
    folder.mkdir(exist_ok=True)
    shutil.copy(source / "config.json", folder)
    ids = transformers.AutoTokenizer.from_pretrained(source).get_vocab()
    (folder / "vocab.txt").write_text("".join(f"{token}\n" for token in sorted(ids, key=ids.get)), encoding="utf-8")

    state = transformers.AutoModelForMaskedLM.from_pretrained(source).state_dict()
    for name, tensor in state.items():
        if name.endswith("dense.weight"):  # Transposed in memory, as a conversion from TensorFlow leaves it.
            state[name] = tensor.T.contiguous().T
        elif name.endswith("query.bias"):  # In the middle of a larger storage.
            state[name] = torch.cat([torch.zeros(5), tensor, torch.zeros(3)])[5:-3]
    state["bert.embeddings.position_ids"] = torch.arange(512).expand(1, -1)
    torch.save(state, folder / "pytorch_model.bin", pickle_protocol=protocol, _use_new_zipfile_serialization=zipped)


def write_xlnet(output: Path, lines: list[str]) -> None:
    """As transformers saves it now, and with `pytorch_model.bin` as it was published."""
    specials = ["<unk>", "<s>", "</s>", "<cls>", "<sep>", "<pad>", "<mask>", "<eod>", "<eop>"]
    tokenizer = transformers.XLNetTokenizer(vocab=unigram_pieces(lines, specials))
    write(output / "xlnet", tokenizer, transformers.XLNetConfig(d_model=32, n_layer=3, n_head=4, d_inner=64))
    older = output / "xlnet-published"
    shutil.copytree(output / "xlnet", older, ignore=shutil.ignore_patterns("*.safetensors"), dirs_exist_ok=True)
    state = transformers.AutoModelForCausalLM.from_pretrained(output / "xlnet").state_dict()
    torch.save(state, older / "pytorch_model.bin", _use_new_zipfile_serialization=False)


def write_text_model(
    folder: Path,
    tokenizer: transformers.PreTrainedTokenizerBase,
    config: transformers.PreTrainedConfig,
    **search: float,
) -> None:
    config.vocab_size = len(tokenizer)
    model = transformers.AutoModelForSeq2SeqLM.from_config(config)
    with torch.no_grad():
        for name, parameter in model.named_parameters():
            if config.model_type == "bart" or "embed_positions" not in name:  # Pegasus's positions are not learnt.
                parameter.add_(torch.randn_like(parameter) * 0.2)
        # An end that is likely, but not certain, makes beams of many lengths.
        model.final_logits_bias.normal_(std=0.3)[0, config.eos_token_id] = 3
    model.generation_config.update(num_beams=4, **search)
    model.save_pretrained(folder)
    tokenizer.save_pretrained(folder)


def write_pegasus(output: Path, lines: list[str]) -> None:
    """As transformers saves it now, and as it was published: `spiece.model` and `pytorch_model.bin`."""
    trained = io.BytesIO()
    sentencepiece.SentencePieceTrainer.train(
        sentence_iterator=iter(lines),
        model_writer=trained,
        vocab_size=300,
        pad_id=0,
        eos_id=1,
        unk_id=2,
        bos_id=-1,
        minloglevel=2,
    )
    processor = sentencepiece.SentencePieceProcessor(model_proto=trained.getvalue())
    reserved = ["<pad>", "</s>", "<mask_1>", "<mask_2>", *(f"<unk_{number}>" for number in range(2, 103))]
    pieces = [(processor.id_to_piece(piece), processor.get_score(piece)) for piece in range(2, len(processor))]
    tokenizer = transformers.PegasusTokenizer(vocab=[(token, 0.0) for token in reserved] + pieces)
    config = transformers.PegasusConfig(**TEXT_SIZES, activation_function="relu", scale_embedding=True)
    write_text_model(output / "pegasus", tokenizer, config, length_penalty=0.6)

    older = output / "pegasus-published"
    older.mkdir(exist_ok=True)
    (older / "spiece.model").write_bytes(trained.getvalue())
    settings = json.loads((output / "pegasus/config.json").read_text()) | {"length_penalty": 0.6}
    (older / "config.json").write_text(json.dumps(settings))
    state = transformers.AutoModelForSeq2SeqLM.from_pretrained(output / "pegasus").state_dict()
    torch.save(state, older / "pytorch_model.bin", _use_new_zipfile_serialization=False)


def write_beside_tokenizer(folder: Path, kind: str, **settings: Any) -> None:  # noqa: ANN401
    """The tokenizer's files stay as they are, in their published form."""
    tokenizer = transformers.AutoTokenizer.from_pretrained(folder)
    ids = {f"{role}_token_id": getattr(tokenizer, f"{role}_token_id") for role in ("pad", "bos", "eos")}
    # Published models often have spare embeddings. M2M100's tokenizer does not count its languages.
    size = max(len(tokenizer), *(token + 1 for token in tokenizer.all_special_ids)) + 2
    config = transformers.AutoConfig.for_model(kind, vocab_size=size, **ids | settings)
    heads = {"modernbert": "MaskedLM", "camembert": "MaskedLM", "m2m_100": "Seq2SeqLM"}
    model = getattr(transformers, "AutoModelFor" + heads.get(kind, "CausalLM")).from_config(config)
    with torch.no_grad():
        for parameter in model.parameters():
            parameter.add_(torch.randn_like(parameter) * 0.2)
        if kind == "m2m_100":  # A trained model never writes its padding, to which transformers gives no position.
            model.get_input_embeddings().weight[config.pad_token_id] = 0
    model.save_pretrained(folder, max_shard_size="60KB" if kind == "qwen2" else "1GB")


def as_transformers_4_wrote_it(folder: Path) -> None:
    """The rotary parameters go back under their older keys, and `layer_types` goes."""
    config = json.loads((folder / "config.json").read_text())
    config.pop("layer_types", None)
    rotary = config.pop("rope_parameters")
    if config["model_type"] == "modernbert":
        config |= {"global_rope_theta": rotary["full_attention"]["rope_theta"], "position_embedding_type": "sans_pos"}
        config |= {"local_rope_theta": rotary["sliding_attention"]["rope_theta"]}
    else:
        config |= {"rope_theta": rotary.pop("rope_theta"), "rope_scaling": rotary}
    (folder / "config.json").write_text(json.dumps(config))


def write_newer_families(output: Path, lines: list[str]) -> None:
    """Between them they take every option of the layers. Windows and trained lengths are shorter than a sentence."""

    def add(name: str, tokenizer: Callable[[list[str], Path], None], kind: str, **settings: Any) -> Path:  # noqa: ANN401
        tokenizer(lines, output / name)
        write_beside_tokenizer(output / name, kind, **settings)
        return output / name

    deeper = SIZES | {"num_hidden_layers": 4}
    thetas = {"full_attention": {"rope_theta": 5000.0}, "sliding_attention": {"rope_theta": 100.0}}
    modern = deeper | {"local_attention": 12, "cls_token_id": 2, "sep_token_id": 1}
    as_transformers_4_wrote_it(add("mmbert", tiny_tokenizers.mmbert, "modernbert", **modern, rope_parameters=thetas))
    biases = {f"{part}_bias": part != "decoder" for part in ("attention", "mlp", "norm", "classifier", "decoder")}
    add("modernbert-biased", tiny_tokenizers.mmbert, "modernbert", **modern, **biases, global_attn_every_n_layers=2)
    add("camembert", tiny_tokenizers.camembert, "camembert", **SIZES, type_vocab_size=1)

    grouped = SIZES | {"num_key_value_heads": 2, "max_position_embeddings": 512}
    stretched = {"factor": 4.0, "original_max_position_embeddings": 128, "rope_theta": 500.0}
    llama3 = stretched | {"rope_type": "llama3", "low_freq_factor": 1.0, "high_freq_factor": 4.0}
    as_transformers_4_wrote_it(
        add("llama3", tiny_tokenizers.llama3, "llama", **grouped, rope_parameters=llama3, tie_word_embeddings=True)
    )
    linear = {"rope_type": "linear", "factor": 2.0}
    add("llama2", tiny_tokenizers.llama2, "llama", **SIZES, rope_parameters=linear, attention_bias=True, mlp_bias=True)
    dynamic = {"rope_type": "dynamic", "factor": 2.0}
    add(
        "mistral", tiny_tokenizers.mistral, "mistral", **grouped, sliding_window=7, head_dim=12, rope_parameters=dynamic
    )
    windows = {"use_sliding_window": True, "sliding_window": 5, "max_window_layers": 1}
    yarn = stretched | {"rope_type": "yarn"}
    as_transformers_4_wrote_it(add("qwen2", tiny_tokenizers.qwen, "qwen2", **grouped, **windows, rope_parameters=yarn))
    add("qwen3", tiny_tokenizers.qwen, "qwen3", **grouped, head_dim=16, rope_parameters=yarn | {"beta_fast": 8.0})
    add("nllb", tiny_tokenizers.nllb, "m2m_100", **TEXT_SIZES)
    add("m2m100", tiny_tokenizers.m2m100, "m2m_100", **TEXT_SIZES)


def main() -> None:
    lines = Path(sys.argv[1]).read_text(encoding="utf-8").replace("\t", " ").splitlines()
    output = Path(sys.argv[2])
    torch.manual_seed(1)
    transformers.logging.disable_progress_bar()
    pieces = word_piece(lines)
    write(output / "bert", pieces, transformers.BertConfig(**SIZES))
    write_older_form(output / "bert", output / "bert-zip", zipped=True)
    write_older_form(output / "bert", output / "bert-stream", zipped=False)
    write_older_form(output / "bert", output / "bert-protocol-4", zipped=True, protocol=4)
    write(output / "bert-other-weights", pieces, transformers.BertConfig(**SIZES))
    untied = transformers.BertConfig(**SIZES, tie_word_embeddings=False, hidden_act="gelu_new")
    write(output / "bert-untied-fp16", pieces, untied, torch.float16)
    distilled = transformers.DistilBertConfig(dim=32, n_layers=2, n_heads=4, hidden_dim=64, activation="relu")
    write(output / "distilbert", pieces, distilled)
    write(output / "roberta", byte_level_bpe(lines), transformers.RobertaConfig(**SIZES, hidden_act="relu"))
    write(
        output / "xlm-roberta-bf16",
        transformers.XLMRobertaTokenizer(vocab=unigram_pieces(lines, ROBERTA_SPECIALS)),
        transformers.XLMRobertaConfig(**SIZES),
        torch.bfloat16,
    )
    search = {"forced_bos_token_id": 0, "no_repeat_ngram_size": 2, "length_penalty": 2.0, "early_stopping": True}
    write_text_model(output / "bart", byte_level_bpe(lines), transformers.BartConfig(**TEXT_SIZES), **search)
    write_pegasus(output, lines)
    write_xlnet(output, lines)
    pieces.add_special_tokens({"additional_special_tokens": ["<t>", "</t>"]})
    write(output / "bert-marked", pieces, transformers.BertConfig(**SIZES))
    write_newer_families(output, lines)


if __name__ == "__main__":
    main()
