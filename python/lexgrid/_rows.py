"""Writes frames as JSON Lines, which the program reads as it does any file of rows."""

import json
import math
from collections.abc import Iterable, Mapping

import pandas as pd


def as_json_lines(frame: pd.DataFrame) -> str:
    """Each row is one line, so a line's number in a message is that of the row, counted from 1."""
    if frame.empty:
        raise ValueError("the frame is empty")
    if not frame.columns.is_unique:
        raise ValueError(f"the frame has several columns named {frame.columns[frame.columns.duplicated()][0]!r}")
    frame = frame.reset_index([name for name in frame.index.names if name and name not in frame.columns])
    rows = frame.drop(columns=_columns_named("scoring", frame)).to_dict("records")
    return "".join(json.dumps(plain(row), ensure_ascii=False) + "\n" for row in rows)


def language_of(frame: pd.DataFrame) -> str:
    languages = _values_in("language", frame)
    if len(languages) != 1:
        raise ValueError(
            "a frame needs one language: give it a column 'language', or write {'path': frame, 'language': 'en'}"
        )
    return languages[0]


def scoring_of(frame: pd.DataFrame) -> str | None:
    """Returns the rule in the column that `lexgrid.dataset` gives a frame."""
    rules = _values_in("scoring", frame)
    if len(rules) > 1:
        raise ValueError(f"the frame's column 'scoring' has the rules {' and '.join(rules)}; choose one")
    if rules and rules[0] in ("ls07", "swords"):
        raise ValueError(
            f"a frame lacks what the rule {rules[0]} needs, so name the dataset instead. To score the frame as "
            "simplification, drop its column 'scoring'"
        )
    return rules[0] if rules else None


def _values_in(column: str, frame: pd.DataFrame) -> list[str]:
    return [str(value) for name in _columns_named(column, frame) for value in frame[name].dropna().unique()]


def _columns_named(name: str, frame: pd.DataFrame) -> list[str]:
    return [column for column in frame.columns if str(column).strip().lower() == name]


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
    if value is None or value is pd.NA or value != value or value in (math.inf, -math.inf):
        return None
    # pandas makes floats of the whole numbers in a column that has a missing value.
    if isinstance(value, float) and value.is_integer():
        return int(value)
    return value if isinstance(value, str | int | float) else str(value)
