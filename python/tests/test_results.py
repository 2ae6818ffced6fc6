from pathlib import Path

import lexgrid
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
