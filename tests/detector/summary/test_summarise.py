import gc
import json
import random
import tracemalloc
from dataclasses import replace

import pytest
from support.summaries import DOUBT, LOADED, MODEL, marked, newspapers, result, save

from propspan import UserError, summarise
from propspan.detector.outputs.filters import without_quoted
from propspan.detector.summary import census

MONTHLY = {"by": "outlet", "date_column": "published", "passages": True}


def picked(summary, *columns, technique="all"):
    rows = (row for row in summary.rows() if row["technique"] == technique)
    return [tuple(row[column] for column in columns) for row in rows]


def everything(summary):
    tables = (t for group in summary.groups for t in (group.overall, *group.periods.values()))
    return list(summary.rows()), [(t.rate(), t.excerpts) for t in tables], summary.techniques


def test_rates_with_and_without_quotations_and_small_groups_last():
    summary = summarise(newspapers(), "outlet")
    columns = ("outlet", "articles", "words", "spans", "per_1000_words", "unquoted_per_1000_words")
    assert picked(summary, *columns) == [
        ("Bugle", 12, 1200, 36, 30, 20),
        ("Ledger", 12, 1200, 24, 20, 0),
        ("Leaflet", 1, 100, 5, 50, 50),
    ]
    assert picked(summary, "spans", "unquoted_spans", technique=DOUBT) == [(12, 0), (0, 0), (0, 0)]
    assert [group.overall.too_small for group in summary.groups] == [False, False, True]
    assert summary.techniques == (LOADED, DOUBT)
    assert summary.notes == ()
    for row in summary.rows():
        assert row["low"] <= row["per_1000_words"] < row["high"]


def test_periods_are_in_order_and_missing_dates_are_counted():
    late = [result(date, outlet="Bugle", published=date) for date in ("soon", None)]
    summary = summarise([*late, *newspapers()], **MONTHLY)
    assert picked(summary, "period", "articles")[:4] == [
        *(("2024-01", 4), ("2024-02", 4), ("2024-03", 4), ("", 2))
    ]
    assert summary.groups[0].overall.articles == 14
    [note] = summary.notes
    assert "No month for 3 articles" in note
    assert "'soon'" in note


def test_order_sharding_and_ids_change_nothing(tmp_path):
    chance = random.Random(0)
    results = [
        result(
            number,
            *(marked(f"w{chance.random()}", chance.choice("ABC")) for _ in range(number % 5)),
            words=chance.randint(50, 500),
            outlet=number % 2,
            published=f"2024-0{number % 3 + 1}-01",
        )
        for number in range(600)
    ]
    expected = summarise(results, **MONTHLY)
    chance.shuffle(results)
    shards = [save(tmp_path / f"{number}.jsonl", results[number::3]) for number in range(3)]
    assert everything(summarise(shards, **MONTHLY)) == everything(expected)
    renamed = (replace(each, id=f"other.csv:{line}") for line, each in enumerate(results))
    assert list(summarise(renamed, **MONTHLY).rows()) == list(expected.rows())


def test_a_group_s_interval_depends_on_no_other_group_and_no_period():
    alone = summarise(each for each in newspapers() if each.fields["outlet"] == "Ledger")
    among = summarise(newspapers(), **MONTHLY)
    assert alone.groups[0].overall.rate() == among.groups[1].overall.rate()


def test_an_article_given_twice_counts_once():
    twice = summarise([*newspapers(), *newspapers()], **MONTHLY)
    assert everything(twice) == everything(summarise(newspapers(), **MONTHLY))
    assert "Left out 25 repeated articles" in twice.notes[0]


def test_of_two_runs_over_one_article_the_same_one_counts_in_either_order():
    first = result(1, marked(), marked("base", DOUBT))
    runs = [first, replace(first, spans=first.spans[1:])]
    assert list(summarise(runs).rows()) == list(summarise(runs[::-1]).rows())
    assert picked(summarise(runs), "articles") == [(1,)]


def test_copies_and_shared_ids_count_but_not_silently():
    results = [result(1, opening="A."), result(2, opening="A."), result(2, opening="B.")]
    summary = summarise(results)
    assert picked(summary, "articles") == [(3,)]
    assert "1 article with the same text" in summary.notes[0]
    assert "1 article with the same id" in summary.notes[1]


def test_one_wire_story_counts_for_each_outlet_that_ran_it():
    summary = summarise([result(1, outlet="A"), result(1, outlet="B")], "outlet")
    assert (picked(summary, "articles"), summary.notes) == ([(1,), (1,)], ())


@pytest.mark.parametrize(
    ("other", "named"),
    [
        (replace(MODEL, threshold=0.6), "threshold 0.6"),
        (replace(MODEL, digest="fedcba"), "fedcba"),
        (None, "not recorded"),
    ],
)
def test_other_models_and_thresholds_are_not_pooled(other, named):
    with pytest.raises(UserError, match=f"(?s)threshold 0.3.*{named}.*not pooled"):
        summarise([result(1), result(2, model=other)])


def test_one_model_under_another_name_or_version_is_pooled():
    results = [result(1), result(2, model=replace(MODEL, name="copy", version="2"))]
    assert picked(summarise(results), "articles") == [(2,)]


def test_languages_are_never_pooled_or_compared_silently():
    results = [result(1), result(2, language="ru"), result(3, language=None)]
    assert "pooled across languages (en, ru)" in summarise(results).notes[0]
    apart = summarise(results, "language")
    assert picked(apart, "language") == [("",), ("en",), ("ru",)]
    assert "differ in language" in apart.notes[0]
    assert summarise(results[::2]).notes == ()


def test_results_without_their_quoted_spans_are_refused(tmp_path):
    filtered = save(tmp_path / "filtered.jsonl", [without_quoted(result(2, marked()))])
    with pytest.raises(UserError, match="--skip-quoted left spans out"):
        summarise([filtered])


def test_one_value_in_several_spellings_is_one_group():
    years = [2024, 2024.0, " 2024 "]
    outlets = ["Caf\xe9 X", "Cafe\u0301 X", "Caf\xe9\xa0X "]
    results = [result(n, Year=years[n], outlet=outlets[n]) for n in range(3)]
    results += [result(3, Year=float("nan")), result(4, Year=None, outlet="")]
    summary = summarise(results, ["year", "outlet"])
    assert picked(summary, "year", "outlet", "articles") == [("", "", 2), ("2024", "Café X", 3)]
    assert summary.notes[0] == "Grouped 2 articles with no year apart."


def test_values_that_differ_in_case_are_one_group_under_the_commonest_spelling():
    names = ["BUGLE", "Bugle", "Bugle", "bugle"]
    summary = summarise([result(n, outlet=name) for n, name in enumerate(names)], "outlet")
    assert picked(summary, "outlet", "articles") == [("Bugle", 4)]
    assert "'BUGLE' and 'Bugle'" in summary.notes[0]


def test_a_group_of_empty_articles_has_no_rate():
    summary = summarise(result(1, words=0))
    assert picked(summary, "articles", "per_1000_words", "high") == [(1, None, None)]


def test_the_surest_passages_are_kept_in_their_sentences():
    bugle = summarise(newspapers(), **MONTHLY).groups[0]
    assert [each.text for each in bugle.overall.excerpts] == [
        *("so they say", "vile 11", "vile 10", "vile 9", "vile 8", "vile 7")
    ]
    best = bugle.periods["2024-01"].excerpts[1]
    assert (best.before, best.text, best.after, best.title) == ("So ", "vile 9", ".", "Story 9")


def test_a_passage_of_an_endless_sentence_is_cut():
    long = result(1, marked(around=("a " * 5000, " z" * 5000)))
    [excerpt] = summarise(long, passages=True).groups[0].overall.excerpts
    assert (excerpt.before, excerpt.after) == ("…" + "a " * 80, " z" * 80 + "…")


def test_results_of_the_first_release_give_what_they_can(tmp_path):
    span = {"start": 5, "end": 13, "text": "traitors", "technique": LOADED, "confidence": 0.8}
    sentence = {"start": 0, "end": 18, "text": "Stop traitors now!", "confidence": 0.9}
    old = {"spans": [span], "sentences": [sentence | {"propaganda": True}]}
    path = tmp_path / "old.jsonl"
    ids = ["news/bugle/1.txt", "news\\ledger\\1.txt"]
    path.write_text("".join(f"{json.dumps({'id': id} | old)}\n" for id in ids))
    summary = summarise(path, "folder", passages=True)
    assert picked(summary, "folder", "words", "spans", "unquoted_spans") == [
        *(("bugle", 3, 1, None), ("ledger", 3, 1, None))
    ]
    assert "name no model" in summary.notes[0]
    assert "no figures without quotations" in summary.notes[1]
    assert picked(summarise(path, "file"), "file") == [(str(path),)]
    with pytest.raises(UserError, match=r"no 'outlet' for --by\. They hold no columns"):
        summarise(path, "outlet")


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"by": "paper"}, "no 'paper' for --by. They have 'outlet', 'published', 'title'"),
        ({"period": "month"}, "no 'date' for --date-column"),
        ({"date_column": "outlet"}, "such as 'Bugle', tells the month"),
        ({"period": "decade"}, "must be one of day"),
        ({"by": "words"}, "two columns named 'words'"),
    ],
)
def test_a_wrong_choice_is_named(options, message):
    with pytest.raises(UserError, match=message):
        summarise(newspapers(), **options)


def test_no_results_are_an_error():
    with pytest.raises(UserError, match="no results"):
        summarise([])


def test_too_many_groups_are_refused_without_reading_on(monkeypatch):
    monkeypatch.setattr(census, "MOST_CELLS", 5)
    results = (result(number, key=number) for number in range(100))
    with pytest.raises(UserError, match="more than 5 groups"):
        summarise(results, "key")
    assert next(results).id == "6"


def test_memory_does_not_grow_with_the_articles():
    def held_after(articles):
        for number in range(articles):
            yield result(number, marked(f"vile {number}"), outlet="A", published="2024-01-01")
            if number in (500, articles - 1):
                gc.collect()  # or what other tests left in Python's free lists would count
                held.append(tracemalloc.get_traced_memory()[0])

    held = []
    tracemalloc.start()
    try:
        summarise(held_after(2000), **MONTHLY)
    finally:
        tracemalloc.stop()
    assert held[1] - held[0] < 100 * 1500  # Keeping each result would take 900 bytes.


@pytest.mark.parametrize(
    "sentences", [None, {}, "", [7], [{"start": 0}], [{"start": "0", "text": ""}]]
)
def test_a_line_that_is_no_result_is_named(tmp_path, sentences):
    path = save(tmp_path / "found.jsonl", [result(1)])
    with path.open("a") as out:
        print(json.dumps({"id": 2, "spans": [], "sentences": sentences}), file=out)
    with pytest.raises(UserError, match=r"found\.jsonl:2: .*sentence"):
        summarise(path)
