import re
from random import Random

import pytest
import torch

from propspan.core.document import Document, Span
from propspan.nn.alignment import Tokens
from propspan.systems.detector.swapping import KINDS, swap_groups
from propspan.systems.detector.targets import Targets

TEXT = "An Iranian met a Jew in a democratic town.\nIRAN blames vile Muslims and Islam today."


def swapped(seed):
    start = TEXT.index("vile")
    document = Document.from_lines("a", TEXT, [Span(start, start + len("vile Muslims"), "A")])
    starts, ends = zip(*(word.span() for word in re.finditer(r"\S+", TEXT)), strict=True)
    tokens = Tokens([0] * len(starts), list(starts), list(ends))
    return swap_groups(document, Targets.gold(document, tokens, ["A"], True), Random(seed))


@pytest.mark.parametrize("seed", range(20))
def test_a_group_becomes_one_of_its_kind_throughout_and_the_labels_follow(seed):
    document, targets = swapped(seed)
    first, second = (document.text_of(sentence) for sentence in document.sentences)
    article, adjective = re.fullmatch(
        r"(An?) (\w+) met an? \w+ in a democratic town\.", first
    ).groups()
    country, members, creed = re.fullmatch(
        r"([A-Z]+) blames vile (\w+) and (\w+) today\.", second
    ).groups()
    _, faiths, nations = KINDS
    assert (adjective, country) in [(nation[0], nation[3].upper()) for nation in nations]
    assert [members, creed] in [faith[2:] for faith in faiths]
    assert (article == "An") == (adjective[0] in "AI")

    assert [document.text[a:b] for a, b in targets.extents.tolist()] == [f"vile {members}"]
    words = list(re.finditer(r"\S+", document.text))
    inside = targets.tags[targets.rows_at(torch.tensor([word.start() for word in words])), 0]
    assert [w[0] for w, tag in zip(words, inside, strict=True) if tag] == ["vile", members]


def test_seeds_give_different_groups():
    assert len({swapped(seed)[0].text for seed in range(10)}) > 5
