import pytest
from hypothesis import given
from hypothesis import strategies as st
from transformers import AutoTokenizer

from propspan.core.document import Span, lines_of
from propspan.nn.alignment import Tokens

PIECES = ["the", "Council", "é", "😀", "’", ".", " ", "  ", "\n", "\r\n", "\u200b", "<s>", "[SEP]"]
texts = st.lists(st.sampled_from(PIECES), max_size=25).map("".join)


@pytest.fixture(scope="module", params=["bert", "roberta"])
def tokenizer(request, encoders):
    return AutoTokenizer.from_pretrained(encoders[request.param])


def tokenize(text, tokenizer):
    return Tokens.of(
        text, [(line.start, line.end) for line in lines_of(text)], tokenizer.backend_tokenizer
    )


@given(text=texts, data=st.data())
def test_a_range_holds_exactly_the_tokens_that_share_a_character_with_it(tokenizer, text, data):
    tokens = tokenize(text, tokenizer)
    start = data.draw(st.integers(0, len(text) + 2))
    end = data.draw(st.integers(start, len(text) + 2))
    extents = map(Span, tokens.starts, tokens.ends, strict=True)
    expected = [index for index, extent in enumerate(extents) if extent.overlaps(Span(start, end))]
    assert list(tokens.within(start, end)) == expected


@given(text=texts)
def test_tokens_cover_every_letter_and_no_line_feed(tokenizer, text):
    tokens = tokenize(text, tokenizer)
    covered = {
        i for start, end in zip(tokens.starts, tokens.ends, strict=True) for i in range(start, end)
    }
    assert covered >= {index for index, char in enumerate(text) if char.isalpha()}
    assert not any(text[index] == "\n" for index in covered)


@given(text=texts)
def test_text_never_becomes_a_separator_token(tokenizer, text):
    assert not {tokenizer.cls_token_id, tokenizer.sep_token_id} & {*tokenize(text, tokenizer).ids}


def test_a_word_after_an_emoji_and_a_carriage_return_keeps_its_offsets(tokenizer):
    tokens = tokenize("Anna 😀 sees.\r\nHe lied.", tokenizer)
    inside = tokens.within(14, 16)
    assert (tokens.starts[inside[0]], tokens.ends[inside[-1]]) == (14, 16)
