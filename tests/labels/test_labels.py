import pytest
from hypothesis import given
from hypothesis import strategies as st

from propspan.core.document import Span
from propspan.core.errors import UserError
from propspan.core.techniques import NLP4IF
from propspan.labels import read_sentence_labels, read_spans, write_sentence_labels, write_spans

ROWS = "11\tName_Calling,Labeling\t0\t20\n12\tDoubt\t5\t9\n"


@pytest.fixture
def saved(tmp_path):
    def save(text, encoding="utf-8"):
        path = tmp_path / "labels.tsv"
        path.write_bytes(text.encode(encoding))
        return path

    return save


@pytest.mark.parametrize(
    "text",
    [
        pytest.param(ROWS, id="plain"),
        pytest.param(ROWS.replace("\n", "\r\n"), id="crlf"),
        pytest.param("\ufeff" + ROWS, id="bom"),
        pytest.param(ROWS.replace("12", "\ufeff12"), id="joined files with boms"),
        pytest.param("\n" + ROWS.replace("\n", "\n\t\t\t\n"), id="blank rows"),
        pytest.param("\nid\ttechnique\tstart\tend\n" + ROWS, id="header"),
        pytest.param(ROWS.replace("\t", "  "), id="spaces"),
        pytest.param(ROWS.replace("\t", " \t ").replace("\n", " \t\n"), id="padding"),
        pytest.param(ROWS.upper(), id="upper case"),
        pytest.param(ROWS.rstrip(), id="no last newline"),
        pytest.param(ROWS.replace("Name", '"Name').replace("Labeling", 'Labeling"'), id="quotes"),
        pytest.param(ROWS.replace("\n", ".0\n"), id="floats"),
    ],
)
def test_files_as_people_save_them_give_the_same_spans(saved, text):
    assert read_spans(saved(text)) == {
        "11": [Span(0, 20, "Name_Calling,Labeling")],
        "12": [Span(5, 9, "Doubt")],
    }


@pytest.mark.parametrize("text", ["11\t0\t20\n", "11\t?\t0\t20\n"])
def test_three_columns_and_templates_have_no_technique(saved, text):
    assert read_spans(saved(text)) == {"11": [Span(0, 20)]}


def test_sentence_labels_ignore_letter_case(saved):
    path = saved("id line label\n11 2 Propaganda\n11 1 NON-PROPAGANDA\n")
    assert read_sentence_labels(path) == {"11": {1: False, 2: True}}


@pytest.mark.parametrize(
    ("read", "text", "message"),
    [
        (read_spans, "11\t-1\t5", ":1: the start must be a whole number, not '-1'"),
        (read_spans, "11\t1\t1.030", ":1: the end must be a whole number, not '1.030'"),
        (read_spans, "11\t5\t5", ":1: the end (5) must be greater than the start (5)"),
        (read_spans, "11,0,5", ":1: expected the tab-separated columns"),
        (read_spans, "11\t\t0\t5", ":1: column 2 is empty"),
        (read_spans, "11\tstart\tend", ":1: the start must be"),
        (read_spans, "11\t0\t5\nid\tstart\tend", ":2: the start must be"),
        (read_spans, ROWS + "\n13\t0\t5", ":4: expected the tab-separated columns `id technique"),
        (read_sentence_labels, "11\t0\tpropaganda", ":1: lines are counted from 1"),
        (read_sentence_labels, "11\t1\t?", ":1: the label must be propaganda or non-propaganda"),
        (read_sentence_labels, "11\t1\tpropaganda\n" * 2, ":2: line 1 of article 11 is labelled"),
    ],
)
def test_a_fault_names_file_line_and_cause(saved, read, text, message):
    path = saved(text)
    with pytest.raises(UserError) as error:
        read(path)
    assert str(error.value).startswith(f"{path}{message}")


def test_faults_come_together_but_capped(saved):
    with pytest.raises(UserError) as error:
        read_spans(saved("11\t9\t5\n" * 25))
    *listed, rest = str(error.value).splitlines()
    assert (len(listed), rest) == (20, "... and 5 more")


def test_another_encoding_is_refused(saved):
    with pytest.raises(UserError, match="save it as UTF-8"):
        read_spans(saved(ROWS, "utf-16"))


def test_writers_use_the_organisers_formats(tmp_path):
    path, spans = tmp_path / "out.tsv", {"11": [Span(0, 5, "Doubt", 0.9), Span(7, 9)], "12": []}
    write_spans(path, spans, techniques=True)
    assert path.read_bytes() == b"11\tDoubt\t0\t5\n11\t?\t7\t9\n"
    write_spans(path, spans, techniques=False)
    assert path.read_bytes() == b"11\t0\t5\n11\t7\t9\n"
    write_sentence_labels(path, {"11": {2: True, 1: False}})
    assert path.read_bytes() == b"11\t1\tnon-propaganda\n11\t2\tpropaganda\n"


any_span = st.builds(
    Span, st.integers(0, 9), st.integers(10, 999), st.sampled_from([*NLP4IF, "Own label", None])
)


@given(st.dictionaries(st.sampled_from(["11", "007", "my café"]), st.lists(any_span, min_size=1)))
def test_spans_survive_a_round_trip(tmp_path_factory, spans):
    path = tmp_path_factory.getbasetemp() / "round-trip.tsv"
    write_spans(path, spans, techniques=True)
    assert read_spans(path) == spans
