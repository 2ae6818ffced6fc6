from pathlib import Path

import lexgrid
import pandas as pd
import pytest
from scipy.stats import binomtest


def huge_first(instance, words):
    return sorted(words, key=lambda word: word != "huge")


@pytest.fixture
def scores(grid):
    return lexgrid.run(grid(ranker=["model_order", huge_first]), db="runs.db")


def test_predictions_have_the_gold_and_add_up_to_the_scores(scores):
    predictions = lexgrid.predictions(scores)
    assert predictions.groupby("system")["MAP@3"].mean().to_dict() == pytest.approx(scores["MAP@3"].to_dict())
    last = predictions.iloc[-1]
    assert (last["system"], last["instance"], last["sentence"]) == ("huge_first", 12, "Hall 11 is vast.")
    assert (last["gold"], last["predictions"]) == ({"wide": 2, "big": 1}, ["huge", "tiny", "big", "enormous"])


def test_features_keep_words_that_a_csv_reader_would_lose(grid):
    words = ["null", "NA", "-ish", "=big", "007", "huge"]
    experiment = grid(model=lambda instance: words, ranker={"weighted": {"weights": {"third": 1}}})
    experiment["features"] = {"third": lambda instance, given: [1 / 3 if word == "huge" else None for word in given]}
    first = lexgrid.features(lexgrid.run(experiment)).query("instance == 1")
    by_word = first.set_index("word").loc[words]
    assert by_word["votes"].tolist() == [0, 0, 0, 0, 0, 2]
    assert by_word["third"].fillna(-1).tolist() == pytest.approx([-1, -1, -1, -1, -1, 1 / 3])


def test_a_comparison_has_the_exact_sign_tests_p_value(scores):
    row = lexgrid.compare(scores, "model_order", metrics="ACC@1", resamples=100_000).iloc[1]
    assert (row["system"], row["wins"], row["ties"], row["losses"]) == ("huge_first", 8, 4, 0)
    assert row["difference"] == pytest.approx(8 / 12)
    assert row["p"] == pytest.approx(binomtest(8, 8).pvalue, abs=0.0012)
    assert row["significant"]


def test_a_table_has_the_frames_rows_and_its_marks(scores):
    table = lexgrid.table(scores, metrics=["ACC@1"], baseline="model_order")
    assert "0.6666*" in repr(table)
    assert "**0.6666**\\*" in table._repr_markdown_()
    table.save("table.tex")
    assert "\\begin{tabular}" in Path("table.tex").read_text()
    assert "0.6666" not in repr(lexgrid.table(scores.loc[["model_order"]], metrics="ACC@1"))


def test_a_plot_shows_as_svg_and_saves_as_pdf(scores):
    plot = lexgrid.plot(scores, "intervals")
    assert "huge_first" in plot._repr_svg_()
    assert "ACC@1" in plot.caption
    plot.save("plot.pdf")
    assert Path("plot.pdf").read_bytes().startswith(b"%PDF")


def test_a_frame_keeps_its_own_runs_after_later_ones(grid):
    words = ["huge"]
    experiment = grid(model=lambda instance: words)
    first = lexgrid.run(experiment)
    words[0] = "tiny"
    lexgrid.run(experiment)
    assert lexgrid.scores(first, metrics="Potential@7")["Potential@7"].tolist() == [8 / 12]
    assert lexgrid.scores()["ACC@1"].tolist() == [0]


def test_a_frame_is_never_looked_up_in_another_database(scores, grid):
    lexgrid.run(grid(ranker=["vote", "borda"]))
    scores.attrs.clear()
    with pytest.raises(lexgrid.Error, match="does not have the run"):
        lexgrid.table(scores)


def test_joined_frames_keep_their_systems_apart(grid):
    joined = pd.concat([lexgrid.run(grid(ranker=ranker)) for ranker in ("model_order", huge_first)])
    means = lexgrid.predictions(joined).groupby("system")["ACC@1"].mean()
    assert means.to_dict() == pytest.approx({"model_order": 0, "huge_first": 8 / 12})
    with pytest.raises(ValueError, match="not the label of one row"):
        lexgrid.compare(joined, "fixed")
    numbered = lexgrid.compare(joined.reset_index(drop=True), 1, metrics="ACC@1").dropna(subset="difference")
    assert numbered.set_index("system")["difference"].to_dict() == pytest.approx({0: -8 / 12})


def test_a_baseline_is_found_on_each_dataset(grid, halls):
    datasets = [{"path": halls[:4], "name": "first"}, {"path": halls[4:], "name": "rest"}]
    scores = lexgrid.run(grid(dataset=datasets, ranker=["model_order", huge_first]))
    tests = lexgrid.compare(scores, "model_order", metrics="ACC@1").dropna(subset="difference")
    assert tests.set_index("system")["difference"].to_dict() == {"first, huge_first": 1, "rest, huge_first": 0.5}
    assert repr(lexgrid.table(scores, baseline="model_order")).count("baseline [1]") == 2


def test_other_metrics_keep_the_frames_order_and_labels(scores):
    assert lexgrid.scores(scores[::-1], metrics=pd.Index(["MAP@15"])).index.tolist() == ["huge_first", "model_order"]
    assert lexgrid.scores(scores[1:], metrics="ACC@1")["ACC@1"].to_dict() == {"huge_first": 8 / 12}
    with pytest.raises(lexgrid.Error, match="MAP@15 is not stored"):
        lexgrid.predictions(scores, metrics="MAP@15")


def test_a_table_is_never_saved_other_than_it_was_shown(grid):
    lexgrid.run(grid())
    table = lexgrid.table()
    lexgrid.run(grid(ranker=huge_first))
    with pytest.raises(lexgrid.Error, match="have changed"):
        table.save("table.tex")
