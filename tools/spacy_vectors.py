"""Writes a centred copy of a spaCy model's word vectors. It needs NumPy and msgpack, but not spaCy.

Usage: spacy_vectors.py VOCAB_FOLDER OUTPUT_FOLDER

The vectors of common words share a large component, so the mean of a sentence lies nearest to words such as "well"
and "the". Subtracting the mean of the commonest words removes it. Their number is the one with which the neighbours
agree best with those that CENTAL's authors got from fastText for their development sentences.
"""

import shutil
import sys
from pathlib import Path

import msgpack
import numpy as np

COMMONEST = 3000


def main() -> None:
    if len(sys.argv) != 3:
        sys.exit(__doc__)
    vocabulary, output = Path(sys.argv[1]), Path(sys.argv[2])
    vectors = np.load(vocabulary / "vectors", allow_pickle=False)
    rows: dict[int, int] = msgpack.unpackb((vocabulary / "key2row").read_bytes(), strict_map_key=False)
    commonest = list(dict.fromkeys(rows.values()))[:COMMONEST]
    # The catalogue pins the output, so the mean is rounded to be the same in any order of summation.
    vectors -= vectors[commonest].mean(axis=0, dtype=np.float64).round(4).astype(np.float32)

    output.mkdir(parents=True, exist_ok=True)
    for name in ("key2row", "strings.json"):
        shutil.copyfile(vocabulary / name, output / name)
    with (output / "vectors").open("wb") as file:
        np.save(file, vectors)


if __name__ == "__main__":
    main()
