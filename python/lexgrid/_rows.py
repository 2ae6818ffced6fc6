"""Writes frames as JSON Lines, which the program reads as it does any file of rows."""

import json
from collections.abc import Iterable, Mapping
from pathlib import Path

import pandas as pd


def write_rows(frame: pd.DataFrame, path: Path) -> Path:
    """Each row is one line, so a line's number in a message is that of the row, counted from 1."""
    if not frame.columns.is_unique:
        raise ValueError(f"the frame has several columns named {frame.columns[frame.columns.duplicated()][0]!r}")
    with path.open("w", encoding="utf-8") as file:
        for row in frame.to_dict("records"):
            file.write(json.dumps(plain(row), ensure_ascii=False) + "\n")
    return path


def plain(value: object) -> object:
    """Returns a cell as JSON can hold it."""
    if hasattr(value, "tolist"):
        value = value.tolist()
    if isinstance(value, Mapping):
        return {str(key): plain(item) for key, item in value.items()}
    if isinstance(value, set | frozenset):
        raise TypeError("a set of words has no order and no votes; make it a list")
    if isinstance(value, Iterable) and not isinstance(value, str):
        return [plain(item) for item in value]
    if value is None or value is pd.NA or value != value:
        return None
    # pandas makes floats of the whole numbers in a column that has a missing value.
    if isinstance(value, float) and value.is_integer():
        return int(value)
    return value if isinstance(value, str | int | float) else str(value)
