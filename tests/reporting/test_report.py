import pytest
from support.results import write_results

from propspan.reporting.averages import kind_of_average
from propspan.reporting.questions import Claim, answer
from propspan.reporting.report import write_report
from propspan.reporting.results import Results
from propspan.reporting.tables import Template


def run(experiment, right, corpus="ptc", articles=100):
    """One seed, with one span in each article, which is right in those that are named."""
    tallies = {a: [[1, 1, *[int(a in right)] * 2], {}] for a in range(articles)}
    return {"experiment": experiment, "corpus": corpus, "task": "si", "articles": tallies}


@pytest.fixture
def ask(tmp_path):
    def study(name, runs):
        rows = [
            (each["experiment"], each["corpus"], "si", split, seed, 2, "f1", 0)
            for seed, each in enumerate(runs)
            for split in ("validation", "dev")
        ]
        return Results(write_results(tmp_path / name, rows, runs, ["Cut short."]))

    def ask(pair, *studies, **settings):
        claim = Claim(**{"text": "Is it better?", "task": "si", "pairs": [pair]} | settings)
        return answer(claim, [study(str(n), runs) for n, runs in enumerate(studies)])

    return ask


@pytest.mark.parametrize(
    ("right", "margin", "verdict"),
    [
        (range(60), 0, "Yes."),
        (range(40), 0, "No."),
        (range(45, 100), 0, "Cannot tell."),
        (range(50), 0, "No."),
        # The interval of a lead in 10 articles of 100 is 0.05 to 0.16.
        (range(60), 0.1, "Cannot tell."),
        (range(60), 0.2, "No."),
    ],
)
def test_the_interval_decides(ask, right, margin, verdict):
    runs = [run("a", right), run("b", range(50))]
    assert ask(["a", "b"], runs, margin=margin).verdict == verdict


def test_a_system_s_score_is_the_mean_of_its_seeds(ask):
    runs = [run("a", range(60)), run("a", range(80)), run("b", range(50))]
    [row] = ask(["a", "b"], runs).evidence.rows
    assert (str(row["First's"]), row["Difference"]) == ("0.700", "+0.200")
    assert (row["First"], row["Split"]) == ("a (tiny, 2 seeds, epoch 2)", "ptc dev")


def test_an_answer_says_what_it_rests_on(ask):
    runs = [run("a", range(60)), run("b", range(50))]
    found = ask(None, runs, pairs=[["a", "b"], ["a", "c"]], metrics=["f1", "macro_f1"])
    assert found.verdict == "Yes. Not measured: 1 of 2 pairs."
    assert found.evidence.notes == ["Not measured: a against c.", "Study 0: Cut short."]


def test_a_claim_about_one_encoder_leaves_out_runs_on_others(ask):
    runs = [run("a", range(90))]
    assert ask(["a", 0.5], runs, encoder="tiny").verdict == "Yes."
    assert ask(["a", 0.5], runs, encoder="large").verdict == "Not measured."


def test_corpora_that_disagree_are_counted(ask):
    runs = [run("a", range(60)), run("b", range(50)), run("a", [1], "own"), run("b", [2], "own")]
    assert ask(["a", "b"], runs).verdict == "Yes in 1, cannot tell in 1 of 2 comparisons."


def test_a_published_figure_holds_for_its_corpus_alone(ask):
    runs = [run("a", range(50)), run("a", range(100), "own")]
    verdicts = [ask(["a", figure], runs, corpus="ptc").verdict for figure in (0.35, 0.45, 0.65)]
    assert verdicts == ["Yes.", "Cannot tell.", "No."]


def test_two_studies_or_too_few_articles_measure_nothing(ask):
    apart = ask(["a", "b"], [run("a", range(90))], [run("b", range(10))])
    few = ask(["a", "b"], [run("a", range(9), articles=9), run("b", [], articles=9)])
    assert apart.verdict == few.verdict == "Not measured."
    assert apart.evidence.notes == ["Not measured: a against b."]


@pytest.mark.parametrize(
    ("averages", "verdict"),
    [([0.2], "A macro mean"), ([0.48], "A micro mean"), ([0.2, 0.48], "Cannot tell")],
)
def test_an_average_is_told_by_the_published_classes(tmp_path, averages, verdict):
    spans = {name: [0, gold, 0, 0] for name, gold in {"x": 8, "y": 1, "z": 1, "none": 0}.items()}
    line = run("a", []) | {"articles": dict.fromkeys(range(10), ([0, 10, 0, 0], spans))}
    rows = [["A", "a", "ptc", [average, 0.6]] for average in averages]
    empty = {"title": "", "note": "", "labels": [], "metrics": {}, "published": []}
    template = Template(**empty, task="si", classes={"x": "X"}, rows=rows)
    found = kind_of_average(template, [Results(write_results(tmp_path, [], [line]))])
    assert found.verdict.startswith(verdict)
    means = [str(found.evidence.rows[0][f"As a {kind} mean"]) for kind in ("micro", "macro")]
    assert means == ["0.480", "0.200"]


def test_the_page_names_each_row_s_study_and_keeps_text_as_text(tmp_path):
    def study(name, f1):
        rows = [("detector", "ptc", "si", split, 1, 2, "f1", f1) for split in ("validation", "dev")]
        return write_results(tmp_path / name, rows, departures=["<b>One</b> *seed* & $no"])

    (tmp_path / "other/errors/dropped/ptc").mkdir(parents=True)
    (tmp_path / "other/errors/dropped/ptc/confusion.svg").write_text("<svg/>")
    write_report(tmp_path, study("mine", 0.25), [], [study("other", 0.75)])
    page = (tmp_path / "report.html").read_text("utf-8").replace("</td>\n<td>", "|")
    assert "Accurate|SI|mine|tiny|ptc dev|1|2|0.250" in page
    assert "Accurate|SI|other|tiny|ptc dev|1|2|0.750" in page
    assert "not&nbsp;run" in page.partition("Fine-tuned T5")[2].partition("</tr>")[0]
    assert "<img" not in page
    assert "Study other: &lt;b&gt;One&lt;/b&gt; *seed* &amp; $no" in page
