"""Answers the tokenizer tests' questions with the reference libraries.

Usage: tokenizer_reference.py QUESTION REQUEST.json ANSWER.json

A request has a `folder`, and `texts` or `words`. Ids are those of each text alone, without a frame, unless a question
says otherwise.
"""

import json
import sys
from collections.abc import Callable
from pathlib import Path
from typing import Any

import sentencepiece
from tokenizers import AddedToken, Tokenizer

Request = dict[str, Any]


def from_file(request: Request) -> Tokenizer:
    return Tokenizer.from_file(str(Path(request["folder"]) / "tokenizer.json"))


def library_ids(request: Request) -> list[list[int]]:
    """The ids of `tokenizer.json`, after the tokens that its post-processor puts before a text."""
    tokenizer = from_file(request)
    framed = tokenizer.encode("a")
    opening = framed.ids[: framed.sequence_ids.index(0)]
    return [opening + tokenizer.encode(text, add_special_tokens=False).ids for text in request["texts"]]


def sentence_piece_ids(request: Request) -> list[list[int]]:
    """The pieces of the folder's SentencePiece model, with the ids that `tokenizer.json` has for them."""
    tokenizer = from_file(request)
    processor = sentencepiece.SentencePieceProcessor(model_file=str(next(Path(request["folder"]).glob("*.model"))))
    unknown = tokenizer.encode("\U0010fffd", add_special_tokens=False).ids[-1]
    ids = [tokenizer.token_to_id(processor.id_to_piece(piece)) for piece in range(len(processor))]
    ids[processor.unk_id()] = unknown
    return [[ids[piece] for piece in processor.encode(text)] for text in request["texts"]]


def transformers_ids(request: Request) -> list[list[int]]:
    """The ids of transformers' own class for the folder."""
    # Imported here because it takes seconds.
    import transformers

    config = json.loads((Path(request["folder"]) / "tokenizer_config.json").read_text(encoding="utf-8"))
    tokenizer = getattr(transformers, config["tokenizer_class"]).from_pretrained(request["folder"])
    return [tokenizer.encode(text, add_special_tokens=False) for text in request["texts"]]


def decoded_tokens(request: Request) -> list[str]:
    """The text of each token where it follows another."""
    tokenizer = from_file(request)
    first = tokenizer.encode("the", add_special_tokens=False).ids
    length = len(tokenizer.decode(first))
    ids = range(tokenizer.get_vocab_size())
    return [tokenizer.decode([*first, token], skip_special_tokens=False)[length:] for token in ids]


def add_words(request: Request) -> list[dict[str, Any]]:
    """Adds the words to `tokenizer.json`, and answers with all its added tokens."""
    tokenizer = from_file(request)
    tokenizer.add_tokens([AddedToken(**word) for word in request["words"]])
    tokenizer.save(str(Path(request["folder"]) / "tokenizer.json"))
    added: list[dict[str, Any]] = json.loads(tokenizer.to_str())["added_tokens"]
    return added


def write_shards(request: Request) -> list[str]:
    """Saves the masked model of `source` into the folder in shards, and answers with the names of the files."""
    import transformers

    transformers.logging.disable_progress_bar()
    model = transformers.AutoModelForMaskedLM.from_pretrained(request["source"])
    model.save_pretrained(request["folder"], max_shard_size="50KB")
    return sorted(path.name for path in Path(request["folder"]).glob("model-*.safetensors"))


def main() -> None:
    question, request_file, answer_file = sys.argv[1:]
    answers: list[Callable[[Request], object]] = [
        library_ids,
        sentence_piece_ids,
        transformers_ids,
        decoded_tokens,
        add_words,
        write_shards,
    ]
    request = json.loads(Path(request_file).read_text(encoding="utf-8"))
    answer = {function.__name__: function for function in answers}[question](request)
    Path(answer_file).write_text(json.dumps(answer), encoding="utf-8")


if __name__ == "__main__":
    main()
