import time

import pytest
from hypothesis import given
from hypothesis import strategies as st
from support import SAMPLE

from propspan.cli.main import main
from propspan.core.document import Span
from propspan.core.ranges import merged
from propspan.data.corpora.articles import read_ptc
from propspan.data.sources.fetch import download_source
from propspan.labels import read_spans
from propspan.reporting.analysis.errors import (
    best_fits,
    confusion,
    covered_shares,
    missed_partly_fully,
)

GOLD = {"1": [Span(0, 10, "A"), Span(20, 40, "B"), Span(50, 60, "B")], "2": [Span(0, 4, "B")]}
FOUND = {
    "1": [Span(0, 6), Span(4, 10), Span(20, 28), Span(30, 38), Span(59, 70)],
    "3": [Span(0, 1)],
}


def test_coverage_counts_each_character_once():
    assert covered_shares(FOUND, GOLD) == {"B": [0.8, 0.1, 0], "A": [1]}
    assert covered_shares(FOUND, GOLD, max)["B"] == [0.4, 0.1, 0]
    assert missed_partly_fully([0, 0.149, 0.15, 0.749, 0.75, 1]) == (2, 2, 2)


def spans(longest):
    extents = st.tuples(st.integers(0, 80), st.integers(1, longest))
    return st.lists(extents.map(lambda each: Span(each[0], sum(each))), min_size=1, max_size=40)


@pytest.mark.parametrize("combine", [sum, max])
@given(spans(3), spans(80))
def test_coverage_equals_its_definition(combine, found, gold):
    expected = [
        combine(len({*range(*each)} & {*range(span.start, span.end)}) for each in merged(found))
        / (span.end - span.start)
        for span in gold
    ]
    assert covered_shares({"1": found}, {"1": gold}, combine) == {"Any": expected}


def test_one_huge_article_does_not_take_quadratic_time():
    short = {"1": [Span(start, start + 2) for start in range(0, 60_000, 3)]}
    nested = {"1": [Span(0, span.end) for span in short["1"]]}
    began = time.process_time()
    assert covered_shares(short, nested, max)["Any"][-1] == 2 / 59_999
    assert set(best_fits(short, short)) == {1}
    assert time.process_time() - began < 5


def test_each_merged_prediction_has_one_best_fit():
    assert best_fits(FOUND, GOLD) == [1, 0.4, 0.4, 0.05, 0]


def test_the_truth_comes_first_and_the_order_of_a_span_s_labels_is_no_confusion():
    gold = {"1": [Span(0, 5, "A"), Span(0, 5, "B"), Span(7, 9, "A")]}
    classified = {"1": [Span(7, 9, "C"), Span(0, 5, "B"), Span(0, 5, "C")]}
    assert confusion(classified, gold) == {("B", "B"): 1, ("A", "C"): 2}


def test_the_command_analyses_any_prediction_file(tmp_path, capsys):
    gold = SAMPLE / "ptc" / "dev-task-flc-tc.labels"
    rows = gold.read_text().splitlines()
    (mine := tmp_path / "mine.tsv").write_text("\n".join(rows[1:]))
    output = tmp_path / "errors"
    assert main(["errors", "si", str(mine), str(gold), "-o", str(output)]) == 0
    assert f"| All | {len(rows)} | 1 | 0 | {len(rows) - 1} |" in (output / "found.md").read_text()
    assert "<svg" in (output / "coverage.svg").read_text()

    assert main(["errors", "tc", str(mine), str(gold), "-o", str(output)]) == 1
    assert "1 missing" in capsys.readouterr().err
    assert main(["errors", "tc", str(gold), str(gold), "-o", str(output)]) == 0
    assert "<svg" in (output / "confusion.svg").read_text()


def test_a_label_stays_text_in_tables_and_figures(tmp_path):
    (file := tmp_path / "gold.tsv").write_text("1\t=$a|$_<b>\t0\t5\n")
    assert main(["errors", "tc", str(file), str(file), "-o", str(tmp_path)]) == 0
    assert r"| =\$a\|\$ \<b\> | 1 |" in (tmp_path / "confusion.md").read_text()
    assert (tmp_path / "confusion.csv").read_text().count("'=$a") == 2


# Table 5 of Basseto et al., as published: missed, partly found and fully found.
PUBLISHED = {
    "Loaded_Language": (51, 23, 251),
    "Name_Calling,Labeling": (35, 18, 130),
    "Repetition": (56, 3, 86),
    "Flag-Waving": (18, 19, 50),
    "Exaggeration,Minimisation": (28, 12, 28),
    "Doubt": (42, 18, 6),
    "Appeal_to_fear-prejudice": (9, 17, 18),
    "Slogans": (10, 4, 26),
    "Whataboutism,Straw_Men,Red_Herring": (17, 8, 4),
    "Appeal_to_Authority": (7, 1, 6),
    "Bandwagon,Reductio_ad_hitlerum": (4, 1, 0),
    "Causal_Oversimplification": (13, 4, 1),
    "Thought-terminating_Cliches": (9, 3, 5),
}


def test_their_stored_output_gives_their_tables(mirror, scorer_references, tmp_path):
    download_source(tmp_path, "ptc")
    gold = {document.id: document.spans for document in read_ptc(tmp_path, 0.1).evaluation}
    theirs = read_spans(scorer_references / "si-ptc-dev-basseto.tsv")
    shares = covered_shares(theirs, gold, max)
    assert {name: missed_partly_fully(shares[name]) for name in PUBLISHED} == PUBLISHED

    fits = best_fits(theirs, gold)
    levels = [sum(fit >= least for fit in fits) / len(fits) for least in (1, 0.5, 0.25, 1e-9)]
    assert levels == pytest.approx([0.041, 0.205, 0.301, 0.397], abs=0.0125)
