"""Runs the program lexgrid, and serves it for as long as it works.

The program gets one end of a socket, over which both sides write one JSON object a line. Its first line from us names
the functions on offer. It then sends notes, warnings, progress and its final error, and calls that we must answer.
"""

import codecs
import json
import os
import selectors
import shutil
import signal
import socket
import subprocess
import sys
from collections.abc import Callable, Iterable, Mapping, Sequence
from contextlib import suppress
from pathlib import Path

from ._errors import Error
from ._functions import Function
from ._messages import Messages

FilePath = str | os.PathLike[str]
# How long the program may take to store its finished cells, once a function has raised an exception.
SECONDS_TO_STORE = 60


def find_program() -> str:
    if named := os.environ.get("LEXGRID_PROGRAM"):
        if found := shutil.which(Path(named).expanduser()):
            return str(found)
        raise Error(f"LEXGRID_PROGRAM names {named}, which is no program")
    # A notebook's kernel often runs in a conda environment that is not on the PATH.
    if found := shutil.which(Path(sys.executable).with_name("lexgrid")) or shutil.which("lexgrid"):
        return str(found)
    raise Error("the program lexgrid is not on the PATH; install it with 'make install', or set LEXGRID_PROGRAM to it")


def flags(options: Mapping[str, object]) -> list[str]:
    """Spells keyword arguments as the options of a command."""
    words = []
    for key, value in options.items():
        flag = "--" + (key if key.endswith("_file") else key.replace("_", "-"))
        if value is True:
            words.append(flag)
        elif isinstance(value, Mapping):
            words += [f"{flag}={name}={one}" for name, given in value.items() for one in _values_of(given)]
        elif key in ("experiment", "dataset", "where", "systems", "label", "set"):
            words += [f"{flag}={one}" for one in _values_of(value)]
        elif values := _values_of(value):
            words.append(f"{flag}={','.join(values)}")
    return words


def _values_of(value: object) -> list[str]:
    if value is None or value is False:
        return []
    return [str(one) for one in value] if isinstance(value, Iterable) and not isinstance(value, str) else [str(value)]


class Process:
    """One command of the program. Whatever interrupts `answer` or `finish` also stops it."""

    def __init__(
        self,
        arguments: Sequence[str],
        functions: Mapping[str, Function] = {},
        quiet: bool = False,
        reword: Callable[[str], str] = str,
    ) -> None:
        """`reword` is applied to the program's warnings and errors."""
        self._functions = functions
        self._reword = reword
        self._messages = Messages(quiet)
        self._output = bytearray()
        self._unread_events = bytearray()
        self._error_text = codecs.getincrementaldecoder("utf-8")("replace")
        self._is_in_function = False
        self.error = ""
        offer = {name: {"digest": offered.digest(), "batch": offered.batch or 1} for name, offered in functions.items()}

        program = find_program()
        self._socket, theirs = socket.socketpair()
        with theirs:
            # In its own session, a loaded system outlives an interrupt that was meant for other work in a notebook.
            self._child = subprocess.Popen(
                [program, *arguments],
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                stderr=subprocess.PIPE,
                pass_fds=[theirs.fileno()],
                env=os.environ | {"LEXGRID_CALLER": str(theirs.fileno())},
                start_new_session=True,
            )
        assert self._child.stdin and self._child.stdout and self._child.stderr
        self._input = self._child.stdin
        self._streams = (self._socket, self._child.stdout, self._child.stderr)
        self._selector = selectors.DefaultSelector()
        self._selector.register(self._socket, selectors.EVENT_READ, self._read_events)
        self._selector.register(self._child.stdout, selectors.EVENT_READ, self._output.extend)
        self._selector.register(self._child.stderr, selectors.EVENT_READ, self._relay_errors)
        self._send({"functions": offer})

    @property
    def is_running(self) -> bool:
        return self._child.poll() is None

    def answer(self, line: str) -> str:
        """Writes a line to the program, and returns the line that it answers. Raises Error if it ends instead."""
        try:
            with suppress(BrokenPipeError):
                self._input.write(line.encode() + b"\n")
                self._input.flush()
            while not self._output.endswith(b"\n"):
                if not self._serve():
                    self._end()
                    raise Error(self.error)
        except BaseException:
            self.stop()
            raise
        self._messages.end_progress()
        answer = self._output.decode()
        self._output.clear()
        return answer

    def finish(self) -> str:
        """Returns all that the program prints. If it fails, `error` then says why."""
        try:
            self._input.close()
            while self._serve():
                pass
            self._end()
        finally:
            self.stop()
        return self._output.decode(errors="replace")

    def output(self) -> str:
        """As `finish`, but raises Error if the program fails."""
        output = self.finish()
        if self.error:
            raise Error(self.error)
        return output

    def stop(self) -> None:
        """Ends the program, with any that it has started. What it has finished stays stored."""
        try:
            if self._is_in_function:
                # Left without its answer, the program stores the cells that are done, and then ends by itself.
                with suppress(OSError, subprocess.TimeoutExpired):
                    self._socket.shutdown(socket.SHUT_WR)
                    self._child.wait(SECONDS_TO_STORE)
        finally:
            self._is_in_function = False
            if self.is_running:
                os.killpg(self._child.pid, signal.SIGKILL)
                self._child.wait()
            self._messages.end_progress()
            self._selector.close()
            for stream in (self._input, *self._streams):
                with suppress(BrokenPipeError):
                    stream.close()

    def _serve(self) -> bool:
        """Handles whatever arrives next. Returns false once the program has closed its socket and its output."""
        # Its standard error may stay open for longer, in a process that one of its own programs has left behind.
        is_open = any(key.fileobj in self._streams[:2] for key in self._selector.get_map().values())
        ready = self._selector.select(None if is_open else 0)
        for key, _ in ready:
            if received := os.read(key.fd, 1 << 16):
                key.data(received)
            else:
                self._selector.unregister(key.fileobj)
        return is_open

    def _end(self) -> None:
        status = self._child.wait()
        if status < 0:
            cause = signal.Signals(-status)
            self.error = f"lexgrid was ended by {cause.name}" + ("; did memory run out?" * (cause == signal.SIGKILL))
        elif status > 0:
            self.error = self.error or f"lexgrid ended with status {status}"

    def _relay_errors(self, received: bytes) -> None:
        sys.stderr.write(self._error_text.decode(received))

    def _read_events(self, received: bytes) -> None:
        self._unread_events += received
        if b"\n" not in received:
            return
        *lines, self._unread_events = self._unread_events.split(b"\n")
        for line in lines:
            match json.loads(line):
                case {"call": name, "role": role, "requests": requests}:
                    self._is_in_function = True
                    answers = self._functions[name].answers(role, requests)
                    self._send({"answers": answers})
                    self._is_in_function = False
                case {"progress": task, "done": done, "total": total}:
                    self._messages.progress(task, done, total)
                case {"note": text}:
                    self._messages.note(text)
                case {"warning": text}:
                    self._messages.warning(self._reword(text))
                case {"error": text}:
                    self.error = self._reword(text)

    def _send(self, message: object) -> None:
        # A program that has died is noticed by the end of its output.
        with suppress(ConnectionError):
            self._socket.sendall(json.dumps(message, ensure_ascii=False).encode() + b"\n")


def command(*words: FilePath, quiet: bool = False, **options: object) -> str:
    """Runs any command of the program, and returns what it prints.

    Keyword arguments are its options, with `_` for `-`: `command("explain", "context=copy", "vast", db="runs.db")`.
    """
    return Process([*map(str, words), *flags(options)], quiet=quiet).output()
