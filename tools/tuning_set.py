"""Prints a model-labelled dataset on which the best Spanish and Portuguese systems were fitted.

Usage: tuning_set.py LABELS TREEBANK

LABELS is tools/tuning/es.tsv or pt.tsv. Its rows hold the id of a sentence in TREEBANK, which is the development file
of UD Spanish GSD or UD Portuguese Bosque, then a target, and then its substitutes from the best on. A language model
wrote the substitutes. The n-th gets 8 / n votes, rounded.
"""

import argparse
import re
from pathlib import Path

SENTENCE = re.compile(r"^# (sent_id|text) = (.*)$", re.M)


def sentences_by_id(treebank: str) -> dict[str, str]:
    comments = [dict(SENTENCE.findall(block)) for block in treebank.strip().split("\n\n")]
    return {comment["sent_id"]: comment["text"] for comment in comments}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("labels", type=Path)
    parser.add_argument("treebank", type=Path)
    arguments = parser.parse_args()

    sentences = sentences_by_id(arguments.treebank.read_text(encoding="utf-8"))
    for line in arguments.labels.read_text(encoding="utf-8").splitlines():
        sentence_id, target, *words = line.split("\t")
        votes = [word for rank, word in enumerate(words, start=1) for _ in range(round(8 / rank))]
        print(sentences[sentence_id], target, *votes, sep="\t")


if __name__ == "__main__":
    main()
