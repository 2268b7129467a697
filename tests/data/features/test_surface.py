from pathlib import Path

import pytest

from propspan.core.document import Document
from propspan.core.pronouns import PRONOUNS
from propspan.data.corpora.corpus import Corpus
from propspan.data.features.store import read_columns, read_features
from propspan.data.features.surface import surface_features


@pytest.fixture
def features(tmp_path):
    """A sentence's features of one group, without the zeros."""

    def features(sentence, group):
        documents = [Document.from_lines("1", sentence)]
        Corpus(train=documents, validation=[], evaluation=[], evaluation_name="dev").save(tmp_path)
        surface_features(tmp_path, corpus=tmp_path)
        path = tmp_path / "features.safetensors"
        (row,) = read_features([path], documents).tolist()
        return {
            column.removeprefix(f"{group}."): value
            for column, value in zip(read_columns(path), row, strict=True)
            if value and column.startswith(f"{group}.")
        }

    return features


def test_length(features):
    assert features("“We WON’T go,” Él said.", "length") == pytest.approx(
        {"characters_per_word": 3, "characters": 23, "words": 5, "punctuation": 5, "capitals": 6}
    )


def test_a_sentence_without_words(features):
    assert features("* * *", "length") == {"characters": 5, "punctuation": 3}


def test_letters(features):
    assert features("Aza é1!", "letters") == {"a": 2, "z": 1, "other": 4}


@pytest.mark.parametrize(
    "sentence, present",
    [
        ("They hate us, and THEY hate me.", {"they", "us", "me"}),
        ("We're sure, and I’d go, y’all.", {"we", "i", "y'all"}),
        ("The US theme is mined.", set()),
    ],
)
def test_pronouns_are_present_or_absent(features, sentence, present):
    assert features(sentence, "pronouns") == dict.fromkeys(present, 1)


def test_the_manual_states_the_number_of_pronouns():
    manual = (Path(__file__).parents[3] / "docs/features.md").read_text(encoding="utf-8")
    assert len(set(PRONOUNS)) == len(PRONOUNS)
    assert f"{len(PRONOUNS)} English pronouns" in manual
