"""Every test works in an empty folder, with an empty stage cache."""

import os
from pathlib import Path

import pandas as pd
import pytest

CHECKOUT = Path(__file__).parents[2]


@pytest.fixture(autouse=True)
def empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("LEXGRID_CACHE", str(tmp_path / "cache"))
    monkeypatch.setenv("LEXGRID_PROGRAM", str(CHECKOUT / "build/bin/lexgrid"))


def require(is_present, what):
    """Skips the test, visibly, where something that it needs is absent. In CI it fails instead."""
    if not is_present:
        (pytest.fail if os.environ.get("CI") else pytest.skip)(f"needs {what}")


@pytest.fixture
def public_data(monkeypatch):
    usual = "test-data/data" if (CHECKOUT / "test-data").exists() else "../shared/data"
    folder = CHECKOUT / (os.environ.get("LEXGRID_DATA") or usual)
    require((folder / "predictions").exists(), "the public data, from make test-data")
    monkeypatch.setenv("LEXGRID_DATA", str(folder))
    return folder


@pytest.fixture
def hub_model():
    """Returns a function that downloads a model into the user's own hub cache."""
    from huggingface_hub import snapshot_download

    def download(name):
        try:
            snapshot_download(name, allow_patterns=["config.json", "tokenizer*.json", "model.safetensors"])
        except OSError:
            require(False, name)

    return download


@pytest.fixture
def halls():
    """Twelve instances. The best gold word is "huge" in the first eight, and "wide" in the others."""
    gold = [{"huge": 2, "big": 1}] * 8 + [{"wide": 2, "big": 1}] * 4
    sentences = [f"Hall {number} is vast." for number in range(12)]
    return pd.DataFrame({"sentence": sentences, "target": "vast", "gold": gold, "language": "en"})


@pytest.fixture
def grid(halls):
    """Returns a function that makes an experiment on those instances, whose generator needs no model."""

    def fixed(instance):
        return ["tiny", "huge", "big", "enormous"]

    return lambda **axes: {"grid": {"dataset": halls, "model": fixed, **axes}}
