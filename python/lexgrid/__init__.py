"""Runs lexgrid's experiments from Python, with your own functions as its generators, features, filters and rankers.

The work is done by the program `lexgrid` in a process of its own, so it never shares one with your PyTorch.
"""

from ._datasets import dataset, evaluate
from ._display import Plot, Table, plot, table
from ._errors import CellsFailed, Error
from ._frames import compare, features, predictions, scores
from ._functions import Function, Instance, Word, function
from ._process import command
from ._run import run
from ._system import System, load

__all__ = [
    "CellsFailed",
    "Error",
    "Function",
    "Instance",
    "Plot",
    "System",
    "Table",
    "Word",
    "command",
    "compare",
    "dataset",
    "evaluate",
    "features",
    "function",
    "load",
    "plot",
    "predictions",
    "run",
    "scores",
    "table",
]
