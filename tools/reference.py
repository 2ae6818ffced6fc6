"""Answers the tests' questions with the reference libraries.

Usage: reference.py ids|probabilities|beams REQUEST.json ANSWER.json

A request has `models`, a list of folders, and `instances`, each with `sentence`, `before` and `after`. The answer
holds, by model, then instance, then context: the token ids up to the mask and those after it, or the 20 likeliest
words with their probabilities. For `beams` it holds, by model and then instance, ten beams of the sentence, each as
its ids and its text.
"""

import json
import re
import sys
from pathlib import Path
from typing import Any

from tokenizers import Tokenizer

Instance = dict[str, str]
SPACE = r"[\s\u200b\ufeff]"


def prompts(instance: Instance, tokenizer: Tokenizer) -> list[tuple[str, str | None]]:
    """The segments of the contexts none, copy, copy with a separator, and sentence_pair, as far as the mask."""
    mask = "<mask>" if tokenizer.token_to_id("<mask>") is not None else "[MASK]"

    def masked(context: str) -> str:
        # The mask stands for a word with the space before it.
        return re.sub(SPACE + r"+\Z", "", context + instance["before"]) + mask

    sentence = instance["sentence"]
    separator = next((token for token in ("[SEP]", "<eos>") if tokenizer.token_to_id(token) is not None), "</s><s>")
    return [
        (masked(""), None),
        (masked(sentence + " "), None),
        (masked(sentence + separator), None),
        (sentence, masked("")),
    ]


def ids_after(tokenizer: Tokenizer, instance: Instance) -> list[int] | None:
    """The tokens that follow the target in its sentence. None where one of them also holds a part of the target."""
    sentence, after = instance["sentence"], instance["after"]
    target = sentence[len(instance["before"]) : len(sentence) - len(after)]
    own = tokenizer.encode(target, add_special_tokens=False).ids
    ids: list[int] = tokenizer.encode(target + re.sub("^" + SPACE, " ", after), add_special_tokens=False).ids
    return ids[len(own) :] if own and ids[: len(own)] == own else None


def token_ids(folder: str, instances: list[Instance]) -> list[list[tuple[list[int], list[int] | None]]]:
    tokenizer = Tokenizer.from_file(str(Path(folder) / "tokenizer.json"))

    def both_sides(prompt: tuple[str, str | None], after: list[int] | None) -> tuple[list[int], list[int] | None]:
        *start, closing = tokenizer.encode(*prompt).ids
        return start, None if after is None else [*after, closing]

    return [
        [both_sides(prompt, ids_after(tokenizer, instance)) for prompt in prompts(instance, tokenizer)]
        for instance in instances
    ]


def probabilities(folder: str, instances: list[Instance]) -> list[list[list[tuple[str, float]]]]:
    # Imported here because they take seconds, and token ids need neither.
    import torch
    import transformers

    transformers.logging.set_verbosity_error()
    transformers.logging.disable_progress_bar()
    tokenizer = transformers.AutoTokenizer.from_pretrained(folder)
    model = transformers.AutoModelForMaskedLM.from_pretrained(folder, dtype=torch.float32).eval()

    def likeliest(prompt: tuple[str, str | None], instance: Instance) -> list[tuple[str, float]]:
        after = ids_after(tokenizer.backend_tokenizer, instance)
        if after is None:
            raise ValueError(f"no token ends with the target in {instance['sentence']!r}")
        # Token types and the attention mask go on as they end.
        inputs = {
            name: torch.tensor([row[:-1] + (after if name == "input_ids" else row[-1:] * len(after)) + row[-1:]])
            for name, row in tokenizer(*prompt).items()
        }
        with torch.inference_mode():
            logits = model(**inputs).logits[inputs["input_ids"] == tokenizer.mask_token_id][0]
        top = logits.softmax(0).topk(20)
        pairs = zip(top.indices.tolist(), top.values.tolist(), strict=True)
        return [(tokenizer.decode([token]).removeprefix(" "), probability) for token, probability in pairs]

    return [
        [likeliest(prompt, instance) for prompt in prompts(instance, tokenizer.backend_tokenizer)]
        for instance in instances
    ]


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
