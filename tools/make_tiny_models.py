"""Writes tiny random checkpoints of every supported family with transformers, for the tests.

Usage: make_tiny_models.py TEXT_FILE OUTPUT_FOLDER
"""

import json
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


def main() -> None:
    lines = Path(sys.argv[1]).read_text(encoding="utf-8").replace("\t", " ").splitlines()
    output = Path(sys.argv[2])
    torch.manual_seed(1)
    transformers.logging.disable_progress_bar()
    pieces = word_piece(lines)
    write(output / "bert", pieces, transformers.BertConfig(**SIZES))
    write(output / "bert-other-weights", pieces, transformers.BertConfig(**SIZES))
    untied = transformers.BertConfig(**SIZES, tie_word_embeddings=False, hidden_act="gelu_new")
    write(output / "bert-untied-fp16", pieces, untied, torch.float16)
    distilled = transformers.DistilBertConfig(dim=32, n_layers=2, n_heads=4, hidden_dim=64, activation="relu")
    write(output / "distilbert", pieces, distilled)
    write(output / "roberta", byte_level_bpe(lines), transformers.RobertaConfig(**SIZES, hidden_act="relu"))
    write(output / "xlm-roberta-bf16", unigram(lines), transformers.XLMRobertaConfig(**SIZES), torch.bfloat16)


if __name__ == "__main__":
    main()
