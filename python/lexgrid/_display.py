"""Tables and plots that show themselves in a notebook, and can be saved for a paper."""

import tempfile
from pathlib import Path

from ._process import FilePath, command
from ._selection import Runs, Selection


class Table:
    """A table of scores. `print` gives it as text, and `save` writes it in the format of a file's ending."""

    def __init__(self, selection: Selection, name: str | None) -> None:
        self._selection = selection
        self._operands = [name] if name else []
        self._texts: dict[str, str] = {}
        # A mistake then shows where the table is made, and its warnings show once.
        self.to("markdown")

    def to(self, format: str) -> str:
        """Returns the table as "text", "markdown", "latex", "csv" or "json"."""
        if format not in self._texts:
            self._texts[format] = command("table", *self._selection.arguments(*self._operands), format=format)
        return self._texts[format]

    def save(self, path: FilePath, *, force: bool = False) -> None:
        """Without `force`, it replaces only a file that lexgrid wrote and that nobody has edited since."""
        command("table", *self._selection.arguments(*self._operands), output=path, force=force, quiet=True)

    def __repr__(self) -> str:
        return self.to("text")

    def _repr_markdown_(self) -> str:
        return self.to("markdown")


class Plot:
    """A picture, with the `caption` that lexgrid suggests. The caption explains any marks in it."""

    def __init__(self, selection: Selection, kind: str) -> None:
        self._selection = selection
        self._kind = kind
        with tempfile.TemporaryDirectory(prefix="lexgrid-") as folder:
            path = Path(folder) / "plot.svg"
            self.caption = self._draw(path, force=False)
            self.svg = path.read_text(encoding="utf-8")

    def save(self, path: FilePath, *, force: bool = False) -> None:
        """Writes it as SVG, PDF or PNG, by the file's ending. `force` is as for a table."""
        self._draw(path, force)

    def _draw(self, path: FilePath, force: bool) -> str:
        return command("plot", *self._selection.arguments(self._kind), output=path, force=force, quiet=True).strip()

    def __repr__(self) -> str:
        return f"<Plot: {self.caption}>"

    def _repr_svg_(self) -> str:
        return self.svg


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
