import tarfile
from pathlib import Path

import pytest

from propspan import Article, UserError
from propspan.detector.language import language_code, language_of
from propspan.detector.preparation import PreparedArticle

CASES = Path(__file__).with_name("cases")
ENGLISH, GERMAN, RUSSIAN = (
    (CASES / f"{name}.txt").read_text("utf-8") for name in ("english", "german", "russian")
)


def is_foreign(text, readable=("en",)):
    return PreparedArticle(Article("", text)).judge_language(readable)[1]


@pytest.mark.parametrize(
    ("text", "language"),
    [
        (ENGLISH, "en"),
        (GERMAN, "de"),
        (RUSSIAN * 500, "ru"),
        ("这些叛徒正在摧毁我们的国家。", "zh"),
        (ENGLISH * 10 + GERMAN * 9, None),
        ("Hawaii", None),
        ("12:30 \ud800 😀", None),
        ("", None),
    ],
    ids=range(8),
)
def test_a_language_is_named_only_if_it_is_clear(text, language):
    assert language_of(text) == language


@pytest.mark.parametrize(
    "text",
    [
        GERMAN,
        RUSSIAN,
        "Предатели!",
        "叛徒",
        GERMAN * 5 + RUSSIAN * 5,
        f"«{RUSSIAN}»",
        f"Breaking news\n\n{GERMAN * 10}",
        f"{GERMAN} Er sagte „we will win“ und ging nach Hause.",
    ],
    ids=range(8),
)
def test_what_is_clearly_not_english_is_foreign(text):
    assert is_foreign(text)


@pytest.mark.parametrize(
    "text",
    [
        "",
        "Traitors!",
        "lol u r sooo dumb #MAGA @foo http://t.co/x",
        "Angela Merkel, Recep Tayyip Erdogan, Luiz Inacio Lula da Silva",
        ENGLISH.upper(),
        f"The minister said on Monday: “{RUSSIAN}”",
        ENGLISH * 10 + RUSSIAN * 10,
    ],
    ids=range(7),
)
def test_short_doubtful_and_quoting_texts_are_not(text):
    assert not is_foreign(text)


def test_a_text_that_mixes_scripts_is_foreign_only_if_most_of_it_is():
    arabic = "قال الوزير إن هؤلاء الخونة الجبناء يدمرون وطننا العظيم في هذا العام."
    for foreign in (arabic, RUSSIAN.partition(".")[0] + "."):
        for repeats in (1, 50):
            assert not is_foreign(f"{ENGLISH}\n{foreign}\n{foreign}\n" * repeats)
        assert is_foreign(f"The minister spoke on Monday.\n{foreign}\n{foreign}")


def test_foreign_depends_on_what_the_model_reads():
    assert is_foreign(ENGLISH, ["ru", "uk"])
    assert not is_foreign(RUSSIAN, ["ru", "uk"])
    assert not is_foreign(RUSSIAN, [])


def test_a_stated_language_is_a_code():
    assert [language_code(tag) for tag in ("en", "EN", "en-GB", "zh_Hant")] == [*["en"] * 3, "zh"]
    with pytest.raises(UserError, match="a code such as en"):
        language_code("English")


def test_real_news_lines_are_told_apart(mirror):
    with tarfile.open(mirror / "ntrex.tar.gz") as files:
        texts = {m.name[-7:-4]: files.extractfile(m).read().decode() for m in files if m.isfile()}
    english, german = texts["eng"].splitlines(), texts["deu"].splitlines()[:200]
    assert sum(map(is_foreign, english)) < 0.005 * len(english)
    assert sum(map(is_foreign, german)) > 0.9 * len(german)
