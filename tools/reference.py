"""Answers the tests' questions with the reference libraries.

Usage: reference.py ids|probabilities|beams REQUEST.json ANSWER.json

A request has `models`, a list of folders, and `instances`, each with `sentence`, `before` and `after`. The answer
holds, by model, then instance, then context: the token ids, or the 20 likeliest words with their probabilities. For
`beams` it holds, by model and then instance, ten beams of the sentence, each as its ids and its text.
"""

import json
import sys
from pathlib import Path
from typing import Any

from tokenizers import Tokenizer

Instance = dict[str, str]


def prompts(instance: Instance, mask: str) -> list[tuple[str, str | None]]:
    """The segments of the contexts none, copy, copy with a separator, and sentence_pair."""
    sentence = instance["sentence"]
    masked = instance["before"] + mask + instance["after"]
    separator = " [SEP] " if mask == "[MASK]" else "</s><s>"
    return [(masked, None), (f"{sentence} {masked}", None), (sentence + separator + masked, None), (sentence, masked)]


def token_ids(folder: str, instances: list[Instance]) -> list[list[list[int]]]:
    tokenizer = Tokenizer.from_file(str(Path(folder) / "tokenizer.json"))
    mask = "<mask>" if tokenizer.token_to_id("<mask>") is not None else "[MASK]"
    return [[tokenizer.encode(*prompt).ids for prompt in prompts(instance, mask)] for instance in instances]


def probabilities(folder: str, instances: list[Instance]) -> list[list[list[tuple[str, float]]]]:
    # Imported here because they take seconds, and token ids need neither.
    import torch
    import transformers

    transformers.logging.set_verbosity_error()
    transformers.logging.disable_progress_bar()
    tokenizer = transformers.AutoTokenizer.from_pretrained(folder)
    model = transformers.AutoModelForMaskedLM.from_pretrained(folder, dtype=torch.float32).eval()

    def likeliest(prompt: tuple[str, str | None]) -> list[tuple[str, float]]:
        inputs = tokenizer(*prompt, return_tensors="pt")
        with torch.inference_mode():
            logits = model(**inputs).logits[inputs["input_ids"] == tokenizer.mask_token_id][0]
        top = logits.softmax(0).topk(20)
        pairs = zip(top.indices.tolist(), top.values.tolist(), strict=True)
        return [(tokenizer.decode([token]).removeprefix(" "), probability) for token, probability in pairs]

    return [[likeliest(prompt) for prompt in prompts(instance, tokenizer.mask_token)] for instance in instances]


def beams(folder: str, instances: list[Instance]) -> list[list[tuple[list[int], str]]]:
    import torch
    import transformers

    transformers.logging.set_verbosity_error()
    transformers.logging.disable_progress_bar()
    tokenizer = transformers.AutoTokenizer.from_pretrained(folder)
    model = transformers.AutoModelForSeq2SeqLM.from_pretrained(folder, dtype=torch.float32).eval()

    def unpadded(ids: list[int]) -> tuple[list[int], str]:
        ids = ids[: ids.index(tokenizer.eos_token_id, 1) + 1]
        return ids, " ".join(
            tokenizer.decode(ids, skip_special_tokens=True, clean_up_tokenization_spaces=False).split()
        )

    def search(sentence: str) -> list[tuple[list[int], str]]:
        inputs = tokenizer(sentence, return_tensors="pt")
        written = model.generate(**inputs, num_beams=10, num_return_sequences=10, min_length=0, max_length=64)
        return [unpadded(ids) for ids in written.tolist()]

    return [search(instance["sentence"]) for instance in instances]


def main() -> None:
    question, request_file, answer_file = sys.argv[1:]
    request: dict[str, Any] = json.loads(Path(request_file).read_text(encoding="utf-8"))
    answer = {"ids": token_ids, "probabilities": probabilities, "beams": beams}[question]
    answers = [answer(folder, request["instances"]) for folder in request["models"]]
    Path(answer_file).write_text(json.dumps(answers), encoding="utf-8")


if __name__ == "__main__":
    main()
