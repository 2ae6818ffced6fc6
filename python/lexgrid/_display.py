"""Tables and plots that show themselves in a notebook, and can be saved for a paper."""

import tempfile
from pathlib import Path

from ._errors import Error
from ._process import FilePath, command
from ._selection import Runs, Selection


class Table:
    """A table of scores. `print` gives it as text, and `save` writes it in the format of a file's ending."""

    def __init__(self, selection: Selection, name: str | None) -> None:
        self._selection = selection
        self._operands = [name] if name else []
        self._markdown = self._make(format="markdown")
        self._text = self._make(format="text")

    def to(self, format: str) -> str:
        """Returns the table as "text", "markdown", "latex", "csv" or "json"."""
        _require_unchanged(self._markdown, self._make(format="markdown"))
        return self._make(format=format)

    def save(self, path: FilePath, *, force: bool = False) -> None:
        """Without `force`, it replaces only a file that lexgrid wrote and that nobody has edited since."""
        _require_unchanged(self._markdown, self._make(format="markdown"))
        self._make(output=path, force=force)

    def _make(self, **options: object) -> str:
        return command("table", *self._selection.arguments(*self._operands), quiet=True, **options)

    def __repr__(self) -> str:
        return self._text

    def _repr_markdown_(self) -> str:
        return self._markdown


class Plot:
    """A picture, with the `caption` that lexgrid suggests. The caption explains any marks in it."""

    def __init__(self, selection: Selection, kind: str) -> None:
        self._selection = selection
        self._kind = kind
        self.caption, self.svg = self._sketch()

    def save(self, path: FilePath, *, force: bool = False) -> None:
        """Writes it as SVG, PDF or PNG, by the file's ending. `force` is as for a table."""
        _require_unchanged((self.caption, self.svg), self._sketch())
        self._draw(path, force)

    def _sketch(self) -> tuple[str, str]:
        with tempfile.TemporaryDirectory(prefix="lexgrid-") as folder:
            path = Path(folder) / "plot.svg"
            return self._draw(path, force=False), path.read_text(encoding="utf-8")

    def _draw(self, path: FilePath, force: bool) -> str:
        return command("plot", *self._selection.arguments(self._kind), output=path, force=force, quiet=True).strip()

    def __repr__(self) -> str:
        return f"<Plot: {self.caption}>"

    def _repr_svg_(self) -> str:
        return self.svg


def _require_unchanged(shown: object, current: object) -> None:
    """Every format is made from the database, and none may differ from what the user has seen."""
    if shown != current:
        raise Error("the stored runs have changed since this was made; make it again")


def table(runs: Runs = None, name: str | None = None, **options: object) -> Table:
    """Makes a table of a frame's runs, of an experiment file's, or of the whole database's.

    `name` is one of the file's own tables. The other arguments are the options of `lexgrid table`, such as `rows`,
    `columns`, `metrics` and `baseline`.
    """
    selection = Selection(runs, options)
    if name and not selection.file:
        raise ValueError("only an experiment file has tables with names")
    return Table(selection, name)


def plot(runs: Runs, kind: str, **options: object) -> Plot:
    """Draws a kind of plot, such as "bounds", or one that the experiment file defines.

    The other arguments are the options of `lexgrid plot`, such as `metric` and `width`.
    """
    return Plot(Selection(runs, options), kind)
