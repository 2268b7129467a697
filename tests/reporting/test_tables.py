import csv

import pandas as pd
import pytest
from support.results import seeds, write_results, write_study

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


def rows_of(path):
    """The rows of a table in Markdown, each by its headings."""
    lines = [line for line in path.read_text().splitlines() if line.startswith("|")]
    headings, _, *rows = ([cell.strip() for cell in line.split("|")[1:-1]] for line in lines)
    return [dict(zip(headings, row, strict=True)) for row in rows]


def overview_of(folder, runs):
    write_tables(folder, write_study(folder, runs))
    return folder / "overview.md"


def test_a_row_shows_the_epoch_that_validation_chose_and_names_what_ran(tables):
    on_nlp4if, on_ptc = (
        row for row in rows_of(tables / "vorakitphan-2.md") if "Fine-tuned" in row["System"]
    )
    assert on_nlp4if.items() >= {
        ("System", "Fine-tuned classifier"),
        ("Encoder", "tiny in place of bert-base-uncased"),
        ("Seeds", "2"),
        ("Epoch", "1"),
        ("Class F1", "0.600 ± 0.141"),
        ("Validation F1", "0.600 ± 0.000"),
        ("Published F1", "0.58"),
    }
    assert (on_ptc["Encoder"], on_ptc["Macro F1"]) == ("bert-base-uncased", "not run")
    assert "Two seeds." in (tables / "vorakitphan-2.md").read_text()


def test_a_published_figure_follows_the_column_that_it_compares_with(tables):
    headings = ", ".join(rows_of(tables / "vorakitphan-2.md")[0])
    assert (
        "Macro F1, Published F1, Class F1, Macro P, Published P, Macro R, Published R" in headings
    )


def test_csv_holds_numbers(tables):
    with (tables / "vorakitphan-2.csv").open() as file:
        [row] = [row for row in csv.DictReader(file) if row["Split"] == "nlp4if test"]
    assert (row["Class F1"], row["Class F1 SD"], row["Published F1"]) == ("0.6", "0.1414", "0.58")


def test_a_row_can_name_its_epoch_and_shows_classes_with_their_published_figures(tmp_path):
    rows = [
        ("bert-crf", "nlp4if", "flc", split, 1, epoch, metric, epoch / 100)
        for split in ("validation", "test")
        for epoch in (5, 15)
        for metric in ("f1", "macro_f1", "f1/Appeal_to_fear-prejudice")
    ]
    write_tables(tmp_path, write_results(tmp_path, rows))
    means, classes = (
        next(row for row in rows_of(tmp_path / name) if row["Epoch"] == "5")
        for name in ("vorakitphan-4.md", "vorakitphan-4-classes.md")
    )
    assert (means["Macro F1"], means["Published average"]) == ("0.050", "0.13")
    assert classes["Appeal to fear or prejudice"] == "0.050 (0.27)"
    assert classes["Doubt"] == "0.000 (0.08)"


def test_si_has_its_companions_and_an_older_run_without_them_is_not_zero(tmp_path):
    runs = seeds("new", 50, metrics={"iou_f1": 0.3, "char_f1": 0.4})
    runs += seeds("old", 50) + seeds("techniques", 50, task="tc")
    shown = [(row["IoU F1"], row["Character F1"]) for row in rows_of(overview_of(tmp_path, runs))]
    assert shown == [("0.300", "0.400"), ("not measured", "not measured"), ("", "")]


def test_notes_say_what_was_set_by_hand_what_was_kept_and_what_differs(tmp_path):
    kept = [{"modules": ["propspan.nn.crf"], "commit": "abc", "time": 0}]
    runs = seeds("a", 50, libraries={"torch": "2.13", "numpy": "2"}, encoders={"e": "111"})
    runs += seeds("b", 50, libraries={"torch": "2.14", "numpy": "2"}, encoders={"e": "222"})
    runs += seeds("c", 50, kept=kept, settings={"tuning": {"least_threshold": 0.45}})
    runs += seeds("d", 50, settings={"threshold": 0.3}, data_digests={"x/corpora/ptc": "old"})
    assert overview_of(tmp_path, runs).read_text().split("\n- ")[3:] == [
        "The threshold was kept at 0.45 or more by hand for c.",
        "The threshold was set by hand to 0.3 for d.",
        "Kept, and not trained again, through a change to propspan.nn.crf: c.",
        "The runs differ in the digest of ptc: old for d; digest-of-ptc for 3 other runs.",
        "The runs differ in the commit of e: 111 for a; 222 for 1 other run.",
        "The runs differ in the version of torch: 2.13 for a; 2.14 for 1 other run.",
        "Encoders' commits and libraries' versions are unknown for 2 runs.\n",
    ]


def test_an_unfinished_run_is_named(tmp_path):
    write_study(tmp_path, seeds("a", 50))
    (tmp_path / "unfinished.csv").write_text("experiment,corpus,seed\nb,ptc,1\na,ptc,2\na,ptc,3\n")
    write_tables(tmp_path, tmp_path)
    assert [row["F1"] for row in rows_of(tmp_path / "overview.md")] == ["0.500", "not run"]
    note = "Unfinished, and left out: b/ptc/seed-1, a/ptc (2 seeds)."
    assert note in (tmp_path / "overview.md").read_text()


def test_an_epoch_that_only_some_seeds_reached_is_not_reported():
    rows = [
        ("e", "c", "slc", split, seed, epoch, "f1", epoch / 10)
        for split in ("validation", "test")
        for seed, epoch in [(1, 1), (1, 2), (2, 1), (2, 2), (2, 3)]
    ]
    assert list(reported(pd.DataFrame(rows, columns=SCORE_COLUMNS)).epoch) == [2, 2]


def test_a_sweep_s_row_names_the_variant_that_validation_chose(tmp_path):
    runs = []
    for threshold, right in {0.4: 60, 0.5: 50}.items():
        name, settings = f"spans-roberta--threshold-{threshold}", {"threshold": threshold}
        runs += seeds(name, right, sweep="spans-roberta", settings=settings)
    write_tables(tmp_path, write_study(tmp_path, runs))
    [row] = [row for row in rows_of(tmp_path / "basseto-2.md") if row["Seeds"] == "1"]
    assert (row["Variant"], row["Encoder"], row["F1"]) == (
        "spans-roberta--threshold-0.4",
        "roberta-base",
        "0.600",
    )
    assert "by hand" not in (tmp_path / "basseto-2.md").read_text()
