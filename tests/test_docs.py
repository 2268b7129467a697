"""The docs' figures are those of the committed results, and their links lead somewhere."""

import re

import pytest
from support import PROJECT

from propspan.reporting.results import Results

PAGES = [PROJECT / "README.md", PROJECT / "CHANGELOG.md", *sorted(PROJECT.glob("docs/*.md"))]
ACCURATE, FAST = "detector detector ptc", "fast detector-fast ptc"
MULTILINGUAL = "detector detector-multilingual ptc"
SPANS, TECHNIQUES = "papers spans-roberta ptc", "papers gold-techniques ptc"


def cells(run, *tasks):
    """Each {study experiment corpus task metric} stands for a reported score, or one @epoch."""
    return "".join(f" {{{run} {task}}} |" for task in tasks)


def sentences(experiment, study="papers"):
    runs = (f"{study} {experiment} {corpus}" for corpus in ("nlp4if", "ptc"))
    return "".join(cells(run, "slc f1", "slc macro_f1") for run in runs)


def fragments(experiment):
    run = f"papers {experiment} nlp4if flc"
    return "".join(f" {{{run} f1 @{epoch}}}, {{{run} macro_f1 @{epoch}}} |" for epoch in (3, 5))


def ablated(experiment):
    return cells(f"ablation {experiment} ptc", "si f1", "si iou_f1", "tc f1")


def abroad(experiment, study="detector", corpora=("arpro", "unlp-uk", "unlp-ru")):
    runs = (f"{study} {experiment} {corpus}" for corpus in corpora)
    return "".join(f" {{{run} si f1}}, {{{run} si iou_f1}} |" for run in runs)


HEADLINES = "si f1", "si iou_f1", "tc f1", "flc f1"
ALL_MEASURES = "si f1", "si iou_f1", "si char_f1", "tc f1", "flc f1", "slc f1"
PASSAGES = {
    "README.md": [
        "`accurate` |" + cells(ACCURATE, *HEADLINES),
        "`fast` |" + cells(FAST, *HEADLINES),
        "`multilingual` |" + cells(MULTILINGUAL, *HEADLINES),
        "Basseto et al. |" + cells(SPANS, "si f1") + " |" + cells(TECHNIQUES, "tc f1", "flc f1"),
    ],
    "docs/results.md": [
        "on roberta-large |" + cells(ACCURATE, *ALL_MEASURES),
        "MiniLM |" + cells(FAST, *ALL_MEASURES),
        "xlm-roberta-large |" + cells(MULTILINGUAL, *ALL_MEASURES),
        "everything |" + abroad("mark-everything"),
        "threshold |" + abroad("multilingual-abroad"),
        "0.12` |" + abroad("multilingual-abroad-freely"),
        "posts | |" + abroad("multilingual-further", "unlp", ["unlp-uk"]),
        "Our detector |"
        + cells("detector detector-nlp4if nlp4if", "slc f1", "slc macro_f1", "flc f1"),
        "bert-base |" + cells("papers spans-bert ptc", "si f1"),
        "roberta-base |" + cells(SPANS, "si f1") + cells(TECHNIQUES, "tc f1", "flc f1"),
        "14-class model |" + cells("cpu gold-techniques ptc", "flc f1"),
        "exact matching |" + cells("cpu cascade-exact ptc", "flc f1"),
        "partial matching |" + cells("cpu cascade-partial ptc", "flc f1"),
        "Nothing |" + ablated("detector"),
        "No repeats |" + ablated("detector-no-repeats"),
        "No context |" + ablated("detector-no-context"),
        "short spans |" + ablated("detector-even-loss"),
        "Self-training |" + ablated("detector-self-trained"),
        "baseline |" + sentences("frozen-bert"),
        "one epoch |" + sentences("fine-tuned-bert", "one-epoch"),
        "BERT, three epochs |" + cells("papers fine-tuned-bert nlp4if", "slc f1", "slc macro_f1"),
        "neuron, three epochs |" + cells("papers linear-neuron nlp4if", "slc f1", "slc macro_f1"),
        "of three epochs |" + cells("papers multi-granularity nlp4if", "slc f1", "slc macro_f1"),
        "techniques score {papers multi-granularity nlp4if flc f1}, after",
        "same with semantic features |"
        + cells("papers multi-granularity-featured nlp4if", "slc f1", "slc macro_f1"),
        "no features |" + sentences("bert-lr-none"),
        "semantic features |" + sentences("bert-lr-psm"),
        "all features |" + sentences("bert-lr-psma"),
        "no CRF |" + fragments("roberta-tokens"),
        "RoBERTa + CRF |" + fragments("roberta-crf"),
        "with all features |" + fragments("roberta-crf-all"),
        "an F1 of {papers sentence-span-roberta ptc tc f1}, on",
        "macro F1 of {papers lr-a nlp4if slc macro_f1} against",
        "macro F1 is {papers lr-m nlp4if slc macro_f1} against",
        "macro F1 of {papers argumentative essay-sentences slc macro_f1} against",
    ],
}


def text_of(page):
    return (PROJECT / page).read_text("utf-8")


def reported_score(match):
    name, _, epoch = match[1].partition(" @")
    study, *key = name.split()
    results = Results(PROJECT / "results" / study)
    rows = results.best
    if epoch:
        rows = results.scores.query(f"epoch == {epoch} and split != 'validation'")
    is_wanted = (rows[["experiment", "corpus", "task", "metric"]] == key).all(axis=1)
    return f"{100 * rows.loc[is_wanted, 'value'].mean():.1f}"


@pytest.mark.parametrize("page", PASSAGES)
def test_each_score_is_a_committed_one_or_is_called_published(page):
    text = text_of(page)
    for template in PASSAGES[page]:
        passage = re.sub(r"\{(.*?)\}", reported_score, template)
        assert passage in text
        text = text.replace(passage, "")
    others = [line for line in text.splitlines() if re.search(r"\b\d\d\.\d\b", line)]
    assert [line for line in others if "published" not in line.lower()] == []


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_to_files_and_headings(page):
    prose = re.sub(r"(`+).*?\1", "", text_of(page), flags=re.DOTALL)
    for target, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", prose):
        path = page.parent / target if target else page
        assert path.exists()
        if anchor:
            headings = re.findall(r"^#+ (.*)", text_of(path).lower(), re.MULTILINE)
            assert anchor in [re.sub(r"[^\w -]", "", each).replace(" ", "-") for each in headings]
