import csv

import pandas as pd
import pytest
from support.results import write_results

from propspan.reporting.formats import Estimate, Table, latex
from propspan.reporting.results import SCORE_COLUMNS, reported
from propspan.reporting.tables import write_tables

# Epoch 1 is the better one on validation data, and epoch 2 on the test split.
F1 = {
    ("validation", 1): [0.6, 0.6],
    ("validation", 2): [0.7, 0.4],
    ("test", 1): [0.5, 0.7],
    ("test", 2): [0.9, 0.9],
}


@pytest.fixture
def tables(tmp_path):
    rows = [
        ("fine-tuned-bert", "nlp4if", "slc", split, seed, epoch, "f1", value)
        for (split, epoch), values in F1.items()
        for seed, value in enumerate(values)
    ]
    write_tables(tmp_path, write_results(tmp_path, rows, departures=["Two seeds."]))
    return tmp_path


def test_a_row_shows_the_epoch_that_validation_chose_beside_the_published_figure(tables):
    text = (tables / "vorakitphan-2.md").read_text()
    [row] = [line for line in text.splitlines() if line.startswith("| Fine-tuned BERT | tiny")]
    assert row.startswith("| Fine-tuned BERT | tiny | nlp4if test | 2 | 1 | 0.600 ± 0.141 |")
    assert row.endswith("| 0.58 | 0.63 | 0.53 |")
    assert "| Fine-tuned BERT |  | ptc | 0 |  | not run |" in text
    assert "Two seeds." in text


def test_csv_holds_numbers(tables):
    with (tables / "vorakitphan-2.csv").open() as file:
        [row] = [row for row in csv.DictReader(file) if row["Split"] == "nlp4if test"]
    assert (row["Class F1"], row["Class F1 SD"], row["Published F1"]) == ("0.6", "0.1414", "0.58")


def test_latex_escapes_its_special_characters():
    text = latex(Table("R&D", [{"A_b": "50% ~ {x}", "F1": Estimate(0.5, 0.1)}], []))
    assert r"50\% \textasciitilde{} \{x\} & 0.500 $\pm$ 0.100 \\" in text
    assert r"A\_b" in text
    assert r"\caption{R\&D.}" in text


def test_a_row_can_name_its_epoch_and_shows_classes_with_their_published_figures(tmp_path):
    rows = [
        ("bert-crf", "nlp4if", "flc", split, 1, epoch, metric, epoch / 100)
        for split in ("validation", "test")
        for epoch in (5, 15)
        for metric in ("f1", "macro_f1", "f1/Appeal_to_fear-prejudice")
    ]
    write_tables(tmp_path, write_results(tmp_path, rows))
    text = (tmp_path / "vorakitphan-4.md").read_text()
    assert "CRF | tiny | nlp4if test | 1 | 5 | 0.050 | 0.050 | 0.13 | 0.050 (0.27) |" in text


def test_an_epoch_that_only_some_seeds_reached_is_not_reported():
    rows = [
        ("e", "c", "slc", split, seed, epoch, "f1", epoch / 10)
        for split in ("validation", "test")
        for seed, epoch in [(1, 1), (1, 2), (2, 1), (2, 2), (2, 3)]
    ]
    assert list(reported(pd.DataFrame(rows, columns=SCORE_COLUMNS)).epoch) == [2, 2]
