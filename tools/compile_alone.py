"""Checks that each C++ source and header compiles alone, with no unity build and no precompiled header."""

import argparse
import json
import re
import shlex
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path


@dataclass(frozen=True)
class Command:
    """A compiler with its flags, and the folder to run it in."""

    words: tuple[str, ...]
    folder: str


def bare_command(entry: dict[str, str]) -> Command:
    """Returns an entry of compile_commands.json without its input, its output and its precompiled header."""
    kept = []
    words = iter(shlex.split(entry["command"]))
    for word in words:
        if word in ("-c", "-o", "-include"):
            next(words)
        else:
            kept.append(word)
    return Command(tuple(kept), entry["directory"])


def commands_by_source(build: Path) -> dict[Path, Command]:
    """Returns the command of every source in the build. The members of a unity file get that file's command."""
    commands: dict[Path, Command] = {}
    for entry in json.loads((build / "compile_commands.json").read_text()):
        unit = Path(entry["file"])
        sources = re.findall(r'#include "(.*)"', unit.read_text()) if unit.parent.name == "Unity" else [unit]
        for source in sources:
            commands.setdefault(Path(source).resolve(), bare_command(entry))
    return commands


def command_for(file: Path, commands: dict[Path, Command]) -> Command | None:
    """A header takes the command of the source with its name, or else of a source in the nearest folder."""
    if (own := commands.get(file.with_suffix(".cpp"))) or file.suffix == ".cpp":
        return own
    sources = [source for source in sorted(commands) if source.suffix == ".cpp"]
    return next((commands[one] for folder in file.parents for one in sources if one.is_relative_to(folder)), None)


def fault_of(file: Path, commands: dict[Path, Command]) -> str | None:
    """Returns why the file does not compile alone, or None if it does."""
    command = command_for(file, commands)
    if command is None:
        return "the build has no command for it"
    result = subprocess.run(
        [*command.words, "-fsyntax-only", "-w", "-x", "c++", "-"],
        input=f'#include "{file}"\n',
        cwd=command.folder,
        capture_output=True,
        text=True,
    )
    return None if result.returncode == 0 else result.stderr


def files_in(paths: list[Path]) -> list[Path]:
    found = [file for path in paths for file in (path.rglob("*") if path.is_dir() else [path])]
    return sorted({file.resolve() for file in found if file.suffix in (".cpp", ".h")})


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--jobs", type=int, default=1)
    parser.add_argument("build", type=Path, help="a configured build folder, which need not have been built")
    parser.add_argument("paths", type=Path, nargs="+", help="files, or folders to search")
    arguments = parser.parse_args()
    for path in arguments.paths:
        if not path.exists() or not files_in([path]):
            parser.error(f"{path} is no C++ file, nor a folder that holds one")
    files = files_in(arguments.paths)
    commands = commands_by_source(arguments.build)

    failures = 0
    with ThreadPoolExecutor(arguments.jobs) as pool:
        for file, fault in zip(files, pool.map(lambda file: fault_of(file, commands), files), strict=True):
            if fault is not None:
                failures += 1
                print(f"{file} does not compile alone:\n{fault}", flush=True)
    print(f"{len(files) - failures} of {len(files)} files compile alone")
    sys.exit(1 if failures else 0)


if __name__ == "__main__":
    main()
