"""The labels in the index of a frame of scores."""

import pandas as pd

# Those in which the runs of one grid can differ, besides their dataset.
AXES = ["model", "context", "filter", "ranker", "post_filter", "candidates", "precision"]


def labelled(frame: pd.DataFrame) -> pd.DataFrame:
    """Names each run by what tells it from the others."""
    if frame.empty:
        return frame
    of_grids = frame[frame["model"] != ""]
    varying = [axis for axis in AXES if of_grids[axis].nunique() > 1] or ["model"]
    shared = ["dataset"] if frame["dataset"].nunique() > 1 else []
    rows = frame.convert_dtypes().to_dict("records")
    names = [", ".join(str(row[key]) for key in shared + (["name"] if row["name"] else varying)) for row in rows]
    is_repeated = pd.Index(names).duplicated(keep=False)
    parts = zip(names, is_repeated, frame["cell"], strict=True)
    return frame.set_axis([f"{name}, cell {cell}" if repeated else name for name, repeated, cell in parts])


def with_distinct_labels(frame: pd.DataFrame) -> pd.DataFrame:
    """Frames that have been joined may repeat a run, or give one label to several. Those get new labels."""
    frame = frame[~frame["cell"].duplicated().to_numpy()]
    if frame.index.is_unique:
        return frame
    if not {*AXES, "dataset", "name"} <= set(frame.columns):
        raise ValueError("several rows of the frame have the same label; give each its own")
    return labelled(frame)
