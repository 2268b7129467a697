from random import Random

import pytest

from propspan.core.document import Document
from propspan.data.corpora.leakage import find_copies, fingerprints_of

WORDS = [f"w{number}" for number in Random(0).choices(range(5000), k=1000)]


def copies(first, second):
    return find_copies(*(fingerprints_of([Document("id", text)]) for text in (first, second)))


@pytest.mark.parametrize(
    "copy",
    [
        " ".join(WORDS) + "\n\n",
        "\ufeff" + "\r\n".join(WORDS).upper(),
        " ".join(["A", "new", "title", *WORDS[:900]]),
    ],
    ids=["newlines", "spacing and case", "edited"],
)
def test_copies_are_found(copy):
    assert len(copies(copy, " ".join(WORDS))) == 1


def test_a_shared_quotation_is_no_copy():
    assert not copies(" ".join(WORDS[:550]), " ".join(WORDS[450:]))


def test_short_texts_are_compared_whole_and_empty_ones_copy_nothing():
    assert copies("Go home", "go home!")
    assert not copies("Go home", "Go away")
    assert not copies("", "")
