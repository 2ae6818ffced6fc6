"""Answers the tests' questions on features and generators with the reference libraries.

Usage: feature_reference.py QUESTION REQUEST.json ANSWER.json

Each question is a function here, and the request holds its arguments by name. Libraries are imported where they are
used, since each takes seconds.
"""

from __future__ import annotations

import json
import sys
from collections import defaultdict
from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    import bert_score
    import torch
    import transformers

Sequence = dict[str, Any]


def load(folder: str) -> tuple[transformers.PreTrainedTokenizerBase, transformers.PreTrainedModel]:
    import torch
    import transformers

    transformers.logging.set_verbosity_error()
    transformers.logging.disable_progress_bar()
    torch.set_grad_enabled(False)
    xlnet = transformers.AutoConfig.from_pretrained(folder).model_type == "xlnet"
    kind = transformers.AutoModelForCausalLM if xlnet else transformers.AutoModelForMaskedLM
    return transformers.AutoTokenizer.from_pretrained(folder), kind.from_pretrained(folder, dtype=torch.float32).eval()


def logits_at_slot(model: transformers.PreTrainedModel, sequence: Sequence) -> torch.Tensor:
    """A sequence has `ids`, a `slot`, and a `target` unless the slot is masked."""
    import torch

    ids, slot = torch.tensor([sequence["ids"]]), sequence["slot"]
    if model.config.model_type != "xlnet":
        return model(ids).logits[0, slot]
    length = ids.shape[1]
    unseen, mapping = torch.zeros(1, length, length), torch.zeros(1, 1, length)
    unseen[0, slot if sequence["target"] else slice(None), slot] = 1
    mapping[0, 0, slot] = 1
    return model(ids, perm_mask=unseen, target_mapping=mapping, use_mems=False).logits[0, 0]


def logits(folder: str, sequences: list[Sequence]) -> list[list[float]]:
    _, model = load(folder)
    return [logits_at_slot(model, sequence).tolist() for sequence in sequences]


def injected(folder: str, sequences: list[Sequence], temperature: float) -> list[list[tuple[str, float]]]:
    """The 20 likeliest words by LexSubGen's +emb, with case variants summed."""
    import torch

    tokenizer, model = load(folder)
    kind = model.config.model_type
    words = {}
    for token, number in tokenizer.get_vocab().items():
        whole = not token.startswith("##") if kind == "bert" else token[0] in "Ġ▁" and len(token) > 1
        if whole and number not in tokenizer.all_special_ids:
            words[number] = tokenizer.convert_tokens_to_string([token]).removeprefix(" ").lower()

    def likeliest(sequence: Sequence) -> list[tuple[str, float]]:
        pieces = tokenizer.encode(" " + sequence["target"], add_special_tokens=False)
        if kind == "roberta":
            rows = model.get_output_embeddings().weight
            similarity = torch.cosine_similarity(rows, rows[pieces[:1]])
        else:
            rows = model.get_input_embeddings().weight
            similarity = rows @ rows[pieces].mean(0)
        scores = logits_at_slot(model, sequence).double() + similarity.double() / temperature
        sums: dict[str, float] = defaultdict(float)
        for word, share in zip(words.values(), scores[list(words)].softmax(0).tolist(), strict=True):
            sums[word] += share
        return sorted(sums.items(), key=lambda item: -item[1])[:20]

    return [likeliest(sequence) for sequence in sequences]


def losses(folder: str, texts: list[str]) -> list[float]:
    import torch

    tokenizer, model = load(folder)

    def mean_loss(text: str) -> float:
        ids = torch.tensor(tokenizer.encode(" " + text))
        masks = torch.eye(len(ids), dtype=torch.bool)[1:-1]
        return float(model(torch.where(masks, tokenizer.mask_token_id, ids), labels=torch.where(masks, ids, -100)).loss)

    return [mean_loss(text) for text in texts]


def word_means(folder: str, texts: list[tuple[str, str, str]]) -> list[list[float]]:
    """The mean of all layers over the pieces of each text's middle part."""
    import torch

    tokenizer, model = load(folder)

    def mean(before: str, word: str, after: str) -> list[float]:
        inputs = tokenizer(" " + before + word + after, return_tensors="pt")
        places = {inputs.char_to_token(1 + len(before) + offset) for offset in range(len(word))} - {None}
        layers = torch.cat(model(**inputs, output_hidden_states=True).hidden_states[1:])
        return list(layers[:, min(places) : max(places) + 1].mean((0, 1)).tolist())

    return [mean(*text) for text in texts]


def bert_scorer(folder: str, layer: int) -> bert_score.BERTScorer:
    import bert_score
    import transformers

    transformers.logging.set_verbosity_error()
    transformers.logging.disable_progress_bar()
    scorer = bert_score.BERTScorer(model_type=folder, num_layers=layer, device="cpu")
    # The package asks for RoBERTa's leading space in a way that transformers 5 ignores.
    scorer._tokenizer = transformers.AutoTokenizer.from_pretrained(folder, add_prefix_space=True, model_max_length=512)
    return scorer


def bertscore(folder: str, layer: int, candidates: list[str], references: list[str]) -> list[float]:
    return list(bert_scorer(folder, layer).score(candidates, references)[2].tolist())


def support_vectors(rows: list[float], labels: list[int], tested: list[float]) -> list[int]:
    import numpy as np
    from sklearn.svm import SVC

    shape = (-1, len(rows) // len(labels))
    return list(SVC().fit(np.reshape(rows, shape), labels).predict(np.reshape(tested, shape)).tolist())


def spearman(first: list[float], second: list[float]) -> float:
    from scipy.stats import spearmanr

    return float(spearmanr(first, second).statistic)


def pieces(folder: str, texts: list[str]) -> list[list[int]]:
    from tokenizers import Tokenizer

    tokenizer = Tokenizer.from_file(str(Path(folder) / "tokenizer.json"))
    return [tokenizer.encode(text, add_special_tokens=False).ids for text in texts]


def word_scores(model: str, sentence: str, before: str, after: str, words: list[str]) -> list[float]:
    """The sum of the log-probabilities of each word's pieces, under as many masks."""
    import torch
    import transformers

    tokenizer = transformers.AutoTokenizer.from_pretrained(model)
    network = transformers.AutoModelForMaskedLM.from_pretrained(model).eval()
    sums = []
    for word in words:
        ids = tokenizer.encode(" " + word, add_special_tokens=False)
        inputs = tokenizer(sentence, before.rstrip() + tokenizer.mask_token * len(ids) + after, return_tensors="pt")
        with torch.inference_mode():
            rows = network(**inputs).logits[inputs["input_ids"] == tokenizer.mask_token_id].log_softmax(1)
        sums.append(float(rows[range(len(ids)), ids].sum()))
    return sums


def main() -> None:
    question, request_file, answer_file = sys.argv[1:]
    questions: list[Callable[..., Any]] = [
        logits,
        injected,
        losses,
        word_means,
        bertscore,
        support_vectors,
        spearman,
        pieces,
        word_scores,
    ]
    answer = {function.__name__: function for function in questions}[question]
    request = json.loads(Path(request_file).read_text(encoding="utf-8"))
    Path(answer_file).write_text(json.dumps(answer(**request)), encoding="utf-8")


if __name__ == "__main__":
    main()
