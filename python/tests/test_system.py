import lexgrid
import pandas as pd
import pytest


def test_a_model_loads_once_and_answers_as_a_run_does(hub_model, capsys):
    hub_model("google-bert/bert-base-uncased")
    experiment = {"grid": {"dataset": "sample", "model": "google-bert/bert-base-uncased"}}
    rows = lexgrid.dataset("sample").head(3)
    with lexgrid.load(experiment, count=5) as system:
        one_by_one = [system(row.sentence, row.target) for row in rows.itertuples()]
        assert system.simplify(rows) == one_by_one
    assert capsys.readouterr().err.count("loading model") == 1
    stored = lexgrid.predictions(lexgrid.run(experiment, limit=3))["predictions"]
    assert [words[:5] for words in stored] == one_by_one


def test_each_call_asks_a_function_anew():
    words = ["big"]
    with lexgrid.load({"grid": {"model": lambda instance: words}}) as system:
        assert system("A vast hall.", "vast") == ["big"]
        words[0] = "huge"
        assert system.simplify([("A vast hall.", "vast")] * 2) == [["huge"], ["huge"]]


def test_an_offset_chooses_the_occurrence():
    with lexgrid.load({"grid": {"model": lambda instance: instance.after.split()[:1]}}) as system:
        sentence = "Él saw vast fields and vast seas"
        assert system.simplify(pd.DataFrame({"Sentence": sentence, "Target": "vast", "Offset": [23, None]})) == [
            ["seas"],
            ["fields"],
        ]


def test_it_goes_on_after_a_bad_row_and_after_an_exception():
    with lexgrid.load({"grid": {"model": lambda instance: [{"vast": "big"}[instance.target]]}}) as system:
        with pytest.raises(lexgrid.Error, match="row 1"):
            system("A vast hall.", "")
        with pytest.raises(KeyError, match="hall"):
            system("A vast hall.", "hall")
        assert system("A vast hall.", "vast") == ["big"]


def test_several_cells_are_refused_at_once():
    with pytest.raises(lexgrid.Error, match="cell"):
        lexgrid.load({"grid": {"model": lambda instance: [], "ranker": ["vote", "borda"]}})


def test_rows_of_another_language_are_refused():
    rows = [{"sentence": "Una sala vasta.", "target": "vasta", "language": "Spanish"}]
    experiment = {"grid": {"model": lambda instance: [instance.language]}}
    with lexgrid.load(experiment) as system, pytest.raises(lexgrid.Error, match="loaded for en"):
        system.simplify(rows)
    with lexgrid.load(experiment, language="es") as system:
        assert system.simplify(rows) == [["es"]]


def test_a_function_that_calls_its_own_system_fails_instead_of_waiting():
    system = lexgrid.load({"grid": {"model": lambda instance: system(instance.sentence, instance.target)}})
    with system, pytest.raises(lexgrid.Error, match="cannot call the system"):
        system("A vast hall.", "vast")
