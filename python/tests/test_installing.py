import shutil
import subprocess
import sys
from pathlib import Path

import pytest

EXAMPLE = """
import lexgrid

def backwards(instance, words):
    return words[::-1]

grid = {"dataset": "sample", "model": "google-bert/bert-base-uncased", "ranker": ["model_order", backwards]}
scores = lexgrid.run({"grid": grid})
assert scores["ACC@1"]["model_order"] > 0.5 > scores["ACC@1"]["backwards"]
print(lexgrid.__file__)
"""


@pytest.mark.full
def test_pip_installs_it_from_a_git_url_into_a_fresh_environment(hub_model):
    hub_model("google-bert/bert-base-uncased")
    shutil.copytree(Path(__file__).parents[1], "repository/python")
    git = ["git", "-C", "repository", "-c", "user.name=test", "-c", "user.email=test@example.org"]
    for step in (["init"], ["add", "."], ["commit", "-m", "The package"]):
        subprocess.run([*git, *step], check=True)
    subprocess.run([sys.executable, "-m", "venv", "fresh"], check=True)
    url = f"git+{Path('repository').absolute().as_uri()}#subdirectory=python"
    subprocess.run(["fresh/bin/python", "-I", "-m", "pip", "install", url], check=True)

    printed = subprocess.run(["fresh/bin/python", "-I", "-c", EXAMPLE], check=True, stdout=subprocess.PIPE, text=True)
    installed = Path(printed.stdout.strip())
    assert installed.is_relative_to(Path("fresh").absolute())
    assert installed.with_name("py.typed").exists()
