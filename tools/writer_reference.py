"""Answers the tests' questions about models that write from left to right, with transformers and no cache.

Usage: writer_reference.py likelihood|first_words|beams REQUEST.json ANSWER.json

A request is a list of cases. Each has a `model` folder, the text `before` and `after` a slot, and `words`. For a model
that rewrites a text it also has the `source`, and for a translation model the `language` token.

`likelihood` gives four log-probabilities for each word: of its pieces alone, with the end of the word, with the end of
the answer, and with the text after the slot. `first_words` gives the words among the 50 likeliest tokens in the slot.
`beams` gives the ids of four translations of the source into its own language.
"""

import json
import re
import sys
import unicodedata
from functools import cache
from pathlib import Path
from typing import Any

import torch
import transformers

Case = dict[str, Any]


def goes_on(token_text: str) -> bool:
    """An answer goes on with a bare space or hyphen, or with a letter, mark or digit after any joiner."""
    if re.fullmatch(" ?-?", token_text):
        return True
    first = re.sub(r"^ ?([-'\u2019](?=.))?", "", token_text, flags=re.DOTALL)[0]
    return first in "\ufffd\u200c\u200d" or unicodedata.category(first).startswith(("L", "M", "Nd"))


class Writer:
    def __init__(self, folder: str) -> None:
        self.tokenizer = transformers.AutoTokenizer.from_pretrained(folder)
        self.rewrites = transformers.AutoConfig.from_pretrained(folder).is_encoder_decoder
        kind = transformers.AutoModelForSeq2SeqLM if self.rewrites else transformers.AutoModelForCausalLM
        self.model = kind.from_pretrained(folder, dtype=torch.float32).eval()
        # A token is decoded after a letter, so that its space shows.
        letter = self.tokenizer.encode("a", add_special_tokens=False)
        pairs = [[*letter, token] for token in range(min(len(self.tokenizer), self.model.config.vocab_size))]
        decoded = self.tokenizer.batch_decode(pairs, clean_up_tokenization_spaces=False)
        self.texts = [text.lstrip()[1:] for text in decoded]
        special = {token for token, added in self.tokenizer.added_tokens_decoder.items() if added.special}
        self.answer_ends = [token for token, text in enumerate(self.texts) if token in special or not goes_on(text)]
        self.word_ends = sorted({*self.answer_ends} | {i for i, text in enumerate(self.texts) if text[:1] == " "})

    def encode(self, case: Case, text: str) -> list[int]:
        if not self.rewrites:
            return list(self.tokenizer.encode(text))
        first = case.get("language", self.tokenizer.bos_token)
        frame = [self.tokenizer.convert_tokens_to_ids(first)] if first else []
        return [
            self.model.config.decoder_start_token_id,
            *frame,
            *self.tokenizer.encode(text, add_special_tokens=False),
        ]

    def table(self, case: Case, ids: list[int]) -> torch.Tensor:
        """The log-probabilities after each token."""
        if self.rewrites:
            source = [*self.encode(case, case["source"])[1:], self.tokenizer.eos_token_id]
            logits = self.model(torch.tensor([source]), decoder_input_ids=torch.tensor([ids]), use_cache=False).logits
        else:
            logits = self.model(torch.tensor([ids]), use_cache=False).logits
        rows: torch.Tensor = logits[0].double().log_softmax(1)
        return rows

    def likelihood(self, case: Case, word: str) -> list[float]:
        prompt = self.encode(case, case["before"].rstrip(" "))
        through_word = self.encode(case, case["before"] + word)
        whole = self.encode(case, case["before"] + word + case["after"])
        if through_word[: len(prompt)] != prompt or whole[: len(through_word)] != through_word:
            raise ValueError(f"{word!r} shares a token with the text beside it, in {case}")
        table = self.table(case, whole)
        steps = table[range(len(whole) - 1), whole[1:]]
        own = steps[len(prompt) - 1 : len(through_word) - 1].sum()
        last = table[len(through_word) - 1]
        more = [last[self.word_ends].logsumexp(0), last[self.answer_ends].logsumexp(0)]
        return [float(own + added) for added in (0, *more, steps[len(through_word) - 1 :].sum())]

    def first_words(self, case: Case) -> list[str]:
        prompt = self.encode(case, case["before"].rstrip(" "))
        tokens = self.table(case, prompt)[-1].topk(50).indices.tolist()
        words = {token: self.texts[token].strip() for token in tokens if token < len(self.texts)}
        return [
            word
            for token, word in words.items()
            if word.isalpha() and self.encode(case, case["before"] + word) == [*prompt, token]
        ]

    def beams(self, case: Case) -> list[list[int]]:
        end = self.tokenizer.eos_token_id
        _, language, *source = self.encode(case, case["source"])
        search = {"num_beams": 4, "num_return_sequences": 4, "max_length": 12, "forced_bos_token_id": language}
        written = self.model.generate(torch.tensor([[language, *source, end]]), **search).tolist()
        return [ids[: ids.index(end, 1) + 1] if end in ids[1:] else ids for ids in written]


def main() -> None:
    question, request_file, answer_file = sys.argv[1:]
    transformers.logging.set_verbosity_error()
    transformers.logging.disable_progress_bar()
    writer_of = cache(Writer)
    answers: list[Any] = []
    with torch.inference_mode():
        for case in json.loads(Path(request_file).read_text(encoding="utf-8")):
            writer = writer_of(case["model"])
            if question == "likelihood":
                answers.append([writer.likelihood(case, word) for word in case["words"]])
            else:
                answers.append({"first_words": writer.first_words, "beams": writer.beams}[question](case))
    Path(answer_file).write_text(json.dumps(answers), encoding="utf-8")


if __name__ == "__main__":
    main()
