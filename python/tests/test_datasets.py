import csv
import math

import lexgrid
import pytest


def test_lists_in_memory_have_the_leaderboards_scores(public_data):
    with (public_data / "tsar2022/TSAR2022_test_results_extended_en.csv").open() as file:
        published = next(row for row in csv.reader(file) if row[0] == "UniHD" and row[2] == "1")
    lines = (public_data / "predictions/tsar2022_test_en_UniHD_1.tsv").read_text().splitlines()
    answers = {(cells[0].strip(), cells[1]): cells[2:] for cells in (line.split("\t") for line in lines)}
    gold = lexgrid.dataset("tsar2022-en-test")
    lists = [answers[instance] for instance in zip(gold["sentence"], gold["target"], strict=True)]

    scores = lexgrid.evaluate(lists, "tsar2022-en-test", metrics="all")
    floored = sorted(math.floor(score * 10000) / 10000 for score in scores)
    assert floored == sorted(map(float, published[3:]))
    assert lexgrid.evaluate(lists, gold, metrics="all").equals(scores)
    assert lexgrid.evaluate(lists, gold["gold"], targets=gold["target"], metrics="all").equals(scores)


@pytest.mark.parametrize("name", ["mlsp2024-es-trial", "lexmturk", "benchls", "swords-dev"])
def test_lists_in_memory_score_as_a_run_does(public_data, name):
    data = lexgrid.dataset(name)
    lists = [["thing", target, *gold][:6] for target, gold in zip(data["target"], data["gold"], strict=True)]
    answers = dict(zip(zip(data["sentence"], data["offset"].fillna(-1), strict=True), lists, strict=True))
    lists = [answers[place] for place in zip(data["sentence"], data["offset"].fillna(-1), strict=True)]
    metric = "Lenient-F@10" if name == "swords-dev" else "MAP@3"
    experiment = {"grid": {"dataset": name, "model": lambda one: answers[one.sentence, one.offset], "filter": "none"}}
    assert lexgrid.evaluate(lists, name, metrics=metric)[metric] == lexgrid.run(experiment)[metric].item()


def test_part_of_a_benchmark_is_scored_by_that_benchmarks_rule(public_data):
    metric = "Accuracy@1@top1"
    part = lexgrid.dataset("mlsp2024-en-trial")[:15]
    answers = dict(zip(zip(part["sentence"], part["target"], strict=True), map(list, part["gold"]), strict=True))
    grid = {"dataset": "mlsp2024-en-trial", "model": lambda one: answers[one.sentence, one.target]}
    right = lexgrid.run({"grid": grid}, limit=15)[metric].item()
    assert right < lexgrid.evaluate(answers.values(), part, scoring="tsar")[metric]
    assert lexgrid.evaluate(answers.values(), part)[metric] == right
    assert lexgrid.run({"grid": grid | {"dataset": part}})[metric].item() == right
    with pytest.raises(ValueError, match="name the dataset instead"):
        lexgrid.run({"grid": grid | {"dataset": lexgrid.dataset("ls07-trial")}})


def test_every_string_of_a_list_is_one_word():
    def map_at_3(words):
        return lexgrid.evaluate([words], [["big", "n/a, really"]], targets=["vast"])["MAP@3"]

    assert map_at_3([".", "?", "big"]) == pytest.approx(1 / 9)
    assert map_at_3(["null", "big"]) == pytest.approx(1 / 6)
    assert map_at_3(["n/a, really"]) == pytest.approx(1 / 3)
    assert map_at_3(["vast", "big"]) == pytest.approx(1 / 3)
    assert map_at_3([]) == 0


def test_lists_that_do_not_fit_the_gold_are_refused():
    with pytest.raises(ValueError, match="1 lists of predictions for the 30 instances"):
        lexgrid.evaluate([["big"]], "sample")
    with pytest.raises(TypeError, match="must be a list of words"):
        lexgrid.evaluate(["big"], [["big"]], targets=["vast"])
    with pytest.raises(ValueError, match="needs targets="):
        lexgrid.evaluate([["big"]], [["big"]])
