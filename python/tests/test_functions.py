import functools
import random
import traceback
from collections import Counter

import lexgrid
import numpy as np
import pandas as pd
import pytest


def words_of(scores):
    """Returns each run's words for the first instance."""
    predictions = lexgrid.predictions(scores)
    return predictions[predictions["instance"] == 1]["predictions"].tolist()


def shortness(instance, words):
    return [-len(word) for word in words]


def test_a_function_serves_in_each_role(grid):
    def scored(instance):
        return {"tiny": 0.1, "enormous": 0.5, "huge": 0.3, "big": 0.2}

    def without_big(instance, words):
        return {word for word in words if word != "big"}

    def least_likely_first(instance, words):
        return sorted(words, key=lambda word: word.scores["score"])

    by_length = {"weighted": {"weights": {"short": 1}}}
    rankers = ["model_order", by_length, least_likely_first, {least_likely_first: {"top": 2}}]
    scores = lexgrid.run(grid(model=scored, filter=without_big, ranker=rankers) | {"features": {"short": shortness}})
    assert words_of(scores) == [
        ["enormous", "huge", "tiny"],
        ["huge", "tiny", "enormous"],
        ["tiny", "huge", "enormous"],
        ["huge", "enormous", "tiny"],
    ]


def test_functions_of_one_name_stay_apart(grid):
    scores = lexgrid.run(grid(ranker=[lambda instance, words, n=n: words[n:] for n in (1, 2)]))
    assert scores.index.tolist() == ["lambda", "lambda_2"]
    assert words_of(scores) == [["huge", "big", "enormous"], ["big", "enormous"]]


@pytest.mark.parametrize("role", ["model", "filter", "feature", "ranker"])
def test_without_a_version_a_change_in_what_it_reads_counts_at_once(grid, role):
    favourite = ["big"]
    calls = {
        "model": lambda instance: favourite,
        "filter": lambda instance, words: favourite[:] if favourite[0] in words else [],
        "feature": lambda instance, words: [word in favourite for word in words],
    }
    call = calls.get(role, calls["filter"])
    # The generator has a version too, so that only the function under test can make the run a new one.
    experiment = grid(**{"model": lexgrid.function(lambda instance: ["tiny", "huge", "big"], version=1)})
    if role == "feature":
        experiment["features"] = {"mine": call}
        experiment["grid"]["ranker"] = {"weighted": {"weights": {"mine": 1}}}
    else:
        experiment["grid"][role] = call
    assert words_of(lexgrid.run(experiment))[0][0] == "big"
    favourite[0] = "huge"
    assert words_of(lexgrid.run(experiment))[0][0] == "huge"


def test_a_learned_ranker_is_trained_again_on_a_feature_without_a_version(halls, grid):
    sign = [1]
    training = halls.assign(sentence=[f"Field {letter} looks so vast today." for letter in "abcdefghijkl"])
    training.assign(gold=[["huge"]] * 12).to_json("train.jsonl", orient="records", lines=True)
    learned = {"train_on": "none", "train_file": "train.jsonl", "features": "mine", "folds": 0, "eta": 1}
    experiment = grid(model=lexgrid.function(lambda instance: ["tiny", "huge"], version=1), ranker={"learned": learned})
    experiment["features"] = {"mine": lambda instance, words: [sign[0] * (word == "huge") for word in words]}
    assert words_of(lexgrid.run(experiment)) == [["huge", "tiny"]]
    sign[0] = -1
    assert words_of(lexgrid.run(experiment)) == [["huge", "tiny"]]


def test_with_a_version_answers_are_kept_until_it_or_the_code_changes(grid):
    calls = []

    def counted(word):
        def generate(instance):
            calls.append(instance)
            return [word]

        return generate

    def calls_for(word, version, db):
        calls.clear()
        assert words_of(lexgrid.run(grid(model=lexgrid.function(counted(word), version=version)), db=db)) == [[word]]
        return len(calls)

    assert calls_for("big", 1, "a.db") == 12
    assert calls_for("big", 1, "b.db") == 0
    assert calls_for("big", 2, "b.db") == 12
    assert calls_for("huge", 2, "b.db") == 12


def wrapped(count):
    def words(instance):
        return ["big", "huge"]

    @functools.wraps(words)
    def wrapper(instance):
        return words(instance)[count:]

    return wrapper


def skipping(instance, count):
    return ["big", "huge"][count:]


class Skipper:
    def __init__(self, count):
        self.settings = {"count": count}

    def __call__(self, instance):
        return self.words()

    def words(self):
        return ["big", "huge"][self.settings["count"] :]


def edited(count):
    methods = [lambda self: ["big", "huge"], lambda self: ["huge"]]
    return type("Edited", (), {"__call__": Skipper.__call__, "words": methods[count]})()


@pytest.mark.parametrize(
    "make",
    [
        wrapped,
        Skipper,
        edited,
        lambda count: Skipper(count).__call__,
        lambda count: functools.partial(skipping, count=np.int64(count)),
        lambda count: lambda instance, words=["big", "huge"][count:]: words,
    ],
)
def test_one_version_never_covers_two_settings_or_two_bodies(grid, make):
    runs = [lexgrid.run(grid(model=lexgrid.function(make(count), version=1))) for count in (0, 1, 0)]
    assert [words_of(run)[0][0] for run in runs] == ["big", "huge", "big"]
    assert runs[2]["run_id"].item() == runs[0]["run_id"].item()


def test_versioned_functions_that_cannot_be_told_apart_are_refused(grid):
    models = [functools.partial(lambda instance, words: words, words=np.array([word])) for word in ("big", "huge")]
    with pytest.raises(ValueError, match="give each its own name"):
        lexgrid.run(grid(model=[lexgrid.function(model, version=1) for model in models]))


def test_a_decorated_method_keeps_its_object_and_its_settings(grid):
    class Model:
        word = "huge"

        @lexgrid.function(batch=5)
        def generate(self, instances):
            return [[self.word]] * len(instances)

    scores = lexgrid.run(grid(model=lexgrid.function(Model().generate, name="Mine")))
    assert scores["ACC@1"].to_dict() == {"Mine": 8 / 12}


def test_scores_by_word_keep_the_best_of_a_repeated_word_and_need_words(grid):
    repeated = pd.Series([0.9, 0.5, 0.1], index=["huge", "tiny", "huge"])
    assert words_of(lexgrid.run(grid(model=lambda instance: repeated))) == [["huge", "tiny"]]
    experiment = grid(ranker={"weighted": {"weights": {"mine": 1}}})
    with pytest.raises(ValueError, match="0 where a word should be"):
        lexgrid.run(experiment | {"features": {"mine": lambda instance, words: dict.fromkeys(range(len(words)), 1)}})


@pytest.mark.parametrize("seed", range(4))
def test_batches_change_no_answer_and_repeat_no_request(halls, seed):
    draw = random.Random(seed)
    vocabulary = ["tiny", "huge", "big", "wide", "enormous", "vast", "broad"]
    lists = {sentence: draw.sample(vocabulary, draw.randrange(8)) for sentence in halls["sentence"]}
    methods = {
        "model": lambda instance: lists[instance.sentence],
        "filter": lambda instance, words: [word for word in words if word != "broad"],
        "feature": shortness,
        "ranker": lambda instance, words: words[::-1],
    }
    sizes = {role: draw.randrange(2, 15) for role in methods}
    calls = {role: [] for role in methods}

    def in_batches(role):
        def call(*columns):
            calls[role].append([repr(row) for row in zip(*columns, strict=True)])
            return list(map(methods[role], *columns))

        return lexgrid.function(call, name=role, batch=sizes[role])

    def run(made):
        chain = [[{"weighted": {"weights": {"mine": 1}}}, made["ranker"]]]
        axes = {"dataset": halls, "model": made["model"], "filter": made["filter"], "ranker": chain}
        scores = lexgrid.run({"features": {"mine": made["feature"]}, "grid": axes})
        return lexgrid.predictions(scores).drop(columns="system").to_dict()

    assert run({role: in_batches(role) for role in methods}) == run(methods)
    for role, batches in calls.items():
        assert 1 < max(map(len, batches)) <= sizes[role]
        assert max(Counter(request for batch in batches for request in batch).values()) == 1


class Private(Exception):
    pass


@pytest.mark.parametrize("raised", [Private("mine"), KeyboardInterrupt()])
def test_an_exception_arrives_as_itself_and_loses_no_finished_cell(grid, raised):
    def broken(instance, words):
        raise raised

    with pytest.raises(type(raised)) as caught:
        lexgrid.run(grid(ranker=["model_order", broken]))
    assert caught.value is raised
    assert traceback.extract_tb(caught.tb)[-1].name == "broken"
    assert lexgrid.scores()["ranker"].tolist() == ["model_order"]


@pytest.mark.parametrize(
    ("role", "call", "message"),
    [
        ("model", lambda instance: "big", "'big' instead of a list of words"),
        ("model", lambda instance: {"big", "huge"}, "instead of a list of words"),
        ("model", lambda instance: [("big", 1)], "where a word should be"),
        ("model", lexgrid.function(lambda instances: [["big"]], batch=5), "1 answers for 5 instances"),
        ("ranker", lambda instance, words: words.sort(), "None instead of a list"),
        ("ranker", lambda instance, words: ["new"], "none of the words that it was given"),
        ("filter", lambda instance, words: [True for word in words], "True where a word should be"),
    ],
)
def test_a_wrong_answer_is_refused_with_its_instance(grid, role, call, message):
    with pytest.raises(ValueError, match=f"{message}.*Hall 0 is vast"):
        lexgrid.run(grid(**{role: call}))


def test_a_function_may_itself_run_lexgrid(grid):
    def nested(instance):
        return [lexgrid.dataset("sample")["target"][0]]

    assert words_of(lexgrid.run(grid(model=nested), limit=1)) == [["commence"]]
