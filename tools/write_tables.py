"""Rewrites the tables of a Markdown page from the lexgrid commands that stand above them.

Usage: write_tables.py LEXGRID PAGE [--db FILE] [--threads N] [--only TEXT]...

A section is one or more lines `<!-- lexgrid ARGUMENTS -->`, then its text, then the line `<!-- end -->`. Its commands
run in order, and the last one's table replaces the text. `run` and `reproduce` compute whatever the database lacks.
The page is saved after each section, and a section whose command fails is left as it was.
"""

import argparse
import json
import re
import shlex
import subprocess
import sys
from dataclasses import dataclass
from itertools import groupby
from pathlib import Path
from typing import Any

COMMAND = re.compile(r"<!-- lexgrid (.+) -->\n")
SECTION = re.compile(r"^(?P<markers>(?:<!-- lexgrid .+ -->\n)+)(?:(?!<!-- lexgrid ).*\n)*?(?=<!-- end -->$)", re.M)


@dataclass(frozen=True)
class Lexgrid:
    program: str
    database: str
    threads: int | None

    def output_of(self, command: str, *more: str) -> str:
        words = shlex.split(command)
        if self.threads and words[0] in ("run", "reproduce"):
            words += ["--threads", str(self.threads)]
        arguments = [self.program, *words, "--db", self.database, *more]
        return subprocess.run(arguments, stdout=subprocess.PIPE, encoding="utf-8", check=True).stdout


def markdown_row(cells: list[str]) -> str:
    return "| " + " | ".join(cells) + " |"


def reproduction_table(table: dict[str, Any]) -> str:
    """Turns `reproduce`'s line for each value into a published row above ours, without the rows that were not run."""
    lines: list[str] = []
    marked: dict[str, list[str]] = {}
    shown = 0
    for name, group in groupby(table["rows"], lambda row: str(row["cells"][0]["text"])):
        # A line of ranks has no verdict.
        rows = [row for row in group if row["cells"][-1]["text"] not in ("", "not run")]
        if not rows:
            continue
        texts = ([cell["text"] for cell in row["cells"]] for row in rows)
        _, _, metrics, published, ours, _, verdicts = zip(*texts, strict=True)
        if not lines:
            lines += [markdown_row(["Row", "Source", *metrics]), "|---|---|" + "--:|" * len(metrics)]
        values = [f"**{one}**" if verdict == "differs" else one for one, verdict in zip(ours, verdicts, strict=True)]
        lines.append(markdown_row([name, "paper", *published]))
        lines.append(markdown_row(["", "stand-ins" if "stand-in" in verdicts else "lexgrid", *values]))
        shown += 1
        for mark in rows[0]["marks"]:
            marked.setdefault(mark["note"], []).append(name)
    if not lines:
        raise ValueError("none of the published rows was run")
    notes = [f"{'All rows' if len(names) == shown else ', '.join(names)}: {note}" for note, names in marked.items()]
    # The command stands above the table, so the notes need not repeat its settings.
    notes += [note for note in table["notes"] if not note.startswith("Run with --set")]
    return "\n".join([*lines, "", *(f"- {note}" for note in notes)])


def section_text(lexgrid: Lexgrid, commands: list[str]) -> str:
    *first, last = commands
    for command in first:
        lexgrid.output_of(command)
    if last.startswith("reproduce "):
        table = reproduction_table(json.loads(lexgrid.output_of(last, "--format", "json"))["tables"][0])
    else:
        table = lexgrid.output_of(last, "--format", "markdown").strip()
    return "\n".join(["", "```sh", *(f"lexgrid {command}" for command in commands), "```", "", table, "", ""])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("lexgrid")
    parser.add_argument("page", type=Path)
    parser.add_argument("--db", default="lexgrid.db")
    parser.add_argument("--threads", type=int)
    parser.add_argument("--only", action="append", default=[], help="rewrite the sections whose commands hold this")
    arguments = parser.parse_args()
    lexgrid = Lexgrid(arguments.lexgrid, arguments.db, arguments.threads)

    page = arguments.page.read_text(encoding="utf-8")
    markers = [section["markers"] for section in SECTION.finditer(page)]
    if COMMAND.findall("".join(markers)) != COMMAND.findall(page):
        sys.exit(f"{arguments.page} has a command that is not followed by the line '<!-- end -->'")
    for text in arguments.only:
        if not any(text in marker for marker in markers):
            sys.exit(f"no command in {arguments.page} holds '{text}'")

    failures = 0
    for place, marker in enumerate(markers):
        if arguments.only and not any(text in marker for text in arguments.only):
            continue
        commands = COMMAND.findall(marker)
        try:
            text = section_text(lexgrid, commands)
        except (subprocess.CalledProcessError, ValueError) as error:
            print(f"the table of 'lexgrid {commands[-1]}' is left as it was: {error}", file=sys.stderr)
            failures += 1
            continue
        # A run can take hours, in which the prose may have been edited.
        page = arguments.page.read_text(encoding="utf-8")
        section = list(SECTION.finditer(page))[place]
        if section["markers"] != marker:
            sys.exit(f"the commands of {arguments.page} changed during the run; run again")
        arguments.page.write_text(page[: section.end("markers")] + text + page[section.end() :], encoding="utf-8")
    sys.exit(1 if failures else 0)


if __name__ == "__main__":
    main()
