import re

import pytest
from support.browser import accessibility_faults, scrolls_sideways
from support.results import seeds, write_study

from propspan.core.document import Span
from propspan.core.techniques import SEMEVAL
from propspan.reporting.analysis.error_report import report_techniques
from propspan.reporting.report import studies_in_report, write_report

pytest_plugins = ["support.browser"]
HOSTILE = "<img src=x> *one* & {{ 1 }}"
LAPTOP = {"viewport": {"width": 1366, "height": 768}}
# A4 on its side, less the margins, at 96 px an inch.
SHEET = {"viewport": {"width": int((297 - 22) / 25.4 * 96), "height": 768}}


@pytest.fixture(scope="module")
def results(tmp_path_factory):
    root = tmp_path_factory.mktemp("results")
    shared = seeds("spans-roberta", 45, 46)
    stand_in = "sentence-transformers/paraphrase-MiniLM-L3-v2"
    small = seeds("sentence-span-argumentation", 50, 52, task="tc", encoder=stand_in, tallies=False)
    write_study(root / "papers", shared, [HOSTILE, "Both."])
    write_study(root / "small", shared + small + seeds("spans-bert", 20, encoder="tiny"), ["Both."])

    errors = root / "papers/errors/gold-techniques/ptc"
    errors.mkdir(parents=True)
    spans = {"1": [Span(n, n + 1, name) for n, name in enumerate([*SEMEVAL, HOSTILE])]}
    report_techniques(errors, spans, spans, "Invented.")
    (root / "small/errors/dropped/ptc").mkdir(parents=True)
    (root / "small/errors/dropped/ptc/confusion.svg").write_text("<svg/>")
    write_report(root / "papers", root / "papers", [errors], [root / "small"])
    return root / "papers"


def claim_on(page, text):
    return " ".join(page.locator("table.claims tbody", has_text=text).inner_text().split())


def test_the_page_opens_with_verdicts_that_say_what_they_rest_on(results, visit):
    page = visit(results / "report.html", **LAPTOP)
    assert page.locator("table").first.get_attribute("class") == "claims"
    assert re.search(
        r"0\.42649 0\.455 0\.3\d\d to 0\.5\d\d Reproduces "
        r"roberta-base, 10 epochs, 2 seeds \(papers\)$",
        claim_on(page, "Classifying every span"),
    )
    assert claim_on(page, "It finds propaganda on BERT").endswith(
        "Cannot tell Only a stand-in ran. "
        "tiny in place of bert-base-uncased, 10 epochs, 1 seed (small)"
    )
    assert claim_on(page, "It finds propaganda on XLNet").endswith("0.3793 Not run")
    assert page.locator("#overview + div tr", has_text="spans-roberta").count() == 1


def test_links_lead_somewhere_figures_load_and_text_stays_text(results, visit):
    page = visit(results / "report.html", **LAPTOP)
    assert page.evaluate("[...document.links].every(a => document.getElementById(a.hash.slice(1)))")
    assert page.evaluate("[...document.images].map(image => image.naturalWidth > 100)") == [True]
    assert page.locator("#study-papers + ul").inner_text() == f"{HOSTILE}\nBoth. So too in small."
    assert page.locator("th[scope=row]", has_text=HOSTILE).count() == 1
    assert [name for name in SEMEVAL if "_" in name and name in page.inner_text("body")] == []
    notes = page.locator("main li").all_inner_texts()
    assert len(notes) == len(set(notes))
    assert accessibility_faults(page) == []


def test_every_table_fits_a_laptop_with_its_headings_in_view(results, visit):
    page = visit(results / "report.html", **LAPTOP)
    assert not scrolls_sideways(page)
    table = page.locator("#vorakitphan-1 + div table")
    table.evaluate("table => scrollBy(0, table.getBoundingClientRect().top + 300)")
    assert table.locator("thead th").first.bounding_box()["y"] == pytest.approx(0, abs=2)


def test_every_table_fits_a_sheet_of_a4(results, visit):
    page = visit(results / "report.html", **SHEET)
    page.emulate_media(media="print")
    assert not scrolls_sideways(page)


def test_the_same_results_give_the_same_page_which_names_its_studies(results, tmp_path):
    errors, small = results / "errors/gold-techniques/ptc", results.with_name("small")
    write_report(tmp_path, results, [errors], [small])
    assert (tmp_path / "report.html").read_bytes() == (results / "report.html").read_bytes()
    assert studies_in_report(results) == [results, small]
    assert studies_in_report(small) == [small]
