"""Trains small tokenizers, and writes them in the forms in which each family's real one is published.

Usage: tiny_tokenizers.py FORM TEXT_FILE OUTPUT_FOLDER

Each maker takes the lines to train on and a folder, and writes the tokenizer's files there. Only NLLB's and M2M100's
import transformers, for their lists of languages.
"""

import io
import json
import sys
from collections.abc import Callable
from pathlib import Path
from typing import Any

import sentencepiece
from sentencepiece import sentencepiece_model_pb2
from tokenizers import AddedToken, Regex, Tokenizer, decoders, models, normalizers, pre_tokenizers, processors, trainers

MARK = "▁"
FAIRSEQ_SPECIALS = ["<s>", "<pad>", "</s>", "<unk>"]
LLAMA3_WORDS = (
    r"(?i:'s|'t|'re|'ve|'m|'ll|'d)|[^\r\n\p{L}\p{N}]?\p{L}+|\p{N}{1,3}| ?[^\s\p{L}\p{N}]+[\r\n]*"
    r"|\s*[\r\n]+|\s+(?!\S)|\s+"
)
QWEN_WORDS = LLAMA3_WORDS.replace("{1,3}", "")
# How SentencePiece is trained for Llama and Gemma: no text is lost or changed.
LOSSLESS = {
    "model_type": "bpe",
    "vocab_size": 700,
    "byte_fallback": True,
    "split_digits": True,
    "normalization_rule_name": "identity",
    "remove_extra_whitespaces": False,
    "allow_whitespace_only_pieces": True,
}


def write_json(path: Path, contents: object) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(json.dumps(contents, ensure_ascii=False), encoding="utf-8")


def save(tokenizer: Tokenizer, folder: Path, tokenizer_class: str, **settings: object) -> None:
    contents = json.loads(tokenizer.to_str())
    write_json(folder / "tokenizer.json", contents)
    added = {token.pop("id"): token for token in contents["added_tokens"]}
    config = {"tokenizer_class": tokenizer_class, "added_tokens_decoder": added}
    write_json(folder / "tokenizer_config.json", config | settings)


def train_pieces(lines: list[str], path: Path | None, **options: object) -> Any:  # noqa: ANN401
    """Returns the SentencePiece model's protocol buffer, which is also written to `path` if there is one."""
    trained = io.BytesIO()
    defaults = {"vocab_size": 400, "hard_vocab_limit": False, "minloglevel": 2, "num_threads": 1}
    sentencepiece.SentencePieceTrainer.train(sentence_iterator=iter(lines), model_writer=trained, **defaults | options)
    if path:
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(trained.getvalue())
    return sentencepiece_model_pb2.ModelProto.FromString(trained.getvalue())


def scored(pieces: list[Any]) -> list[tuple[str, float]]:
    return [(piece.piece, piece.score) for piece in pieces]


def unscored(tokens: list[str]) -> list[tuple[str, float]]:
    return [(token, 0.0) for token in tokens]


def character_bpe(tokens: list[str], *, byte_fallback: bool) -> Tokenizer:
    """A SentencePiece model lists no merges: any two tokens that spell a third merge, in the order of the third."""
    ids = {token: place for place, token in enumerate(tokens)}
    halves = [(token[:cut], token[cut:]) for token in tokens for cut in range(1, len(token))]
    merges = [(left, right) for left, right in halves if left in ids and right in ids]
    tokenizer = Tokenizer(models.BPE(ids, merges, unk_token="<unk>", fuse_unk=True, byte_fallback=byte_fallback))
    tokenizer.decoder = decoders.Sequence([decoders.Replace(MARK, " "), decoders.ByteFallback(), decoders.Fuse()])
    return tokenizer


def template(tokenizer: Tokenizer, single: str, pair: str) -> processors.TemplateProcessing:
    tokens = sorted({item for item in pair.split() if not item.startswith("$")})
    special = [(token, tokenizer.token_to_id(token)) for token in tokens]
    return processors.TemplateProcessing(single=single, pair=pair, special_tokens=special)


def split_byte_level_bpe(lines: list[str], words: str) -> Tokenizer:
    tokenizer = Tokenizer(models.BPE())
    tokenizer.pre_tokenizer = pre_tokenizers.Sequence(
        [
            pre_tokenizers.Split(Regex(words), "isolated"),
            pre_tokenizers.ByteLevel(add_prefix_space=False, use_regex=False),
        ]
    )
    tokenizer.decoder = decoders.ByteLevel()
    alphabet = pre_tokenizers.ByteLevel.alphabet()
    trainer = trainers.BpeTrainer(vocab_size=600, initial_alphabet=alphabet, show_progress=False)
    tokenizer.train_from_iterator(lines, trainer)
    return tokenizer


def mmbert(lines: list[str], folder: Path) -> None:
    """Gemma 2's vocabulary, in which line ends, runs of spaces and HTML tags are added words."""
    words = ["\n", "\n\n", MARK * 2, MARK * 3, "<table>"]
    specials = ["<pad>", "<eos>", "<bos>", "<unk>"]
    pieces = [piece.piece for piece in train_pieces(lines, None, **LOSSLESS).pieces[3:]]
    tokenizer = character_bpe(list(dict.fromkeys([*specials, "<mask>", *words, *pieces])), byte_fallback=True)
    tokenizer.normalizer = normalizers.Replace(" ", MARK)
    tokenizer.pre_tokenizer = pre_tokenizers.Metaspace(prepend_scheme="always", split=True)
    tokenizer.add_special_tokens([*specials, AddedToken("<mask>", lstrip=True, normalized=False)])
    tokenizer.add_tokens([AddedToken(word, normalized=False) for word in words])
    tokenizer.post_processor = template(tokenizer, "<bos> $A <eos>", "<bos> $A <eos> $B <eos>")
    named = {"bos": "<bos>", "cls": "<bos>", "eos": "<eos>", "sep": "<eos>", "pad": "<pad>", "mask": "<mask>"}
    settings = {f"{role}_token": token for role, token in named.items()}
    save(tokenizer, folder, "PreTrainedTokenizerFast", model_input_names=["input_ids", "attention_mask"], **settings)


def unigram_encoder(model: Any, vocabulary: list[tuple[str, float]], specials: list[str]) -> Tokenizer:  # noqa: ANN401
    tokenizer = Tokenizer(models.Unigram([*vocabulary, ("<mask>", 0.0)], unk_id=3))
    tokenizer.normalizer = normalizers.Precompiled(model.normalizer_spec.precompiled_charsmap)
    tokenizer.pre_tokenizer = pre_tokenizers.Sequence([pre_tokenizers.WhitespaceSplit(), pre_tokenizers.Metaspace()])
    tokenizer.decoder = decoders.Metaspace()
    tokenizer.add_special_tokens([*specials, AddedToken("<mask>", lstrip=True, normalized=False)])
    tokenizer.post_processor = template(tokenizer, "<s> $A </s>", "<s> $A </s> </s> $B </s>")
    return tokenizer


def xlm_roberta(lines: list[str], folder: Path) -> None:
    model = train_pieces(lines, folder / "sentencepiece.bpe.model")
    vocabulary = unscored(FAIRSEQ_SPECIALS) + scored(model.pieces[3:])
    save(unigram_encoder(model, vocabulary, FAIRSEQ_SPECIALS), folder, "XLMRobertaTokenizer")


def camembert(lines: list[str], folder: Path) -> None:
    """fairseq's four tokens precede all of SentencePiece's, so `<unk>` is there twice."""
    model = train_pieces(lines, folder / "sentencepiece.bpe.model")
    first = ["<s>NOTUSED", "<pad>", "</s>NOTUSED", "<unk>"]
    tokenizer = unigram_encoder(model, unscored(first) + scored(model.pieces), [*first, "<s>", "</s>"])
    contents = json.loads(tokenizer.to_str())
    for token in contents["added_tokens"]:
        if token["content"] == "<unk>":
            token["id"] = 3
    write_json(folder / "tokenizer.json", contents)
    write_json(folder / "tokenizer_config.json", {"tokenizer_class": "CamembertTokenizer"})


def xlnet(lines: list[str], folder: Path) -> None:
    controls = ["<cls>", "<sep>", "<pad>", "<mask>", "<eod>"]
    model = train_pieces(
        lines, folder / "spiece.model", control_symbols=controls, user_defined_symbols=["<eop>"], split_by_number=False
    )
    vocabulary = [
        (piece, score - 100 if piece.endswith(",") and piece[-2:-1].isdigit() else score)
        for piece, score in scored(model.pieces)
    ]
    tokenizer = Tokenizer(models.Unigram(vocabulary, unk_id=0))
    tokenizer.normalizer = normalizers.Sequence(
        [
            normalizers.Replace("``", '"'),
            normalizers.Replace("''", '"'),
            normalizers.NFKD(),
            normalizers.StripAccents(),
            normalizers.Precompiled(model.normalizer_spec.precompiled_charsmap),
        ]
    )
    tokenizer.pre_tokenizer = pre_tokenizers.Sequence([pre_tokenizers.WhitespaceSplit(), pre_tokenizers.Metaspace()])
    tokenizer.decoder = decoders.Metaspace()
    tokenizer.add_special_tokens(["<unk>", "<s>", "</s>", *controls, "<eop>"])
    tokenizer.post_processor = template(tokenizer, "$A <sep> <cls>", "$A <sep> $B <sep> <cls>")
    save(tokenizer, folder, "XLNetTokenizer")


def llama_pieces(lines: list[str], folder: Path, *, normalized_specials: bool = False) -> Tokenizer:
    model = train_pieces(lines, folder / "tokenizer.model", **LOSSLESS)
    tokenizer = character_bpe([piece.piece for piece in model.pieces], byte_fallback=True)
    specials = ["<unk>", "<s>", "</s>"]
    tokenizer.add_special_tokens([AddedToken(token, normalized=normalized_specials) for token in specials])
    tokenizer.post_processor = template(tokenizer, "<s> $A", "<s> $A <s> $B")
    return tokenizer


def llama2(lines: list[str], folder: Path, *, normalized_specials: bool = False) -> None:
    """The normalizer marks the spaces, and puts one before each stretch of text."""
    tokenizer = llama_pieces(lines, folder, normalized_specials=normalized_specials)
    tokenizer.normalizer = normalizers.Sequence([normalizers.Prepend(MARK), normalizers.Replace(" ", MARK)])
    save(tokenizer, folder, "LlamaTokenizer", add_bos_token=True, legacy=False)


def early_llama2(lines: list[str], folder: Path) -> None:
    """The first conversions look for special tokens in the normalized text."""
    llama2(lines, folder, normalized_specials=True)


def mistral(lines: list[str], folder: Path, *, legacy: bool = False) -> None:
    """Metaspace marks the spaces. Unless it is `legacy`, it puts none after a special token."""
    tokenizer = llama_pieces(lines, folder)
    tokenizer.pre_tokenizer = pre_tokenizers.Metaspace(prepend_scheme="always" if legacy else "first", split=False)
    save(tokenizer, folder, "LlamaTokenizer", add_bos_token=True, legacy=legacy)


def legacy_mistral(lines: list[str], folder: Path) -> None:
    mistral(lines, folder, legacy=True)


def llama3(lines: list[str], folder: Path) -> None:
    contents = json.loads(split_byte_level_bpe(lines, LLAMA3_WORDS).to_str())
    # Some words are tokens that no merges lead to, so that `ignore_merges` matters.
    contents["model"] |= {"ignore_merges": True, "merges": contents["model"]["merges"][:-100]}
    tokenizer = Tokenizer.from_str(json.dumps(contents))
    opening = "<|begin_of_text|>"
    tokenizer.add_special_tokens([opening, "<|end_of_text|>", "<|start_header_id|>", "<|end_header_id|>", "<|eot_id|>"])
    tokenizer.post_processor = processors.Sequence(
        [processors.ByteLevel(trim_offsets=False), template(tokenizer, f"{opening} $A", f"{opening} $A {opening} $B")]
    )
    save(tokenizer, folder, "PreTrainedTokenizerFast", bos_token=opening, eos_token="<|eot_id|>")


def qwen(lines: list[str], folder: Path) -> None:
    """Qwen2's and Qwen3's, with `vocab.json` and `merges.txt` too."""
    tokenizer = split_byte_level_bpe(lines, QWEN_WORDS)
    tokenizer.normalizer = normalizers.NFC()
    tokenizer.post_processor = processors.ByteLevel(trim_offsets=False)
    tokenizer.add_special_tokens(["<|endoftext|>", "<|im_start|>", "<|im_end|>"])
    tokenizer.add_tokens([AddedToken(word, normalized=False) for word in ["<think>", "</think>"]])
    settings = {"bos_token": None, "eos_token": "<|im_end|>", "add_bos_token": False, "add_prefix_space": False}
    save(tokenizer, folder, "Qwen2Tokenizer", **settings)
    tokenizer.model.save(str(folder))


def nllb(lines: list[str], folder: Path) -> None:
    from transformers.models.nllb.tokenization_nllb import FAIRSEQ_LANGUAGE_CODES

    model = train_pieces(lines, folder / "sentencepiece.bpe.model", model_type="bpe")
    tokenizer = character_bpe(FAIRSEQ_SPECIALS + [piece.piece for piece in model.pieces[3:]], byte_fallback=False)
    tokenizer.normalizer = normalizers.Sequence(
        [normalizers.Precompiled(model.normalizer_spec.precompiled_charsmap), normalizers.Replace(Regex(" {2,}"), " ")]
    )
    tokenizer.pre_tokenizer = pre_tokenizers.Metaspace()
    mask = AddedToken("<mask>", lstrip=True, normalized=True)
    tokenizer.add_special_tokens([*FAIRSEQ_SPECIALS, *FAIRSEQ_LANGUAGE_CODES, mask])
    tokenizer.post_processor = template(tokenizer, "eng_Latn $A </s>", "eng_Latn $A $B </s>")
    save(tokenizer, folder, "NllbTokenizer", additional_special_tokens=FAIRSEQ_LANGUAGE_CODES)


def m2m100(lines: list[str], folder: Path) -> None:
    """It has no `tokenizer.json`. `vocab.json` numbers the pieces in an order of its own, and lacks a few."""
    from transformers.models.m2m_100.tokenization_m2m_100 import FAIRSEQ_LANGUAGE_CODES

    model = train_pieces(lines, folder / "sentencepiece.bpe.model", model_type="bpe")
    tokens = FAIRSEQ_SPECIALS + sorted(piece.piece for piece in model.pieces[3:-2])
    write_json(folder / "vocab.json", {token: place for place, token in enumerate(tokens)})
    languages = [f"__{code}__" for code in FAIRSEQ_LANGUAGE_CODES["m2m100"]]
    config = {"tokenizer_class": "M2M100Tokenizer", "additional_special_tokens": languages}
    write_json(folder / "tokenizer_config.json", config)


MAKERS: list[Callable[[list[str], Path], None]] = [
    mmbert,
    xlm_roberta,
    camembert,
    xlnet,
    llama2,
    early_llama2,
    mistral,
    legacy_mistral,
    llama3,
    qwen,
    nllb,
    m2m100,
]


def main() -> None:
    form, text_file, folder = sys.argv[1:]
    lines = Path(text_file).read_text(encoding="utf-8").replace("\t", " ").splitlines()
    {maker.__name__: maker for maker in MAKERS}[form](lines, Path(folder))


if __name__ == "__main__":
    main()
