"""Writes seeds for each parser and fuzzes it. A finding is left in the parser's folder under the work folder."""

import io
import os
import subprocess
import sys
from pathlib import Path

import torch
from safetensors.torch import save


def pickled(tensors: dict[str, torch.Tensor], zipped: bool) -> bytes:
    buffer = io.BytesIO()
    torch.save(tensors, buffer, _use_new_zipfile_serialization=zipped)
    return buffer.getvalue()


def automaton() -> bytes:
    """One word, "a": the size, a state with one transition, then a final state."""
    states = b"\x00\x00\x00\x10" + b"\x80\x01\x00a\x00\x00\x0b" + b"\x00\x00\x00\x00\x00"
    return "0000000002\n.N:s,1e.V:W\n0-1.N:p\n".encode("utf-16") + b"====" + states


def seeds() -> dict[str, list[bytes]]:
    tensors = {"a": torch.ones(2, 3), "b": torch.ones(4, dtype=torch.bfloat16)}
    return {
        "datasets": [
            b"It is vast.\tvast\tbig\thuge\n",
            b'sentence;target;offset;gold\n"It is ""vast"".";vast;7;big\n',
            b"It is vast .\tvast\t2\t1:big\t2:huge\n",
            b"It is <head>vast<head>.\tbig\n",
            b'{"sentence": "It is vast.", "target": "vast", "offset": 6, "gold": {"big": 2}}\n',
        ],
        "safetensors": [save(tensors)],
        "pickles": [pickled(tensors, True), pickled(tensors, False)],
        "dela_text": [b"houses,house.N+Conc:p\nwent,go.V:I1s:I3s\na\\,b,.ADV\n"],
        "dela_automata": [automaton()],
        "thesauri": [b"UTF-8\nlarge|2\n(adj)|big|small (antonym)\n-|vast\nat large|1\n-|free\n"],
    }


def main(program: Path, work: Path, seconds: str) -> None:
    failed = []
    for parser, inputs in seeds().items():
        corpus = work / parser / "corpus"
        corpus.mkdir(parents=True, exist_ok=True)
        for number, seed in enumerate(inputs):
            (corpus / f"seed-{number}").write_bytes(seed)
        command = [
            str(program),
            "corpus",
            f"-max_total_time={seconds}",
            "-timeout=5",
            "-verbosity=0",
            "-print_funcs=0",
            "-print_final_stats=1",
        ]
        print(parser, flush=True)
        if subprocess.run(command, cwd=corpus.parent, env=os.environ | {"FUZZ_PARSER": parser}).returncode != 0:
            failed.append(parser)
    if failed:
        sys.exit(f"findings for {', '.join(failed)} are under {work}")


if __name__ == "__main__":
    main(Path(sys.argv[1]).resolve(), Path(sys.argv[2]), sys.argv[3])
