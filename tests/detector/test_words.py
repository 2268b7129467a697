import pytest

from propspan.detector.words import count_words


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("", 0),
        ("“It's well-known”—he paid $3.50 - twice … 😀", 6),
        ("Эти предатели лгут.", 3),
        ("वे झूठ बोलते हैं।", 4),
        ("그들은 거짓말을 한다.", 3),
        ("这些叛徒摧毁NATO国家。", 5),
        ("ภาษาไทยภาษาไทย", 3),
    ],
)
def test_words_are_counted_in_any_script(text, words):
    assert count_words(text) == words
