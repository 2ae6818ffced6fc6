"""Shows the program's notes, warnings and progress on standard error."""

import sys
from typing import NoReturn

from tqdm import tqdm


class Messages:
    """With `quiet` it shows warnings alone, since they may bear on a result."""

    def __init__(self, quiet: bool) -> None:
        self._quiet = quiet
        self._task = ""
        self._bar: tqdm[NoReturn] | None = None

    def note(self, text: str) -> None:
        if not self._quiet:
            tqdm.write(text, file=sys.stderr)

    def warning(self, text: str) -> None:
        tqdm.write(f"warning: {text}", file=sys.stderr)

    def progress(self, task: str, done: int, total: int) -> None:
        if task != self._task or done >= total:
            self.end_progress()
        if self._quiet or done >= total:
            return
        if self._bar is None:
            self._task = task
            layout = "{percentage:3.0f}% |{bar:10}| {remaining} left: {desc}"
            self._bar = tqdm(desc=task, total=total, initial=done, bar_format=layout, leave=False, mininterval=0.5)
        self._bar.update(done - self._bar.n)

    def end_progress(self) -> None:
        if self._bar is not None:
            self._bar.close()
        self._bar = None
