"""Invented entries, in the publishers' formats and with their quirks."""

from typing import get_args

import pytest
from pytest import approx

from propspan.core.errors import UserError
from propspan.data.lexicons.build import FORMATS, build_lexicon
from propspan.data.lexicons.formats import Format
from propspan.data.lexicons.lexicon import Lexicon

EMOTIONS = "AFRAID\tAMUSED\tANGRY\tANNOYED\tDONT_CARE\tHAPPY\tINSPIRED\tSAD"


@pytest.fixture
def build(tmp_path):
    """Builds a lexicon in `tmp_path`, and returns each word's scores."""

    def build(format, *texts, rows=None, encoding="utf-8"):
        folders = [tmp_path / str(index) for index in range(len(texts))]
        for folder, text in zip(folders, texts, strict=True):
            folder.mkdir()
            (folder / "any name").write_bytes(text.encode(encoding))
        build_lexicon(tmp_path, format, folders, rows or [None] * len(texts))
        lexicon = Lexicon.load(tmp_path)
        return dict(zip(lexicon.words, lexicon.values.tolist(), strict=True))

    return build


def test_every_format_that_a_config_accepts_has_a_reader():
    assert set(get_args(Format)) == set(FORMATS)


def test_inquirer_takes_the_first_sense_and_any_filled_cell(build, tmp_path):
    text = (
        "\ufeffEntry,Source,Hostile,SklTot,Othtags,Defined\n"
        'FIGHT#1,H4,Hostile,,SUPV,"| verb: to ""battle"", hard"\n'
        "FIGHT#_10,H4,,SklTOT,Noun,|\n"
        "FOUGHT,H4,,,ED,|\n"
        "TRUE,H4,,SklTOT,Modif,|"
    )
    scores = build("inquirer", text, rows=[4])
    assert Lexicon.load(tmp_path).columns == ["inquirer.Hostile", "inquirer.SklTot"]
    assert scores["fight"] == scores["fights"] == [1, 0]
    assert scores["fought"] == [0, 0]
    assert scores["true"] == [0, 1]


def test_concreteness_is_standardised_over_all_rows_before_inflection(build):
    text = (
        "Word\tBigram\tConc.M\tDom_Pos\r\n"
        "null\t0\t1\t#N/A\r\nnan\t0\t1\t0\r\nchild\t0\t5\tNoun\r\nice cream\t1\t5\t#N/A\r\n"
    )
    scores = build("concreteness", text, rows=[4])
    assert scores["null"] == scores["nan"] == [-1]
    assert scores["child"] == scores["children"] == [1]
    assert "ice cream" not in scores


def test_subjectivity_prefers_strong_and_inflects_only_stems(build):
    text = (
        "type=strongsubj len=1 word1=blame pos1=noun stemmed1=n m priorpolarity=negative\n"
        "type=weaksubj len=1 word1=blame pos1=verb stemmed1=y priorpolarity=negative\n"
        "type=strongsubj len=1 word1=hate pos1=verb polarity=negative stemmed1=y\n"
        "type=weaksubj len=1 word1=hated pos1=adj stemmed1=n priorpolarity=negative\n"
        "type=strongsubj len=1 word1=fool pos1=noun stemmed1=n priorpolarity=negative\n"
    )
    scores = build("subjectivity", text, rows=[5])
    assert scores["blame"] == scores["hates"] == scores["fool"] == [1]
    assert scores["blamed"] == scores["hated"] == [0.5]
    assert "fools" not in scores


def test_sentiwordnet_weights_senses_by_rank(build):
    text = (
        "# A comment\n#\n# POS\tID\tPosScore\tNegScore\tSynsetTerms\tGloss\n"
        'a\t01\t0.75\t0\tcool#1 first_rate#1\tfine; "an open quote\n'
        "v\t02\t0\t0.375\tchill#3 cool#2\tlose heat\n"
        "\t\t\t\t#\t\n"
    )
    scores = build("sentiwordnet", text, rows=[2])
    assert scores["cool"] == approx([0.5, 0.125, 0.375])
    assert scores["chilled"] == approx([0, 0.375, 0.625])
    assert not any("rate" in word for word in scores)


@pytest.mark.parametrize("unnamed_column", ["\t", ""])
def test_depechemood_plus_has_tokens_and_a_frequency(build, tmp_path, unnamed_column):
    text = (
        f"{unnamed_column}{EMOTIONS}\tfreq\n"
        '"\t1\t0\t0\t0\t0\t0\t0\t0\t7\n'
        "null\t0\t0\t0.25\t0\t0\t0\t0\t0.75\t12\n"
    )
    scores = build("depechemood_plus", text, rows=[2])
    assert scores["null"] == [0, 0, 0.25, 0, 0, 0, 0, 0.75]
    assert "nulls" not in scores
    assert Lexicon.load(tmp_path).pooling == "mean"


def test_depechemood_2014_averages_parts_of_speech(build, tmp_path):
    text = f"Lemma#PoS\t{EMOTIONS}\ncry#n\t1\t0\t0\t0\t0\t0\t0\t0\ncry#v\t0\t0\t0\t0\t0\t0\t0\t1"
    assert build("depechemood_2014", text, rows=[2])["cried"] == [0.5, 0, 0, 0, 0, 0, 0, 0.5]
    assert Lexicon.load(tmp_path).pooling == "mean"


def test_vad_averages_words_that_collide_in_lower_case(build):
    text = (
        ",Word,V.Mean.Sum,V.SD.Sum,A.Mean.Sum,D.Mean.Sum\n"
        "1,polish,8,1,2,6\n2,Polish,2,1,2,4\n3,TRUE,8,1,4,4\n4,none,2,1,4,6\n"
    )
    scores = build("vad", text, rows=[4])
    assert scores["polish"] == [0, -1, 0]
    assert scores["true"] == [1, 1, -1]
    assert scores["none"] == [-1, 1, 1]


def test_connotation_shares_a_count_among_parts_of_speech(build):
    text = "fine_adjective,positive\nfine_verb,negative\nnull_noun,neutral\n"
    scores = build("connotation", text, rows=[3])
    assert scores["fine"] == scores["fines"] == [0.5, 0.5, 0]
    assert scores["null"] == [0, 0, 1]


def test_politeness_reads_latin_1_and_matches_exact_forms(build):
    scores = build("politeness", "thank\nproud\n", "naïve\nproud\n", encoding="latin-1")
    assert scores == {"thank": [1, 0], "naïve": [0, 1], "proud": [1, 1]}


def test_imageability_reads_probabilities(build):
    text = '"\tA\t{"A": 0.5, "C": 0.5}\nstone\tC\t{"A": 0.25, "C": 0.75}\n'
    assert build("imageability", text, rows=[2])["stones"] == [0.25, 0.75]


def test_imageability_reads_seed_labels(build):
    scores = build("imageability", "false\tA\nstone\tC\n")
    assert (scores["false"], scores["stone"]) == ([1, 0], [0, 1])


@pytest.mark.parametrize(
    "format, texts, rows, message",
    [
        ("politeness", ["kind\n", "rude\n"], [1, 2], "1/any name has 1 rows, but 2 were expected"),
        ("politeness", ["kind\n"], None, "takes 2 source"),
        ("imageability", ["\n"], None, "has no rows"),
        ("imageability", ["stone\tB\n"], None, "the label 'B'"),
        ("vad", ["Word,Valence\njoy,8\n"], None, "not in the format 'vad'.*V.Mean.Sum"),
        ("concreteness", ["Word\tConc.M\nstone\n"], None, "not in the format"),
        ("liwc", ["word\n"], None, "Choose from inquirer"),
    ],
)
def test_a_wrong_file_is_explained(build, format, texts, rows, message):
    with pytest.raises(UserError, match=message):
        build(format, *texts, rows=rows)


def test_a_folder_must_hold_one_file(tmp_path):
    for name in ("one.csv", "two.csv", ".hidden"):
        (tmp_path / name).touch()
    with pytest.raises(UserError, match="holds 2"):
        build_lexicon(tmp_path, "vad", [tmp_path], [None])
