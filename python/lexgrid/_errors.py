"""The exceptions of this package. One that a user's function raises is never wrapped in them."""

import pandas as pd


class Error(Exception):
    """The program lexgrid could not be found, or has refused or failed to do what was asked."""


class CellsFailed(Error):
    """Some cells of a grid have failed. The others are stored, and `scores` has a row for every cell."""

    scores: pd.DataFrame
