"""The docs' figures are those of the committed results, and their links lead somewhere."""

import re

import pytest
from support import PROJECT

from propspan.reporting.results import Results

PAGES = [PROJECT / "README.md", *sorted(PROJECT.glob("docs/*.md"))]
ACCURATE, FAST = "detector detector ptc", "detector detector-fast ptc"
SPANS, TECHNIQUES = "spans spans-roberta ptc", "spans gold-techniques ptc"


def cells(run, *tasks):
    """Each {study experiment corpus task metric} stands for a reported score."""
    return "".join(f" {{{run} {task}}} |" for task in tasks)


def sentences(experiment, corpora=("nlp4if", "ptc"), study="cpu"):
    runs = (f"{study} {experiment} {corpus}" for corpus in corpora)
    return "".join(cells(run, "slc f1", "slc macro_f1") for run in runs)


def fragments(experiment):
    return cells(f"cpu {experiment} nlp4if", "flc f1", "flc macro_f1")


def techniques(experiment):
    return cells(f"cpu {experiment} ptc", "tc f1")


def ablated(experiment):
    return cells(f"ablation {experiment} ptc", "si f1", "tc f1")


PASSAGES = {
    "README.md": [
        "`accurate` |" + cells(ACCURATE, "si f1", "tc f1"),
        "`fast` |" + cells(FAST, "si f1", "tc f1"),
        "Our run of Basseto et al. |" + cells(SPANS, "si f1") + cells(TECHNIQUES, "tc f1"),
    ],
    "docs/results.md": [
        "roberta-large |" + cells(ACCURATE, "si f1", "tc f1", "flc f1", "slc f1"),
        "MiniLM |" + cells(FAST, "si f1", "tc f1", "flc f1", "slc f1"),
        "Our detector |"
        + cells("detector detector-nlp4if nlp4if", "slc f1", "slc macro_f1", "flc f1"),
        "Ours |" + cells(SPANS, "si f1") + cells(TECHNIQUES, "tc f1", "flc f1"),
        "14-class model |" + cells("cascade gold-techniques ptc", "flc f1"),
        "exact matching |" + cells("cascade cascade-exact ptc", "flc f1"),
        "partial matching |" + cells("cascade cascade-partial ptc", "flc f1"),
        "Nothing |" + ablated("detector"),
        "No repeats |" + ablated("detector-no-repeats"),
        "No context |" + ablated("detector-no-context"),
        "short spans |" + ablated("detector-even-loss"),
        "Self-training |" + ablated("detector-self-trained"),
        "scores {cpu spans-bert ptc si f1} with the square root",
        "and {cpu spans-roberta-ratio ptc si f1} with the ratio",
        "baseline | bert-base |" + sentences("frozen-bert"),
        "one epoch | bert-base |" + sentences("fine-tuned-bert", study="base"),
        "BERT | MiniLM |" + sentences("fine-tuned-bert", ["nlp4if"]),
        "t5-small |" + sentences("fine-tuned-t5", ["nlp4if"]),
        "neuron | MiniLM |" + sentences("linear-neuron", ["nlp4if"]),
        "granularity | MiniLM |" + sentences("multi-granularity", ["nlp4if"]),
        "features | MiniLM |" + sentences("multi-granularity-featured", ["nlp4if"]),
        "BiLSTM | bert-base |" + sentences("featured-bilstm"),
        "no features | bert-base |" + sentences("bert-lr-none"),
        "semantic features | bert-base |" + sentences("bert-lr-psm"),
        "all features | bert-base |" + sentences("bert-lr-psma"),
        "Token classifier |" + fragments("roberta-tokens"),
        "Yoosuf and Yang |" + fragments("yoosuf-yang"),
        "| CRF |" + fragments("roberta-crf"),
        "CRF + all features |" + fragments("roberta-crf-all"),
        "oversampled |" + fragments("roberta-crf-oversampled"),
        "Sentence-span |" + techniques("sentence-span-roberta"),
        "+ argumentation features |" + techniques("sentence-span-argumentation"),
        "span + all features |" + techniques("sentence-span-all"),
        "| Markers |" + techniques("markers"),
        "class weights |" + techniques("markers-reweighted"),
        "Span CLS |" + techniques("span-cls"),
        "average of three |" + techniques("markers-average"),
    ],
}


def text_of(page):
    return (PROJECT / page).read_text("utf-8")


def reported_score(match):
    study, *key = match[1].split()
    best = Results(PROJECT / "results" / study).best
    is_wanted = (best[["experiment", "corpus", "task", "metric"]] == key).all(axis=1)
    return f"{100 * best.loc[is_wanted, 'value'].mean():.1f}"


@pytest.mark.parametrize("page", PASSAGES)
def test_each_score_is_a_committed_one_or_is_called_published(page):
    text = text_of(page)
    for template in PASSAGES[page]:
        passage = re.sub(r"\{(.*?)\}", reported_score, template)
        assert passage in text
        text = text.replace(passage, "")
    others = [line for line in text.splitlines() if re.search(r"\b\d\d\.\d\b", line)]
    assert [line for line in others if "published" not in line.lower()] == []


def test_the_readme_s_ratios_are_the_benchmark_s():
    ratios = re.findall(r"[\d.]+×", text_of("README.md"))
    assert ratios == re.findall(r"whole process .* ([\d.]+×) \| [\d.]+× ", text_of("docs/speed.md"))


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_to_files_and_headings(page):
    prose = re.sub(r"(`+).*?\1", "", text_of(page), flags=re.DOTALL)
    for target, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", prose):
        path = page.parent / target if target else page
        assert path.exists()
        if anchor:
            headings = re.findall(r"^#+ (.*)", text_of(path).lower(), re.MULTILINE)
            assert anchor in [re.sub(r"[^\w -]", "", each).replace(" ", "-") for each in headings]
