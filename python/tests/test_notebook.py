import re
from pathlib import Path

import nbformat
from nbclient import NotebookClient

CHECKOUT = Path(__file__).parents[2]


def test_the_notebook_ends_in_a_table_with_significance_marks(public_data, hub_model, monkeypatch):
    hub_model("google/flan-t5-base")
    hub_model("google-bert/bert-base-uncased")
    monkeypatch.setenv("PYTHONPATH", str(CHECKOUT / "python"))
    notebook = nbformat.read(CHECKOUT / "examples/python/new_model.ipynb", as_version=4)
    NotebookClient(notebook, timeout=None, startup_timeout=600).execute()
    table = notebook.cells[-1].outputs[-1].data["text/markdown"]
    print(table)
    assert re.search(r"\| BERT and T5 \|.*\d\*\*\\\*", table)
