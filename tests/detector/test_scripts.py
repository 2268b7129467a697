"""Words and repeats in scripts without spaces or capitals."""

import pytest
import regex

from propspan.detector.repeats import Repeats
from propspan.detector.stems import foreign_stems
from propspan.nn.alignment import Tokens


def cut(marked):
    """A text and its tokens, which a bar or a space ends."""
    text, starts, ends = "", [], []
    for part in regex.findall(r"[^| ]+| ", marked):
        if part != " ":
            starts.append(len(text))
            ends.append(len(text + part))
        text += part
    return text, Tokens([0] * len(starts), starts, ends)


@pytest.mark.parametrize(
    ("marked", "words"),
    [
        ("这些|叛徒|正在|掠夺|。", ["这些", "叛徒", "正在", "掠夺", "。"]),
        ("NA|TO|は|裏切り|者", ["NATO", "は", "裏切り", "者"]),
        ("คน|ทรย|ศ|ช|ั่ว", ["คน", "ทรย", "ศ", "ชั่ว"]),
        ("ग|द्|दा|र|ों को", ["गद्दारों", "को"]),
        ("ال|خَ|وَنة ين|هبون|،", ["الخَوَنة", "ينهبون", "،"]),
        ("з|'|ї|зд|, don|'t", ["з'їзд", ",", "don't"]),
    ],
)
def test_a_span_can_start_only_at_these_words(marked, words):
    text, tokens = cut(marked)
    starts = [tokens.starts[index] for index in tokens.word_starts(text)]
    assert [text[a:b].strip() for a, b in zip(starts, [*starts[1:], None], strict=True)] == words


@pytest.mark.parametrize(
    ("marked", "repeated"),
    [
        ("Die Verräter und die Lüge|. Den Verrätern und die Stadt", ["Verräter", "Verrätern"]),
        ("Эти предатели и мы|. Предателям и мы", ["предатели", "Предателям"]),
        ("叛徒|的|谎言|。|城市|的|叛徒", ["叛徒", "叛徒"]),
        ("الخونة في المدينة و الخونة في الجسر", ["الخونة", "الخونة"]),
    ],
)
def test_content_words_repeat_and_short_ones_do_not(marked, repeated):
    text, tokens = cut(marked)
    features = Repeats(foreign_stems(text, tokens)).of_tokens(tokens)
    rows = zip(tokens.starts, tokens.ends, features, strict=True)
    assert [text[start:end] for start, end, row in rows if any(row)] == repeated
