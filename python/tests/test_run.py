import os
import signal
from pathlib import Path

import lexgrid
import pandas as pd
import pytest


def backwards(instance, words):
    return words[::-1]


def huge_first(instance, words):
    return sorted(words, key=lambda word: word != "huge")


def test_a_frame_has_a_row_for_each_cell(grid):
    scores = lexgrid.run(grid(ranker=["model_order", huge_first]))
    assert scores["ACC@1"].to_dict() == {"model_order": 0, "huge_first": 8 / 12}
    assert scores["Potential@3"].tolist() == [1, 1]
    assert scores["model"].tolist() == ["fixed", "fixed"]


def test_a_dict_and_a_file_give_the_same_runs():
    Path("gold.tsv").write_text("A vast hall.\tvast\thuge\n")
    Path("words.tsv").write_text("A vast hall.\tvast\thuge\tbig\n")
    Path("e.yaml").write_text("grid: {dataset: {path: gold.tsv, language: en}, model: {lists: words.tsv}}")
    as_dict = {"grid": {"dataset": {"path": Path("gold.tsv"), "language": "en"}, "model": {"lists": "words.tsv"}}}
    assert lexgrid.run(as_dict, db="other.db")["run_id"].tolist() == lexgrid.run("e.yaml")["run_id"].tolist()


@pytest.mark.parametrize(
    "text", ["null", "1e3", "no", "# a: b", 'it\'s "so"', "naïve 語 🙂", "a\\nb", "${HOME}", "a\u2028b"]
)
def test_text_arrives_as_it_was_written(text):
    seen = []

    def echo(instance):
        seen.append(instance)
        return ["big"]

    frame = pd.DataFrame({"sentence": [f"{text} is vast here."], "target": "vast", "gold": [["big"]]})
    dataset = {"path": frame, "language": "en", "name": text.replace("\u2028", "")}
    scores = lexgrid.run({"grid": {"dataset": dataset, "model": echo}})
    assert scores["dataset"].tolist() == [dataset["name"]]
    assert [(one.before, one.offset, one.after) for one in seen] == [(f"{text} is ", len(text) + 4, " here.")]


def test_frames_in_any_layout_are_the_same_dataset(halls):
    votes = [[word for word, count in gold.items() for _ in range(count)] for gold in halls["gold"]]
    wide = pd.concat([halls.drop(columns="gold"), pd.DataFrame(votes).add_prefix("gold ")], axis="columns")
    layouts = [halls, halls.assign(gold=votes), wide, halls.rename(columns=str.upper).iloc[:, ::-1]]
    layouts += [halls.set_axis(range(112, 100, -1)), halls.assign(offset=None), halls.convert_dtypes()]
    layouts += [halls.set_index(["sentence", "target"]), halls.assign(weight=float("inf"))]
    lists = halls[["sentence", "target"]].assign(predictions=[["huge", "big"]] * 12)
    runs = [lexgrid.run({"grid": {"dataset": frame, "model": lists}}) for frame in layouts]
    assert {(run["run_id"].item(), run["ACC@1"].item()) for run in runs} == {(runs[0]["run_id"].item(), 8 / 12)}


def test_a_mistake_is_an_error_that_names_no_temporary_file(grid, halls):
    with pytest.raises(lexgrid.Error, match=r"^the experiment: .*'vot'.*vote"):
        lexgrid.run(grid(ranker="vot"))
    with pytest.raises(TypeError, match=r"\['context'\] cannot hold a function"):
        lexgrid.run(grid(context=backwards))
    with pytest.raises(ValueError, match="needs one language"):
        lexgrid.run(grid(dataset=halls.drop(columns="language")))
    with pytest.raises(lexgrid.Error, match=r"frame-\w+, row 3"):
        lexgrid.run(grid(dataset=halls.assign(target=["vast", "vast", "", *["vast"] * 9])))


def test_a_failed_cell_leaves_the_scores_of_the_others(grid):
    with pytest.raises(lexgrid.CellsFailed, match="missing.txt") as failure:
        lexgrid.run(grid(ranker=[huge_first, {"frequency": {"list": "missing.txt"}}]))
    assert failure.value.scores["ACC@1"].fillna(-1).tolist() == [8 / 12, -1]
    assert failure.value.scores["marks"].tolist() == ["", "failed"]


def test_a_limit_is_marked(grid):
    assert lexgrid.run(grid(), limit=3)["marks"].tolist() == ["partial"]


def test_progress_shows_unless_it_is_quiet(grid, capsys):
    lexgrid.run(grid())
    assert "left: " in capsys.readouterr().err
    lexgrid.run(grid(), quiet=True)
    assert capsys.readouterr().err == ""


def test_an_interrupt_stops_the_program(grid):
    os.mkfifo("never")
    Path("stuck.sh").write_text(f"echo $PPID > lexgrid.pid; kill -INT {os.getpid()}; read -r line < never\n")
    # A shell has its background jobs ignore the signal.
    signal.signal(signal.SIGINT, signal.default_int_handler)
    with pytest.raises(KeyboardInterrupt):
        lexgrid.run(grid(ranker={"program": {"script": "stuck.sh", "interpreter": "sh"}}))
    with pytest.raises(ProcessLookupError):
        os.kill(int(Path("lexgrid.pid").read_text()), 0)
    assert lexgrid.run(grid(ranker=huge_first))["ACC@1"].tolist() == [8 / 12]


def test_a_missing_program_says_what_to_do(monkeypatch):
    monkeypatch.delenv("LEXGRID_PROGRAM")
    monkeypatch.setenv("PATH", "")
    with pytest.raises(lexgrid.Error, match="make install"):
        lexgrid.dataset("sample")


def test_runs_on_one_frame_do_not_supersede_those_on_another(halls):
    for part in (halls[:4], halls[4:]):
        lexgrid.run({"grid": {"dataset": part, "model": lexgrid.function(lambda instance: ["huge"], version=1)}})
    assert lexgrid.scores()["ACC@1"].tolist() == [1, 0.5]


def test_a_dict_can_include_a_shipped_experiment():
    scores = lexgrid.run({"include": "quickstart", "paired": [{"model": lambda instance: ["start"]}]})
    assert scores[["dataset", "ACC@1"]].to_numpy().tolist() == [["sample", 1 / 30]]
