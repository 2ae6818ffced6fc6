"""Writes tiny random checkpoints of every supported family with transformers, for the tests.

Usage: make_tiny_models.py TEXT_FILE OUTPUT_FOLDER
"""

import json
import shutil
import sys
from pathlib import Path

import tokenizers
import torch
import transformers

VOCABULARY = 400
SIZES = {"hidden_size": 32, "num_hidden_layers": 2, "num_attention_heads": 4, "intermediate_size": 64}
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


def unigram(lines: list[str]) -> transformers.PreTrainedTokenizerBase:
    trained = tokenizers.SentencePieceUnigramTokenizer()
    trained.train_from_iterator(
        lines, vocab_size=VOCABULARY, special_tokens=ROBERTA_SPECIALS, unk_token="<unk>", show_progress=False
    )
    return transformers.XLMRobertaTokenizer(vocab=[tuple(p) for p in json.loads(trained.to_str())["model"]["vocab"]])


def write(
    folder: Path,
    tokenizer: transformers.PreTrainedTokenizerBase,
    config: transformers.PreTrainedConfig,
    dtype: torch.dtype = torch.float32,
) -> None:
    config.vocab_size = len(tokenizer)
    config.pad_token_id = tokenizer.pad_token_id
    model = transformers.AutoModelForMaskedLM.from_config(config)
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
    write(output / "xlm-roberta-bf16", unigram(lines), transformers.XLMRobertaConfig(**SIZES), torch.bfloat16)


if __name__ == "__main__":
    main()
