import json
from random import Random

import pytest

from propspan.cli.main import main

TECHNIQUES = ["Doubt", "Slogans", "Repetition"]


@pytest.fixture
def run(tmp_path, capsys):
    def run(command, task, *files, status=0):
        paths = [tmp_path / f"{number}.tsv" for number in range(len(files))]
        for path, rows in zip(paths, files, strict=True):
            path.write_text("".join("\t".join(map(str, row)) + "\n" for row in rows))
        assert main([command, task, *map(str, paths), "--json"]) == status
        output = capsys.readouterr()
        return output.err if status else json.loads(output.out)

    return run


def random_rows(task, seed):
    random, places = Random(seed), [(a, n) for a in range(1, 16) for n in range(1, 5)]
    if task == "slc":
        return [(a, n, random.choice(["propaganda", "non-propaganda"])) for a, n in places]
    if task == "tc":
        return [(a, random.choice(TECHNIQUES), 20 * n, 20 * n + 9) for a, n in places]
    starts = ((a, random.randrange(60)) for a, _ in random.sample(places, 25))
    return [(a, random.choice(TECHNIQUES), start, start + 25) for a, start in starts]


def hits(articles, of=100):
    """One span in each article, which is right in those that are named."""
    return [(a, 0, 5) if a in articles else (a, 10, 15) for a in range(1, of + 1)]


@pytest.mark.parametrize("task", ["si", "tc", "flc", "slc"])
def test_both_scores_are_those_of_the_score_command(run, task):
    first, second, gold = (random_rows(task, seed) for seed in range(3))
    compared = run("compare", task, first, second, gold)
    assert set(compared) == ({"f1", "iou_f1", "char_f1"} if task == "si" else {"f1", "macro_f1"})
    for name, rows in (("first", first), ("second", second)):
        scores = run("score", task, rows, gold)
        for metric, difference in compared.items():
            assert difference[name] == pytest.approx(scores[metric])


def test_the_interval_is_binomial_in_the_articles_on_which_they_differ(run):
    # 10 of 100 articles differ, and the 95% range of Binomial(100, 0.1) is 5 to 16.
    first, second, gold = (hits(range(1, last + 1)) for last in (60, 50, 100))
    expected = {"first": 0.6, "second": 0.5, "low": 0.05, "high": 0.16}
    assert run("compare", "si", first, second, gold)["f1"] == pytest.approx(expected, abs=0.011)


def test_the_same_gap_tells_nothing_if_they_are_right_on_other_articles(run):
    found = run("compare", "si", hits(range(1, 56)), hits(range(56, 101)), hits(range(101)))["f1"]
    assert found["low"] < 0 < found["high"]


def test_too_few_articles_are_refused(run):
    rows = hits(range(10), of=3)
    assert "at least 10 articles" in run("compare", "si", rows, rows, rows, status=1)


def test_a_file_that_lacks_gold_rows_is_named(run):
    gold = random_rows("tc", 0)
    message = run("compare", "tc", gold, gold[1:], gold, status=1)
    assert "1.tsv" in message and "1 missing" in message
