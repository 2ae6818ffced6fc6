"""Installs the part of the toolchain that running lexgrid needs: its libraries, gnuplot and the fonts.

The packages are installed anew, at the toolchain's exact versions, because some of their files hold their own path.
"""

import argparse
import json
import re
import subprocess
import tempfile
from collections.abc import Iterable
from dataclasses import dataclass
from fnmatch import fnmatch
from pathlib import Path

# Plots need these besides gnuplot's own libraries.
FONT_PACKAGES = ["fontconfig", "fonts-conda-ecosystem"]
# These serve compilers and readers, or ways of calling MKL that neither libtorch nor the BLAS packages use.
UNUSED_FILES = [
    *["include/*", "*.a", "lib/cmake/*", "lib/pkgconfig/*", "share/cmake/*", "share/doc/*", "share/man/*"],
    *[f"lib/libmkl_{part}*" for part in ["blacs", "cdft", "scalapack", "*ilp64", "tbb_thread"]],
]


@dataclass(frozen=True)
class Package:
    url: str
    depends: list[str]
    files: list[str]


def read_packages(toolchain: Path) -> dict[str, Package]:
    records = [json.loads(path.read_text()) for path in (toolchain / "conda-meta").glob("*.json")]
    return {
        record["name"]: Package(
            f"{record['url']}#{record['md5']}", [spec.split()[0] for spec in record["depends"]], record["files"]
        )
        for record in records
    }


def linked_files(programs: Iterable[Path], toolchain: Path) -> set[str]:
    """Returns the toolchain's libraries that the programs load, under the names of both their links and their files."""
    listing = subprocess.run(["ldd", *programs], check=True, capture_output=True, text=True).stdout
    names = [Path(name) for name in re.findall(r"=> (/.*) \(0x", listing)]
    paths = [path for name in names for path in (name.parent.resolve() / name.name, name.resolve())]
    return {str(path.relative_to(toolchain)) for path in paths if path.is_relative_to(toolchain)}


def owners(files: set[str], packages: dict[str, Package]) -> set[str]:
    return {name for name, package in packages.items() if not files.isdisjoint(package.files)}


def with_dependencies(names: Iterable[str], packages: dict[str, Package]) -> set[str]:
    found: set[str] = set()
    waiting = list(names)
    while waiting:
        # A virtual package, such as __glibc, has no record.
        if (name := waiting.pop()) in packages and name not in found:
            found.add(name)
            waiting += packages[name].depends
    return found


def install(packages: Iterable[Package], prefix: Path) -> None:
    listing = "@EXPLICIT\n" + "".join(sorted(f"{package.url}\n" for package in packages))
    finished = prefix / "environment.txt"
    if finished.exists() and finished.read_text() == listing:
        return
    with tempfile.TemporaryDirectory() as folder:
        file = Path(folder) / "runtime.txt"
        file.write_text(listing)
        if subprocess.run([Path(__file__).with_name("install-environment.sh"), file, prefix]).returncode != 0:
            raise SystemExit(1)


def remove(files: Iterable[str], prefix: Path) -> None:
    for file in files:
        (prefix / file).unlink(missing_ok=True)
    for folder, _, _ in prefix.walk(top_down=False):
        if not any(folder.iterdir()):
            folder.rmdir()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("toolchain", type=Path)
    parser.add_argument("prefix", type=Path)
    parser.add_argument("programs", type=Path, nargs="+", help="lexgrid and its backend, as they were built")
    arguments = parser.parse_args()
    toolchain = arguments.toolchain.resolve()
    packages = read_packages(toolchain)

    # libtorch and MKL open further libraries as they run, so their packages are kept with all that they depend on.
    whole = with_dependencies(
        [*owners(linked_files(arguments.programs, toolchain), packages), *FONT_PACKAGES], packages
    )
    whole.add("gnuplot")
    # gnuplot depends on a gigabyte of desktop software, of which it needs only the libraries that it is linked to.
    linked = linked_files([toolchain / "bin/gnuplot"], toolchain)
    partial = owners(linked, packages) - whole

    install([packages[name] for name in whole | partial], arguments.prefix)
    unused = [file for name in whole for file in packages[name].files if any(fnmatch(file, p) for p in UNUSED_FILES)]
    unused += [file for name in partial for file in packages[name].files if file not in linked]
    remove(unused, arguments.prefix)


if __name__ == "__main__":
    main()
