"""Runs clang-tidy on the given files, with the build's precompiled headers compiled once more for clang."""

import argparse
import json
import re
import shlex
import subprocess
import sys
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path


def precompile(commands: list[dict[str, str]], programs: str) -> None:
    """clang takes HEADER.pch wherever a command includes HEADER."""
    for entry in commands:
        if not entry["file"].endswith("cmake_pch.hxx.cxx"):
            continue
        header = entry["file"].removesuffix(".cxx")
        words = shlex.split(entry["command"])
        flags = words[1 : words.index("-include")]
        command = [
            f"{programs}clang-22",
            *flags,
            "--target=x86_64-conda-linux-gnu",
            "-fpch-instantiate-templates",
            "-w",
        ]
        subprocess.run([*command, header, "-o", f"{header}.pch"], check=True, cwd=entry["directory"])


def units_of(files: list[str], commands: list[dict[str, str]]) -> list[str]:
    """What the build compiles these files as, which for most is their folder. The largest come first."""
    unit_of = {}
    for unit in (entry["file"] for entry in commands if "/Unity/" in entry["file"]):
        for member in re.findall(r'#include "(.*)"', Path(unit).read_text()):
            unit_of[Path(member).resolve()] = unit
    sizes: Counter[str] = Counter()
    for file in files:
        sizes[unit_of.get(Path(file).resolve(), file)] += Path(file).stat().st_size
    return [unit for unit, _ in sizes.most_common()]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--programs", default="", help="the folder of clang's programs, with its last slash")
    parser.add_argument("--jobs", type=int, default=1)
    parser.add_argument("build", type=Path)
    parser.add_argument("files", nargs="+")
    arguments = parser.parse_args()
    commands = json.loads((arguments.build / "compile_commands.json").read_text())
    if arguments.programs:
        precompile(commands, arguments.programs)

    def passes(file: str) -> bool:
        command = [f"{arguments.programs}clang-tidy", "--quiet", "-p", str(arguments.build), file]
        result = subprocess.run(command, capture_output=True, text=True)
        if result.returncode != 0:
            print(result.stdout + result.stderr, flush=True)
        return result.returncode == 0

    with ThreadPoolExecutor(arguments.jobs) as pool:
        sys.exit(0 if all(list(pool.map(passes, units_of(arguments.files, commands)))) else 1)


if __name__ == "__main__":
    main()
