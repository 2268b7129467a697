import json
import re

import pytest
from support import SAMPLE
from support.own_corpora import files_of, own_documents, write_files

from propspan.core.errors import UserError
from propspan.data.corpora.articles import read_ptc
from propspan.data.corpora.own.corpus import read_own
from propspan.data.corpora.settings import OwnCorpus

FORMATS = ["semeval", "brat", "jsonl"]
DOCUMENTS = own_documents()


def read(folder, files, format, **settings):
    return read_own(OwnCorpus(folder=write_files(folder, files), format=format, **settings))


def marked(documents):
    return {d.id: sorted((s.technique, d.text_of(s).split()) for s in d.spans) for d in documents}


def faults_of(*arguments, **settings):
    with pytest.raises(UserError) as error:
        read(*arguments, **settings)
    return str(error.value).replace(f"{arguments[0]}/", "").splitlines()


@pytest.mark.parametrize("format", FORMATS)
def test_each_format_gives_the_spans_and_three_splits(tmp_path, format):
    corpus = read(tmp_path, files_of(DOCUMENTS, format), format)
    assert marked(corpus.documents) == marked(DOCUMENTS)
    assert corpus.techniques == ["Heat", "Insult", "Trick"]
    assert len(corpus.evaluation) == round(0.2 * len(DOCUMENTS))
    assert corpus.validation


def in_labels(change):
    return lambda name, text: text if name.endswith(".txt") else change(text)


AS_SAVED = {
    "crlf": lambda name, text: text.replace("\n", "\r\n"),
    "bom": lambda name, text: "\ufeff" + text.removeprefix("\ufeff"),
    "bom and crlf": lambda name, text: "\ufeff" + text.removeprefix("\ufeff").replace("\n", "\r\n"),
    "blank rows": in_labels(lambda text: "\n \t\n" + text.replace("\n", "\n\n")),
    "spaces for tabs": in_labels(lambda text: text.replace("\t", "  ")),
    "letter case": lambda name, text: (
        text.replace("Heat", "HEAT", 1) if re.match(r"all\.|.*01\.ann", name) else text
    ),
    "header": lambda name, text: "id\tlabel\tstart\tend\n" + text if name == "all.tsv" else text,
}


@pytest.mark.parametrize("format", FORMATS)
@pytest.mark.parametrize("change", AS_SAVED)
def test_files_as_people_save_them_give_the_same_corpus(tmp_path, format, change):
    clean = files_of(DOCUMENTS, format)
    saved = {name: AS_SAVED[change](name, text) for name, text in clean.items()}
    assert read(tmp_path / "saved", saved, format) == read(tmp_path / "clean", clean, format)


@pytest.mark.parametrize("format", ["semeval", "brat"])
def test_offsets_may_count_carriage_returns_and_the_byte_order_mark(tmp_path, format):
    files = {}
    for id in "12345":
        files[f"{id}.txt"] = f"\ufeffNews {id}\r\n\r\nThese traitors lie."
        if format == "brat":
            files[f"{id}.ann"] = "T1\tInsult 17 25\ttraitors\n"
        else:
            files[f"{id}.tsv"] = f"{id}\tInsult\t17\t25\n"
    corpus = read(tmp_path, files, format)
    assert {d.text_of(span) for d in corpus.documents for span in d.spans} == {"traitors"}


def test_offsets_that_fit_either_way_are_a_fault(tmp_path):
    files = {"1.txt": "x\r\n\r\na b c d", "1.tsv": "1\tInsult\t5\t6\n"}
    [fault] = faults_of(tmp_path, files, "semeval")
    assert fault.startswith("1.txt: the spans do not show whether their offsets count the carriage")


def test_paragraphs_are_split_into_sentences_and_no_offset_moves(tmp_path):
    text = "They lie. These traitors ruin us.\n\nAll is calm."
    rows = [{"id": id, "text": text, "label": [[16, 24, "Insult"]]} for id in range(5)]
    document = read(tmp_path, {"a.jsonl": "\n".join(map(json.dumps, rows))}, "jsonl").train[0]
    assert [(document.text_of(s).strip(), s.flagged) for s in document.sentences] == [
        ("They lie.", False),
        ("These traitors ruin us.", True),
        ("All is calm.", False),
    ]
    assert document.text_of(document.spans[0]) == "traitors"


def test_the_organisers_folder_is_read_as_it_is():
    own = read_own(OwnCorpus(folder=SAMPLE / "ptc", format="semeval"))
    published = read_ptc(SAMPLE / "ptc", 0.1)
    assert own.evaluation_name == "dev"
    for split in ("train", "validation", "evaluation"):
        assert marked(getattr(own, split)) == marked(getattr(published, split))


@pytest.mark.parametrize("pattern", ["{}", "news_{}", "{}set", "data/{}/all"])
def test_three_splits_are_kept(tmp_path, pattern):
    names = map(pattern.format, ["Train", "valid", "test"])
    parts = dict(zip(names, [DOCUMENTS[:-4], DOCUMENTS[-4:-2], DOCUMENTS[-2:]], strict=True))
    files = {f"{name}.jsonl": files_of(part, "jsonl")["all.jsonl"] for name, part in parts.items()}
    corpus = read(tmp_path, files, "jsonl")
    splits = corpus.train, corpus.validation, corpus.evaluation
    assert list(map(marked, splits)) == list(map(marked, parts.values()))


def test_all_faults_come_at_once_with_file_line_and_cause(tmp_path):
    rows = (
        "1\tInsult\t0\t5\n1\tInsult\t3\t99\n\n1\tInsullt\t0\t5\n2\tInsult\t0\t5\n1\tInsult\tx\t5\n"
    )
    files = {"1.txt": "Liars win.", "a.tsv": rows}
    assert sorted(faults_of(tmp_path, files, "semeval", labels=["Insult"])) == [
        "a.tsv:2: 3 to 99 is no span of article '1', which has 10 characters",
        "a.tsv:4: unknown label 'Insullt'; did you mean Insult? If not, list it under `labels`",
        "a.tsv:5: no text file for article '2'",
        "a.tsv:6: the start must be a whole number, not 'x'",
    ]


def test_faults_of_brat(tmp_path):
    files = {
        "a.txt": "Liars win.",
        "a.ann": "T1\tInsult 1 5\tLiars\nR1\tOf Arg1:T1 Arg2:T1\n#1\tNote T1\tok\nT2\tInsult 0\n",
        "b.ann": "",
    }
    assert sorted(faults_of(tmp_path, files, "brat")) == [
        "a.ann:1: 1 to 5 is 'iars', not 'Liars'",
        r"a.ann:4: expected `T1 label start end text`: 'T2\tInsult 0'",
        "b.ann: its article, b.txt, is missing",
    ]


def test_faults_of_json_lines(tmp_path):
    row = '{"id": 1, "text": "Liars", "spans": [[0, 5, "%s"]]}\n'
    files = {"train.jsonl": row % "A" + '{"text": "x"}\n{oops\n', "test.jsonl": row % "B"}
    faults = sorted(faults_of(tmp_path, files, "jsonl"))
    assert faults[:3] == [
        "test.jsonl:1: unknown label 'B'; list it under `labels`",
        "train.jsonl:1: the id '1' is also that of test.jsonl:1",
        "train.jsonl:2: spans: Field required",
    ]
    assert faults[3].startswith("train.jsonl:3: Invalid JSON")


ROW = '{"text": "%s", "spans": [%s]}\n'


@pytest.mark.parametrize(
    ("format", "files", "expected"),
    [
        ("semeval", {}, "Read as semeval, it has 0 articles and 0 spans"),
        ("semeval", {"1.txt": "Liars", "1.ann": ""}, "1.ann: the format semeval reads labels from"),
        ("semeval", {"more.txt": "1\tA\t0\t5\n"}, "more.txt: holds rows of labels"),
        (
            "semeval",
            {"1.txt": "Liars", "2.txt": "Fools", "a.tsv": "1 A 0 5\n1 B 0 5", "b.tsv": "2 0 5"},
            "b.tsv:1: the span has no label",
        ),
        ("brat", {"1.txt": "Liars"}, "1.txt: no .ann file"),
        ("brat", {"1.txt": "so vile men", "1.ann": "T1 A 0 2;7 10 so men"}, "is 'so me', not"),
        ("jsonl", {"test.json": ""}, "test.json: the format jsonl reads labels from"),
        ("jsonl", {"a.jsonl": ROW % ("Liars", '{"start": 0, "end": 5, "type": "A"}')}, "but type"),
        ("jsonl", {"a.jsonl": ROW % ("a b", '[1, 2, "A"]')}, "nothing but white space"),
        ("jsonl", {"a.jsonl": ROW % ("Liars win", '[0, 4, "A"]') * 3}, "'Liar' cuts a word"),
        (
            "jsonl",
            {
                "a.jsonl": ROW % ("😀 Liars", '[3, 7, "A"]') * 2
                + ROW % ("Liars", '[0, 5, "A"]') * 99
            },
            "'iars' cuts a word",
        ),
    ],
)
def test_what_would_be_misread_is_a_fault(tmp_path, format, files, expected):
    assert expected in faults_of(tmp_path, files, format)[0]


def test_a_script_without_spaces_and_labels_in_two_unicode_forms(tmp_path):
    spans = '[2, 4, "Dénigré"], [0, 1, "De\u0301nigre\u0301 "], [4, 5, 7]'
    corpus = read(
        tmp_path, {"a.jsonl": ROW % ("他们骗子啊", spans) * 5}, "jsonl", whole_words=False
    )
    assert corpus.techniques == ["7", "Dénigré"]
