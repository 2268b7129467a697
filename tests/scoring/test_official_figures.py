"""The real corpora, and what the organisers' scorers gave for known predictions."""

import json
import tarfile

import pytest

from propspan.cli.main import main
from propspan.core.techniques import NLP4IF, SEMEVAL
from propspan.labels import read_spans

PTC_SI, PTC_TC = "**/dev-task-si.labels", "**/dev-task-flc-tc.labels"
NLP4IF_TEST = "**/protechn_corpus_eval/test"
OVERALL = ("precision", "recall", "f1")
PER_CLASS = ("f1/Loaded_Language", "f1/Repetition", "f1/Doubt", "f1/Slogans")


@pytest.fixture(scope="module")
def corpora(mirror, tmp_path_factory):
    folder = tmp_path_factory.mktemp("corpora")
    for name in "ptc.tar.gz", "nlp4if.tar.gz":
        with tarfile.open(mirror / name) as archive:
            for member in filter(tarfile.TarInfo.isfile, archive):
                path = folder / member.name
                path.parent.mkdir(parents=True, exist_ok=True)
                path.write_bytes(archive.extractfile(member).read())
    return folder


@pytest.mark.parametrize(
    ("task", "predictions", "gold", "keys", "figures"),
    [
        ("si", "si-ptc-dev-basseto", PTC_SI, OVERALL, "0.327065 0.619205 0.428039"),
        ("tc", "tc-ptc-dev-aschern", PTC_TC, ["f1"], "0.683913"),
        ("tc", "tc-ptc-dev-aschern", PTC_TC, PER_CLASS, "0.805430 0.681481 0.661871 0.638889"),
        ("tc", "tc-ptc-dev-torp", PTC_TC, ["f1"], "0.614299"),
        ("tc", "tc-ptc-dev-torp", PTC_TC, PER_CLASS, "0.761111 0.385650 0.553459 0.321429"),
        ("flc", "flc-nlp4if-test-perturbed", NLP4IF_TEST, OVERALL, "0.491662 0.298649 0.371586"),
        ("flc", "flc-nlp4if-test-perturbed", NLP4IF_TEST, PER_CLASS[:2], "0.291730 0.266136"),
        ("flc", "flc-nlp4if-test-perturbed", NLP4IF_TEST, PER_CLASS[2:], "0.482567 0.323989"),
        ("si", "flc-nlp4if-test-perturbed", NLP4IF_TEST, OVERALL, "0.689887 0.431593 0.530995"),
        ("slc", "slc-nlp4if-test-perturbed", NLP4IF_TEST, OVERALL, "0.543791 0.793893 0.645462"),
    ],
)
def test_six_decimals(corpora, scorer_references, capsys, task, predictions, gold, keys, figures):
    paths = scorer_references / f"{predictions}.tsv", next(corpora.glob(gold))
    assert main(["score", task, *map(str, paths), "--json"]) == 0
    metrics = json.loads(capsys.readouterr().out)
    assert " ".join(f"{metrics[key]:.6f}" for key in keys) == figures


def test_the_companions_of_si_on_a_published_output(corpora, scorer_references, capsys):
    paths = scorer_references / "si-ptc-dev-basseto.tsv", next(corpora.glob(PTC_SI))
    main(["score", "si", *map(str, paths), "--json"])
    metrics = json.loads(capsys.readouterr().out)
    assert (round(metrics["iou_f1"], 3), round(metrics["char_f1"], 3)) == (0.268, 0.362)


@pytest.mark.parametrize(
    ("files", "count", "techniques"),
    [
        ("**/*-task-si.labels", 5468 + 940, [None]),
        ("**/*-task-flc-tc.labels", 6128 + 1063, SEMEVAL),
        ("**/article*.labels.tsv", 5114 + 927 + 1439, NLP4IF),
    ],
)
def test_every_gold_span_loads(corpora, files, count, techniques):
    articles = [spans for file in corpora.glob(files) for spans in read_spans(file).values()]
    assert sum(map(len, articles)) == count
    assert {span.technique for spans in articles for span in spans} == set(techniques)
