"""Writes the word vectors of a spaCy model as text that lexgrid reads. It needs NumPy and msgpack, but not spaCy.

Usage: spacy_vectors.py MODEL_FOLDER OUTPUT.vec

Of words that share a vector, one is kept, since the others would tie with it as neighbours: the first in lowercase,
else the first.
"""

import json
import sys
from pathlib import Path

import msgpack
import numpy as np

MASK = (1 << 64) - 1


def string_id(word: str) -> int:
    """spaCy's key for a word: MurmurHash64A of its UTF-8, with the seed 1."""
    factor = 0xC6A4A7935BD1E995
    data = word.encode()
    whole = len(data) - len(data) % 8
    state = (1 ^ len(data) * factor) & MASK
    for start in range(0, whole, 8):
        block = int.from_bytes(data[start : start + 8], "little") * factor & MASK
        state = (state ^ (block ^ block >> 47) * factor) * factor & MASK
    if data[whole:]:
        state = (state ^ int.from_bytes(data[whole:], "little")) * factor & MASK
    state = (state ^ state >> 47) * factor & MASK
    return state ^ state >> 47


def main() -> None:
    if len(sys.argv) != 3:
        sys.exit(__doc__)
    vocabulary = Path(sys.argv[1]) / "vocab"
    vectors = np.load(vocabulary / "vectors", allow_pickle=False)
    rows: dict[int, int] = msgpack.unpackb((vocabulary / "key2row").read_bytes(), strict_map_key=False)
    strings: list[str] = json.loads((vocabulary / "strings.json").read_text(encoding="utf-8"))
    spellings = {string_id(word): word for word in strings if word.split() == [word]}

    words: dict[int, str] = {}
    for key, row in rows.items():
        word = spellings.get(key)
        if word and (row not in words or (word.islower() and not words[row].islower())):
            words[row] = word
    numbers = " %.5g" * vectors.shape[1]
    with Path(sys.argv[2]).open("w", encoding="utf-8") as output:
        output.write(f"{len(words)} {vectors.shape[1]}\n")
        for row, word in words.items():
            output.write(word + numbers % tuple(vectors[row].tolist()) + "\n")


if __name__ == "__main__":
    main()
